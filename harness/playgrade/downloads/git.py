"""Reads commits from a student's repository.

git never opens that repository. It is given an empty one of the grader's own, and only the student's objects, so no
hook, setting, attribute or replacement of theirs has any effect.
"""

import os
import re
import shutil
import stat
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.intake import disk
from playgrade.intake.archives import add_file
from playgrade.intake.collecting import (
    MAX_TOTAL_BYTES,
    MB,
    VIRTUAL_ENVIRONMENT_MARKERS,
    Collector,
    Refused,
    is_clutter,
    path_parts,
    safe_path,
)

MAX_SECONDS = 60  # for one command
MAX_LISTING_BYTES = 32 * MB
_HASH = r"[0-9a-f]{40}(?:[0-9a-f]{24})?"
_NOT_FILES = {b"120000": "it is a link", b"160000": "it is a submodule"}


@dataclass(frozen=True, slots=True)
class Commit:
    folder: Path  # the repository's own: .git, or a bare repository
    hash: str
    time: int  # the committer's, in seconds since 1970


def repository_in(path: Path) -> Path | None:
    """Return the folder that holds a clone's history, or a bare repository itself. A link is never followed."""
    for folder in (path / ".git", path):
        if _is_folder(path) and _is_folder(folder) and _is_folder(folder / "objects") and _text(folder, "HEAD"):
            return folder
    return None


def last_commit(folder: Path, by: float) -> Commit | None:
    """Return the current branch's last commit by this time, or None if it had none. Raises Refused."""
    head = _head(folder)
    if head is None:
        return None
    with _own_repository(folder, head) as environment:
        listing = _git(environment, ["rev-list", "--first-parent", "--timestamp", head], MAX_LISTING_BYTES)
    commits = [Commit(folder, name.decode(), int(time)) for time, name in map(bytes.split, listing.splitlines())]
    found = next((commit for commit in commits if commit.time <= by), None)
    if found is None and commits[-1].hash in _text(folder, "shallow"):
        raise Refused("The clone is shallow, and its history does not reach back to that time. Clone it in full.")
    return found


def add_commit(collector: Collector, commit: Commit, under: str = "") -> None:
    """Keep a commit's files, less the clutter, within the limits of any hand-in."""
    with _own_repository(commit.folder, commit.hash) as environment:
        listing = _git(environment, ["ls-tree", "-r", "-l", "-z", commit.hash], MAX_LISTING_BYTES)
        wanted = list(_files_to_read(listing, collector))
        request = b"".join(name + b"\n" for _, name, _ in wanted)
        contents = _git(environment, ["cat-file", "--batch"], MAX_TOTAL_BYTES + MAX_LISTING_BYTES, request)
    at = 0
    for path, name, size in wanted:
        header = b"%s blob %d\n" % (name, size)
        if not contents.startswith(header, at):
            raise Refused(f"The repository is damaged: {path} cannot be read. Clone it again.")
        at += len(header) + size + 1
        add_file(collector, safe_path(f"{under}/{path}"), contents[at - size - 1 : at - 1])


def _files_to_read(listing: bytes, collector: Collector) -> Iterator[tuple[str, bytes, int]]:
    """Yield the path, hash and size of each file in the output of `ls-tree`."""
    collector.count_entries(listing.count(b"\0"))
    rows = [row.partition(b"\t") for row in listing.split(b"\0")[:-1]]
    entries = [(path_parts(path.decode(errors="surrogateescape")), facts.split()) for facts, _, path in rows]
    markers = (
        parts[:at] for parts, _ in entries for at, part in enumerate(parts) if part in VIRTUAL_ENVIRONMENT_MARKERS
    )
    environments = tuple({"/".join(parts) + "/" for parts in markers if parts})
    for parts, (mode, _, name, size) in entries:
        if any(map(is_clutter, parts)) or "/".join(parts[:-1]).startswith(environments):
            continue
        path = safe_path("/".join(parts))
        if mode in _NOT_FILES:
            collector.note(f"{path} was left out: {_NOT_FILES[mode]}.")
        elif not size.isdigit():
            raise Refused(f"The repository lacks the contents of {path}. Clone it in full.")
        else:
            collector.reserve(path, int(size))
            yield path, name, int(size)


