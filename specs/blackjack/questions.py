"""Recognises a card game's questions, and chooses answers to try at them."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from playgrade.play import (
    NAME,
    Frame,
    Program,
    Question,
    Session,
    known_answers,
    likely_answers,
    once_per_program,
    read_question,
)

from .words import WORDS, sentences

MAX_ANSWERS = 10


@dataclass(frozen=True)
class Place:
    """A question, told from others by where the program asks it."""

    stack: tuple[Frame, ...]
    words: tuple[str, ...]
    is_bare: bool  # like "Your choice:", it shows no answers of its own

    @classmethod
    def of(cls, session: Session) -> "Place":
        stack = session.prompt.stack if session.prompt else ()
        question = read_question(session.last)
        shown = set(re.findall(r"\w+", question.text)) & set(question.offers)
        return cls(stack, sentences(question.text), not shown)

    def is_at(self, session: Session) -> bool:
        """Whether the session waits here. A game that repeats by recursion comes back with a longer stack."""
        if session.prompt is None:
            return False
        stack = session.prompt.stack
        is_same_line = stack[-1:] == self.stack[-1:]
        if is_same_line and (stack[-2:] == self.stack[-2:] or set(self.stack) <= set(stack)):
            return True
        # One helper may ask every question, so on another path its words must agree too.
        is_telling = WORDS.says("move", " ".join(self.words)) or (is_same_line and not self.is_bare)
        return is_telling and Place.of(session).words == self.words


def asks(session: Session, meaning: str) -> bool:
    return session.prompt is not None and WORDS.says(meaning, read_question(session.last).text)


def sounds_like_move(session: Session) -> bool:
    question = read_question(session.last)
    return any(WORDS.says("move", text) for text in (question.text, *question.offers.values()))


def is_pause(program: Program, session: Session) -> bool:
    """Its words say "press Enter" and offer no way out, or the program throws the answer away."""
    if session.prompt is None:
        return False
    file, line, _ = session.prompt.site
    if file in program.sources and line in _discarding_lines(program, file):
        return True
    question = read_question(session.last)
    return question.is_pause and not WORDS.says("leave", question.text) and not WORDS.says("move", question.text)


@once_per_program
def _discarding_lines(program: Program, file: str) -> set[int]:
    source = program.sources[file]
    if source.tree is None:
        bare = re.compile(r"(raw_)?input\([^()]*\)$")
        return {number for number, text in enumerate(source.lines, 1) if bare.match(text.strip())}
    lines: set[int] = set()
    for node in ast.walk(source.tree):
        match node:
            case ast.Expr(ast.Call(ast.Name("input")) as call) | ast.Assign(
                [ast.Name("_")], ast.Call(ast.Name("input")) as call
            ):
                lines.update(range(call.lineno, (call.end_lineno or call.lineno) + 1))
    return lines


def meaning(question: Question, answer: str, *meanings: str) -> bool:
    """Whether the answer, or the words that the question shows with it, has one of these meanings."""
    labels = [label for offer, label in question.offers.items() if offer.lower() == answer.lower()]
    return any(WORDS.says(each, text) for each in meanings for text in (answer, *labels))


def move_answers(program: Program, session: Session, move: str) -> list[str]:
    """Answers that may mean "hit" or "stand", likeliest first."""
    question = read_question(session.last)
    other, assent = ("stand", "yes") if move == "hit" else ("hit", "no")
    shown = [answer for answer in _choices(program, session) if not (answer.isdecimal() and len(answer) > 1)]

    def doubt(answer: str) -> int:
        if meaning(question, answer, "side-offer"):
            return 5
        if WORDS.says(move, answer) or (meaning(question, answer, move) and not meaning(question, answer, other)):
            return 0
        if answer.lower() == move[0] or WORDS.says(assent, answer):
            return 1
        return 4 if meaning(question, answer, other, "leave", "yes", "no") else 2

    usual = [move[0], move, assent[0], "1" if move == "hit" else "2", ""]
    ranked = sorted(shown, key=doubt)[:MAX_ANSWERS]
    return _unique(
        [*(each for each in ranked if doubt(each) < 4), *usual, *(each for each in ranked if doubt(each) < 5)]
    )


def declining(program: Program, session: Session) -> str:
    """The answer that turns down insurance, a split and the like."""
    question = read_question(session.last)
    refusals = (answer for answer in _choices(program, session) if meaning(question, answer, "no"))
    return next(refusals, "0" if question.asks_number else "n")


def onward_answers(program: Program, session: Session) -> Iterator[str]:
    """Answers that may lead towards a round, likeliest first. Those that cost runs to find come last."""
    question = read_question(session.last)
    obvious = _unique(_obvious(program, session, question))
    yield from obvious
    likely = [answer for answer in likely_answers(program, session) if answer not in obvious]
    yield from sorted(likely, key=lambda answer: not meaning(question, answer, "yes"))[:MAX_ANSWERS]


def leaving_answers(program: Program, session: Session) -> list[str]:
    question = read_question(session.last)
    shown = sorted(_choices(program, session), key=lambda answer: not meaning(question, answer, "no", "leave"))
    return _unique([*shown[:MAX_ANSWERS], "n", "no", "q", "quit", "0", "-1", ""])


def _obvious(program: Program, session: Session, question: Question) -> list[str]:
    if is_pause(program, session):
        return [""]
    if question.asks_name:
        return [NAME]
    if asks(session, "side-offer") and not sounds_like_move(session):
        return [declining(program, session)]
    if any(meaning(question, offer, "yes", "no") for offer in question.offers):
        return []
    if asks(session, "bet"):
        # A small bet leaves money for another round. The question may name the least that is allowed.
        named = sorted({int(digits) for digits in re.findall(r"[0-9]{1,4}", session.last.reply[-300:])} - {0})
        return ["10", *map(str, named[:3]), "50", "100", "1"]
    for topic, answers in (("rounds", ["5"]), ("seats", ["1"]), ("age", ["30"]), ("funds", ["1000", "100"])):
        if asks(session, topic):
            return answers
    return []


def _choices(program: Program, session: Session) -> list[str]:
    """What the question shows, first as the source spells it, then whatever else the source compares with."""
    offers, known = list(read_question(session.last).offers), known_answers(program, session)
    shown = {offer.lower() for offer in offers}
    return _unique([*(each for each in known if each.lower() in shown), *offers, *known])


def _unique(answers: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(answers))
