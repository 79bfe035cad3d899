"""Lines that a question should refuse, and the plainest ways of failing to."""

import re
from collections.abc import Sequence

from playgrade.play.questions.answers import JUNK
from playgrade.play.questions.identity import same_question
from playgrade.play.questions.reading import read_question
from playgrade.play.verdicts import broke, failed
from playgrade.run.session import Session
from playgrade.run.transcripts import after_typing
from playgrade.run.turn import Turn
from playgrade.verdict import Verdict

NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
ODD_ANSWERS = (JUNK, "", "2.5", "-1", "0")
"""For a question of which nothing is known."""


def bad_lines(kind: object, turns: Sequence[Turn], valid: str) -> list[str]:
    """Lines of this kind for the question that the last turn ends at, which takes `valid`.

    Anything that names no kind is itself the line.
    """
    whole = int(float(valid)) if NUMBER.fullmatch(valid) else 2
    if kind == "out-of-range":
        # A range that was shown once holds when the question comes again.
        shown = (read_question(turn).bounds for turn in reversed(turns) if same_question(turn, turns[-1]))
        return next(([str(bounds[0] - 1), str(bounds[1] + 1)] for bounds in shown if bounds), [])
    lines = {
        "letters": JUNK,
        "empty": "",
        "decimals": f"{whole}.5",
        "negative": str(-max(abs(whole), 7)),
        # Far past the menu's end, since a program may have an entry that it does not show.
        "invalid-choice": "97" if NUMBER.fullmatch(valid) and "97" not in turns[-1].reply else JUNK,
    }
    return [lines.get(str(kind), str(kind))]


def stopped_by(session: Session, line: object) -> Verdict | None:
    """Fail a run that crashed or ended on a bad line, instead of asking again. None if it still asks."""
    if not (ending := session.ending):
        return None
    if ending.normal:
        return failed(f"{after_typing(str(line))}, the program ended instead of asking again.", session)
    if "NameError" in ending.errors and f"name '{line}'" in ending.message:
        hint = "What was typed is run as code, by eval() or Python 2's input(). Use int(), and in Python 2 raw_input()."
        return failed(broke(session).message, session, hint=hint)
    return broke(session)
