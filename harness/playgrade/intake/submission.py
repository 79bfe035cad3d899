"""What a student handed in, before and after it is matched with a rubric's files."""

from dataclasses import dataclass, field

from playgrade.source import Source
from playgrade.verdict import SourceLine, Verdict

LMS_FOLDER = "LMS/"  # holds what the student typed into the LMS, beside the files


def is_typed_in(path: str) -> bool:
    """Whether this is the LMS's text box, link or comment."""
    return path.startswith(LMS_FOLDER) and path.endswith((".html", "/comment.txt"))


@dataclass(frozen=True)
class Submission:
    """One student's files, by relative path with forward slashes."""

    id: str
    name: str
    files: dict[str, bytes]
    notes: tuple[str, ...] = ()
    refusal: str = ""  # why it cannot be graded at all, such as a size limit; its checks then go to a person


@dataclass(frozen=True)
class HandIn:
    """A submission made ready to run. Each name in the rubric, alternatives too, is in `found` or `unusable`."""

    folder: dict[str, bytes]  # what a run's working folder holds; a notebook's entry is its script
    sources: dict[str, Source]  # every Python file and wanted notebook, by its name in `folder`
    found: dict[str, str]  # a name in the rubric -> its name in `folder`
    unusable: dict[str, Verdict] = field(default_factory=dict)  # a name in the rubric -> why it cannot be used
    notes: tuple[str, ...] = ()  # what was assumed
    broken_cells: tuple[SourceLine, ...] = ()  # the fault in each notebook cell that was left out
