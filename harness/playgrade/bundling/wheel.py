"""Packs the running playgrade as a wheel. It needs no source checkout, build tool or network."""

import base64
import csv
import hashlib
import io
from importlib import metadata
from pathlib import Path

import playgrade
from playgrade.bundling.archive import zipped
from playgrade.errors import UsageError

PACKAGE = Path(playgrade.__file__).parent
_WHEEL = b"Wheel-Version: 1.0\nGenerator: playgrade\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed() -> metadata.Distribution:
    try:
        return metadata.distribution("playgrade")
    except metadata.PackageNotFoundError:
        raise UsageError("playgrade is running without being installed. Install it with pip, and try again.") from None


def own_wheel() -> tuple[str, bytes]:
    """Return the wheel's name and contents. It has no specs, since a course's own may lie among the built-in ones."""
    distribution = installed()
    stem = f"playgrade-{distribution.version}"
    files = _package_files()
    for name in ("METADATA", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (distribution.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = f"{stem}.dist-info/RECORD"
    files[record] = _record(files, record)
    return f"{stem}-py3-none-any.whl", zipped(files)


def _package_files() -> dict[str, bytes]:
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        parts = path.relative_to(PACKAGE).parts
        if path.is_file() and parts[0] != "specs" and not any(part.startswith((".", "__pycache__")) for part in parts):
            files["/".join(("playgrade", *parts))] = path.read_bytes()
    return files


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()
