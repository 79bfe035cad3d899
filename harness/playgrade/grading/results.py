"""The types of results.json. Fields may be added with a default, and never changed or removed."""

from decimal import Decimal

from msgspec import Struct

from playgrade.verdict import SourceLine, Status, Transcript

FORMAT = 1


class BandResult(Struct, frozen=True):
    least: Decimal
    most: Decimal
    description: str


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
    bands: tuple[BandResult, ...] = ()
    lines: tuple[SourceLine, ...] = ()
    transcript: Transcript | None = None


class SectionResult(Struct, frozen=True, omit_defaults=True):
    id: str  # "" gathers the checks that name no section
    title: str
    score: Decimal
    pending: Decimal
    max: Decimal
    cap: Decimal | None = None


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


class Results(Struct, frozen=True, omit_defaults=True):
    format: int
    assignment: str
    submissions: tuple[SubmissionResult, ...]
    title: str = ""
    confinement: dict[str, bool] = {}  # each layer, and whether it held
