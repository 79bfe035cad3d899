"""What an export has to tell the instructor."""

from dataclasses import dataclass, field


@dataclass
class ExportSummary:
    headline: str = ""
    next_step: str = ""
    lists: dict[str, list[str]] = field(default_factory=dict)  # a heading, and the people under it
    notes: list[str] = field(default_factory=list)

    def add_name(self, heading: str, who: str) -> None:
        self.lists.setdefault(heading, []).append(who)
