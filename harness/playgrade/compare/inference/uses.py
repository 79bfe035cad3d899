"""What a solution was seen to do with the answers to one question, and with each piece of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

ORDERINGS = ("Lt", "LtE", "Gt", "GtE")
_FOLDS = ("lower", "upper", "title", "capitalize", "casefold", "swapcase")


class Use(NamedTuple):
    path: tuple[str, ...]  # the steps from the line to the piece, such as ("split /", "0")
    name: str  # a method of `str`, a conversion or a comparison
    argument: Any
    site: int  # tells comparisons apart


@dataclass(frozen=True)
class Uses:
    """The uses of one piece of a line, and of the pieces within it."""

    all: frozenset[Use]

    @classmethod
    def with_constants(cls, uses: Iterable[Use], numbers: Iterable[float], text: str) -> "Uses":
        """Leave out comparisons with values that the solution works out, since those say nothing of what is typed."""
        uses, known = list(uses), {0, *numbers}

        def is_constant(use: Use) -> bool:
            if use.name in ("pattern", "holds", "date", "field", "int", "float", "count", "index"):
                return True
            if isinstance(use.argument, str):
                return len(use.argument) == 1 or use.argument.casefold() in text
            return use.argument is None or abs(use.argument) in known or abs(use.argument) - 1 in known - {0}

        varying = {(use.path, use.site) for use in uses if use.name in ORDERINGS and not is_constant(use)}
        return cls(frozenset(use for use in uses if is_constant(use) and (use.path, use.site) not in varying))

    def has(self, *names: str) -> bool:
        return any(not use.path and use.name in names for use in self.all)

    def texts(self, *names: str) -> list[str]:
        found = {use.argument for use in self.all if not use.path and use.name in names}
        return sorted(each for each in found if isinstance(each, str) and each.isprintable())

    def numbers(self, *names: str) -> list[Any]:
        found = {use.argument for use in self.all if not use.path and use.name in names}
        return sorted(each for each in found if isinstance(each, int | float))

    def steps(self, prefix: str = "") -> list[str]:
        """Return the ways in which this piece is taken apart."""
        return sorted({use.path[0] for use in self.all if use.path and use.path[0].startswith(prefix)})

    def within(self, *steps: str) -> "Uses":
        """Return the uses of the pieces that these steps give, as though they were one piece."""
        return Uses(frozenset(use._replace(path=use.path[1:]) for use in self.all if use.path and use.path[0] in steps))

    @property
    def letters(self) -> "Uses":
        """The uses of single letters and of slices, however they were reached."""
        inner = self.within(*self.steps("letter"), *self.steps("slice"))
        return Uses(inner.all | inner.letters.all) if inner.all else inner

    @property
    def is_number(self) -> bool:
        return self.has("int", "float")

    @property
    def ignores_case(self) -> bool:
        return self.has(*_FOLDS)

    @property
    def ignores_blanks(self) -> bool:
        return any(use[:3] == ((), "strip", None) for use in self.all)
