"""Settles one question's entry of `inputs`, by trying on the solution what its uses of the answer suggest."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from playgrade.compare.inference.expressions import either, shape_of, unwrapped
from playgrade.compare.inference.forms import (
    MAX_CHOICES,
    UNKNOWN_WORD,
    Context,
    completed,
    form_of,
    is_bare_number,
    is_free_text,
    spellings,
)
from playgrade.compare.inference.ranges import GREATEST_COUNT, USUAL_GREATEST, greatest_of, least_of, limits_of
from playgrade.compare.inference.survey import Game, Question, Survey
from playgrade.compare.inference.uses import ORDERINGS, Uses
from playgrade.rubric.model import Input
from playgrade.text.patterns import Pattern

GREATEST_NUMBER_OF_QUESTIONS = 5
_NAMES = ["Ada", "Grace", "Linus", "Omar", "Mei"]
_WORDS = ["apple", "pear", "fig", "banana"]
_SOME_NUMBERS = (1, 4, 7, 12, 35)
_FLAT_PROBES = (36, 37, 53)  # even and square, and two odd


class Entry(NamedTuple):
    input: Input
    description: str
    may_widen: bool = False  # nothing but habit set its greatest value


class Settling:
    """Works out the entry for one question. `given` holds the instructor's examples of answers to it."""

    def __init__(self, survey: Survey, question: Question, given: Sequence[str]) -> None:
        self._survey = survey
        self._question = question
        self._given = given
        self._uses = survey.uses(question)
        self._wording = question.wording

    def entry(self) -> Entry:
        if is_bare_number(self._uses):
            return self._number()
        if self._guesses_letters():
            return Entry(Input(matches="[a-z]"), "a letter")
        if not is_free_text(self._uses) and not self._uses.is_number and (choices := self._choices()):
            return _one_of([*choices, *self._given])
        form = form_of(self._uses, Context(self._wording.text, self._takes))
        pattern, described = form
        if others := [line for line in self._given if not Pattern(pattern).matches(line)]:
            pattern = either([unwrapped(pattern), *map(shape_of, others)])
            described += ", or lines like the examples"
        if "" in self._uses.texts("equals") and self._is_repeated():
            pattern, described = f"{unwrapped(pattern)}|", f"{described}, or an empty line"
        elif self._uses.ignores_blanks and self._uses.has("startswith", "endswith"):
            pattern, described = f" ?{pattern} ?", f"{described}, with or without spaces around"
        return Entry(Input(matches=unwrapped(pattern)), described)

    def bad_input(self, entry: Input, games: Sequence[Game]) -> list[Game]:
        """Return some of these games with a line of the wrong form added, where the solution deals with one."""
        uses, lines = self._uses, []
        if is_bare_number(uses):
            lines = [UNKNOWN_WORD, *["1.5"] * (not uses.has("float"))]
        elif entry.matches and (uses.has("pattern", "date", "int", "float") or _has_set_parts(uses)):
            answers = (line for game in games for line in game.answers_to(self._question)[-1:])
            line = min(answers, key=len, default="")
            lines = [UNKNOWN_WORD, re.sub(r"\d+", UNKNOWN_WORD, line)]
            if {use.name for use in uses.all} & {"int", "float"} == {"int"}:
                lines.append(re.sub(r"\d+", "1.5", line, count=1))
            lines += [f"{line} {UNKNOWN_WORD}", f"{UNKNOWN_WORD} {line}"] * uses.has("pattern")
            lines = [each for each in dict.fromkeys(lines) if each and not admits(entry, each)]
        tried = [game for game in self._survey.vary(self._question, lines, games) if game.trace.ending == "ended"]
        # A line that the solution merely happens to take is not one that it has thought about.
        worded = {game.output for game in tried if game.answers_to(self._question)[:1] == [UNKNOWN_WORD]}
        return [game for game in tried if game.asks_again(self._question) or game.output in worded]

    def _vary(self, values: Sequence[Any]) -> list[Game]:
        return self._survey.vary(self._question, [str(value) for value in values])

    def _takes(self, line: str) -> bool:
        return self._vary([line])[0].is_sound

    def _is_repeated(self) -> bool:
        return any(len(game.answers_to(self._question)) > 1 for game in self._survey.games)

    def _guesses_letters(self) -> bool:
        """Whether the answer is looked for among the letters of a word that was drawn."""
        known = {each.lower() for each in self._uses.texts("equals")}
        return any(
            len(roll.text) > 1 and roll.text.isalpha() and set(roll.text.lower()) <= known
            for roll in self._survey.rolls
        )

    def _drawn_range(self) -> tuple[int, int] | None:
        """Return the range of a drawn number that the answer is compared with."""
        compared = {use.argument for use in self._question.seen if use.name in (*ORDERINGS, "equals")}
        for roll in self._survey.rolls:
            if roll.text.isdecimal() and int(roll.text) in compared:
                least = int(roll.text) - roll.position
                return least, least + roll.size - 1
        return None

    def _choices(self) -> list[str]:
        """Return the answers that the solution knows or offers, and one that it does not if it deals with that."""
        uses, wording = self._uses, self._wording
        known = completed([each for each in uses.texts("equals") if each][:MAX_CHOICES])
        if not known:
            if wording.is_pause and not uses.all:
                return [""]
            if wording.asks_name and not uses.ignores_case:
                return [*_NAMES, *uses.texts("equals")]
            if not self._is_repeated() or uses.has("isalpha") or uses.steps():
                return []
        folded = {each.casefold() for each in known}
        offers = [key for key in wording.offers if key.casefold() not in folded]
        if len(offers) == len(wording.offers) and not (known and wording.asks_yes_or_no):
            offers = []
        if not offers and wording.asks_yes_or_no and len(known) == 1:
            offers = {"y": ["n"], "yes": ["no"], "n": ["y"], "no": ["yes"]}.get(known[0].lower(), [])
        other = "9" if known and all(map(str.isdigit, known)) else UNKNOWN_WORD
        other = "x" if known and all(len(each) == 1 and each.isalpha() for each in known) else other
        unknown, second, *offered = self._vary([other, "banana", *offers, *known])
        choices = [*known, *(key for key, game in zip(offers, offered, strict=False) if game.is_sound)]
        # An `else` that serves the last of the choices does not show that anything else may be typed.
        if (
            unknown.is_sound
            and all(game.trace.hits.keys() != unknown.trace.hits.keys() for game in offered[: len(offers)])
            and set(known) <= set(uses.texts("equals"))
        ):
            is_data = not known or (unknown.output != second.output and len(known) < 4 and self._is_repeated())
            choices += (_NAMES if wording.asks_name else _WORDS) if is_data else [other]
        if uses.ignores_case:
            cased = [spellings(each, ignores_case=True) for each in choices]
            choices += [some[1 + at % (len(some) - 1)] for at, some in enumerate(cased) if len(some) > 1][:8]
        return [*choices, *[""] * ("" in uses.texts("equals"))]

    def _number(self) -> Entry:
        uses = self._uses
        if drawn := self._drawn_range():
            return number_entry(*drawn, None, may_widen=False)
        limits, equals, words = limits_of(uses), uses.numbers("equals"), uses.texts("equals")
        top = math.ceil(max([0, *limits]))
        beyond = self._vary([top + each for each in _FLAT_PROBES])
        replies = {
            (game.trace.ending, re.sub(rf"\b{top + each}\b", "", game.output), *game.trace.hits)
            for game, each in zip(beyond, _FLAT_PROBES, strict=True)
        }
        is_flat = bool(limits) and len(replies) == 1 and beyond[0].trace.ending not in ("endless", "flooded")
        if is_flat and len(equals) > 1 and not uses.has(*ORDERINGS) and not self._wording.bounds:
            return _one_of([*equals, *self._other_numbers(equals, beyond[0]), *words, *self._given])
        entry = self._range(is_flat=is_flat)
        least, greatest = entry.input.integer or entry.input.decimal or (0, 0)
        if self._is_repeated() and not words and not equals and self._only_a_word_ends():
            words = ["done"]
        if (words or (equals and greatest - least > GREATEST_COUNT)) and self._is_repeated():
            # The answer that ends the loop must come up often.
            beside = [each + step for each in uses.numbers(*ORDERINGS) for step in (-1, 0, 1)]
            some = [*equals, *beside, *_SOME_NUMBERS, *[2.5] * uses.has("float")]
            return _one_of([*sorted(each for each in set(some) if least <= each <= greatest), *words, *self._given])
        if any(words):
            form = form_of(uses, Context(self._wording.text))
            return Entry(Input(matches=unwrapped(form.pattern)), f"{form.description}, or {', '.join(words)}")
        return entry

    def _only_a_word_ends(self) -> bool:
        word, *numbers = self._vary(["done", *_SOME_NUMBERS])
        is_last = word.trace.ending == "ended" and len(word.answers_to(self._question)) == 1
        return is_last and all(game.asks_again(self._question) for game in numbers)

    def _other_numbers(self, known: list[int], other: Game) -> list[int]:
        """Return numbers that the solution does not list. Large ones only where it asks again after them."""
        if not other.is_sound:
            return []
        greatest = int(max(known))
        between = [each for each in range(1, min(greatest, 100)) if each not in known][:2]
        return [*between, greatest + 5, 2 * greatest] if other.asks_again(self._question) else between or [greatest + 1]

    def _range(self, *, is_flat: bool) -> Entry:
        uses, bounds = self._uses, self._wording.bounds
        limits = limits_of(uses)
        least = least_of(uses, guards_division="zerodivisionerror" in self._survey.text)
        divisors = {use.argument for use in self._question.seen if use.name == "divided"}
        if {2, 3, 5, 7} <= divisors and 1 not in divisors and min(limits, default=3) > 2:
            least = 2  # a search for divisors that starts at 2 says nothing of 1
        count = None if is_flat else self._greatest_count()
        greatest = greatest_of(uses, 0 if is_flat else count or USUAL_GREATEST)
        if count and max(limits, default=0) < count:
            greatest = count
        if is_flat and uses.has("float") and 0 < max(limits) <= 1:
            greatest = 1 + (1 in limits)
        if bounds:
            least = bounds[0] - 2 * any(each <= bounds[0] for each in uses.numbers(*ORDERINGS))
            greatest = bounds[1] + 2 * any(each >= bounds[1] for each in uses.numbers(*ORDERINGS))
        least, greatest = self._accepted(least, greatest)
        given = [float(line) for line in self._given if re.fullmatch(r"-?\d{1,12}(\.\d+)?", line)]
        least, greatest = math.floor(min([least, *given])), math.ceil(max([greatest, *given]))
        return number_entry(least, greatest, self._places(given), may_widen=not (bounds or count or is_flat))

    def _places(self, given: list[float]) -> int | None:
        if not self._uses.has("float"):
            return None
        is_fine = ".2f" in self._survey.text or any(round(each, 1) != each for each in (*limits_of(self._uses), *given))
        return 2 if is_fine else 1

    def _greatest_count(self) -> int | None:
        """Return a small bound if the questions, the output or the size of a worked-out result grow with the number."""
        small, large = self._vary([3, 96])
        if len(large.asked) > len(small.asked) + 5 and not large.asks_again(self._question):
            return GREATEST_NUMBER_OF_QUESTIONS
        works_more = large.trace.steps > small.trace.steps + 50 or large.trace.ending in ("endless", "flooded")
        grown = len(large.output) - len(small.output)
        is_long = grown > 80 or (works_more and grown > 12 and re.search(r"\d{13}", large.output))
        return GREATEST_COUNT if is_long or large.trace.ending in ("endless", "flooded") else None

    def _accepted(self, least: int, greatest: int) -> tuple[int, int]:
        """Narrow a range to where the solution does not raise, as at an `assert` or the end of a list."""
        if self._survey.is_function or all(game.is_sound for game in self._vary([least, greatest])):
            return least, greatest
        beside = (math.floor(each) + step for each in limits_of(self._uses) for step in (-1, 0, 1))
        tried = sorted({*range(least, min(greatest, least + 110)), greatest, *beside})
        tried = [each for each in tried if least <= each <= greatest]
        taken = [each for each, game in zip(tried, self._vary(tried), strict=True) if game.trace.ending != "raised"]
        return (taken[0], taken[-1]) if len(taken) > 1 else (least, greatest)


