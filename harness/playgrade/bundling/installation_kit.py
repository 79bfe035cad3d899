"""What another machine installs to give this machine's verdicts: the wheel, and the versions of its libraries."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from playgrade.bundling.wheel import installed, own_wheel
from playgrade.errors import UsageError
from playgrade.text.encoding import to_text

REQUIREMENTS = "requirements.txt"


@dataclass(frozen=True)
class InstallationKit:
    files: dict[str, bytes]
    unpinned: list[str]  # libraries whose version here cannot be had there


def installation_kit(spec: Path, python: str) -> InstallationKit:
    """Return the wheel, constraints and requirements for another machine.

    `python` is the other machine's version. The spec's requirements.txt names libraries that programs may import.
    """
    extra = _course_requirements(spec / REQUIREMENTS)
    libraries = _closure([*map(Requirement, installed().requires or ()), *extra])
    pinned = {name: found.version for name, found in libraries.items() if _is_installable(found, python)}
    wheel_name, wheel = own_wheel()
    files = {
        wheel_name: wheel,
        "constraints.txt": _lines(
            "The versions that were installed when this was bundled.", map("==".join, pinned.items())
        ),
        REQUIREMENTS: _lines("Other libraries that the programs or the checks import.", map(str, extra)),
    }
    return InstallationKit(files, [name for name in libraries if name not in pinned])


def _course_requirements(path: Path) -> list[Requirement]:
    lines = to_text(path.read_bytes()).splitlines() if path.is_file() else []
    requirements = []
    for number, line in enumerate(lines, start=1):
        if text := f" {line}".partition(" #")[0].strip():
            try:
                requirements.append(Requirement(text))
            except InvalidRequirement:
                raise UsageError(f'{path}, line {number}: "{text}" is not a library, such as numpy>=2.') from None
    return requirements


def _closure(requirements: Iterable[Requirement]) -> dict[str, metadata.Distribution]:
    """The installed libraries that these need, directly or not, by name."""
    found: dict[str, metadata.Distribution] = {}
    seen = set()
    waiting = [(requirement, "") for requirement in requirements]
    for requirement, extra in waiting:  # it grows meanwhile
        name = canonicalize_name(requirement.name)
        if requirement.marker and not requirement.marker.evaluate({"extra": extra}):
            continue
        try:
            found[name] = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            continue
        for each in ("", *requirement.extras):
            if (name, each) not in seen:
                seen.add((name, each))
                waiting += [(Requirement(text), each) for text in found[name].requires or ()]
    return dict(sorted(found.items()))


def _is_installable(library: metadata.Distribution, python: str) -> bool:
    """Whether that Python can install this version of the library.

    A version with a `+` is somebody's own build, which no index has.
    """
    try:
        accepted = SpecifierSet(",".join(library.metadata.get_all("Requires-Python") or ()))
    except InvalidSpecifier:
        return False
    return accepted.contains(python) and "+" not in library.version


def _lines(comment: str, lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in (f"# {comment}", *lines)).encode()
