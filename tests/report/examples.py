"""Results to render, made without running anything."""

import io
from fractions import Fraction

from playgrade.report.feedback_text import print_feedback
from playgrade.report.terminal import Terminal
from playgrade.results.model import FORMAT, Results
from playgrade.results.scoring import score_check, score_submission
from playgrade.rubric.model import Check, Rubric
from playgrade.verdict import Comparison, Exchange, SourceLine, Transcript, Verdict

HEADER = Results(FORMAT, "tip", (), "Tip calculator", {"limits": True})
REPLAY = ["playgrade", "replay", "tip", "."]
ACTIVE_TEXT = (
    "<script>alert(1)</script><img src=x onerror=alert(1)>\"' [bold red]markup[/] {{ 7 * 7 }}"
    "\x1b[2J\x1b]0;title\x07\x9b1m\r\x00\u202e\u2066\ud800\udcff"
    "\n::error::forged\n   ::stop-commands::x ##[error]forged ##vso[task.complete]"
)


def game(*exchanges, ending="ended", token="gToken"):
    return Transcript("python tip.py", tuple(Exchange(*exchange) for exchange in exchanges), ending, token)


def checked(
    id,
    status="pass",
    message="",
    points=1,
    *,
    transcript=None,
    contrast=None,
    table=(),
    lines=(),
    hint="",
    cause="",
    **keys,
):
    share = {"pass": Fraction(1), "partial": Fraction(1, 2)}.get(status, Fraction(0))
    kind = {} if keys.keys() & {"rule", "manual"} else {"dialogue": []}
    verdict = Verdict(status, message, share, hint, transcript, lines, cause, contrast, table)
    return score_check(Check(id, points, **kind, **keys), verdict, f"Title of {id}")


def student(*checks, id="ada", notes=()):
    return score_submission(Rubric(1, ["tip.py"]), id, id, checks, notes)


def student_who_writes(text):
    """Every field that a student can influence holds `text`."""
    transcript = Transcript(text, (Exchange(None, text, (text,)), Exchange(text, text)), text, "gToken")
    lines = (SourceLine(text, 1, text, text),)
    statuses = ("fail", "blocked", "review", "error")
    runs = {"transcript": transcript, "contrast": transcript, "table": (Comparison(text, text, text),)}
    checks = [checked(status, status, text, **runs, lines=lines, hint=text) for status in statuses]
    checks.append(checked("drawing", "fail", f"{text}:\n{text}"))
    return student(*checks, id=text, notes=[text])


def feedback_text(result):
    stream = io.StringIO()
    print_feedback(Terminal(stream), HEADER.title, result, REPLAY)
    return stream.getvalue()


DRAWING = "  #\n #  #\n#    #"


def compared(status="review", said="Hmm", **keys):
    """A check with every kind of evidence that `compare` gives."""
    return checked(
        "answers",
        status,
        f"The right drawing is:\n{DRAWING}",
        transcript=game((None, "Year? "), ("1900", f"{said}\n")),
        contrast=game((None, "Year? "), ("2000", f"{said}\n"), token="gOther"),
        table=(Comparison("1900", "common", said), Comparison("4", "leap", "")),
        **keys,
    )
