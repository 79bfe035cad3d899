"""Judges whether a reply shows the number that a step expects."""

import re
from collections.abc import Iterator

from playgrade.analysis.literal_numbers import prints_dashes
from playgrade.checks.comparing import is_close
from playgrade.checks.dialogue.conversation import Conversation
from playgrade.play.contrast import numbers
from playgrade.play.verdicts import review
from playgrade.text.printed_numbers import Figure, read_figures
from playgrade.verdict import Decided

MAX_SHOWN = 8
MANY_NUMBERS = 10  # different ones in one reply; with fewer, the expected one is no accident
SO_MANY_NUMBERS = 100
_PLAIN_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")


def number_problem(wanted: float, tolerance: float, talk: Conversation) -> str | None:
    """Say what the reply holds in place of the number, if it lacks it. Where that is not clear, a person decides."""
    has_dashes = any(map(prints_dashes, talk.program.sources.values())) or _typed_a_hyphen(talk)
    figures = read_figures(f"{talk.said}\n{talk.pauses}", prints_dashes=has_dashes)
    if any(is_close(number, wanted, tolerance) for figure in figures for number in figure.sure):
        doubt_among_many(wanted, tolerance, talk)
        return None
    for figure in figures:
        if any(is_close(number, wanted, tolerance) for number in figure.doubtful):
            message = f"The program printed {figure.text}, which with its sign and separators may mean {wanted:.12g}."
            raise Decided(review(message, talk.session))
    found = ", ".join(_shown(figure) for figure in figures[:MAX_SHOWN] if figure.sure) or "no number"
    return f"the program should have printed {wanted:.12g}, but printed {found}"


def number_in_pattern(pattern: str) -> float | None:
    """Return the number that a regular expression such as `118\\.5` looks for, if that is all that it does."""
    text = pattern.replace(r"\b", "").replace(r"\.", ".")
    return float(text) if _PLAIN_NUMBER.fullmatch(text) else None


def doubt_among_many(wanted: float, tolerance: float, talk: Conversation) -> None:
    """Leave the check to a person if the reply holds so many numbers that the right one may be there by chance."""
    printed = numbers(talk.said)
    count, times = len(set(printed)), _times(printed, wanted, tolerance)
    if count < MANY_NUMBERS or not times:
        return
    is_set_apart = times > 1 or bool(_times([printed[0], printed[-1]], wanted, tolerance))
    is_in_a_sweep = count >= SO_MANY_NUMBERS and all(
        sum(0 < side * (number - wanted) <= 3 for number in set(printed)) >= 3 for side in (-1, 1)
    )
    if (is_in_a_sweep and not is_set_apart) or _is_printed_regardless(wanted, tolerance, times, talk):
        message = f"The reply holds {count:,} different numbers, and nothing shows that {wanted:.12g} is its answer."
        raise Decided(review(message, talk.session))


def _is_printed_regardless(wanted: float, tolerance: float, times: int, talk: Conversation) -> bool:
    """Whether the program prints the number just as often when other numbers are typed."""
    others = list(_with_other_numbers(talk.session.typed))
    for typed in others:
        try:
            turns = talk.program.replay(talk.session, typed).turns[talk.reply_start :]
        except Decided:
            return False
        if _times(numbers("".join(turn.said for turn in turns)), wanted, tolerance) < times:
            return False
    return bool(others)


def _with_other_numbers(typed: tuple[str, ...]) -> Iterator[list[str]]:
    if any(map(_PLAIN_NUMBER.fullmatch, typed)):
        for factor, offset in ((2, 1), (0.3, -1)):
            yield [str(int(float(line) * factor) + offset) if _PLAIN_NUMBER.fullmatch(line) else line for line in typed]


def _times(printed: list[float], wanted: float, tolerance: float) -> int:
    return sum(is_close(number, wanted, tolerance) for number in printed)


def _typed_a_hyphen(talk: Conversation) -> bool:
    return any(re.search(r"\w-", line) for line in talk.session.typed)


def _shown(figure: Figure) -> str:
    return f"{min(figure.sure):.12g}" if len(figure.sure) == 1 else figure.text
