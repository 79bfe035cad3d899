"""Sorts the answers to a question by how fairly a program can be blamed for what follows them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from playgrade.analysis.constants import Expected, expected_at
from playgrade.play.questions.answers import JUNK, NAME
from playgrade.play.questions.identity import place_of
from playgrade.play.questions.reading import WORDS, Question, read_question
from playgrade.run.turn import Turn
from playgrade.source import Frame, Source

Standing = Literal["offered", "guessed", "unoffered"]
"""Shown or plainly asked for; the best that could be made of an unclear question; or outside what was asked."""

MAX_CHOICES = 12
WHOLE_RANGE = 7  # of a longer range, only the ends and a few more are tried
FREE_NUMBERS = range(1, 4)
FULL_NAME = f"{NAME} Quillfeather"
FORMS = ("1 2", "1", "a", "1234")  # for a question that wants its answer in some form that it does not show


@dataclass(frozen=True)
class Menu:
    """What can be typed at one question."""

    answers: dict[str, Standing]
    numbers: range = range(0)  # any of these is asked for too

    def standing(self, answer: str) -> Standing:
        return (
            "offered" if _is_number(answer) and int(answer) in self.numbers else self.answers.get(answer, "unoffered")
        )

    @cached_property
    def sensible(self) -> list[str]:
        return [answer for answer in self.answers if self.standing(answer) != "unoffered"]


class Menus:
    """Reads one program's menus. A question that comes again without its instructions keeps its first menu."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._expected: dict[tuple[Frame, ...], Expected] = {}
        self._first: dict[tuple[Frame, ...], Question] = {}
        self._menus: dict[tuple[tuple[Frame, ...], str], Menu] = {}

    def at(self, turn: Turn) -> Menu:
        key = (place_of(turn), turn.reply)
        if key not in self._menus:
            self._menus[key] = self._read(turn)
        return self._menus[key]

    def note_numeric(self, turn: Turn) -> None:
        """Record that a run has shown this question's answer to become a number."""
        self._expected_at(place_of(turn)).is_number = True
        self._menus.clear()

    def _read(self, turn: Turn) -> Menu:
        place = place_of(turn)
        question = read_question(turn)
        if question.offers or question.bounds:
            self._first.setdefault(place, question)
        elif not question.asks_name:
            question = self._first.get(place, question)
        expected = self._expected_at(place)
        matches = [each for each in expected.matches if each]
        if expected.is_number or (matches and all(map(_is_number, matches))):
            return _number_menu(question, expected)
        if expected.is_ignored or (question.is_pause and not matches):
            return Menu({"": "offered"})
        if question.asks_name and not _shown(matches, turn.reply):
            others = [FULL_NAME, *matches[:2]] if expected.is_tested else []
            return Menu({**dict.fromkeys(others, "unoffered"), FULL_NAME if expected.is_parsed else NAME: "offered"})
        if expected.is_parsed and not matches:
            return Menu(dict.fromkeys([*question.offers, *FORMS][:MAX_CHOICES], "guessed"))
        if not matches and (question.bounds or expected.limits or any(map(_is_number, question.offers))):
            return _number_menu(question, expected)
        return _word_menu(question, expected, turn.reply)

    def _expected_at(self, place: tuple[Frame, ...]) -> Expected:
        if place not in self._expected:
            self._expected[place] = expected_at(self._sources, place)
        return self._expected[place]


