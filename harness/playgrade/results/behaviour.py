"""Tells which hand-ins went wrong in the same way, whatever their wording."""

import hashlib
import re
from collections.abc import Iterable

from playgrade.results.model import CheckResult

_PLACE = re.compile(r"(?<=\bat )(?:cell \d+, )?line \d+(?= of \S+\.\w)")
_CODE_OR_QUOTE = re.compile(r'(`[^`]*`)|"[^"]*"')
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_OWN_NAME = re.compile(r"(?<=^The function )`\w+`")


def behaviour_of(check: CheckResult) -> str:
    """Return a text that is equal for the results of one check that are alike, or "" for one that is like no other.

    Where the grader could not tell what a program did, nothing shows that two programs did the same.
    """
    if check.status in ("fail", "partial") and check.message:
        notes = sorted({line.note for line in check.lines}) if check.kind == "rule" else []
        facts = check.behaviour or digest_of_facts(check.kind, [check.message, *notes])
    else:
        facts = check.behaviour if (check.status, check.kind) == ("review", "compare") else ""
    return facts and f"{check.status} {check.points} {facts}"


def digest_of_facts(kind: str, facts: Iterable[str]) -> str:
    """Return a digest of what a kind of check found, less the student's own words and line numbers."""
    general = [_PLACE.sub("line", fact) for fact in facts]
    if kind == "player":
        general = [_without_wording(fact) for fact in general]
    elif kind == "rule":
        general = sorted({_NUMBER.sub("0", _OWN_NAME.sub("", fact)) for fact in general})
    return hashlib.sha256(ascii(general).encode()).hexdigest()[:16]


def _without_wording(message: str) -> str:
    """A player says what a reply means, and quotes it. Of the quotation, only numbers that are news are kept."""
    rest = _CODE_OR_QUOTE.sub(r"\1", message)
    return " ".join([rest, *sorted(set(_NUMBER.findall(message)) - set(_NUMBER.findall(rest)))])
