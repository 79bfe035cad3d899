"""The file that students are given: a zip of a manifest, a rubric and the spec's files that it needs."""

import atexit
import hashlib
import io
import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import msgspec

from playgrade.errors import UsageError
from playgrade.rubric.model import Assignment, Rubric
from playgrade.rubric.paths import is_safe_path
from playgrade.rubric.references import reference_problems
from playgrade.rubric.tagged_json import tagged, untagged

FORMAT = 1
MANIFEST = "playgrade-bundle.json"
RUBRIC = "playgrade-rubric.json"
MAX_BYTES = 256 * 2**20
_DAMAGE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError, OSError)


class Manifest(msgspec.Struct):
    format: int
    assignment: str
    sha256: dict[str, str]  # of each other file


def pack_bundle(name: str, rubric: Rubric, files: Mapping[str, bytes]) -> bytes:
    """Return a bundle's bytes.

    The same contents give the same bytes: no dates, and no compression, whose output depends on the library.
    """
    members = dict(sorted({**files, RUBRIC: json.dumps(tagged(rubric)).encode()}.items()))
    manifest = Manifest(FORMAT, name, {path: hashlib.sha256(data).hexdigest() for path, data in members.items()})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in {MANIFEST: msgspec.json.encode(manifest), **members}.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data)
    return packed.getvalue()


def is_bundle(data: bytes) -> bool:
    """Whether data begins as a bundle does, so that one which was cut short is still known.

    A zip's first name starts at byte 30.
    """
    return data.startswith(b"PK") and data.startswith(MANIFEST.encode(), 30)


def open_bundle(path: Path) -> Assignment:
    """Unpack a bundle into a private folder, which lasts as long as this process."""
    with path.open("rb") as file:
        return unpack_bundle(file.read(MAX_BYTES), str(path))


def unpack_bundle(data: bytes, label: str) -> Assignment:
    """Do as `open_bundle` does, from bytes. Errors call the bundle `label`."""
    root = Path(tempfile.mkdtemp(prefix="playgrade-bundle-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    try:
        name, members = _read(data, label)
        document = untagged(json.loads(members[RUBRIC]))
    except _DAMAGE_ERRORS as error:
        raise UsageError(f"{label} is damaged, perhaps by a download that was cut short. Download it again.") from error
    folder = root / "spec"
    for path, content in members.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return Assignment(name, _runnable_rubric(document, folder, label), folder, root / "reference", root / "submissions")


def _read(data: bytes, label: str) -> tuple[str, dict[str, bytes]]:
    if data and not data.startswith(b"PK"):
        raise _not_a_bundle(label)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if MANIFEST not in archive.namelist() and not is_bundle(data):
            raise _not_a_bundle(label)
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise ValueError("too large")
        fields = json.loads(archive.read(MANIFEST))
        if fields["format"] > FORMAT:
            raise UsageError(f"{label} was made by a newer playgrade than this one. Upgrade playgrade.")
        manifest = msgspec.convert(fields, Manifest)
        members = {path: archive.read(path) for path in manifest.sha256}
    folders = {str(folder) for path in members for folder in PurePosixPath(path).parents}
    for path, content in members.items():
        if not is_member_name(path) or path in folders or hashlib.sha256(content).hexdigest() != manifest.sha256[path]:
            raise ValueError(path)
    return manifest.assignment, members


def is_member_name(path: str) -> bool:
    return is_safe_path(path) and ":" not in path  # on Windows, a colon starts afresh from a drive


def _not_a_bundle(label: str) -> UsageError:
    return UsageError(
        f"{label} is not an assignment's bundle. Name the assignment first and your own work after it, "
        "as in: playgrade check ASSIGNMENT game.py"
    )


def _runnable_rubric(document: object, folder: Path, label: str) -> Rubric:
    """Return the bundle's rubric, or raise `UsageError` if this playgrade lacks something that it needs."""
    try:
        rubric = msgspec.convert(document, Rubric)
        problems = [problem.message for check in rubric.checks for problem in reference_problems(check, folder)]
    except msgspec.ValidationError as error:
        problems = [str(error)]
    if problems:
        raise UsageError(
            f"{label} needs something that is not installed here: {problems[0]}\n"
            "Upgrade playgrade. If that does not help, tell your instructor."
        )
    return rubric
