"""F-strings and the emoji constant."""

import ast
import re
from collections.abc import Iterator

from playgrade.play import Program, Scope, Verdict, failed, passed, review

from .outline import WRITERS, Outline, names_in, outline_of

LONG_ESCAPE = re.compile(r"\\U([0-9a-fA-F]{8})")
SHORT_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\N\{")


def f_strings(program: Program) -> Verdict:
    outline = outline_of(program)
    joins = [(scope, node) for scope in outline.in_use for node in _joins(outline, scope)]
    shown = [(scope, node) for scope, node in joins if _is_shown(outline, scope, node)]
    if blamed := [(scope, node) for scope, node in shown if not all(map(_is_written_out, _operands(node)))]:
        lines = [scope.source.quote(node.lineno) for scope, node in sorted(blamed, key=lambda each: each[1].lineno)]
        return failed("This output is put together with `+`, where an f-string is asked for.", lines=lines[:5])
    formatted = [(scope, node) for scope in outline.in_use for node in scope.live if _is_old_formatting(node)]
    doubtful = [
        scope.source.quote(getattr(node, "lineno", 1))
        for scope, node in (*formatted, *joins)
        if (scope, node) not in shown
    ]
    if not any(scope.live_nodes(ast.FormattedValue) for scope in outline.in_use):
        with_commas = [call for scope in outline.in_use for call in scope.calls_to({"print"}) if len(call.args) > 1]
        if with_commas and not doubtful:
            message = "There is no f-string, and no `+` either: values are printed with commas. Does that count?"
            return review(message, lines=[outline.quote(with_commas[0])])
        return failed("The game never puts a value into an f-string.", lines=doubtful[:5])
    if doubtful:
        return review("F-strings are used, but this text is built another way. Is it output?", lines=doubtful[:5])
    return passed()


def emoji_constant(program: Program) -> Verdict:
    outline = outline_of(program)
    module = outline.module
    stored = [(scope, *each) for scope in outline.in_use for each in scope.assignments]
    constants = [
        (value, node) for scope, name, value, node in stored if name.id.isupper() and scope.owner(name) is module
    ]
    if any(_has_escape(outline, value) for value, _ in constants):
        return passed()
    for value, node in constants:
        if SHORT_ESCAPE.search(_as_written(outline, value)):
            message = "This constant uses another kind of escape than `\\U`. Does that count?"
            return review(message, lines=[outline.quote(node)])
    for scope, name, value, node in stored:
        if scope.module is module and _has_escape(outline, value):
            fault = "is local to a function" if scope.owner(name) is not module else "is not named in CAPITALS"
            return failed(f"`{name.id}` holds an emoji, but it {fault}.", lines=[outline.quote(node)])
    pasted = [outline.quote(node) for value, node in constants if not _as_written(outline, value).isascii()]
    return failed("No global NAMED_CONSTANT holds a `\\U` escape sequence.", lines=pasted[:1])


def _has_escape(outline: Outline, value: ast.expr) -> bool:
    """Whether a value is written with a long escape. Parsing erases those, and keeps only those of a raw string."""
    held = "".join(
        part.value for part in ast.walk(value) if isinstance(part, ast.Constant) and isinstance(part.value, str)
    )
    return any(found[0] not in held for found in LONG_ESCAPE.finditer(_as_written(outline, value)))


def _as_written(outline: Outline, value: ast.expr) -> str:
    return ast.get_source_segment(outline.source.text, value) or ""


def _joins(outline: Outline, scope: Scope) -> Iterator[ast.BinOp]:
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
        is_text = any(_is_text(outline, scope, part) for part in parts)
        if is_text and node not in inner and node not in growing and not all(map(_is_fixed, parts)):
            yield node


def _operands(node: ast.expr) -> list[ast.expr]:
    parts = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        parts.append(node.right)
        node = node.left
    return [node, *parts]


def _is_text(outline: Outline, scope: Scope, node: ast.expr, depth: int = 0) -> bool:
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            return True
        case ast.Call(function):
            own = outline.graph.callees(scope, node)
            return bool(scope.resolve(function) & {"str", "input", "chr"}) or any(f.return_type == "str" for f in own)
        case ast.BinOp(left, ast.Add() | ast.Mult(), right) if depth < 3:
            return any(_is_text(outline, scope, side, depth + 1) for side in (left, right))
        case ast.Name(name) if depth < 3 and (owner := scope.owner(node)):
            declared = [each.annotation for each in owner.live_nodes(ast.AnnAssign) if ast.unparse(each.target) == name]
            declared += [
                each.annotation for each in owner.bindings[name] if isinstance(each, ast.arg) and each.annotation
            ]
            values = [value for target, value, _ in owner.assignments if target.id == name]
            if values:
                return all(_is_text(outline, owner, value, depth + 1) for value in values)
            return any(ast.unparse(each) == "str" for each in declared)
    return False


def _is_fixed(node: ast.expr) -> bool:
    """Whether no value is put into this text, as with "=" * width."""
    is_rule = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
    return is_rule or isinstance(node, ast.Constant)


def _is_written_out(node: ast.expr) -> bool:
    """Whether a part is an f-string or fixed. A `+` between those only spreads a long message over several lines."""
    return isinstance(node, ast.JoinedStr) or _is_fixed(node)


def _is_shown(outline: Outline, scope: Scope, join: ast.BinOp) -> bool:
    """Whether it is handed to `print` or `input`: at once, as a variable, or as the result of its function."""
    if any(join in _unwrapped(part) for call in scope.calls_to(WRITERS) for part in call.args):
        return True
    holders = {target.id for target, value, _ in scope.assignments if join in _unwrapped(value)}
    is_returned = any(join in _unwrapped(value) or holders & names_in(value) for value in scope.returned_values)
    for user in outline.in_use:
        for part in (each for call in user.calls_to(WRITERS) for given in call.args for each in _unwrapped(given)):
            if isinstance(part, ast.Name) and part.id in holders and user.owner(part) is scope.owner(part.id):
                return True
            if isinstance(part, ast.Call) and is_returned and scope in outline.graph.callees(user, part):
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
