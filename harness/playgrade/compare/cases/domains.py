"""The values that one entry of `inputs` allows: which to try first, how to draw one, and how to vary one."""

import ast
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from playgrade.rubric.model import Input
from playgrade.source import Source
from playgrade.text.patterns import Pattern

DEFAULT_PLACES = 2
MAX_CONSTANTS = 200
# What markers try on any exercise: the smallest numbers, primes, squares, a power of two and round numbers.
_FAVOURITE_NUMBERS = (0, 1, 2, 3, -1, 4, 5, 7, 9, 10, 12, 16, 25, 49, 97, 100, 121, 1000, -2, -7)
_WORDS = "the quick brown fox jumps over a lazy dog my happy rhythm level apple noon banana zebra queue sky".split()  # noqa: SIM905


@dataclass(frozen=True)
class Constants:
    """The numbers and short texts that a solution spells out."""

    numbers: tuple[float, ...] = ()
    texts: tuple[str, ...] = ()

    @classmethod
    def of(cls, sources: Iterable[Source]) -> "Constants":
        nodes = [node for source in sources if source.tree for node in ast.walk(source.tree)]
        values = [node.value for node in nodes if isinstance(node, ast.Constant)]
        numbers = sorted({value for value in values if type(value) in (int, float) and abs(value) < 1e15})  # type: ignore[arg-type,type-var]
        texts = sorted({value for value in values if isinstance(value, str) and 0 < len(value) <= 30})
        return cls(tuple(numbers[:MAX_CONSTANTS]), tuple(texts[:MAX_CONSTANTS]))  # type: ignore[arg-type]


class Domain(ABC):
    """A set of values."""

    @abstractmethod
    def admits(self, value: Any) -> bool: ...

    @abstractmethod
    def notable(self) -> list[Any]:
        """Return the values that are always worth trying, the extremes first."""

    @abstractmethod
    def draw(self, random: Random) -> Any: ...

    @abstractmethod
    def near(self, value: Any, random: Random) -> Any:
        """Return a value like this one. It need not be admitted."""

    def everything(self) -> Iterator[Any]:
        """Yield the values from the least, where they can be counted."""
        return iter(self.notable())

    def typed(self, value: Any) -> str:
        """Return a value as the line that a person would type."""
        return str(value)


class Numbers(Domain):
    """The numbers in a range, with up to so many decimal places. With `places` None, they are of type int."""

    def __init__(self, least: float, greatest: float, places: int | None, constants: Constants) -> None:
        self._places = places
        self._scale: int = 10 ** (places or 0)
        # Counted in the smallest step, so that arithmetic is exact.
        self._least = math.ceil(round(least * self._scale, 6))
        self._greatest = max(self._least, math.floor(round(greatest * self._scale, 6)))
        self._constants = constants.numbers

    def admits(self, value: Any) -> bool:
        if type(value) is not (int if self._places is None else float):
            return False
        return self._least <= self._steps(value) <= self._greatest and self._value(self._steps(value)) == value

    def notable(self) -> list[Any]:
        beside = [self._steps(each) + offset for each in self._constants for offset in (0, -1, 1)]
        multiples = [self._steps(each * factor) for each in self._constants for factor in (2, -1)]
        favourites = [*map(self._steps, _FAVOURITE_NUMBERS), self._least + 1, self._greatest - 1]
        steps = dict.fromkeys([self._least, self._greatest, *favourites, *beside, *multiples])
        return [self._value(each) for each in steps if self._least <= each <= self._greatest]

    def draw(self, random: Random) -> Any:
        """Half the draws favour small numbers, which a wide range would otherwise never give."""
        reach = 10 ** random.randint(1, len(str(max(-self._least, self._greatest, 1))))
        low, high = max(self._least, -reach), min(self._greatest, reach)
        if low > high or random.random() < 0.5:
            low, high = self._least, self._greatest
        steps = random.randint(low, high)
        rounder = steps - steps % 10 ** random.randint(0, self._places or 0)
        return self._value(rounder if rounder >= low else steps)

    def near(self, value: Any, random: Random) -> Any:
        steps = self._steps(value)
        if self._constants and random.random() < 0.2 and (unit := self._steps(random.choice(self._constants))):
            return self._value(steps - steps % unit)
        reach = 2 ** random.randint(0, (self._greatest - self._least).bit_length()) if random.random() < 0.6 else 1
        return self._value(steps + random.choice((-1, 1)) * random.randint(1, reach))

    def everything(self) -> Iterator[Any]:
        return map(self._value, range(self._least, self._greatest + 1))

    def typed(self, value: Any) -> str:
        return f"{value:.{self._places}f}".rstrip("0").rstrip(".") if self._places else str(int(value))

    def _steps(self, value: float) -> int:
        return round(value * self._scale)

    def _value(self, steps: int) -> float:
        return steps if self._places is None else steps / self._scale


