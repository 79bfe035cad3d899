"""Whether output is built with f-strings."""

import ast
from collections.abc import Iterator
from typing import ClassVar

from playgrade.analysis.call_graph import CallGraph
from playgrade.analysis.scopes import Scope
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.rules.scope_selection import by_line, call_graphs, finding_at
from playgrade.verdict import Decided, Verdict

WRITERS = {"print", "input", "sys.stdout.write"}
MAX_LINES_SHOWN = 5


class FStrings(Rule, frozen=True):
    title: ClassVar[str] = "Builds its output with f-strings"
    hint: ClassVar[str] = 'Instead of "Hi, " + name, write f"Hi, {name}".'

    def findings(self, subject: Subject) -> list[Finding]:
        used = [(graph, scope) for graph in call_graphs(subject) for scope in graph.in_use]
        joins = [(scope, node, _is_shown(graph, scope, node)) for graph, scope in used for node in _joins(graph, scope)]
        message = "This output is put together with `+`, where an f-string is asked for."
        shown = ((scope, node) for scope, node, is_shown in joins if is_shown)
        if blamed := [
            finding_at(*each, message) for each in shown if not all(map(_is_written_out, _operands(each[1])))
        ]:
            return by_line(blamed)
        doubtful = [(scope, node) for _, scope in used for node in scope.live if _is_old_formatting(node)]
        doubtful += [(scope, node) for scope, node, is_shown in joins if not is_shown]
        if any(scope.live_nodes(ast.FormattedValue) for _, scope in used):
            _ask("F-strings are used, but this text is built another way. Is it output?", doubtful)
            return []
        message = "The program never puts a value into an f-string."
        if doubtful:
            return by_line(finding_at(*each, message) for each in doubtful)
        with_commas: list[tuple[Scope, ast.AST]] = [
            (scope, call) for _, scope in used for call in scope.calls_to({"print"}) if len(call.args) > 1
        ]
        _ask("There is no f-string, and no `+` either: values are printed with commas. Does that count?", with_commas)
        return [Finding(message)]


def _ask(question: str, places: list[tuple[Scope, ast.AST]]) -> None:
    """Hand the check to a person, if there is any such place."""
    if lines := [scope.source.quote(getattr(node, "lineno", 1)) for scope, node in places[:MAX_LINES_SHOWN]]:
        raise Decided(Verdict("review", question, lines=tuple(lines)))


def _joins(graph: CallGraph, scope: Scope) -> Iterator[ast.BinOp]:
    """Each whole chain of `+` that joins text with a value. Adding to the end of a variable is not one."""
    sums = [node for node in scope.live_nodes(ast.BinOp) if isinstance(node.op, ast.Add)]
    inner = {side for node in sums for side in (node.left, node.right)}
    growing = {
        value
        for target, value, node in scope.assignments
        if isinstance(node, ast.AugAssign) or target.id in {getattr(each, "id", "") for each in _operands(value)}
    }
    for node in sums:
        parts = _operands(node)
        is_text = any(_is_text(graph, scope, part) for part in parts)
        if is_text and node not in inner and node not in growing and not all(map(_is_fixed, parts)):
            yield node


def _operands(node: ast.expr) -> list[ast.expr]:
    parts = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        parts.append(node.right)
        node = node.left
    return [node, *parts]


def _is_text(graph: CallGraph, scope: Scope, node: ast.expr, depth: int = 0) -> bool:
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            return True
        case ast.Call(function):
            own = graph.callees(scope, node)
            return bool(scope.resolve(function) & {"str", "input", "chr"}) or any(f.return_type == "str" for f in own)
        case ast.BinOp(left, ast.Add() | ast.Mult(), right) if depth < 3:
            return any(_is_text(graph, scope, side, depth + 1) for side in (left, right))
        case ast.Name(name) if depth < 3 and (owner := scope.owner(node)):
            declared = [each.annotation for each in owner.live_nodes(ast.AnnAssign) if ast.unparse(each.target) == name]
            declared += [
                each.annotation for each in owner.bindings[name] if isinstance(each, ast.arg) and each.annotation
            ]
            values = [value for target, value, _ in owner.assignments if target.id == name]
            if values:
                return all(_is_text(graph, owner, value, depth + 1) for value in values)
            return any(ast.unparse(each) == "str" for each in declared)
    return False


def _is_fixed(node: ast.expr) -> bool:
    """Whether no value is put into this text, as with "=" * width."""
    is_rule = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
    return is_rule or isinstance(node, ast.Constant)


def _is_written_out(node: ast.expr) -> bool:
    """Whether a part is an f-string or fixed. A `+` between those only spreads a long message over several lines."""
    return isinstance(node, ast.JoinedStr) or _is_fixed(node)


def _is_shown(graph: CallGraph, scope: Scope, join: ast.BinOp) -> bool:
    """Whether it is handed to `print` or `input`: at once, as a variable, or as the result of its function."""
    if any(join in _unwrapped(part) for call in scope.calls_to(WRITERS) for part in call.args):
        return True
    holders = {target.id for target, value, _ in scope.assignments if join in _unwrapped(value)}
    is_returned = any(
        join in _unwrapped(value) or not holders.isdisjoint(_names_in(value)) for value in scope.returned_values
    )
    for user in graph.in_use:
        for part in (each for call in user.calls_to(WRITERS) for given in call.args for each in _unwrapped(given)):
            if isinstance(part, ast.Name) and part.id in holders and user.owner(part) is scope.owner(part.id):
                return True
            if isinstance(part, ast.Call) and is_returned and scope in graph.callees(user, part):
                return True
    return False


def _unwrapped(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Name("str"), [inner]):
            return _unwrapped(inner)
        case ast.IfExp(_, body, orelse):
            return [*_unwrapped(body), *_unwrapped(orelse)]
    return [node]


def _is_old_formatting(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Constant(str()), "format")) | ast.BinOp(ast.Constant(str()), ast.Mod()):
            return True
    return False


def _names_in(node: ast.AST) -> Iterator[str]:
    return (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
