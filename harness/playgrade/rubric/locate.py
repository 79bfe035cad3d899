"""Finds the assignment that a command names."""

import os
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.rubric.load import load_rubric
from playgrade.rubric.model import Assignment
from playgrade.rubric.problems import suggest

RUBRIC_FILE = "rubric.toml"
_PACKAGE = Path(__file__).resolve().parents[1]


def find_assignment(text: str) -> Assignment:
    """`text` is a name (./specs/NAME, else a built-in one), a folder with rubric.toml, or the rubric itself."""
    path = Path(os.path.abspath(_find_rubric(text)))
    folder = path.parent
    course = folder.parent.parent
    name = folder.name
    return Assignment(name, load_rubric(path), folder, course / "reference" / name, course / "submissions" / name)


def assignment_names() -> list[str]:
    """The assignments under ./specs, or else the built-in ones."""
    return _names_in(Path("specs")) or _names_in(_built_in_specs())


def _find_rubric(text: str) -> Path:
    given = Path(os.path.expanduser(text))
    is_name = text == given.name and text not in ("", "..")
    folders = [Path("specs", text), _built_in_specs() / text, given] if is_name else [given]
    for folder in folders:
        if text and os.path.isfile(folder / RUBRIC_FILE):
            return folder / RUBRIC_FILE
    if given.suffix.lower() == ".toml" and os.path.isfile(given):
        return given
    advice = suggest(given.stem, [*_names_in(Path("specs")), *_names_in(_built_in_specs())])
    if text and (folder_found := next(filter(os.path.isdir, folders), None)):
        raise UsageError(f"The folder {folder_found} has no {RUBRIC_FILE}, so it is not an assignment. {advice}")
    raise UsageError(f'There is no assignment "{text}". {advice}')


def _built_in_specs() -> Path:
    # An editable install runs from harness/playgrade in the checkout.
    is_checkout = _PACKAGE.parent.name == "harness" and not (_PACKAGE / "specs").is_dir()
    return (_PACKAGE.parents[1] if is_checkout else _PACKAGE) / "specs"


def _names_in(specs: Path) -> list[str]:
    return sorted(path.parent.name for path in specs.glob(f"*/{RUBRIC_FILE}"))