class Choices(Domain):
    def __init__(self, values: Sequence[Any]) -> None:
        self._values = list(values)

    def admits(self, value: Any) -> bool:
        return any(type(each) is type(value) and each == value for each in self._values)

    def notable(self) -> list[Any]:
        return self._values

    def draw(self, random: Random) -> Any:
        return random.choice(self._values)

    def near(self, value: Any, random: Random) -> Any:
        return self.draw(random)


class Texts(Domain):
    """The lines that a regular expression matches."""

    def __init__(self, pattern: str, constants: Constants) -> None:
        self._pattern = Pattern(pattern)
        self._constants = constants

    def admits(self, value: Any) -> bool:
        return isinstance(value, str) and self._pattern.matches(value)

    def notable(self) -> list[Any]:
        known = [change(text) for text in self._constants.texts for change in (str, str.lower, str.upper, str.title)]
        texts = [self._pattern.shortest, self._pattern.draw(Random(0), max), "", *known]
        return [text for text in dict.fromkeys(texts) if self.admits(text)]

    def draw(self, random: Random) -> Any:
        """Where the pattern allows, real words take the place of random letters, so that feedback is easy to read."""

        def real_word(found: re.Match[str]) -> str:
            word = random.choice(_WORDS)
            return word.title() if found[0].istitle() or (not found[0].islower() and random.random() < 0.3) else word

        text = self._pattern.draw(random) or self._pattern.shortest
        readable = re.sub(r"[A-Z]?[a-z]+|[A-Za-z]{2,}" if random.random() < 0.3 else r"[A-Za-z]{3,}", real_word, text)
        return readable if random.random() < 0.5 and self.admits(readable) else text

    def near(self, value: Any, random: Random) -> Any:
        numbers = list(re.finditer(r"\d{1,9}", value))
        if numbers and random.random() < 0.6:
            found = random.choice(numbers)
            others = [*self._constants.numbers, *(int(each[0]) for each in numbers), 0]
            number = int(random.choice(others)) if random.random() < 0.5 else int(found[0])
            digits = str(abs(number + random.choice((0, 0, 1, -1, random.randint(-20, 20)))))
            return value[: found.start()] + digits.zfill(random.choice((0, len(found[0])))) + value[found.end() :]
        other, words = self.draw(random), value.split(" ")
        at, known = random.randint(0, len(value)), random.choice(self._constants.texts or ("",))
        half = value[: max(at, 1)]
        return random.choice(
            (
                value[:at] + value[at + 1 :],
                value[:at] + other[:1] + value[at:],
                value[:at] + random.choice(other or " ") + value[at + 1 :],
                value[:at] + value[at : at + 1].swapcase() + value[at + 1 :],
                value[:at] + value[at - 1 : at] + value[at:],
                value[:at] + other[at:],
                value[:at] + known + value[at:],
                known + value[at:],
                value[:at] + known,
                half + half[::-1],
                half + half[-2::-1],
                "".join(random.sample(value, len(value))),
                " ".join([*words[:-1], words[0]]),
                random.choice((value.lower(), value.upper(), value.capitalize())),
            )
        )


def domain_of(entry: Input, constants: Constants) -> Domain:
    if entry.integer is not None:
        return Numbers(*entry.integer, None, constants)
    if entry.decimal is not None:
        return Numbers(*entry.decimal, DEFAULT_PLACES if entry.places is None else entry.places, constants)
    return Choices(entry.one_of) if entry.one_of is not None else Texts(entry.matches or "", constants)