def _number_menu(question: Question, expected: Expected) -> Menu:
    tested = [int(each) for each in expected.matches if _is_number(each)]
    shown = [int(each) for each in question.offers if _is_number(each)]
    # A score or a date can look like an option. A real one lies beside those that the source tests for.
    if tested and not expected.limits:
        shown = [each for each in shown if min(tested) - 1 <= each <= max(tested) + 1]
    numbers, chosen = range(0), shown
    standing: Standing = "offered"
    if question.bounds and len(shown) < 2:
        low, high = question.bounds
        numbers = range(low, high + 1)
        inside = [each for each in (*tested, *expected.limits) if each in numbers]
        chosen = [
            *(numbers if len(numbers) <= WHOLE_RANGE else (low, high, (low + high) // 2, low + 1)),
            *inside,
            *shown,
        ]
    elif shown:
        chosen = [*shown, *(each for each in tested if each > 0)]
    elif WORDS.says("condition", question.text) and (named := re.findall(r"[0-9]{1,9}", question.text)):
        chosen, standing = [int(named[-1]) + 1, max(int(named[-1]) - 1, 1), 1, *tested], "guessed"
    elif WORDS.says("amount", question.text) or not any(tested):
        chosen, numbers = [*FREE_NUMBERS, *tested], range(1, max(expected.limits, default=0) + 1)
        standing = "offered" if question.asks_number or expected.is_tested else "guessed"
    else:
        chosen = tested
    answers: dict[str, Standing] = dict.fromkeys(map(str, chosen[:MAX_CHOICES]), standing)
    answers |= dict.fromkeys(
        _shown([each for each in expected.matches if not _is_number(each)], question.text), "offered"
    )
    beside = [each + step for each in expected.limits[:4] for step in (0, 1, -1)]
    for number in (max(chosen) + 1, *tested, *beside, 0):
        answers.setdefault(str(number), "unoffered")
    return Menu(answers, numbers)


def _word_menu(question: Question, expected: Expected, reply: str) -> Menu:
    matches = [each for each in expected.matches if each]
    shown = _shown(matches, reply)
    answers: dict[str, Standing] = dict.fromkeys(shown[: 2 * MAX_CHOICES], "offered")
    hidden = [each for each in matches if each not in shown]
    answers |= dict.fromkeys(hidden[:MAX_CHOICES], _standing_of_hidden(hidden, shown, expected))
    if not expected.is_key:
        answers |= dict.fromkeys(_left_to_else(question, matches), "offered")
    if not matches:
        unread = [*question.offers, *(("yes", "no", "y", "n") if question.asks_yes_or_no else ())]
        answers = dict.fromkeys(unread[:MAX_CHOICES], "guessed")
        if not expected.is_tested and not (question.asks_yes_or_no or _shown(unread, question.text)):
            answers = {NAME: "offered"}
        elif not (expected.is_tested and unread):
            answers |= {NAME: "guessed", FULL_NAME: "unoffered"}
    if "" in expected.matches:
        answers[""] = "offered" if question.is_pause else "unoffered"
    for other in (*list(question.offers)[:MAX_CHOICES], JUNK) if expected.is_tested else ():
        answers.setdefault(other, "unoffered")
    return Menu(answers)


def _standing_of_hidden(hidden: list[str], shown: list[str], expected: Expected) -> Standing:
    """How fair it is to type answers that are tested but not shown. Beside shown ones, they may be for later."""
    if not shown:
        return "guessed" if expected.is_key else "offered"
    return "unoffered" if expected.is_key or len(hidden) > WHOLE_RANGE else "guessed"


def _left_to_else(question: Question, matches: list[str]) -> Iterator[str]:
    """The offers that the source does not test for, though it tests for those listed beside them."""
    tested = {each.lower() for each in matches}
    parts = {word for each in tested for word in each.split()}
    for listed in question.lists:
        untested = [each for each in listed if each.lower() not in parts | tested]
        beside_tested = any(each.lower() in tested for each in listed)
        if beside_tested and len(listed) > len({each[0] for each in tested}):
            # The first may be no option at all, as in "Well, left or right?"
            is_sure = len(listed) == 2 or len(listed[0]) == 1 or _is_yes_or_leave(listed[0])
            yield from (each for each in untested if is_sure or each != listed[0])
    for offer, label in question.offers.items():
        if offer != label and offer.lower() not in parts and WORDS.says("leave", offer):
            yield offer
    if tested and all(WORDS.says("yes", each) for each in tested) and not question.offers:
        yield "no"
    if tested and tested <= {"n", "no"} and not question.offers:
        yield "yes"


def _shown(answers: list[str], text: str) -> list[str]:
    return [each for each in answers if each and re.search(rf"(?<![\w']){re.escape(each)}(?!\w)", text[-2000:], re.I)]


def _is_yes_or_leave(answer: str) -> bool:
    return WORDS.says("yes", answer) or WORDS.says("leave", answer)


def _is_number(text: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,18}", text) is not None
