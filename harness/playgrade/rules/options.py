"""Types and checks for the options that several rules share."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta

from playgrade.verdict import Decided, Verdict

Count = Annotated[int, Meta(ge=0)]
Name = Annotated[str, Meta(min_length=1)]
OneOf = Name | Annotated[tuple[Name, ...], Meta(min_length=1)]  # a name, or a list of alternatives

# A sound pattern takes microseconds; only runaway backtracking comes near this.
PATTERN_SECONDS = 2


def alternatives(entry: OneOf) -> tuple[str, ...]:
    return (entry,) if isinstance(entry, str) else entry


def flatten(entries: Iterable[OneOf]) -> list[str]:
    return [name for entry in entries for name in alternatives(entry)]


def or_phrase(entry: OneOf) -> str:
    return " or ".join(f"`{name}`" for name in alternatives(entry))


def like_phrase(entry: OneOf) -> str:
    """Put an entry's patterns into words."""
    from playgrade.text.pattern_words import like

    return like(*alternatives(entry))


def refuse_unknown(names: Iterable[str], known: Collection[str], noun: str) -> None:
    """Raise ValueError, with the nearest known name, for a name that is not known."""
    for name in names:
        if name not in known:
            nearest = get_close_matches(name, known, n=1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(sorted(known))}"
            raise ValueError(f"{name!r} is not {noun}; {advice}")


def refuse_bad_pattern(pattern: str) -> None:
    import regex

    try:
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None


def matches(pattern: str, text: str, *, whole: bool = False) -> bool:
    """Try a rubric's pattern on a student's text."""
    import regex

    try:
        return (regex.fullmatch if whole else regex.search)(pattern, text, timeout=PATTERN_SECONDS) is not None
    except TimeoutError:
        raise Decided(Verdict("review", f"The pattern {pattern!r} took too long on this file.")) from None
