"""Compares parsed TOML with the rubric's types. msgspec alone stops at the first fault and suggests nothing."""

import math
import re
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from msgspec import inspect as types

from playgrade.process.limits import Limits
from playgrade.rubric.model import DERIVED_KEYS, ID_PATTERN, Acceptance, Check, Late, Rubric, Section
from playgrade.rubric.problems import Problem, suggest, under

# In TOML, a key that is added at the end of the file lands in the last of these.
_HEADED_TABLES = (Check, Section, Limits, Late, Acceptance)
_TOP_KEYS = Rubric.__struct_encode_fields__
_PATTERN_ADVICE = {ID_PATTERN: 'use letters, digits, "-", "_" and ".", with no spaces.'}
_LISTS = (types.ListType, types.VarTupleType, types.SetType, types.FrozenSetType)
_FORMS: dict[type[types.Type], tuple[tuple[type, ...], str]] = {
    types.StrType: ((str,), "text in quotes"),
    types.BoolType: ((bool,), "true or false"),
    types.IntType: ((int,), "a whole number"),
    types.FloatType: ((int, float), "a number"),
    types.StructType: ((dict,), "a table"),
    types.DictType: ((dict,), "a table"),
    types.DateType: ((date,), "a date such as 2026-10-01, with no quotes and no time"),
    types.NoneType: ((), ""),
    **dict.fromkeys((*_LISTS, types.TupleType), ((list,), "a list")),
}


def type_problems(value: Any, annotation: Any) -> list[Problem]:
    """Return every place where a parsed value does not fit a type."""
    return list(_compare(value, types.type_info(annotation)))


def _compare(value: Any, wanted: types.Type) -> Iterator[Problem]:
    choices = _choices(wanted)
    match next((choice for choice in choices if _has_form(value, choice)), None):
        case None:
            yield Problem((), _mismatch(value, choices))
        case types.StructType() as table:
            yield from _compare_table(value, table)
        case types.DictType(value_type=item_type):
            for key, item in value.items():
                yield from under((key,), _compare(item, item_type))
        case types.TupleType(item_types=item_types):
            if len(value) != len(item_types):
                yield Problem((), f"needs {len(item_types)} items, not {len(value)}.")
            for index, (item, item_type) in enumerate(zip(value, item_types, strict=False)):
                yield from under((index,), _compare(item, item_type))
        case types.CollectionType() as collection:
            if collection.min_length and not value:
                yield Problem((), "must not be empty.")
            for index, item in enumerate(value):
                yield from under((index,), _compare(item, collection.item_type))
        case types.IntType() | types.FloatType() as number:
            yield from _compare_number(value, number)
        case types.StrType() as text:
            if text.min_length and not value:
                yield Problem((), "must not be empty.")
            elif text.pattern and not re.search(text.pattern, value):
                advice = _PATTERN_ADVICE.get(text.pattern, f"it must match {text.pattern}")
                yield Problem((), f"{_shown(value)} is not allowed here: {advice}")


def _choices(wanted: types.Type) -> list[types.Type]:
    if isinstance(wanted, types.Metadata):
        return _choices(wanted.type)
    if isinstance(wanted, types.UnionType):
        return [choice for member in wanted.types for choice in _choices(member)]
    return [wanted]


def _has_form(value: Any, wanted: types.Type) -> bool:
    if isinstance(wanted, types.LiteralType):
        return any(type(value) is type(literal) and value == literal for literal in wanted.values)
    return type(wanted) not in _FORMS or type(value) in _FORMS[type(wanted)][0]


def _compare_table(table: dict[str, Any], wanted: types.StructType) -> Iterator[Problem]:
    fields = {field.encode_name: field for field in wanted.fields if field.name not in DERIVED_KEYS}
    advice = {key: suggest(key, fields) for key in table if key not in fields}
    for key, value in table.items():
        if key in fields and isinstance(value, dict) and _is_list_of_tables(fields[key].type):
            advice_on_brackets = f"Write [[{key}]]." if wanted.cls is Rubric else "Put it inside [ ]."
            yield Problem((key,), f"must be a list, not a table. {advice_on_brackets}")
        elif key in fields:
            yield from under((key,), _compare(value, fields[key].type))
        elif wanted.cls in _HEADED_TABLES and key in _TOP_KEYS:
            yield Problem((key,), "unknown key. A key of the whole rubric goes above the first [table] line.")
        else:
            yield Problem((key,), f"unknown key. {advice[key]}")
    for key, field in fields.items():
        is_misspelt = any(f'"{key}"' in sentence for sentence in advice.values())
        if field.required and key not in table and not is_misspelt:
            yield Problem((), f'the key "{key}" is missing.')


def _is_list_of_tables(wanted: types.Type) -> bool:
    return isinstance(wanted, types.ListType) and isinstance(wanted.item_type, types.StructType)


def _compare_number(value: float, wanted: types.IntType | types.FloatType) -> Iterator[Problem]:
    if isinstance(value, float) and not math.isfinite(value):
        yield Problem((), f"must be a finite number, not {value}.")
    elif wanted.ge is not None and value < wanted.ge:
        yield Problem((), f"must be at least {wanted.ge:,}.")
    elif wanted.gt is not None and value <= wanted.gt:
        yield Problem((), f"must be more than {wanted.gt:,}.")
    elif wanted.le is not None and value > wanted.le:
        yield Problem((), f"must be at most {wanted.le:,}.")


def _mismatch(value: Any, choices: list[types.Type]) -> str:
    literals = [literal for choice in choices if isinstance(choice, types.LiteralType) for literal in choice.values]
    forms = [_FORMS[type(choice)][1] for choice in choices if type(choice) in _FORMS]
    expected = " or ".join(dict.fromkeys([*filter(None, forms), *map(_shown, literals)]))
    is_date = isinstance(value, date | time) and any(isinstance(choice, types.StrType) for choice in choices)
    if is_date:
        return f"{value} is a date or a time. Put it in quotes."
    return f"must be {expected}, not {_shown(value)}."


def _shown(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f'"{value[:60]}"'
        case list():
            return "a list"
        case dict():
            return "a table"
        case int() if value.bit_length() > 200:
            return "a huge number"
    return str(value)[:60]
