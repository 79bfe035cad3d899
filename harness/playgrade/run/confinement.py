"""How far a run is confined."""

from enum import Enum


class Confinement(Enum):
    REQUIRED = "required"
    BEST = "best"


def layers() -> dict[str, bool]:
    return {"limits": True}


def missing_protection() -> str | None:
    return None
