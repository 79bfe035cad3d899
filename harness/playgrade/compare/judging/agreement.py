"""Says whether what a student's program shows is a value that is due."""

import re
import textwrap
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum

from playgrade.compare.expected import Field
from playgrade.compare.tokens import Token

FLOAT_ERROR = Decimal("1e-9")
ROUGHLY = Decimal("0.005")  # as far as 3.14 or 22/7 in place of pi moves a result


class Agreement(IntEnum):
    DIFFERENT = 0
    NEAR = 1  # right or wrong by what the handout says, which only a person knows
    SAME = 2


@dataclass(frozen=True)
class Comparer:
    """Compares the values of one field."""

    field: Field
    tolerance: float | None = None
    any_order: bool = False
    vocabulary: Collection[Hashable] = ()  # what the student spells out, which may stand at either end of a text

    def lists(self, shown: Sequence[Token], due: Sequence[Token], typed: Collection[str]) -> Agreement:
        """`typed` holds the typed words in lower case: where those are due, their letter case is the whole task."""
        if self.field.form == "text" and len(shown) != len(due):
            return max(
                (self._spelt_out(each, due, typed) for each in self._trimmed(shown)), default=Agreement.DIFFERENT
            )
        return self._spelt_out(shown, due, typed)

    def _trimmed(self, shown: Sequence[Token]) -> Iterator[Sequence[Token]]:
        own = [token.key in self.vocabulary for token in shown]
        first = next((at for at, each in enumerate(own) if not each), len(own))
        last = next((at for at, each in enumerate(reversed(own)) if not each), len(own))
        if all(own) and len(own) > 4:  # a list of the program's own words has no label to tell from its items
            first = last = 0
        for start in range(min(first, 4) + 1):
            yield from (shown[start : len(shown) - end] for end in range(min(last, 4) + 1))

    def _spelt_out(self, shown: Sequence[Token], due: Sequence[Token], typed: Collection[str]) -> Agreement:
        """Compare item by item or, where one side is split into characters or the program's words, as a whole."""
        if len(shown) == len(due):
            if self.any_order:
                shown, due = (
                    sorted(each, key=lambda token: (token.number or 0, token.text.casefold())) for each in (shown, due)
                )
            worst = Agreement.SAME
            for one, other in zip(shown, due, strict=True):
                if not (worst := min(worst, self._items(one, other, typed))):
                    break
            return worst
        more, fewer = sorted((shown, due), key=len, reverse=True)
        is_split = all(len(each.text) == 1 for each in more) or (self.field.form == "numbers" and len(fewer) > 1)
        is_split |= self.field.form == "text" and all(
            each.key in self.vocabulary or each.number is not None for each in shown
        )
        if not (fewer and is_split):
            return Agreement.DIFFERENT
        if self.field.own_words and _joined(shown).casefold() == _joined(due).casefold():
            return Agreement.SAME
        return self._words(_joined(shown), _joined(due), typed)

    def _items(self, shown: Token, due: Token, typed: Collection[str]) -> Agreement:
        if shown.number is not None and due.number is not None:
            return self.numbers(shown, due.number)
        return self._words(shown.text, due.text, typed)

    def _words(self, shown: str, due: str, typed: Collection[str]) -> Agreement:
        if shown == due or shown.casefold() != due.casefold():
            return Agreement.SAME if shown == due else Agreement.DIFFERENT
        if due.casefold() in self.field.own_words:
            return Agreement.SAME
        if self.field.case_matters or due.casefold() in typed:
            return Agreement.DIFFERENT
        return Agreement.NEAR

    def numbers(self, shown: Token, due: Decimal) -> Agreement:
        """Numbers agree to the precision of the coarser, which must keep a decimal place if the reference does."""
        if shown.number is None:
            return Agreement.DIFFERENT
        difference = abs(shown.number - due)
        is_float = shown.places != 0 or self.field.places > 0
        slack = abs(due) * FLOAT_ERROR if is_float else 0
        if difference <= slack or (self.tolerance is not None and difference <= Decimal(str(self.tolerance)) + slack):
            return Agreement.SAME
        if self.tolerance is not None:
            return Agreement.DIFFERENT
        places = min(shown.places, self.field.places)
        if difference <= Decimal(5).scaleb(-places - 1) + slack:
            is_scientific = "e" in shown.text.lower() and len(shown.number.as_tuple().digits) > 2
            return Agreement.SAME if places > 0 or is_scientific else Agreement.NEAR
        is_roughly = places > 0 and difference <= max(abs(due) * ROUGHLY, Decimal(1).scaleb(-places))
        return Agreement.NEAR if is_roughly else Agreement.DIFFERENT


def _joined(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens)


def drawings(shown: Sequence[str], due: Sequence[str]) -> Agreement:
    """Drawings agree whatever their one symbol, their margin, or a space after each character."""
    ours, theirs = _plain_rows(shown), _plain_rows(due)
    if ours in (theirs, [" ".join(row) for row in theirs]) or theirs == [" ".join(row) for row in ours]:
        return Agreement.SAME
    marks = [[row.replace(" ", "") for row in rows] for rows in (ours, theirs)]
    if marks[0] != marks[1]:
        return Agreement.DIFFERENT
    is_spaced = [not any(re.search(r"\S\S", row) for row in rows) for rows in (ours, theirs)]
    is_flush = not any(row.startswith(" ") for row in (*ours, *theirs))
    if is_flush and all(len(set(re.findall(r" +", "".join(row for row in rows)))) <= 1 for rows in (ours, theirs)):
        return Agreement.SAME if any(is_spaced) else Agreement.DIFFERENT
    return Agreement.NEAR if any(is_spaced) else Agreement.DIFFERENT


def _plain_rows(rows: Sequence[str]) -> list[str]:
    text = textwrap.dedent("\n".join(row.expandtabs(2).rstrip() for row in rows))
    return (re.sub(r"\S", "#", text) if len(set("".join(text.split()))) == 1 else text).splitlines()
