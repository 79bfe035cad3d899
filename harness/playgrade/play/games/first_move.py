"""Gets past names, settings and menus to a question that takes a game's named moves."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Generic, TypeVar

from playgrade.play.games.keyed_game import KeyedGame
from playgrade.play.games.keys import TRIAL_DICE
from playgrade.play.games.no_game import why_no_game
from playgrade.play.games.spellings import MENU_CHARACTERS
from playgrade.play.program import Program
from playgrade.play.questions.answers import NAME, likely_answers
from playgrade.play.questions.identity import question_key
from playgrade.play.questions.reading import MENU_LINES, Question, read_question
from playgrade.play.search.routes import find_routes
from playgrade.play.verdicts import broke, failed, review
from playgrade.run.session import Session
from playgrade.run.turn import Turn
from playgrade.verdict import Decided, Verdict

OTHER_NAME = "Quill"
SMALL_NUMBER = "3"
MAX_ROUTES = 4
MAX_DOUBTS = 2
MAX_TRIES = 4  # at one question, by however many routes
MAX_RUNS = 30
MAX_ANSWERS = 6

G = TypeVar("G", bound=KeyedGame)


class FirstMoveSearch(Generic[G]):
    """One search of one program."""

    def __init__(self, kind: type[G], program: Program) -> None:
        self._kind = kind
        self._program = program
        self._vocabulary = kind.vocabulary
        self._says = kind.vocabulary.words.says
        self._runs: list[Session] = []
        self._found: list[G] = []
        self._doubtful: dict[Hashable, G] = {}
        self._tries: Counter[Hashable] = Counter()

    def best_game(self) -> G:
        """The best game that the program's menus lead to. If no question takes a move, the check ends here."""
        found = self._found
        for _ in islice(
            find_routes(self._program, self._arrived, answers=self._answers, most_runs=MAX_RUNS), MAX_ROUTES
        ):
            # Another item of a menu may lead to the computer as opponent, or to a game with settings.
            if not found or all(self._merit(found[-1])) or not _has_menu(found[-1]):
                break
        if not found:
            raise Decided(self._no_game())
        return self._with_name(max(found, key=self._merit))

    def _arrived(self, session: Session) -> bool:
        self._runs.append(session)
        game = self._kind(self._program, self._with_better_luck(session))
        question = question_key(game.opening.last, by="place")
        if question is None or _asks_again(game.opening):
            return False
        self._tries[question] += 1
        if self._tries[question] > MAX_TRIES or not self._may_take_moves(game):
            return False
        if self._is_convincing(game):
            self._found.append(game)
        elif self._asks_for_move(game.opening.last):
            self._doubtful.setdefault(question, game)
        return game in self._found or len(self._doubtful) > MAX_DOUBTS

    def _answers(self, program: Program, session: Session) -> Sequence[str]:
        question = read_question(session.last)
        if question.asks_name and not self._is_setting(question):
            return [OTHER_NAME if NAME in session.typed else NAME, SMALL_NUMBER]
        is_open = not (question.offers or question.asks_yes_or_no or question.is_pause)
        first = [SMALL_NUMBER] if is_open or self._is_setting(question) else []
        likely = list(dict.fromkeys([*first, *likely_answers(program, session)]))[:MAX_ANSWERS]
        # The command that starts the game may be named far above the question.
        screen = session.last.reply
        commands = [screen[each.start : each.end].lower() for each in self._vocabulary.words.mentions(screen, "start")]
        return list(dict.fromkeys([*likely, *commands]))

    def _with_better_luck(self, session: Session) -> Session:
        """The same run on other draws, if these crashed the program before it asked for a move."""
        dice = TRIAL_DICE if session.broke and session.draws else ()
        return next((run for each in dice if (run := self._program.play(session.typed, rig=each)).prompt), session)

    def _may_take_moves(self, game: G) -> bool:
        """Whether the question passes a cheap test, which spares most other questions the full one."""
        question, screen = read_question(game.opening.last), game.opening.last.reply[-MENU_CHARACTERS:]
        if self._says("move", question.text):
            return True
        return not question.asks_name and (self._vocabulary.lists_moves(screen) or game.may_take_moves())

    def _is_convincing(self, game: G) -> bool:
        """Whether the question surely takes moves. A main menu tells 1, 2 and 3 apart too, so short keys need proof."""
        asking = game.opening.last
        if game.tells_moves_apart:
            has_long_keys = all(len(key) > 2 for key in game.keys.values())
            return game.meets_chance or has_long_keys or self._asks_for_move(asking, lines=5)
        # The move is ignored, as with `if move == "a" or "A"`, but the game is played.
        reply = next(iter(game.first_replies().values()))
        is_over = reply.session.prompt in (None, asking.prompt)
        is_played = game.meets_chance or (reply.session.draws and reply.announcement.claims and is_over)
        return bool(is_played) and (self._asks_for_move(asking) or self._says("move", read_question(asking).text))

    def _asks_for_move(self, turn: Turn, lines: int = MENU_LINES) -> bool:
        """Whether the question offers every move, within this many lines of the end."""
        question, near = read_question(turn), "\n".join(turn.reply.strip().splitlines()[-lines:])
        offered = all(map(self._vocabulary.lists_moves, (" ".join([question.text, *question.offers.values()]), near)))
        return offered and not question.is_pause and not self._is_setting(question)

    def _is_setting(self, question: Question) -> bool:
        return self._says("setting", question.text)

    def _merit(self, game: G) -> tuple[bool, ...]:
        return game.meets_chance, not _has_menu(game) or _draws_again(game), any(map(self._is_setting, game.questions))

    def _with_name(self, game: G) -> G:
        """The game with the name typed at a question in unknown words, if the program takes it there and prints it."""
        for place, question in enumerate(game.questions if NAME not in game.route else ()):
            if not self._is_setting(question) and (opening := game.opening_with(place, NAME)):
                named = self._kind(self._program, opening)
                session = named.first_reply(next(iter(game.keys.values())), game.dice).session
                if not session.broke and NAME.lower() in session.output.lower():
                    return named
        return game

    def _no_game(self) -> Verdict:
        for game in self._doubtful.values():
            runs = [reply.session for reply in game.first_replies().values()]
            if all(run.broke for run in runs):
                return broke(runs[0])
            return review("The program gives the same reply to every move, so its game was not understood.", runs[0])
        # The run that took the likeliest answer every time.
        first = next((run for at, run in enumerate(self._runs) if run.ending and len(run.typed) == at), self._runs[-1])
        is_plain = all(self._is_plain(read_question(turn)) for turn in first.turns[:-1])
        if first.ending and first.typed and not first.broke and is_plain:
            return failed("The program ends without asking for a move.", first, hint="Check the condition of the loop.")
        *others, last = self._vocabulary.moves
        doubt = review(f"No question was found that takes {', '.join(others)} or {last}.", first)
        return why_no_game(self._program, self._runs, doubt, self._is_plain)

    def _is_plain(self, question: Question) -> bool:
        """Whether the first answer that is tried here is surely of the right kind."""
        is_known = question.asks_name or question.is_pause or (self._is_setting(question) and not question.offers)
        return is_known and not self._vocabulary.moves_in(question.text)


def _asks_again(session: Session) -> bool:
    words = read_question(session.last).text
    return any(turn.prompt == session.prompt and read_question(turn).text == words for turn in session.turns[:-1])


def _has_menu(game: KeyedGame) -> bool:
    return any(len(question.offers) > 1 for question in game.questions)


def _draws_again(game: KeyedGame) -> bool:
    """Whether the second move meets a draw. Some opponents draw only once, and then copy the player or take turns."""
    key = next(iter(game.keys.values()))
    *_, first, second = game.program.play([*game.route, key, key], rig=game.dice).turns
    return first.prompt != game.opening.prompt or bool(second.draws)