def admits(entry: Input, line: str) -> bool:
    """Whether an entry allows a typed line."""
    if bounds := entry.integer or entry.decimal:
        is_number = re.fullmatch(r"-?[0-9]{1,18}" + r"(\.[0-9]+)?" * bool(entry.decimal), line)
        return is_number is not None and bounds[0] <= float(line) <= bounds[1]
    return line in map(str, entry.one_of) if entry.one_of else _pattern(entry.matches or "").matches(line)


_pattern = lru_cache(maxsize=64)(Pattern)


def _has_set_parts(uses: Uses) -> bool:
    return any(step != "split  " or uses.within(step).has("count") for step in uses.steps("split "))


def number_entry(least: int, greatest: int, places: int | None, *, may_widen: bool) -> Entry:
    if places is None:
        return Entry(Input(integer=(least, greatest)), f"a whole number from {least} to {greatest}", may_widen)
    described = f"a number from {least} to {greatest}, with up to {places} decimal place{'s' * (places > 1)}"
    return Entry(Input(decimal=(least, greatest), places=places), described, may_widen)


def _one_of(values: Sequence[Any]) -> Entry:
    unique = list({str(value): value for value in reversed(values)}.values())
    ordered = sorted(unique, key=lambda value: list(map(str, values)).index(str(value)))
    shown = [f'"{each}"' if isinstance(each, str) else str(each) for each in ordered]
    return Entry(Input(one_of=ordered), "one of " + ", ".join(shown[:12]) + ", ..." * (len(shown) > 12))
