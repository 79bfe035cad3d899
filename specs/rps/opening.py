"""Gets past the name, the number of wins and any menu, to the question for a move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from playgrade.play import (
    NAME,
    ChoiceGame,
    Decided,
    Program,
    Question,
    Reply,
    Rig,
    Session,
    Turn,
    Verdict,
    broke,
    failed,
    find_routes,
    likely_answers,
    once_per_program,
    question_key,
    read_question,
    review,
    same_question,
    why_no_game,
)

from .words import MOVES, WORDS, lists_the_moves, masked, moves_in

TARGET = "3"
OTHER_NAME = "Quill"
MAX_ROUTES = 4
MAX_DOUBTS = 2
MAX_TRIES = 4  # at one question, by however many routes
MAX_RUNS = 30
MAX_ANSWERS = 6


class RpsGame(ChoiceGame):
    """A match that waits for its first move."""

    words, moves = WORDS, MOVES

    def mask(self, text: str, typed: str) -> str:
        return masked(text, typed)

    def ends_game(self, turn: Turn) -> bool:
        """Whether this question is none of those between two rounds. To ask for the name or target is to start anew."""
        is_setup = bool(self.opening_answers(turn)) and (NAME in self.opening_answers(turn) or _asks_target(turn))
        return is_setup or not any(same_question(turn, each, by="either") for each in self._between_rounds)

    def match(self, moves: Iterable[str], rig: Rig, route: Sequence[str] | None = None) -> list[Reply]:
        """Play these moves, or as many of them as the match lasts."""
        return self.play(self.start(rig, route=route), (self.keys[move] for move in moves))

    def opening_with(self, place: int, answer: object) -> Session | None:
        """The same way in with one answer changed, if it still leads to the first move."""
        session = self.program.play([*self.route[:place], answer, *self.route[place + 1 :]], rig=self.dice)
        return session if same_question(session.last, self.opening.last, by="place") else None

    @cached_property
    def _between_rounds(self) -> list[Turn]:
        turns = []
        for key in self.keys.values():
            with self.start(self.dice) as session:
                self.move(session, key)
                self.go_on(session)
            turns += session.turns[len(self.route) + 1 :]
        return turns


@once_per_program
def find_game(program: Program) -> RpsGame:
    """The best game that the program's menus lead to. If no question takes a move, the check ends here."""
    runs: list[Session] = []
    doubtful: dict[object, RpsGame] = {}
    found: list[RpsGame] = []
    tries: Counter[object] = Counter()

    def takes_moves(session: Session) -> bool:
        runs.append(session)
        game = _with_better_luck(RpsGame(program, session))
        question = question_key(game.opening.last, by="place")
        if question is None or _asks_again(game.opening):
            return False
        tries[question] += 1
        if tries[question] > MAX_TRIES or not _may_take_moves(game):
            return False
        if _is_convincing(game):
            found.append(game)
        elif _asks_for_move(game.opening.last):
            doubtful.setdefault(question, game)
        return game in found or len(doubtful) > MAX_DOUBTS

    for _ in islice(find_routes(program, takes_moves, answers=_answers, most_runs=MAX_RUNS), MAX_ROUTES):
        # Another item of a menu may lead to the computer as opponent, or to a match.
        if not found or all(_merit(found[-1])) or not _has_menu(found[-1]):
            break
    if found:
        return _with_name(max(found, key=_merit))
    raise Decided(_no_game(program, runs, next(iter(doubtful.values()), None)))


def _asks_again(session: Session) -> bool:
    words = read_question(session.last).text
    return any(turn.prompt == session.prompt and read_question(turn).text == words for turn in session.turns[:-1])


def _with_better_luck(game: RpsGame) -> RpsGame:
    """The game on other draws, if this one crashed the program before it asked for a move."""
    faces = range(len(MOVES)) if game.opening.broke and game.opening.draws else ()
    runs = (game.program.play(game.route, rig=game.dice_showing(face)) for face in faces)
    return next((RpsGame(game.program, run) for run in runs if run.prompt), game)


def _may_take_moves(game: RpsGame) -> bool:
    """A cheap test, which spares most other questions the full one."""
    question = read_question(game.opening.last)
    if WORDS.says("move", question.text):
        return True
    return not question.asks_name and (lists_the_moves(game.opening.last.reply[-3000:]) or game.may_take_moves())


