"""Describes a program's values as JSON, without running its `__repr__`.

A scalar stands for itself, and anything else is `[tag, contents]`.
"""

import collections
import itertools
import sys
import types

PYTHON2 = sys.version_info[0] == 2
TEXT = type(b"".decode("ascii"))
INTEGERS = (int, type(sys.maxsize + 1))
SEQUENCES = (("tuple", tuple), ("list", (list, collections.deque, type(range(0)))), ("set", (set, frozenset)))
CODE = (types.ModuleType, types.FunctionType, types.BuiltinFunctionType, types.MethodType, type)
# They hold no data of their own, and looking through their methods is slow. A student's class may be unhashable.
PLAIN = frozenset(map(id, (str, TEXT, int, float, bool, list, tuple, dict, set, type(None))))
MAX_TEXT_LENGTH = 100000
SMALL = 2**30

builtins = sys.modules["__builtin__" if PYTHON2 else "builtins"]


def text_of(string):
    return string.decode("utf-8", "replace") if isinstance(string, bytes) else string


def native(value):
    """Convert text to `str`, since Python 2's programs expect byte strings."""
    if not PYTHON2:
        return value
    if isinstance(value, list):
        return [native(item) for item in value]
    if isinstance(value, dict):
        return {native(key): native(item) for key, item in value.items()}
    return value.encode("utf-8") if isinstance(value, TEXT) else value


def describe(value, parts=2000, depth=6):
    """Return a value as JSON, cut off after this many parts and at this depth."""
    try:
        return _describe_all((value,), [parts], depth)[0]
    except Exception:  # an object's own hooks may raise
        return ["other", type(value).__name__]


def build(description):
    """Make the value that a description of plain data stands for."""
    if not isinstance(description, list):
        return description
    tag, contents = description
    if tag == "dict":
        return {build(key): build(item) for key, item in contents}
    return {"list": list, "tuple": tuple, "set": set}[tag](build(item) for item in contents)


def describe_namespace(namespace):
    """Describe a namespace's variables, and the data of the classes that it defines."""
    described = {}
    for name, value in itertools.islice(_public(namespace), 300):
        if not isinstance(value, CODE):
            described[name] = describe(value)
        elif isinstance(value, type) and value.__module__ == namespace.get("__name__") and attributes(value):
            described[name] = ["object", [name, [[key, describe(member)] for key, member in attributes(value)]]]
    return described


def attributes(owner):
    """Return the data that an object, and then its class, holds."""
    if id(type(owner)) in PLAIN or (isinstance(owner, CODE) and not isinstance(owner, type)):
        return []
    holders = (owner,) if isinstance(owner, type) else (owner, type(owner))
    try:
        pairs = [pair for holder in holders for pair in _public(getattr(holder, "__dict__", {}))]
    except Exception:  # an object's own hooks may raise
        return []
    return [(name, value) for name, value in pairs if not callable(value) and not hasattr(type(value), "__get__")][:50]


def _public(namespace):
    return (pair for pair in list(namespace.items()) if isinstance(pair[0], str) and not pair[0].startswith("__"))


def _describe_all(values, budget, depth):
    """Describe each value. The commonest take no further call, since a deck is described in every run."""
    described = []
    for value in values:
        budget[0] -= 1
        kind = type(value)
        if kind is TEXT:
            value = value[:MAX_TEXT_LENGTH]
        elif not ((kind is int and -SMALL < value < SMALL) or value is None or kind is bool or kind is float):
            value = _describe_other(value, kind, budget, depth)
        described.append(value)
    return described


def _describe_other(value, kind, budget, depth):
    if kind is not list and kind is not tuple:
        if isinstance(value, (str, TEXT)):
            return text_of(value[:MAX_TEXT_LENGTH])
        if hasattr(kind, "_member_names_"):
            held = _describe_all((value.value,), budget, 1)[0]
            return ["object", [kind.__name__, [["name", value.name], ["value", held]]]]
        if isinstance(value, INTEGERS) and value.bit_length() < 10000:
            return int(value)
        if isinstance(value, float) or kind.__name__ in ("Decimal", "Fraction"):
            return float(value)
    if depth <= 0 or budget[0] <= 0 or isinstance(value, CODE):
        return ["other", kind.__name__]
    for tag, kinds in SEQUENCES:
        if isinstance(value, kinds) and len(value) <= budget[0]:
            return [tag, _describe_all(value, budget, depth - 1)]
    if isinstance(value, dict) and len(value) <= budget[0]:
        return ["dict", [_describe_all(pair, budget, depth - 1) for pair in value.items()]]
    fields = [_describe_all(pair, budget, depth - 1) for pair in _fields(value)]
    return ["object", [value.__class__.__name__, fields]] if fields else ["other", kind.__name__]


def _fields(value):
    if hasattr(value, "__dict__"):
        return list(value.__dict__.items())[:50]
    return [(name, getattr(value, name, None)) for name in getattr(type(value), "__slots__", ())]
