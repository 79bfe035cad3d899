"""What is wrong with a rubric, and where."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

KeyPath = tuple[str | int, ...]
MAX_SHOWN = 20
MAX_LISTED = 25


@dataclass(frozen=True)
class Problem:
    at: KeyPath
    message: str


def under(prefix: KeyPath, problems: Iterable[Problem]) -> Iterator[Problem]:
    """Put a key path before each problem's own."""
    return (Problem((*prefix, *problem.at), problem.message) for problem in problems)


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """Return a sentence that names the nearest valid word, or all of them where none is near."""
    by_folded = {word.casefold(): word for word in valid}
    if near := get_close_matches(wrong[:200].casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[near[0]]}"?'
    words = list(by_folded.values())
    if not words:
        return "There are none to choose from."
    return f"Choose from: {', '.join(words[:MAX_LISTED])}{', ...' if len(words) > MAX_LISTED else '.'}"


def format_problems(file: str, document: dict[str, Any], problems: Sequence[Problem]) -> str:
    """Return the error message that lists these problems and their places."""
    lines = [f"{_place(document, problem.at)}{problem.message}" for problem in problems[:MAX_SHOWN]]
    if len(problems) == 1:
        return f"{file}: {lines[0]}"
    if len(problems) > MAX_SHOWN:
        lines.append(f"and {len(problems) - MAX_SHOWN} more")
    return "\n  ".join([f"{file} has {len(problems)} problems:", *lines])


def _place(document: dict[str, Any], at: KeyPath) -> str:
    """Spell out a key path, such as `check "total", dialogue #2, expect: `. Items count from 1."""
    words: list[str] = []
    for depth, key in enumerate(at):
        if isinstance(key, str):
            words.append(key)
            continue
        item = document[str(at[0])][key] if depth == 1 else None
        id = item.get("id") if isinstance(item, dict) else None
        words[-1] += f' "{id}"' if id and isinstance(id, str) else f" #{key + 1}"
    return f"{', '.join(words)}: " if words else ""
