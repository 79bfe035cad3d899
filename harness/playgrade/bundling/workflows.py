"""Adds a GitHub or GitLab job to a repository. It carries the students' bundle, so nothing in it is secret."""

import os
import platform
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from playgrade.bundling.archive import template
from playgrade.bundling.installation_kit import installation_kit
from playgrade.bundling.students import student_bundle
from playgrade.bundling.tools import tool_scripts
from playgrade.errors import UsageError
from playgrade.rubric.model import Assignment
from playgrade.text.atomic import replace_bytes

GITLAB_PIPELINE = ".gitlab-ci.yml"


@dataclass
class WorkflowChanges:
    """What `add_workflow` wrote and kept. Paths are relative to the repository."""

    unpinned: list[str]
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # they were there already, with other contents
    to_include: str = ""  # a job that the repository's own pipeline does not mention


def add_workflow(assignment: Assignment, service: str, repository: Path) -> WorkflowChanges:
    """Write a CI job, and the files that it needs, into a repository.

    Only the files in .playgrade/NAME are replaced. A workflow may have been edited, so one that exists is kept.
    """
    name = _safe_name(assignment.name)
    home = f".playgrade/{name}"
    kit = installation_kit(assignment.folder, platform.python_version())
    carried = {f"{home}/{file}": data for file, data in (kit.files | tool_scripts(assignment.rubric)).items()}
    carried[f"{home}/{name}.playgrade"] = student_bundle(assignment)
    job = f".github/workflows/playgrade-{name}.yml" if service == "github" else f".playgrade/{name}.gitlab-ci.yml"
    editable = {job: template(f"{service}.yml", name=name, python="{}.{}".format(*sys.version_info))}
    if service == "gitlab":
        editable[GITLAB_PIPELINE] = template("gitlab-pipeline.yml")
    _require_plain_folders(repository, [*carried, *editable])

    added = WorkflowChanges(kit.unpinned, written=list(carried))
    for path, data in carried.items():
        replace_bytes(repository / path, data)
    for wheel in (repository / home).glob("playgrade-*.whl"):
        if wheel.name not in kit.files:
            wheel.unlink()
    if f"{home}/tools.sh" not in carried:  # the job runs it if it is there
        (repository / home / "tools.sh").unlink(missing_ok=True)
    for path, data in editable.items():
        if not os.path.lexists(repository / path):
            replace_bytes(repository / path, data)
            added.written.append(path)
        elif (present := _contents(repository / path)) == data:
            continue
        elif path != GITLAB_PIPELINE:
            added.kept.append(path)
        elif job.encode() not in present and b".playgrade/*" not in present:
            added.to_include = job
    return added


def _safe_name(name: str) -> str:
    """A name that needs no quoting in a path, in a shell or in YAML."""
    return re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-") or "assignment"


def _require_plain_folders(repository: Path, paths: list[str]) -> None:
    """Refuse a link or a file where a folder must be. Through a link, a file could land outside the repository."""
    for folder in sorted({repository / parent for path in paths for parent in Path(path).parents[:-1]}):
        if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
            raise UsageError(f"Nothing was written: {folder} must be a folder, and is a file or a link.")


def _contents(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""
