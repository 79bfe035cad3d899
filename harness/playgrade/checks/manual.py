"""An item that a person marks."""

from playgrade.programs.hand_in import Programs
from playgrade.rubric.model import Check
from playgrade.verdict import Verdict


def judge_manual(check: Check, programs: Programs) -> Verdict:
    for name in check.files or ():
        programs.require(name)
    return Verdict("review", "A person marks this.")
