"""Rewrites the constants of a solution that `vary` leaves free."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from playgrade.compare.cases.batch import Unusable
from playgrade.mutation.changes import EditableSource
from playgrade.rubric.model import combinations_of
from playgrade.source import Source


def variants_of(source: Source, vary: Mapping[str, list[Any]]) -> Iterator[Source]:
    """Yield the file as it is, and then with each other combination of values."""
    yield source
    if not vary:
        return
    text = EditableSource(source)
    constants = {
        ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target): node.value
        for node in text.tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
    }
    if missing := [name for name in vary if name not in constants]:
        raise Unusable(f"`vary` names {missing[0]}, which no line at the top level of {source.name} sets.")
    for values in combinations_of(vary):
        variant = text.edited([text.swap(constants[name], repr(value)) for name, value in values.items()])
        if variant.text != source.text:
            yield variant
