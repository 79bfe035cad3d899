"""Harmless changes of name, for the variables whose names the assignment leaves to the student."""

import ast
import codecs
import keyword
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

import msgspec

from playgrade.analysis.scopes import BUILTINS, module_scope
from playgrade.mutation.changes import Edit, EditableSource
from playgrade.rubric.model import Assignment

_WORD = re.compile(r"\w+")
_FIXED = BUILTINS | {"self", "cls"} | set(keyword.kwlist) | set(keyword.softkwlist)


def names_fixed_by(assignment: Assignment) -> set[str]:
    """Return the names that the assignment dictates.

    They are those in a check's options, cases or tests, and those in `backticks` in its words or in handout.md.
    """
    checks = assignment.rubric.checks
    prose = [words for check in checks for words in (check.title, check.hint)]
    code = [
        msgspec.json.encode([check.options, check.call, check.compare], enc_hook=str).decode()
        + " ".join(name for case in check.cases for name in (*case.kwargs, *case.globals, *case.globals_after))
        for check in checks
    ]
    for name in {"handout.md", *(check.pytest.partition("::")[0] for check in checks if check.pytest)}:
        if (path := assignment.folder / name).is_file():
            (code if name.endswith(".py") else prose).append(path.read_text(encoding="utf-8", errors="replace"))
    quoted = [span for words in prose for _, span in re.findall(r"(`+)(.+?)\1", words, re.DOTALL)]
    return {word for each in (*code, *quoted) for word in _WORD.findall(each)}


def names_shared_by(text: EditableSource) -> set[str]:
    """Names that are reached from outside their scope, and so cannot be changed in one place."""
    names: set[str] = set()
    modules = _imported(text)
    for node in ast.walk(text.tree):
        if isinstance(node, ast.keyword):
            names.add(node.arg or "")
        elif isinstance(node, ast.alias):
            names.add(node.name)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in modules:
            names.add(node.attr)
    return names


def renamings(text: EditableSource, keep: Collection[str]) -> Iterator[tuple[str, list[Edit]]]:
    """Yield a summary and the edits that rename the file's variables, less those to keep.

    Each new name is the old one in rot13: it says nothing, and has the same length and style.
    """
    taken = _FIXED | set(_WORD.findall(text.source.text))
    uses = _uses(text)
    if uses.keys() & {"globals", "locals", "vars", "eval", "exec"}:
        return
    edits = []
    for name in sorted(_variables(text).difference(keep, _FIXED)):
        new, starts = codecs.encode(name, "rot13"), uses[name]
        has_true_position = len(set(starts)) == len(starts) and all(
            text.source.text.startswith(name, at) for at in starts
        )
        if has_true_position and new not in taken and new not in ("l", "I", "O") and not name.startswith("__"):
            edits += [Edit(at, at + len(name), new) for at in starts]
    yield "variables renamed", edits


def _imported(text: EditableSource) -> set[str]:
    imports = (node for node in text.parents if isinstance(node, ast.Import))
    return {alias.asname or alias.name for node in imports for alias in node.names}


def _variables(text: EditableSource) -> set[str]:
    """The names that are only ever bound as a variable or a parameter, and never in a class's body."""
    plain: set[str] = set()
    other: set[str] = set()
    for scope in module_scope(text.source).walk():
        for name, nodes in scope.bindings.items():
            is_plain = scope.kind != "class" and all(isinstance(node, ast.Name | ast.arg) for node in nodes)
            (plain if is_plain else other).add(name)
    return plain - other


def _uses(text: EditableSource) -> dict[str, list[int]]:
    """Return the offsets at which each name occurs. One that must stay has an offset twice."""
    uses: dict[str, list[int]] = defaultdict(list)
    for node in ast.walk(text.tree):
        if isinstance(node, ast.Name):
            # `{name=}` prints the name, and so pins it.
            start, end = text.span(node)
            is_printed = isinstance(text.parents[node], ast.FormattedValue) and text.source.text[end : end + 1] in "= "
            uses[node.id] += [start, start] if is_printed else [start]
        elif isinstance(node, ast.arg):
            uses[node.arg].append(text.span(node)[0])
        elif isinstance(node, ast.Global | ast.Nonlocal):
            for word in list(_WORD.finditer(text.source.text, *text.span(node)))[1:]:
                uses[word[0]].append(word.start())
    return uses
