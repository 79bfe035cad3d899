"""Plants each possible bug in a file, one at a time, and names it."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterator

from playgrade.mutation.changes import Change, Edit, Text, apply
from playgrade.mutation.operators import SLIPS, Finder, Slip
from playgrade.source import Source

MAX_QUOTE_LENGTH = 48
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def plant_bugs(source: Source) -> Iterator[Change]:
    """In the order of the text. No two are the same program, and each compiles."""
    text = Text(source)
    programs = {ast.dump(text.tree)}
    names: Counter[tuple[str, str]] = Counter()
    slips = [slip for node in ast.walk(text.tree) for find in SLIPS for slip in _slips_at(text, node, find)]
    for slip in sorted(slips, key=lambda slip: slip.edits):
        changed = text.edited(_keeping_lines(text, slip.edits))
        if changed.tree is None or (program := ast.dump(changed.tree)) in programs or not _compiles(changed):
            continue
        programs.add(program)
        place, summary = _place(text, slip.around), _summary(text, slip)
        names[place, summary] += 1
        repeat = f" #{names[place, summary]}" if names[place, summary] > 1 else ""
        yield Change(place, summary + repeat, slip.kind, changed, _lines(text, slip))


def _slips_at(text: Text, node: ast.AST, find: Finder) -> Iterator[Slip]:
    if isinstance(node, ast.FormattedValue) or not isinstance(node, ast.expr) or text.is_placed(node):
        yield from find(text, node)


def _keeping_lines(text: Text, edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """A notebook's cells are known by their line numbers, so lines that an edit removes are left empty."""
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


def _place(text: Text, node: ast.AST) -> str:
    scope = ".".join(each.name for each in reversed(text.ancestors(node)) if isinstance(each, _SCOPES))
    return f"{text.source.name}:{scope}" if scope else text.source.name


def _summary(text: Text, slip: Slip) -> str:
    if slip.summary:
        return "".join(map(_clipped, re.split(r"( <?-> )", " ".join(slip.summary.split()))))
    start = text.span(slip.around)[0]
    was = text.of(slip.around)
    now = apply(was, [Edit(edit.start - start, edit.end - start, edit.text) for edit in slip.edits])
    # In a long expression, the quotation begins shortly before the edit, so that the two sides differ.
    first = min(slip.edits).start - start
    skip = was.rfind(" ", 0, max(first - 16, 0)) + 1 if len(was) > MAX_QUOTE_LENGTH else 0
    return " -> ".join(_clipped("..." * bool(skip) + " ".join(side[skip:].split())) for side in (was, now))


def _clipped(quote: str) -> str:
    return quote if len(quote) <= MAX_QUOTE_LENGTH else quote[: MAX_QUOTE_LENGTH - 3].rstrip() + "..."


def _lines(text: Text, slip: Slip) -> range:
    """From the start of the statement to the last edit."""
    statement = next(each for each in (slip.around, *text.ancestors(slip.around)) if isinstance(each, ast.stmt))
    return range(statement.lineno, text.source.text.count("\n", 0, max(slip.edits).end) + 2)
