"""Reads and plays Scratch projects, on Scratch's own engine in a confined Node process."""

ENDINGS = (".sb", ".sb2", ".sb3")


def is_project(name: str) -> bool:
    return name.lower().endswith(ENDINGS)
