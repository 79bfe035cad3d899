"""Builds the files of CI bundles: zips, and filled-in templates."""

import io
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    """Return a zip of the files. No dates are kept, so bundling again changes nothing in a repository."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def template(file: str, **values: str) -> bytes:
    """A file of templates/, with each @KEY@ filled in. Its line ends are Unix's, whatever a checkout did to them."""
    text = Path(__file__).with_name("templates").joinpath(file).read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key.upper()}@", value)
    return text.encode()
