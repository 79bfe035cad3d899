"""Judges the row of symbols that rates a guess, such as "X-O--", in whatever symbols the program has chosen."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from playgrade.compare.judging.agreement import Agreement
from playgrade.compare.judging.findings import Answer
from playgrade.compare.tokens import read_symbols


def symbol_agreements(due: Mapping[Answer, str]) -> dict[Answer, Agreement]:
    """Read the site whose rows agree best. A reply that has no row there is left to a person."""
    by_site: dict[Hashable, dict[Answer, str]] = defaultdict(dict)
    for answer in due:
        for line in answer.lines():
            by_site[line.site].setdefault(answer, read_symbols(line.text))
    readings = [
        _compare(shown, due)
        for shown in by_site.values()
        if len(set("".join(shown.values()))) <= len(set("".join(due.values())))
    ]
    best = max(readings, key=lambda each: sum(each.values()), default={})
    return {answer: best.get(answer, Agreement.NEAR) for answer in due}


def _compare(shown: Mapping[Answer, str], due: Mapping[Answer, str]) -> dict[Answer, Agreement]:
    """A letter that both use means the same. Any other symbol means what it most often stands for."""
    pairs = Counter(pair for answer, row in shown.items() for pair in zip(row, due[answer], strict=False))
    meanings = {own: own for own in "".join(shown.values()) if own.isalpha() and own in "".join(due.values())}
    for (own, theirs), _ in pairs.most_common():
        if theirs not in meanings.values():
            meanings.setdefault(own, theirs)
    rows = {answer: "".join(meanings.get(own, own) for own in row) for answer, row in shown.items()}
    is_reordered = all(sorted(row) == sorted(due[answer]) for answer, row in rows.items())
    otherwise = Agreement.NEAR if is_reordered else Agreement.DIFFERENT
    return {answer: Agreement.SAME if row == due[answer] else otherwise for answer, row in rows.items()}
