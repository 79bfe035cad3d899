"""Keeps a fault in a game only where other games show that the program was understood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from playgrade.compare.expected import ENDED, Solution
from playgrade.compare.judging.findings import Finding, Played
from playgrade.play.games.winner import read_winner
from playgrade.rubric.model import Check

NOT_UNDERSTOOD = "The program's games seldom go as the reference's do, so its moves may not have been understood."
FREE_RULE = "The handout may leave that free. If so, `vary` or `also` can say it."


def confirmed(
    check: Check, solution: Solution, plays: Sequence[Played], course: Sequence[Finding], others: Sequence[Finding]
) -> Iterator[Finding]:
    """Yield the findings, with those that lack a witness turned into doubts."""
    astray = {finding.played for finding in course}
    twins = [played for played in plays if played not in astray and not played.doubt]
    has_secret = any(case.luck.secret for case in solution.cases)
    # A secret has been confirmed by a win before any game is judged.
    is_understood = has_secret or 2 * len(twins) >= len(plays)
    for finding in (*course, *others):
        session = finding.played.session
        if not finding.is_proven or not (session.typed or session.prompt):
            yield finding
        elif not is_understood:
            yield replace(finding, message=f"{NOT_UNDERSTOOD} {finding.message}", is_proven=False)
        elif has_secret and finding in course and not session.broke and _may_be_another_limit(check, finding):
            yield replace(finding, message=f"{finding.message} {FREE_RULE}", is_proven=False)
        else:
            yield finding
    if has_secret and all(map(_opens_with_secret, plays)):
        yield Finding(plays[0], "The program shows its secret before the first move.", is_proven=False)


def _opens_with_secret(played: Played) -> bool:
    """Whether the program gives the secret away, where the reference does not."""
    spelt = r"\W{0,4}".join(map(re.escape, played.case.luck.secret))
    secret = re.compile(rf"(?<!\w){spelt}(?!\w)", re.IGNORECASE)
    opening = "".join(turn.reply for turn in played.turns[0])
    return bool(secret.search(opening)) and not secret.search(played.case.replies[0].said)


def _may_be_another_limit(check: Check, finding: Finding) -> bool:
    """Whether a game's ending may only show another number of tries, or another cost of a repeated move."""
    played, due = finding.played, finding.played.case.replies[finding.position]
    moves = [line.lower() for line in played.case.typed[: finding.position]]
    if due.next_question == ENDED and played.case.is_found(finding.position):
        return False
    announced = read_winner(played.answers[finding.position].text)
    if due.next_question != ENDED and announced.result == "win" and announced.stated:
        return False
    return not check.vary or (len(set(moves)) < len(moves) and not check.also)
