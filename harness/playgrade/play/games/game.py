"""Plays a program from its first move: on to the next move, and out of the game."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import ClassVar

from playgrade.play.contrast import shape
from playgrade.play.games.chance import limit_repeats
from playgrade.play.games.reply import MAX_REPLY_LENGTH, Reply
from playgrade.play.games.vocabulary import Vocabulary
from playgrade.play.program import Program
from playgrade.play.questions.answers import known_answers, likely_answers, would_leave
from playgrade.play.questions.identity import question_key, same_question
from playgrade.play.questions.pauses import is_pause
from playgrade.play.questions.reading import WORDS, Question, read_question
from playgrade.run.draws import Draw, Rig
from playgrade.run.session import Observable, Session
from playgrade.run.turn import Turn
from playgrade.verdict import SourceLine

MAX_PASSING_QUESTIONS = 16
MAX_QUESTIONS_BETWEEN = 5
MAX_ANSWERS = 5
MAX_REFUSALS = 10
SEEDS = 12


class Game:
    """A program, and a run of it that waits for the first move. A spec subclasses it to say what it knows."""

    vocabulary: ClassVar[Vocabulary] = Vocabulary()
    most_repeats: ClassVar[int | None] = 40  # of one line's draws in a turn, that a rig may decide

    def __init__(self, program: Program, opening: Session) -> None:
        self.program = program
        self.opening = opening
        self.route = opening.typed
        self._wants_move: dict[Hashable, bool] = {}
        self._way_on: dict[Hashable, str | None] = {}

    @cached_property
    def questions(self) -> list[Question]:
        """The question that each line of the route answers."""
        return [read_question(turn) for turn in self.opening.turns[:-1]]

    def start(
        self,
        rig: Rig | None = None,
        *,
        seed: int = 0,
        observe: Collection[Observable] = (),
        route: Sequence[str] | None = None,
    ) -> Session:
        """Open a run, and take it to the first move. `route` has other answers for the opening's questions."""
        limited = limit_repeats(rig, self.most_repeats) if rig and self.most_repeats else rig
        return self.enter(self.program.start(seed=seed, rig=limited, observe=observe), route)

    def enter(self, session: Session, route: Sequence[str] | None = None) -> Session:
        """Answer each of the opening's questions once, in whatever order they come, up to a move."""
        self._pass_by(session, list(zip(self.opening.turns, route or self.route, strict=False)))
        return session

    def move(self, session: Session, line: object) -> Reply:
        """Type a move, and answer the questions that only hold up its result."""
        if not session.prompt:
            return Reply(session, (), "", self.vocabulary)
        first, site = len(session.turns), session.prompt.site
        session.send(line)
        self._pass_by(session, [])
        turns = tuple(session.turns[first:])
        text = "\n".join(turn.reply[:MAX_REPLY_LENGTH] for turn in turns)
        asked = session.prompt
        if asked and (asked.site == site or self.vocabulary.lists_moves(read_question(session.last).text)):
            text = _without_menu(text, session.turns[min(len(self.route), first - 1)].reply)
        return Reply(session, turns, text, self.vocabulary)

    def play(self, session: Session, lines: Iterable[object]) -> list[Reply]:
        """Make these moves for as long as the game lasts, going on after each. The run is then ended."""
        replies = []
        with session:
            for line in lines:
                reply, answered = self.move(session, line), len(session.turns)
                goes_on = self.go_on(session, same_game=True)
                later = tuple(session.turns[answered:])
                between = (*reply.turns, *later)[: -1 if goes_on else None]
                is_last = bool(session.ending) or any(map(self.ends_game, between))
                replies.append(replace(reply, later=later, goes_on=goes_on, is_last=is_last))
                if is_last or not goes_on:
                    break
        return replies

    def go_on(self, session: Session, *, same_game: bool = False) -> bool:
        """Answer whatever comes before the next move, and say whether the program now waits for one."""
        for _ in range(MAX_QUESTIONS_BETWEEN):
            if not session.prompt or self.wants_move(session) or (same_game and self.ends_game(session.last)):
                break
            if (answer := self._answer_that_goes_on(session)) is None:
                break
            session.send(answer)
        return self.wants_move(session)

    def wants_move(self, session: Session) -> bool:
        """Whether the program waits for a move. Later moves may be asked for at other lines, and in other words."""
        if not session.prompt or self.is_move(session.last):
            return session.prompt is not None
        if (question := _key(session.last)) not in self._wants_move:
            self._wants_move[question] = self.takes_move(session)
        return self._wants_move[question]

    def opening_answers(self, turn: Turn) -> list[str]:
        """What the route typed at this question. Empty if it is none of the opening's."""
        asked = zip(self.opening.turns, self.route, strict=False)
        return [answer for earlier, answer in asked if same_question(earlier, turn, by="either")]

    def refusals(self, session: Session) -> list[str]:
        """Answers that may decline this question or leave the game, likeliest first."""
        question, known = read_question(session.last), known_answers(self.program, session)
        choices = [each for each in likely_answers(self.program, session) if each in known or each in question.offers]
        choices.sort(
            key=lambda each: not (would_leave(question, each) or question.means(each, self.vocabulary.words, "leave"))
        )
        return list(dict.fromkeys([*choices[:MAX_REFUSALS], "n", "no", "q", "quit", "0", "-1", ""]))

    def way_out(self, session: Session, further_questions: int = 2) -> Session | None:
        """A run that goes from this question to a normal end, perhaps by way of a menu or an "Are you sure?"."""
        return self._way_out(session, self.refusals(session), further_questions) if session.prompt else None

    def is_seed_fixed(self, line: object, draw: Draw) -> bool:
        """Whether the program seeds `random` itself, so that draws like this one come out the same in every game."""
        words = {token.string for source in self.program.sources.values() for token in source.tokens}

        def results(seed: int) -> list[object]:
            run = self.program.play([*self.route, line], seed=seed)
            return [each.result for each in run.draws if each.signature == draw.signature][:1]

        first = None if words.isdisjoint({"seed", "Random"}) else results(0)
        return bool(first) and all(results(seed) == first for seed in range(1, SEEDS))

    def lines_of(self, draw: Draw) -> list[SourceLine]:
        """The line that makes a draw, as evidence."""
        sources = self.program.sources
        return [sources[frame.file].quote(frame.line) for frame in draw.stack[-1:] if frame.file in sources]

    # A spec may override the methods from here to `onward_answers`.

    def is_move(self, turn: Turn) -> bool:
        """Whether this question is known to ask for a move, without another run."""
        return same_question(self.opening.last, turn, by="either")

    def takes_move(self, session: Session) -> bool:
        """Whether a question that `is_move` does not know takes a move all the same. It is asked once a question."""
        return False

    def ends_game(self, turn: Turn) -> bool:
        """Whether this question, which takes no move, comes only once a game is over."""
        return self.vocabulary.words.says("again", read_question(turn).text)

    def passing_answer(self, session: Session) -> str | None:
        """What gets past a question that only holds up a move's result. None where the question is a real one."""
        question, says = read_question(session.last), self.vocabulary.words.says
        if is_pause(self.program, session.last):
            # To ask again after a bad word, and drop the answer, is a fault and no pause.
            words = session.prompt.text if session.prompt else ""
            return "" if question.is_pause or not (says("complaint", words) or says("retry", words)) else None
        is_between = says("again", question.text) or self.opening_answers(session.last)
        if is_between or self.vocabulary.lists_moves(question.text) or self._has_result(session):
            return None
        if question.is_pause:
            return None if self._enter_leaves(session) else ""
        # "Make sure you spell it right" asks for the move again.
        is_other = says("complaint", session.last.reply) or WORDS.says("leave", question.text.partition("?")[0])
        return likely_answers(self.program, session)[0] if says("confirm", question.text) and not is_other else None

    def onward_answers(self, session: Session) -> Iterable[str]:
        """The answers that `go_on` may try at this question, likeliest first. None, if the game ends here."""
        if as_before := self.opening_answers(session.last):
            return as_before
        return dict.fromkeys([*likely_answers(self.program, session)[:MAX_ANSWERS], "y", "yes", "Y", "1", ""])

    def _pass_by(self, session: Session, unused: list[tuple[Turn, str]]) -> None:
        for _ in range(len(unused) + MAX_PASSING_QUESTIONS):
            if step := next((step for step in unused if same_question(step[0], session.last, by="either")), None):
                unused.remove(step)
                session.send(step[1])
            elif session.ending or self.is_move(session.last) or (answer := self.passing_answer(session)) is None:
                return
            else:
                session.send(answer)

    def _has_result(self, session: Session) -> bool:
        """Whether a result has been announced since the last line that was not empty."""
        pauses = len(list(takewhile(lambda line: not line, reversed(session.typed))))
        said = [turn.reply[:MAX_REPLY_LENGTH] for turn in session.turns[-1 - pauses :]]
        return bool(self.vocabulary.announced(said).claims)

    def _enter_leaves(self, session: Session) -> bool:
        """Whether Enter alone ends a program that another answer keeps going, as at "Type y and press Enter"."""

        def ends(answer: str) -> bool:
            return self.program.replay(session, [*session.typed, answer]).ending is not None

        return ends("") and not all(map(ends, known_answers(self.program, session)[:MAX_ANSWERS]))

    def _answer_that_goes_on(self, session: Session) -> str | None:
        def goes_on(answer: str) -> bool:
            with self.program.open(session.spec) as trial:
                return self.go_on(trial.send_all([*session.typed, answer]))

        if (question := _key(session.last)) not in self._way_on:
            self._way_on[question] = None  # so that the search does not come round to this question again
            self._way_on[question] = next(filter(goes_on, self.onward_answers(session)), None)
        return self._way_on[question]

    def _way_out(self, asking: Session, answers: Sequence[str], further_questions: int) -> Session | None:
        for answer in answers:
            run = self.program.replay(asking, [*asking.typed, answer])
            # A large number that brings on more play may have been a stake, and the last.
            is_played = answer.isdecimal() and int(answer) > 9 and bool(run.last.draws)
            if run.ending and not run.broke and not is_played:
                return run
            is_back = self.is_move(run.last) or same_question(asking.last, run.last, by="either")
            if run.prompt and further_questions and not is_back:
                following = [""] if is_pause(self.program, run.last) else [*self.refusals(run)[:4], "y"]
                if found := self._way_out(run, following, further_questions - 1):
                    return found
        return None


def _key(turn: Turn) -> Hashable:
    return question_key(turn, by="place"), question_key(turn, by="words")


def _without_menu(text: str, menu: str) -> str:
    """Drop the last lines of a text, as far as they are those that asked for the first move."""
    lines, asked = ([line for line in each.splitlines() if line.strip()] for each in (text, menu[-MAX_REPLY_LENGTH:]))
    while lines and asked and shape(lines[-1].lower()) == shape(asked.pop().lower()):
        lines.pop()
    return "\n".join(lines)
