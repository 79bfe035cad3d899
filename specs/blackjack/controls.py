"""What to type to start a round of a program, and to get from one move to the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from playgrade.play import (
    NAME,
    ChoiceGame,
    Program,
    Session,
    Turn,
    Vocabulary,
    is_pause,
    known_answers,
    likely_answers,
    read_question,
    same_question,
)

from .words import WORDS, sentences

MAX_ANSWERS = 10
SETTINGS = {"rounds": ["5"], "seats": ["1"], "age": ["30"], "funds": ["1000", "100"]}


@dataclass(frozen=True)
class Move:
    """A question that offers a card, and its two answers."""

    asking: Turn
    hit: str = ""
    stand: str = ""


@dataclass(eq=False)
class Controls(ChoiceGame):
    """The way to the first move, and the answers that are known from there on."""

    program: Program
    opening: Session
    known: tuple[Move, ...]
    side_answers: tuple[tuple[Turn, str], ...] = ()  # other questions within a round, and what gets past each

    vocabulary, most_repeats = Vocabulary(WORDS, ("hit", "stand")), None

    def __post_init__(self) -> None:
        super().__init__(self.program, self.opening)

    def move_at(self, turn: Turn) -> Move | None:
        """The move that is offered here. A pair often gets a question of its own, which takes the usual answers."""
        for move in self.known:
            is_alike = (
                asks(turn, "move") and len({sentences(read_question(each).text) for each in (turn, move.asking)}) == 1
            )
            if is_alike or is_at(move.asking, turn):
                return move
        return self.known[0] if asks(turn, "both-moves") and not asks(turn, "again") else None

    def is_move(self, turn: Turn) -> bool:
        return self.move_at(turn) is not None

    def takes_move(self, session: Session) -> bool:
        return False

    def hit(self, session: Session) -> tuple[Turn, ...]:
        """Take a card, if one is offered, and give the turns that follow."""
        move = self.move_at(session.last)
        return self.move(session, move.hit).turns if move else ()

    def side_answer(self, turn: Turn) -> str | None:
        return next((answer for asking, answer in self.side_answers if is_at(asking, turn)), None)

    def passing_answer(self, session: Session) -> str | None:
        """What gets past a known side question, a pause, or an offer of insurance and the like."""
        turn, pauses = session.last, is_pause(self.program, session.last)
        is_offer = asks(turn, "side-offer") and not asks(turn, "again") and not pauses
        asks_value = asks(turn, "ace-value") and not is_offer and not read_question(turn).is_pause
        if (answer := self.side_answer(turn)) is not None or asks_value or (sounds_like_move(turn) and not pauses):
            return answer
        return self.declining(session) if is_offer else super().passing_answer(session)

    def declining(self, session: Session) -> str:
        """The answer that turns down insurance, a split and the like."""
        question = read_question(session.last)
        refusals = (answer for answer in self._choices(session) if question.means(answer, WORDS, "no"))
        return next(refusals, "0" if question.asks_number else "n")

    def onward_answers(self, session: Session) -> Iterator[str]:
        """Answers that may lead towards a round, likeliest first. Those that cost runs to find come last."""
        question, obvious = read_question(session.last), list(dict.fromkeys(self._obvious(session)))
        yield from obvious
        likely = [answer for answer in likely_answers(self.program, session) if answer not in obvious]
        yield from sorted(likely, key=lambda answer: not question.means(answer, WORDS, "yes"))[:MAX_ANSWERS]

    def answers_for(self, move: str) -> list[str]:
        """Answers that may mean "hit" or "stand" at the opening's last question, likeliest first."""
        question = read_question(self.opening.last)
        other, assent = ("stand", "yes") if move == "hit" else ("hit", "no")

        def doubt(answer: str) -> int:
            if question.means(answer, WORDS, "side-offer"):
                return 5
            if WORDS.says(move, answer) or question.means(answer, WORDS, move) > question.means(answer, WORDS, other):
                return 0
            if answer.lower() == move[0] or answer in self.spellings[move][:1] or WORDS.says(assent, answer):
                return 1
            return 4 if question.means(answer, WORDS, other, "leave", "yes") else 2

        shown = [answer for answer in self._choices(self.opening) if not (answer.isdecimal() and len(answer) > 1)]
        ranked = [answer for answer in sorted(shown, key=doubt)[:MAX_ANSWERS] if doubt(answer) < 5]
        usual = [move[0], move, assent[0], "1" if move == "hit" else "2", ""]
        return list(dict.fromkeys([*(each for each in ranked if doubt(each) < 4), *usual, *ranked]))

    def _obvious(self, session: Session) -> list[str]:
        turn, question = session.last, read_question(session.last)
        if turn is not self.opening.last and (as_before := self.opening_answers(turn)):
            return as_before
        if question.asks_name or is_pause(self.program, turn):
            return [NAME if question.asks_name else ""]
        if asks(turn, "side-offer") and not sounds_like_move(turn):
            return [self.declining(session)]
        if any(question.means(offer, WORDS, "yes", "no") for offer in question.offers):
            return []
        if asks(turn, "bet"):
            # A small bet leaves money for another round. The question may name the least that is allowed.
            named = sorted({int(digits) for digits in re.findall(r"[0-9]{1,4}", turn.reply[-300:])} - {0})
            return ["10", *map(str, named[:3]), "50", "100", "1"]
        return next((answers for topic, answers in SETTINGS.items() if asks(turn, topic)), [])

    def _choices(self, session: Session) -> list[str]:
        """The answers that the question shows or the source compares with."""
        named = {*read_question(session.last).offers, *known_answers(self.program, session)}
        return [answer for answer in likely_answers(self.program, session) if answer in named]


def is_at(asking: Turn, turn: Turn) -> bool:
    return same_question(asking, turn, by="either")


def asks(turn: Turn, *meanings: str) -> bool:
    return turn.prompt is not None and any(WORDS.says(each, read_question(turn).text) for each in meanings)


def sounds_like_move(turn: Turn) -> bool:
    labels = read_question(turn).offers.values() if turn.prompt else ()
    return asks(turn, "move") or any(WORDS.says("move", label) for label in labels)