def _head(folder: Path) -> str | None:
    """Return the commit that HEAD names, or None in an empty repository."""
    head = _text(folder, "HEAD")
    if re.fullmatch(_HASH, head):
        return head
    if os.path.lexists(folder / "reftable"):
        raise Refused("The repository keeps its branches in a reftable. Clone it with --ref-format=files.")
    packed = re.findall(rf"(?m)^({_HASH}) refs/heads/(\S+)$", _text(folder, "packed-refs"))
    branches = {name: commit for commit, name in packed}
    heads = folder / "refs" / "heads"
    for file in disk.walk(heads, Collector()) if _is_folder(heads.parent) and _is_folder(heads) else ():
        if re.fullmatch(_HASH, commit := _text(file.location.parent, file.location.name)):
            branches[file.path] = commit
    # A bare repository's HEAD names the branch that it was made with, which the student may never have pushed.
    likely = [head.removeprefix("ref: refs/heads/"), "main", "master", *(branches if len(branches) == 1 else ())]
    found = next((branches[name] for name in likely if name in branches), None)
    if branches and not found:
        raise Refused("The repository has several branches, and its HEAD names none of them.")
    return found


@contextmanager
def _own_repository(folder: Path, commit: str) -> Iterator[dict[str, str]]:
    """Yield the environment in which git sees the student's objects, and nothing else of theirs or of this user's."""
    _refuse_ways_out(folder / "objects")
    with tempfile.TemporaryDirectory(prefix="playgrade-git-") as own:
        Path(own, "refs").mkdir()
        Path(own, "HEAD").write_bytes(b"ref: refs/heads/main\n")
        if len(commit) == 64:
            Path(own, "config").write_bytes(b"[core]\nrepositoryformatversion=1\n[extensions]\nobjectformat=sha256\n")
        if shallow := re.findall(_HASH, _text(folder, "shallow")):
            Path(own, "shallow").write_bytes("".join(f"{each}\n" for each in shallow).encode())
        yield {
            **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
            "GIT_DIR": own,
            "GIT_OBJECT_DIRECTORY": str(folder / "objects"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "HOME": own,
            "LC_ALL": "C",
        }


def _refuse_ways_out(objects: Path) -> None:
    """Refuse the links and `alternates` by which git would read another repository's objects."""
    for parent, folders, files in os.walk(objects):
        for name in (*folders, *files):
            mode = os.lstat(os.path.join(parent, name)).st_mode
            if name.casefold() == "alternates" or not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
                raise Refused("The repository borrows objects from outside its folder. Clone it again, in full.")


def _git(environment: dict[str, str], words: list[str], max_bytes: int, request: bytes = b"") -> bytes:
    """Return a command's output, or raise Refused if it fails, takes too long or says too much."""
    program = shutil.which("git")
    if program is None:
        raise UsageError("Reading a repository's commits needs git, which is not installed here.")
    with tempfile.TemporaryFile() as stdin:
        stdin.write(request)
        stdin.seek(0)
        command = [program, "-c", "core.commitGraph=false", *words]
        with subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            cwd=environment["HOME"],
        ) as process:
            assert process.stdout
            timer = threading.Timer(MAX_SECONDS, process.kill)
            timer.start()
            try:
                output = process.stdout.read(max_bytes + 1)
                if len(output) > max_bytes:
                    process.kill()
                process.wait()
            finally:
                timer.cancel()
    if process.returncode or len(output) > max_bytes:
        raise Refused("git cannot read the repository, which is damaged, incomplete or too large. Clone it again.")
    return output


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def _text(folder: Path, name: str) -> str:
    """Read one of git's own small files. It is empty where it is absent, or is no plain file."""
    file = disk.describe(name, folder / name)
    data = disk.read(file, Collector()) if file.size <= MAX_LISTING_BYTES else None
    return (data or b"").decode(errors="replace").strip()
