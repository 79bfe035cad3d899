"""A Python player from the spec."""

from pathlib import Path

from playgrade.play.program import Program
from playgrade.rubric.model import Check
from playgrade.rubric.players import load_player
from playgrade.verdict import Verdict


def judge_player(check: Check, program: Program, spec_folder: Path) -> Verdict:
    verdict = load_player(spec_folder, check.player or "")(program, **check.options)
    if not isinstance(verdict, Verdict):
        return Verdict("error", f"The player {check.player} returned {type(verdict).__name__} instead of a verdict.")
    return verdict
