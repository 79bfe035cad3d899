"""The types of results.json. Fields may be added with a default, and never changed or removed."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from playgrade.student import Person
from playgrade.verdict import Cause, Comparison, SourceLine, Status, Transcript

FORMAT = 1


class BandResult(Struct, frozen=True):
    least: Decimal
    most: Decimal
    description: str


class Mark(Struct, frozen=True, omit_defaults=True):
    """Who decided a check, when, and what the grader had found."""

    by: str
    at: str  # ISO 8601 with an offset
    grader_status: Status
    grader_points: Decimal
    stale: str = ""  # what has changed since, as a sentence
    reason: str = ""  # it is also the first of the check's comments, which is how reports show it


class Comment(Struct, frozen=True, omit_defaults=True):
    text: str
    by: str
    at: str
    line: SourceLine | None = None
    stale: str = ""


class CheckResult(Struct, frozen=True, omit_defaults=True):
    id: str
    status: Status
    points: Decimal
    max: Decimal
    message: str
    title: str = ""
    kind: str = ""
    section: str = ""
    hidden: bool = False
    adjustment: Decimal = Decimal(0)  # the most that a deduction (negative) or a bonus can change
    caps_score_at: Decimal | None = None
    hint: str = ""
    cause: Cause = ""
    bands: tuple[BandResult, ...] = ()
    lines: tuple[SourceLine, ...] = ()
    transcript: Transcript | None = None
    mark: Mark | None = None
    comments: tuple[Comment, ...] = ()
    contrast: Transcript | None = None
    table: tuple[Comparison, ...] = ()
    behaviour: str = ""  # a digest of all that went wrong, where the message tells only a part

    def without_runs(self) -> "CheckResult":
        """Return the result without what shows the program at work: its transcripts and its table."""
        return replace(self, transcript=None, contrast=None, table=())


class SectionResult(Struct, frozen=True, omit_defaults=True):
    id: str  # "" gathers the checks that name no section
    title: str
    score: Decimal
    pending: Decimal
    max: Decimal
    cap: Decimal | None = None


class Lateness(Struct, frozen=True, omit_defaults=True):
    """How late a hand-in is, and what the policy takes for that.

    With `days` 0, the LMS calls the hand-in late and nothing says by how much. That costs nothing.
    """

    days: int
    due: str = ""  # ISO 8601 with an offset, after any extension
    points: Decimal = Decimal(0)  # what the policy takes, if the score has that much
    percent: Decimal = Decimal(0)  # the same, as a percentage of `max`


class SubmissionResult(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    score: Decimal
    pending: Decimal
    max: Decimal
    checks: tuple[CheckResult, ...]
    sections: tuple[SectionResult, ...] = ()
    cap: Decimal | None = None
    notes: tuple[str, ...] = ()
    members: tuple[Person, ...] = ()  # empty where only `id` and `name` are known
    group: str = ""
    missing: bool = False  # nothing was handed in
    unknown: bool = False  # a roster was given, and nobody on it fits
    handed_in_at: str = ""  # ISO 8601, with an offset where the zone is known
    late: Lateness | None = None
    penalty: Decimal = Decimal(0)  # already taken off `score`
    score_before_penalty: Decimal | None = None  # only where it is `late`
    comments: tuple[Comment, ...] = ()
    download_names: dict[str, str] = {}  # by id, what the LMS's download calls each hand-in that this result stands for
    commit: str = ""  # the git commit that was graded, where it was not a working tree


class Results(Struct, frozen=True, omit_defaults=True):
    format: int
    assignment: str
    submissions: tuple[SubmissionResult, ...]
    title: str = ""
    confinement: dict[str, bool] = {}  # each layer, and whether it held
    layout: str = ""  # canvas, moodle, blackboard, brightspace, sakai, gradescope, git or plain
    strays: tuple[str, ...] = ()  # files in the download that fit no student
