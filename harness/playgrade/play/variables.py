"""Reads the values that a program holds in its variables."""

from collections.abc import Iterator
from typing import Any

from playgrade.run.turn import Turn
from playgrade.run.values import Instance


def values_held(turn: Turn, *, most_items: int | None = None) -> Iterator[tuple[str, Any]]:
    """Each variable, and each field and item inside one, with a name such as `game.scores[0]`.

    Globals come first, then the variables of each waiting function. The run must observe "variables". A list or
    set of more than `most_items` is not looked into.
    """
    for scope in (turn.globals, *turn.locals.values()):
        for name, value in scope.items():
            yield from _with_parts(name, value, most_items)


def numbers_held(turn: Turn, *, most_items: int | None = None) -> dict[str, float]:
    """The numbers among `values_held`, by name. Of two with one name, the innermost function's counts."""
    return {name: value for name, value in values_held(turn, most_items=most_items) if type(value) in (int, float)}


def _with_parts(name: str, value: Any, most_items: int | None) -> Iterator[tuple[str, Any]]:
    yield name, value
    if isinstance(value, Instance):
        for field, item in value.fields:
            yield from _with_parts(f"{name}.{field}", item, most_items)
    elif isinstance(value, dict) or (
        isinstance(value, list | tuple | frozenset) and len(value) <= (most_items or len(value))
    ):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _with_parts(f"{name}[{key!r}]", item, most_items)
