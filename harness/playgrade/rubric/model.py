"""The rubric's types. Field names are the keys of rubric.toml."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import NODEFAULT, UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import fields

from playgrade.process.limits import Limits
from playgrade.text.comparing import Ignorable

ID_PATTERN = r"^\w[\w.-]*\Z"
Amount = Annotated[float, Meta(ge=0, le=1_000_000)]
Name = Annotated[str, Meta(min_length=1)]
FileEntry = Name | Annotated[list[Name], Meta(min_length=1)]
PythonVersion = Literal["3", "2.7"]
Kind = Literal["compare", "dialogue", "call", "doctest", "pytest", "student_tests", "rule", "player", "manual"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Wording = Literal["free", "fixed", "exact"]
TypedLine = str | int | float
RoutineQuestion = Literal["name", "ready", "pause"]
BadInputKind = Literal["letters", "decimals", "empty", "negative", "out-of-range", "invalid-choice"]
BadInput = BadInputKind | int | float
Position = Annotated[int, Meta(ge=1)]


class TomlTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A TOML table."""


class Step(TomlTable, frozen=True):
    """One step of a dialogue. Several keys in one step apply in the order of these fields."""

    bad_input: list[BadInput] = []
    choose: str | None = None
    send: TypedLine | None = None
    end_input: bool = False
    wrote: Name | None = None
    expect: str | None = None
    reject: str | None = None
    text: str | None = None
    ignore: list[Ignorable] | None = None
    number: float | None = None
    tolerance: Amount | None = None
    asks_again: bool | None = None
    exit: int | Literal["nonzero"] | None = None

    @property
    def types(self) -> bool:
        """Whether the step types a line."""
        return self.send is not None or self.choose is not None


class Answer(TomlTable, frozen=True):
    """What to type whenever a question matches."""

    prompt: str
    choose: str | None = None
    send: TypedLine | None = None
    bad_input: list[BadInput] = []


class ScriptedDraw(TomlTable, frozen=True):
    """The result of a draw, where a plain value cannot say it."""

    pick: Position | None = None
    of: Position | None = None
    shuffle: list[Any] = []
    order: list[Position] = []


Drawn = bool | int | float | str | list[Any] | ScriptedDraw


class Case(TomlTable, frozen=True):
    """One call of a function."""

    args: list[Any] = []
    kwargs: dict[str, Any] = {}
    input: list[TypedLine] = []
    end_input: bool = False
    random: list[Drawn] | None = None
    globals: dict[str, Any] = {}
    returns: Any | UnsetType = UNSET
    returns_none: bool = False
    raises: str | None = None
    prints: str | list[str] = []
    globals_after: dict[str, Any] = {}
    files_after: list[Step] = []
    tolerance: Amount | None = None


class Input(TomlTable, frozen=True):
    """What may be typed at one question of a `compare` check, or given as one argument."""

    integer: tuple[int, int] | None = None
    decimal: tuple[float, float] | None = None
    places: Annotated[int, Meta(ge=0, le=12)] | None = None
    one_of: Annotated[list[Any], Meta(min_length=1)] | None = None
    matches: str | None = None
    repeat: bool = False


class Band(TomlTable, frozen=True):
    """A range of points that a person may give, and what earns it."""

    points: float | tuple[float, float]
    description: str


class Check(TomlTable, frozen=True):
    """One [[check]] table."""

    id: Annotated[str, Meta(pattern=ID_PATTERN)]
    points: Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]  # negative for a deduction
    title: str = ""
    hint: str = ""
    section: str = ""
    needs: list[str] = []
    hidden: bool = False
    bonus: bool = False
    caps_score_at: Amount | None = None
    all_or_nothing: bool = False

    compare: str | None = None
    dialogue: list[Step] | None = None
    call: str | None = None
    doctest: str | None = None
    pytest: str | None = None
    student_tests: Name | None = None
    rule: str | None = None
    player: str | None = None
    manual: bool = False

    run: str | None = None
    arguments: list[TypedLine] = []
    provide: list[Name] = []
    ignore: list[Ignorable] = []
    files: list[Name] | None = None
    random: list[Drawn] = []
    answers: list[RoutineQuestion | Answer] = []
    bad_input: list[BadInput] = []
    tolerance: Amount | None = None
    cases: list[Case] = []
    oracle: bool | Literal["numbers", "text"] = False
    options: dict[str, Any] = {}
    each: Amount | None = None
    bands: list[Band] = []
    inputs: list[Input] | None = None
    examples: list[list[Any]] = []
    end_input: bool = False
    wording: Wording = "free"
    any_order: bool = False
    also: list[Name] = []
    vary: dict[str, Annotated[list[int | float | str], Meta(min_length=1)]] = {}

    tests_of: Name | None = None
    faulty: list[Name] = []
    own_code: bool = False
    min_tests: Position = 1

    # No key of rubric.toml: what a `compare` or `student_tests` check takes from the reference, as JSON.
    expected: str = ""
    from_reference: bool = False  # it was an oracle check, whose expectations are now filled in
    returns_lists: bool = False  # the reference gave a list, so a set will not do

    @property
    def tests_reference(self) -> bool:
        """Whether it runs the student's tests on the reference solution."""
        return self.student_tests is not None and not self.own_code

    @property
    def kinds(self) -> list[Kind]:
        """The kinds whose key is set. A valid check has exactly one."""
        return [kind for kind in KINDS if getattr(self, kind) not in (None, False)]

    @property
    def kind(self) -> Kind:
        return self.kinds[0]