def _merit(game: RpsGame) -> tuple[bool, ...]:
    return game.meets_chance, not _has_menu(game) or _draws_again(game), any(map(_asks_target, game.opening.turns[:-1]))


def _has_menu(game: RpsGame) -> bool:
    return any(len(question.offers) > 1 for question in game.questions)


def _draws_again(game: RpsGame) -> bool:
    """Whether the second round has a draw. Some opponents draw only once, and then copy the player or take turns."""
    *_, first, second = game.program.play([*game.route, *[game.keys["rock"]] * 2], rig=game.dice).turns
    return first.prompt != game.opening.prompt or bool(second.draws)


def _is_convincing(game: RpsGame) -> bool:
    """Whether the question surely takes moves. A main menu tells 1, 2 and 3 apart too, so short keys need proof."""
    asking = game.opening.last
    if not game.tells_moves_apart:
        # The player's move is ignored, as with `if move == "rock" or "Rock"`, but a round is played.
        reply = game.first_reply(game.keys["rock"])
        is_over = reply.session.prompt in (None, asking.prompt)
        is_played = game.meets_chance or (reply.session.draws and reply.announcement.claims and is_over)
        return bool(is_played) and (_asks_for_move(asking) or WORDS.says("move", read_question(asking).text))
    return game.meets_chance or all(len(key) > 2 for key in game.keys.values()) or _asks_for_move(asking, lines=5)


def _asks_for_move(turn: Turn, lines: int = 15) -> bool:
    """Whether the question offers the three moves, within this many lines of the end."""
    question, near = read_question(turn), "\n".join(turn.reply.strip().splitlines()[-lines:])
    offered = lists_the_moves(" ".join([question.text, *question.offers.values()])) and lists_the_moves(near)
    return offered and not question.is_pause and not _asks_target(turn)


def _asks_target(turn: Turn) -> bool:
    return WORDS.says("target", read_question(turn).text)


def _answers(program: Program, session: Session) -> Sequence[str]:
    question = read_question(session.last)
    if question.asks_name and not _asks_target(session.last):
        return [OTHER_NAME if NAME in session.typed else NAME, TARGET]
    open_ended = not (question.offers or question.asks_yes_or_no or question.is_pause)
    first = [TARGET] if open_ended or _asks_target(session.last) else []
    likely = list(dict.fromkeys([*first, *likely_answers(program, session)]))[:MAX_ANSWERS]
    # The command that starts the game may be named far above the question.
    screen = session.last.reply
    commands = [screen[each.start : each.end].lower() for each in WORDS.mentions(screen, "start")]
    return list(dict.fromkeys([*likely, *commands]))


def _with_name(game: RpsGame) -> RpsGame:
    """The game with the name typed at a question in unknown words, if the program takes it there and prints it."""
    for place, turn in enumerate(game.opening.turns[:-1] if NAME not in game.route else ()):
        if not _asks_target(turn) and (opening := game.opening_with(place, NAME)):
            named = RpsGame(game.program, opening)
            session = named.first_reply(game.keys["paper"], game.dice).session
            if not session.broke and NAME.lower() in session.output.lower():
                return named
    return game


def _no_game(program: Program, runs: list[Session], doubtful: RpsGame | None) -> Verdict:
    if doubtful:
        sessions = [reply.session for reply in doubtful.first_replies().values()]
        if all(session.broke for session in sessions):
            return broke(sessions[0])
        return review("The program gives the same reply to every move, so its game was not understood.", sessions[0])
    first = next((run for at, run in enumerate(runs) if run.ending and len(run.typed) == at), runs[-1])
    questions = [read_question(turn) for turn in first.turns[:-1]]
    if first.ending and first.typed and not first.broke and all(map(_is_plain, questions)):
        return failed("The program ends without asking for a move.", first, hint="Check the condition of the loop.")
    doubt = review("No question was found that takes rock, paper or scissors.", first)
    return why_no_game(program, runs, doubt, _is_plain)


def _is_plain(question: Question) -> bool:
    """Whether the first answer that is tried here is surely of the right kind."""
    is_target = WORDS.says("target", question.text) and not question.offers
    return (question.asks_name or question.is_pause or is_target) and not moves_in(question.text)
