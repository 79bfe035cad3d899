"""The toolkit for writing players. Everything named here is public and stays; see docs/players.md."""

from playgrade.play.answers import JUNK, NAME, known_answers, likely_answers, would_leave
from playgrade.play.contrast import lines_unique_to, numbers, shape
from playgrade.play.lexicon import Lexicon
from playgrade.play.program import Program, once_per_program
from playgrade.play.questions import Question, read_question
from playgrade.play.routes import find_routes
from playgrade.play.shrinking import shrink
from playgrade.play.verdicts import blocked, broke, failed, partial, passed, review
from playgrade.run.draws import Draw, Rig, rig_values
from playgrade.run.records import Call, Ending, Frame, Prompt
from playgrade.run.session import Session
from playgrade.run.turn import Turn
from playgrade.run.values import Instance
from playgrade.source import Source
from playgrade.verdict import Decided, SourceLine, Verdict

__all__ = [
    "JUNK",
    "NAME",
    "Call",
    "Decided",
    "Draw",
    "Ending",
    "Frame",
    "Instance",
    "Lexicon",
    "Program",
    "Prompt",
    "Question",
    "Rig",
    "Session",
    "Source",
    "SourceLine",
    "Turn",
    "Verdict",
    "blocked",
    "broke",
    "failed",
    "find_routes",
    "known_answers",
    "likely_answers",
    "lines_unique_to",
    "numbers",
    "once_per_program",
    "partial",
    "passed",
    "read_question",
    "review",
    "rig_values",
    "shape",
    "shrink",
    "would_leave",
]
