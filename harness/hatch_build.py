"""Copies the built-in specs into a wheel. An editable install reads them from the checkout instead."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IncludeSpecs(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for path in Path(self.root, "specs").rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                build_data["force_include"][str(path)] = f"playgrade/{path.relative_to(self.root).as_posix()}"
