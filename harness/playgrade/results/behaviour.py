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
        said = _rule_facts(check) if check.kind == "rule" else [check.message]
        facts = check.behaviour or digest_of_facts(check.kind, said)
    else:
        facts = check.behaviour if (check.status, check.kind) == ("review", "compare") else ""
    return facts and f"{check.status} {check.points} {facts}"


def digest_of_facts(kind: str, facts: Iterable[str]) -> str:
    """Return a digest of what a kind of check found, less the student's own words and line numbers."""
    general = [_PLACE.sub("line", fact) for fact in facts]
    if kind == "player":
        general = [_without_wording(fact) for fact in general]
    return hashlib.sha256(ascii(general).encode()).hexdigest()[:16]


def _rule_facts(check: CheckResult) -> list[str]:
    """Return a rule's findings, less the name or the length that is particular to each line."""
    rest = check.message.removeprefix(check.lines[0].note) if check.lines else check.message
    return [rest, *sorted(_NUMBER.sub("0", _OWN_NAME.sub("", line.note)) for line in check.lines)]


def _without_wording(message: str) -> str:
    """A player says what a reply means, and quotes it. Of the quotation, only numbers that are news are kept."""
    rest = _CODE_OR_QUOTE.sub(r"\1", message)
    return " ".join([rest, *sorted(set(_NUMBER.findall(message)) - set(_NUMBER.findall(rest)))])
