"""A rubric while it is being drafted, and what its author should be told of it."""

from dataclasses import dataclass, field

from playgrade.authoring.toml_text import check_text, comment_lines
from playgrade.rubric.model import Check


@dataclass
class Draft:
    blocks: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    provided: dict[str, bytes] = field(default_factory=dict)  # the files that go beside the rubric
    assumptions: list[str] = field(default_factory=list)  # what only the handout can confirm
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # why it is unfit to grade with

    @property
    def text(self) -> str:
        return "\n".join(self.blocks)

    def add(self, checks: list[Check], comment: str) -> None:
        self.checks += checks
        self.blocks += [check_text(check, "" if index else comment) for index, check in enumerate(checks)]

    def suggest(self, check: Check, comment: str) -> None:
        """Write a check commented out."""
        lines = [*comment_lines(comment), *(f"# {line}" for line in check_text(check).splitlines())]
        self.blocks.append("\n".join(lines) + "\n")
