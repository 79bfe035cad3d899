"""Copies the built-in specs into a wheel. An editable install reads them from the checkout instead."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# These tables end a rubric. They quote the reference solution, which students must not get.
ACCEPTANCES = re.compile(r"(^#[^\n]*\n+)?^\[\[accept\]\].*", re.MULTILINE | re.DOTALL)


class IncludeSpecs(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self._rubrics = TemporaryDirectory()
        for path in Path(self.root, "specs").rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                packed = self._without_acceptances(path) if path.name == "rubric.toml" else path
                build_data["force_include"][str(packed)] = f"playgrade/{path.relative_to(self.root).as_posix()}"

    def _without_acceptances(self, rubric: Path) -> Path:
        copy = Path(self._rubrics.name, f"{rubric.parent.name}.toml")
        copy.write_text(ACCEPTANCES.sub("", rubric.read_text(encoding="utf-8")), encoding="utf-8")
        return copy
