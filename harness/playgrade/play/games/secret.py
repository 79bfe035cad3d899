"""Finds the secret that a program has drawn, from its variables and its draws."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, Literal

from playgrade.play.program import Program
from playgrade.play.variables import values_held
from playgrade.run.session import Session

MAX_SECRET_LENGTH = 40
SecretForm = Literal["word", "number"]


def find_secrets(
    program: Program, typed: Iterable[object], form: SecretForm, *, seeds: Iterable[int] = range(8)
) -> list[dict[int, str]]:
    """Return each thing that may be the secret once these lines are typed, likeliest first, as its text for each seed.

    A word is in lower case, and a number may be a list of digits. Those that never change come last.
    Only a game that is won with it shows which is the secret.
    """
    lines = list(typed)
    found: dict[Hashable, dict[int, str]] = defaultdict(dict)
    for seed in seeds:
        for source, value in _values(program.play(lines, seed=seed, observe=["variables"])):
            if (text := _as_secret(value, form)) is not None:
                found[source][seed] = text
    most = max(map(len, found.values()), default=0)
    unique = {tuple(each.items()): each for each in found.values() if 2 * len(each) >= most}
    return sorted(unique.values(), key=lambda each: len(set(each.values())) == 1)


def _values(session: Session) -> Iterator[tuple[Hashable, Any]]:
    """Yield each value, after a name for where it is kept. Of a line's several draws, the last counts."""
    yield from ((name, value) for name, value in values_held(session.last) if "[" not in name or "['" in name)
    results = defaultdict(list)
    for draw in session.draws:
        if draw.kind == "pick":
            results[draw.stack].append(draw.result)
            yield draw.stack, draw.result
            if draw.indexed and type(draw.result) is int and 0 <= draw.result < len(draw.indexed[0]):
                yield (draw.stack, "item"), draw.indexed[0][draw.result]
            elif isinstance(draw.result, tuple) and draw.result:  # a word with its hint
                yield (draw.stack, "first"), draw.result[0]
    yield from (((stack, "all"), each) for stack, each in results.items())
    yield "all", [draw.result for draw in session.draws if draw.kind == "pick"]


def _as_secret(value: Any, form: SecretForm) -> str | None:
    if isinstance(value, list | tuple) and all(type(each) in (int, str) and len(str(each)) == 1 for each in value):
        value = "".join(map(str, value))
    if type(value) not in (int, str) or not 0 < len(text := str(value).lower()) <= MAX_SECRET_LENGTH:
        return None
    if form == "number":
        return text if text.removeprefix("-").isdecimal() else None
    return text if sum(map(str.isalpha, text)) > max(1, len(text) // 2) and "_" not in text else None
