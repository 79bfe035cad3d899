"""Finds the game in a program whose moves the handout fixes, such as letters or numbered squares."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from playgrade.play.contrast import shape
from playgrade.play.games.game import Game
from playgrade.play.games.no_game import why_no_game
from playgrade.play.program import Program
from playgrade.play.questions.answers import NAME, known_answers, likely_answers, would_leave
from playgrade.play.questions.identity import question_key, same_question
from playgrade.play.questions.pauses import is_pause
from playgrade.play.questions.reading import WORDS, Question, read_question
from playgrade.play.search.routes import find_routes
from playgrade.play.verdicts import failed, review
from playgrade.run.session import Session
from playgrade.run.turn import Turn
from playgrade.verdict import Decided

NAMES = (NAME, "Quillon", "Ysolde", "Wystan")
Moves = Sequence[str] | Callable[[Session], Sequence[str]]


def find_game(program: Program, moves: Moves) -> Game:
    """Get past names, marks and menus to the first move. If there is none, the check ends with the reason.

    `moves` are all that may be typed for a move, and two of them must not end a game. Where the program chooses
    the keys, it is a function that gives those of the question that a session waits at.
    """
    runs: list[Session] = []

    def arrived(session: Session) -> bool:
        runs.append(session)
        return session.prompt is not None and _FoundGame(program, session, moves).is_at_first_move()

    if opening := next(find_routes(program, arrived, answers=_opening_answers), None):
        return _FoundGame(program, opening, moves)
    furthest = max((run for run in runs if run.prompt), key=lambda run: len(run.typed), default=None)
    if furthest and (ended := _FoundGame(program, furthest, moves).ends_at_once()):
        raise Decided(failed("The program ends after one move, whichever it is.", ended))
    raise Decided(why_no_game(program, runs, review("No question that takes a move was found.", runs[0])))


def _opening_answers(program: Program, session: Session) -> list[str]:
    """The likely answers, but no name or letter twice before the others: two players need one each."""
    name = next((each for each in NAMES if each not in session.typed), NAME)
    answers = [name if each == NAME else each for each in likely_answers(program, session)]
    question = read_question(session.last)
    if question.asks_yes_or_no:
        return answers
    # In "Player 1, X or O?" the letters are the offers.
    letters = [each for each in question.offers if len(each) == 1 and each.isalpha()]
    if len(letters) > 1 and not question.asks_name:
        answers.sort(key=lambda each: (would_leave(question, each), not each.isalpha() or len(each) > 1))
    taken = {line.lower() for line in session.typed if line.isalpha()}
    return sorted(answers, key=lambda each: each.lower() in taken)


class _FoundGame(Game):
    """One game, in which every question is a move or a pause. It never goes on to a second game."""

    def __init__(self, program: Program, opening: Session, moves: Moves) -> None:
        super().__init__(program, opening)
        self._moves = moves

    def is_at_first_move(self) -> bool:
        if not (moves := self._moves_at(self.opening)) or is_pause(self.program, self.opening.last):
            return False
        if any(self._comes_back(each[0], each[1 % len(each)]) for each in (moves, moves[::-1])):
            return True
        # The first move may be read by a line of its own.
        return not read_question(self.opening.last).asks_name and self._tells_apart(self.opening, moves, 3)

    def ends_at_once(self) -> Session | None:
        """A run that one move ends, if every move does, and the question waits for no special answer."""
        question = read_question(self.opening.last)
        if question.asks_name or question.asks_yes_or_no or _is_menu(question):
            return None
        moves = self._moves_at(self.opening)
        answers = [*moves, *known_answers(self.program, self.opening)]
        runs = [self.program.play([*self.route, answer]) for answer in answers]
        if not (moves and all(run.ending and not run.broke for run in runs)):
            return None
        takes_them = len({shape(run.last.reply, *answers) for run in runs[: len(moves)]}) > 1
        return runs[0] if takes_them else None

    def takes_move(self, session: Session) -> bool:
        if self.opening_answers(session.last) or not (moves := self._moves_at(session)):
            return False
        asked, first = (shape(read_question(turn).text, *NAMES) for turn in (session.last, self.opening.last))
        return bool(asked and asked == first) or self._tells_apart(session, moves, 2)

    def ends_game(self, turn: Turn) -> bool:
        if is_pause(self.program, turn):
            return super().ends_game(turn) and not self.vocabulary.words.says("complaint", turn.reply)
        offers_end = super().ends_game(turn) or WORDS.says("leave", read_question(turn).text)
        return offers_end or bool(self.opening_answers(turn))

    def onward_answers(self, session: Session) -> Iterable[str]:
        return ()

    def _moves_at(self, session: Session) -> Sequence[str]:
        return self._moves(session) if callable(self._moves) else self._moves

    def _comes_back(self, first: str, second: str) -> bool:
        """Whether two moves lead back to this question, and the first is remembered, as a refused answer is not."""
        both, alone = self._after(first, second), self._after(second)
        is_back = same_question(self.opening.last, both, by="either")
        return is_back and (both.reply, both.globals, both.locals) != (alone.reply, alone.globals, alone.locals)

    def _after(self, *moves: str) -> Turn:
        with self.program.start(observe=["variables"]).send_all(self.route) as session:
            for move in moves:
                self.move(session, move)
        return session.last

    def _tells_apart(self, session: Session, moves: Sequence[str], least: int) -> bool:
        """Whether moves get this many different replies, echoes aside, on their way to one question."""
        if not callable(self._moves) and _is_menu(read_question(session.last)):
            return False
        replies: dict[Hashable, set[str]] = defaultdict(set)
        for move in moves:
            turn = self.program.replay(session, [*session.typed, move]).last
            # An opening menu comes back to itself after its rules, its scores and a refusal.
            if turn.prompt and not (session is self.opening and same_question(session.last, turn, by="exact")):
                alike = replies[question_key(turn, by="place")]
                alike.add(shape(turn.reply, *moves))
                if len(alike) >= least:
                    return True
        return False


def _is_menu(question: Question) -> bool:
    return sum(answer != label for answer, label in question.offers.items()) > 1
