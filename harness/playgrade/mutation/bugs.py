"""Plants each possible bug in a file, one at a time, and names it."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterator

from playgrade.mutation.changes import Change, Edit, EditableSource, apply
from playgrade.mutation.operators import OPERATORS, Mutation, Operator
from playgrade.source import Source

MAX_QUOTE_LENGTH = 48
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def plant_bugs(source: Source) -> Iterator[Change]:
    """Yield a changed copy for each possible bug, in the order of the text.

    No two are the same program, and each compiles.
    """
    text = EditableSource(source)
    programs = {ast.dump(text.tree)}
    names: Counter[tuple[str, str]] = Counter()
    mutations = [
        mutation
        for node in ast.walk(text.tree)
        for operator in OPERATORS
        for mutation in _mutations_at(text, node, operator)
    ]
    for mutation in sorted(mutations, key=lambda mutation: mutation.edits):
        changed = text.edited(_keeping_lines(text, mutation.edits))
        if changed.tree is None or (program := ast.dump(changed.tree)) in programs or not _compiles(changed):
            continue
        programs.add(program)
        place, summary = _place(text, mutation.around), _summary(text, mutation)
        names[place, summary] += 1
        repeat = f" #{names[place, summary]}" if names[place, summary] > 1 else ""
        yield Change(place, summary + repeat, mutation.kind, changed, _lines(text, mutation))


def _mutations_at(text: EditableSource, node: ast.AST, operator: Operator) -> Iterator[Mutation]:
    if isinstance(node, ast.FormattedValue) or not isinstance(node, ast.expr) or text.has_true_position(node):
        yield from operator(text, node)


def _keeping_lines(text: EditableSource, edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """Add an edit that leaves empty the lines which the others remove.

    A notebook's cells are known by their line numbers.
    """
    lost = text.source.text.count("\n") - apply(text.source.text, edits).count("\n")
    line_end = (text.source.text + "\n").index("\n", max(edits).end)
    return (*edits, Edit(line_end, line_end, "\n" * lost)) if lost > 0 else edits


def _compiles(source: Source) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(source.text, source.name, "exec", dont_inherit=True)
        except SyntaxError:
            return False
    return True


def _place(text: EditableSource, node: ast.AST) -> str:
    scope = ".".join(each.name for each in reversed(text.ancestors(node)) if isinstance(each, _SCOPES))
    return f"{text.source.name}:{scope}" if scope else text.source.name


def _summary(text: EditableSource, mutation: Mutation) -> str:
    """Return the "before -> after" part of a bug's name."""
    if mutation.summary:
        return "".join(map(_clipped, re.split(r"( <?-> )", " ".join(mutation.summary.split()))))
    start = text.span(mutation.around)[0]
    was = text.of(mutation.around)
    now = apply(was, [Edit(edit.start - start, edit.end - start, edit.text) for edit in mutation.edits])
    # In a long expression, the quotation begins shortly before the edit, so that the two sides differ.
    first = min(mutation.edits).start - start
    skip = was.rfind(" ", 0, max(first - 16, 0)) + 1 if len(was) > MAX_QUOTE_LENGTH else 0
    return " -> ".join(_clipped("..." * bool(skip) + " ".join(side[skip:].split())) for side in (was, now))


def _clipped(quote: str) -> str:
    return quote if len(quote) <= MAX_QUOTE_LENGTH else quote[: MAX_QUOTE_LENGTH - 3].rstrip() + "..."


def _lines(text: EditableSource, mutation: Mutation) -> range:
    """Return the lines from the start of the statement to the last edit."""
    statement = next(each for each in (mutation.around, *text.ancestors(mutation.around)) if isinstance(each, ast.stmt))
    return range(statement.lineno, text.source.text.count("\n", 0, max(mutation.edits).end) + 2)
