"""How many played failures in the sample classes name a line."""

import pytest

from playgrade.cli.shared.hand_in import chosen_checks
from playgrade.grading.grader import grade_submission
from playgrade.intake.folders import read_submission
from playgrade.rubric.locate import find_assignment
from playgrade.verify.verification import plan_cases
from support import PROJECT

SPECS = [*PROJECT.glob("specs/*/rubric.toml"), *PROJECT.glob("examples/games/specs/*/rubric.toml")]
FAILURES = ("fail", "partial")
# Words of the first line that is named, where the sample's one mistake is on it or decides that it runs.
NAMED = {
    ("blackjack", "elif", "dealer-17"): "<= 17",
    ("blackjack", "elif", "hole-card"): "self.dealer.score()",
    ("blackjack", "gwen", "deck-52"): "random.choice",
    ("guessit", "esme", "hints"): "Too high!",
    ("hangman", "cleo", "random-word"): "[0]",
    ("hangman", "hugo", "repeats"): "break",
    ("rps", "esme", "match-length"): "or comp_won",
    ("rps", "farid", "random-choice"): "random.randrange",
    ("rps", "hiro", "round-count"): "rounds",
}


def played_failures(rubric):
    """Run only the checks that each sample is expected to fail."""
    assignment = find_assignment(str(rubric))
    played = {check.id for check in assignment.rubric.checks if check.kind not in ("rule", "manual")}
    for case in plan_cases(assignment):
        if ids := [id for id, status in case.expected.checks.items() if status in FAILURES and id in played]:
            result = grade_submission(chosen_checks(assignment, ids, True), read_submission(case.path, case.label))
            for check in result.checks:
                if check.status in FAILURES and check.transcript:
                    yield (assignment.name, case.label, check.id), check.lines


@pytest.mark.slow
def test_nine_in_ten_played_failures_name_a_line():
    lines = dict(failure for rubric in SPECS for failure in played_failures(rubric))
    assert len(lines) >= 50
    assert sum(map(bool, lines.values())) >= 0.9 * len(lines), [key for key in lines if not lines[key]]
    assert {key: lines[key][0].text for key, words in NAMED.items() if words not in lines[key][0].text} == {}
