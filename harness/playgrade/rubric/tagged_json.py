"""Writes a rubric as JSON without changing any value. An oracle's expectations hold more than TOML or JSON can."""

import datetime
import json
from typing import Any

from msgspec import Struct

from playgrade.rubric.model import non_default_keys
from playgrade.run.values import Instance

_TIME_TYPES = {"datetime": datetime.datetime, "date": datetime.date, "time": datetime.time}


def tagged(value: Any) -> Any:
    """Convert a value for JSON. A scalar stands for itself, and anything else is `[tag, contents]`."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Struct():
            # Defaults are left out, so that a key which this rubric never uses does not trouble an older playgrade.
            return tagged(non_default_keys(value))
        case dict():
            return ["dict", [[tagged(key), tagged(item)] for key, item in value.items()]]
        case list() | tuple():
            return [type(value).__name__, [tagged(item) for item in value]]
        case frozenset():
            return ["set", sorted(map(tagged, value), key=json.dumps)]
        case Instance():
            return ["object", [value.class_name, tagged(value.fields)]]
        case datetime.date() | datetime.time():
            return [type(value).__name__, value.isoformat()]
    raise TypeError(f"a {type(value).__name__} cannot be written")


def untagged(description: Any) -> Any:
    """Rebuild the value that `tagged` converted."""
    match description:
        case None | bool() | int() | float() | str():
            return description
        case ["dict", list(pairs)]:
            return {untagged(key): untagged(item) for key, item in pairs}
        case ["list", list(items)]:
            return list(map(untagged, items))
        case ["tuple", list(items)]:
            return tuple(map(untagged, items))
        case ["set", list(items)]:
            return frozenset(map(untagged, items))
        case ["object", [str(class_name), pairs]]:
            return Instance(class_name, untagged(pairs))
        case [str(tag), str(text)] if tag in _TIME_TYPES:
            return _TIME_TYPES[tag].fromisoformat(text)  # type: ignore[attr-defined]
    raise ValueError("an unknown kind of value")
