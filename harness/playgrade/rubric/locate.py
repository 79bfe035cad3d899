"""Finds the assignment that a command names."""

import os
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.rubric.bundle import is_bundle, open_bundle
from playgrade.rubric.load import load_rubric
from playgrade.rubric.model import Assignment
from playgrade.rubric.problems import suggest

RUBRIC_FILE = "rubric.toml"
_PACKAGE = Path(__file__).resolve().parents[1]


def find_assignment(text: str) -> Assignment:
    """Load the assignment that a command's argument names.

    `text` is a name (./specs/NAME, else a built-in one), a folder with rubric.toml, that file, or a bundle.
    """
    found = _find_rubric(text)
    if found.suffix.lower() != ".toml":
        return open_bundle(found)
    path = Path(os.path.abspath(found))
    folder = path.parent
    course = folder.parent.parent
    name = folder.name
    return Assignment(name, load_rubric(path), folder, course / "reference" / name, course / "submissions" / name)


def assignment_names() -> list[str]:
    """Return the names of the assignments under ./specs, or else of the built-in ones."""
    return _names_in(Path("specs")) or _names_in(_built_in_specs())


def _find_rubric(text: str) -> Path:
    given = Path(os.path.expanduser(text))
    is_name = text == given.name and text not in ("", "..")
    folders = [Path("specs", text), _built_in_specs() / text, given] if is_name else [given]
    if _holds_bundle(given):  # a course's own version of a built-in assignment may have its name
        return given
    for folder in folders:
        if text and os.path.isfile(folder / RUBRIC_FILE):
            return folder / RUBRIC_FILE
    if os.path.isfile(given):
        return given
    advice = suggest(given.stem, [*_names_in(Path("specs")), *_names_in(_built_in_specs())])
    if text and (folder_found := next(filter(os.path.isdir, folders), None)):
        raise UsageError(f"The folder {folder_found} has no {RUBRIC_FILE}, so it is not an assignment. {advice}")
    raise UsageError(f'There is no assignment "{text}". {advice}')


def _holds_bundle(path: Path) -> bool:
    if not os.path.isfile(path):
        return False
    with path.open("rb") as file:
        return is_bundle(file.read(100))


def _built_in_specs() -> Path:
    # An editable install runs from harness/playgrade in the checkout.
    is_checkout = _PACKAGE.parent.name == "harness" and not (_PACKAGE / "specs").is_dir()
    return (_PACKAGE.parents[1] if is_checkout else _PACKAGE) / "specs"


def _names_in(specs: Path) -> list[str]:
    return sorted(path.parent.name for path in specs.glob(f"*/{RUBRIC_FILE}"))
