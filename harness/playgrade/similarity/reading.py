"""Reads the Python that is compared: a graded folder's hand-ins, and the starter code."""

import zipfile
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.intake.collecting import MAX_CODE_BYTES, MAX_FILE_BYTES, MB
from playgrade.intake.names import is_notebook, is_program
from playgrade.intake.notebook import DamagedNotebook, looks_like_notebook, read_notebook
from playgrade.intake.scripts import decode_script
from playgrade.intake.used_files import with_imported_modules
from playgrade.source import Source
from playgrade.store.snapshot import files_path


def hand_in_sources(folder: Path, digest: str, graded_as: dict[str, str], provided: Container[str]) -> list[Source]:
    """Return a hand-in's graded programs and the modules that they import, up to the limit on one program's size."""
    graded = [path for path, name in graded_as.items() if is_program(name)]
    if not graded:
        return []
    location = files_path(folder, digest)
    try:
        with zipfile.ZipFile(location) as archive:
            files = {path: archive.read(path) for path in archive.namelist() if path in graded or path.endswith(".py")}
    except (OSError, zipfile.BadZipFile) as error:
        raise UsageError(
            f"{location} is missing or damaged. Remove it if it is there, and run `playgrade grade` again."
        ) from error
    modules = with_imported_modules(files, graded)[len(graded) :]
    paths = [*graded, *(path for path in modules if not _is_provided(path, provided))]
    return _within_limit(filter(None, (_source(path, files[path]) for path in paths)))


def starter_sources(path: Path) -> list[Source]:
    """Return the starter code, which is a file, or the scripts and notebooks in a folder."""
    found = [path]
    if path.is_dir():
        near = (each for each in sorted(path.rglob("*")) if "/." not in f"/{each.relative_to(path).as_posix()}")
        found = [each for each in near if is_program(each.name) and each.is_file()]
    if not (found and is_program(found[0].name)):
        raise UsageError(f"--starter: {path} is neither a Python file, a notebook, nor a folder that holds one.")
    sources = []
    for file in found:
        source = _source(file.name, file.read_bytes()) if file.stat().st_size <= MAX_FILE_BYTES else None
        if source is None:
            raise UsageError(f"--starter: {file} is a damaged notebook, or has over {MAX_CODE_BYTES // MB} MB of code.")
        sources.append(source)
    return sources


def _is_provided(path: str, provided: Container[str]) -> bool:
    parts = path.split("/")
    return any("/".join(parts[start:]) in provided for start in range(len(parts)))


def _source(path: str, data: bytes) -> Source | None:
    if is_notebook(path) or looks_like_notebook(data):
        with suppress(DamagedNotebook):
            notebook = read_notebook(data)
            return Source(path, notebook.script, notebook.cell_starts)
        return None
    return Source(path, decode_script(data).text) if len(data) <= MAX_CODE_BYTES else None


def _within_limit(sources: Iterable[Source]) -> list[Source]:
    kept, room = [], MAX_CODE_BYTES
    for source in sources:
        if len(source.text) <= room:
            kept.append(source)
            room -= len(source.text)
    return kept
