"""Rebuilds a program's values from the probe's descriptions."""

from dataclasses import dataclass
from typing import Any

_SCALARS = frozenset({type(None), bool, int, float, str})


@dataclass(frozen=True)
class Instance:
    """An object of the program's own. One that could not be described, or was too large, has no fields."""

    class_name: str
    fields: tuple[tuple[str, Any], ...] = ()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.fields)
        return f"{self.class_name}({fields})" if fields else f"<{self.class_name}>"


def literal(value: object) -> str:
    """Write a rebuilt value as its program would: like `repr`, with a set as a set and in a fixed order."""
    match value:
        case frozenset() | set():
            return "{" + ", ".join(sorted(map(literal, value))) + "}" if value else "set()"
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case tuple():
            return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
        case dict():
            return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    return repr(value)


def rebuild(description: Any, *, frozen: bool = False) -> Any:
    """Return the value that the probe described.

    With `frozen`, the value can be hashed: a list becomes a tuple, and a dict a tuple of pairs.
    """
    try:
        return _rebuild(description, frozen)
    except (TypeError, ValueError, RecursionError):
        return Instance("unreadable")


def _rebuild(description: Any, frozen: bool) -> Any:
    if type(description) in _SCALARS:
        return description
    match description:
        case ["list", items] if not frozen:
            return [_rebuild(item, frozen) for item in items]
        case ["list" | "tuple", items]:
            return tuple(_rebuild(item, frozen) for item in items)
        case ["set", items]:
            return frozenset(_rebuild(item, True) for item in items)
        case ["dict", pairs]:
            rebuilt = tuple((_rebuild(key, True), _rebuild(item, frozen)) for key, item in pairs)
            return rebuilt if frozen else dict(rebuilt)
        case ["object", [str(class_name), pairs]]:
            return Instance(class_name, tuple((str(name), _rebuild(item, frozen)) for name, item in pairs))
        case ["other", str(class_name)]:
            return Instance(class_name)
    raise ValueError(description)
