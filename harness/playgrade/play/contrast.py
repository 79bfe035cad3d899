"""Compares replies without reading their words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from playgrade.text.caching import cache_when_short

_NUMBER = re.compile(
    r"(?=[-−.\d])"  # rules most places out at once  # noqa: RUF001
    r"(?:(?<![\w.)\-−])(?P<minus>[-−])[$€£¥₹]?)?(?<![\d])"  # noqa: RUF001
    r"(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?P<exponent>[eE][-+]\d\d?)?"
)
_CLAUSE_END = re.compile(r"(?<=[.!?,;])\s+|(?<=[!?])(?=\w)|(?<=[a-z][.,])(?=[^\W\d])|\s[-|\N{EM DASH}]+\s")


def numbers(text: str) -> list[float]:
    """The numbers in a text, in order. Currency signs and thousands separators are fine; `3-2` is 3 and 2."""
    return [
        float(("-" if found["minus"] else "") + found["digits"].replace(",", "") + (found["exponent"] or ""))
        for found in _NUMBER.finditer(text)
    ]


def shape(text: str, *echoes: str) -> str:
    """A text without what varies from turn to turn: its numbers, its spacing and any of these typed lines."""
    for echo in filter(None, echoes):
        text = re.sub(rf"(?<!\w){re.escape(echo)}(?!\w)", "#", text, flags=re.IGNORECASE)
    return _without_numbers(text)


@cache_when_short(entries=1024, max_length=500)
def _without_numbers(text: str) -> str:
    return " ".join(_NUMBER.sub("#", text).split())


def lines_unique_to(text: str, others: Iterable[str]) -> list[str]:
    """The lines of a reply whose shape is in none of the others. Banners, scoreboards and prompts drop out."""
    common = {shape(line) for other in others for line in other.splitlines()}
    return [line for line in text.splitlines() if line.strip() and shape(line) not in common]


def clauses(text: str) -> list[str]:
    """A text cut at its line ends and punctuation, so that each piece says one thing."""
    return [clause.strip() for line in text.splitlines() for clause in _CLAUSE_END.split(line) if clause.strip()]


def common_parts(
    replies: Iterable[Iterable[str]], others: Iterable[Iterable[str]] = (), key: Callable[[str], str] = shape
) -> set[str]:
    """The keys of the lines or clauses that all these replies have, and none of the others.

    With no others, that is the routine. With the replies of every other kind, it is the wording kept for this kind.
    """
    own = [set(map(key, reply)) for reply in replies]
    return set.intersection(*own).difference(*(map(key, other) for other in others)) if own else set()


def without_common(
    parts: Iterable[str], others: Iterable[Iterable[str]], key: Callable[[str], str] = shape
) -> list[str]:
    """The lines or clauses of a reply, less what every one of the others has too. Each repeat counts."""
    counts = [Counter(map(key, other)) for other in others]
    seen: Counter[str] = Counter()
    kept = []
    for part in parts:
        seen[known_as := key(part)] += 1
        if not counts or any(count[known_as] < seen[known_as] for count in counts):
            kept.append(part)
    return kept