def split_target(target: str) -> tuple[str, str]:
    """Split "file.py:function" into its two parts. A file alone has no function."""
    file, colon, function = target.rpartition(":")
    return (file, function) if colon else (target, "")


def values_of(choices: list[Any]) -> Sequence[Any]:
    """Return the values that an entry of `vary` allows. Two whole numbers are a range."""
    return range(choices[0], choices[1] + 1) if list(map(type, choices)) == [int, int] else choices


def combinations_of(vary: Mapping[str, list[Any]]) -> Iterator[dict[str, Any]]:
    return (dict(zip(vary, values, strict=True)) for values in product(*map(values_of, vary.values())))


DERIVED_KEYS = frozenset({"expected", "from_reference", "returns_lists"})


class Section(TomlTable, frozen=True):
    """A group of checks, whose points may be capped."""

    id: Name
    title: str = ""
    cap: Amount | None = None


class Late(TomlTable, frozen=True):
    """The late policy. rubric/late.py gives it meaning."""

    due: Any  # a TOML date or date-time, or the same as text
    zone: str = ""
    grace_minutes: Amount = 0
    points_per_day: Amount | None = None
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] | None = None
    cap: Amount | None = None  # the largest penalty, in the same unit


class Acceptance(TomlTable, frozen=True):
    """Findings of `verify --mutants` that the instructor has seen, and lets stand."""

    changes: Annotated[list[Name], Meta(min_length=1)]
    allowed: bool  # whether the handout allows the changed program
    reason: Name


class Rubric(TomlTable, frozen=True):
    """The whole of rubric.toml."""

    format: Literal[1]
    files: Annotated[list[FileEntry], Meta(min_length=1)]
    title: str = ""
    optional_files: list[FileEntry] = []
    python: Annotated[list[PythonVersion], Meta(min_length=1)] = field(default_factory=lambda: ["3"])
    cap: Amount | None = None
    today: date | None = None
    limits: Limits = Limits()
    sections: list[Section] = field(default_factory=list, name="section")
    checks: list[Check] = field(default_factory=list, name="check")
    late: Late | None = None
    acceptances: list[Acceptance] = field(default_factory=list, name="accept")

    @property
    def required(self) -> list[list[str]]:
        """Each required file, as its list of alternative names."""
        return [as_list(entry) for entry in self.files]

    @property
    def entries(self) -> list[list[str]]:
        """Each file, required or optional, as its list of alternative names."""
        return [as_list(entry) for entry in (*self.files, *self.optional_files)]

    @property
    def programs(self) -> list[str]:
        """The first name of each file that holds Python."""
        return [names[0] for names in self.entries if names[0].lower().endswith((".py", ".ipynb"))]


@dataclass(frozen=True)
class Assignment:
    """A rubric, and the folders that go with it. The last two need not exist."""

    name: str
    rubric: Rubric
    folder: Path
    reference: Path
    samples: Path

    @property
    def title(self) -> str:
        return self.rubric.title or self.name


def file_run_by(check: Check, rubric: Rubric) -> str:
    """Return the rubric's name for the file that a check runs."""
    target = check.call or check.compare
    return split_target(target)[0] if target else check.student_tests or check.run or rubric.programs[0]


def as_list(one_or_many: str | list[str]) -> list[str]:
    return [one_or_many] if isinstance(one_or_many, str) else one_or_many


def non_default_keys(table: Struct) -> dict[str, Any]:
    """Return the table's keys, as rubric.toml spells them, whose values differ from their defaults."""
    keys = {}
    for key in fields(table):
        default = key.default if key.default_factory is NODEFAULT else key.default_factory()
        if (value := getattr(table, key.name)) != default:
            keys[key.encode_name] = value
    return keys
