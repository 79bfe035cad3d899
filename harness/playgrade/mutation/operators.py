"""The mutation operators. Each takes a node, and yields the mistakes that a student could make there."""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from playgrade.mutation.changes import Edit, EditableSource, called_name, is_string

MAX_CONTEXT_LENGTH = 40  # a number is quoted with the expression around it, up to this length

_FLIPPED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_FLIPPED |= {"in": "not in", "not in": "in", "is": "is not", "is not": "is"}
_BOUNDARY = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_ARITHMETIC = {"+": "-", "-": "+", "*": "+", "/": "//", "//": "/", "%": "//", "**": "*"}
_LOOKALIKES = {"min": "max", "max": "min", "any": "all", "all": "any", "float": "int", "round": "int"}
_OPERATOR = re.compile(r"#.*|(not\s+in|is\s+not|[a-z]+|[-+*/%<>=!]+)")


class Mutation(NamedTuple):
    """One bug, as edits to the text."""

    kind: str
    around: ast.AST  # the node that is quoted in the bug's name
    edits: tuple[Edit, ...]
    summary: str = ""  # where quoting that node would not do


def comparisons(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    if not isinstance(node, ast.Compare):
        return
    for left, right in pairwise([node.left, *node.comparators]):
        sign = _operator_between(text, left, right)
        for kind, table in (("flipped comparison", _FLIPPED), ("off by one", _BOUNDARY)):
            if sign.text in table:
                yield Mutation(kind, node, (sign._replace(text=table[sign.text]),))


def numbers(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    if not isinstance(node, ast.Constant) or not isinstance(node.value, int | float):
        return
    parent = text.parents[node]
    if isinstance(node.value, bool):
        if not isinstance(parent, ast.While):
            yield _new_number(text, "flipped truth value", node, not node.value)
    elif isinstance(node.value, float):
        yield _new_number(text, "wrong number", node, round(node.value * 1.1, 9) or 1.0)
    else:
        # A number with a name of its own is often a limit, which can be missed on either side.
        is_named = isinstance(parent, ast.Assign | ast.AnnAssign) and text.parents[parent] is text.tree
        for step in (1, -1) if is_named else (1,):
            yield _new_number(text, "off by one", node, node.value + step)


def arithmetic(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    if isinstance(node, ast.BinOp) and not (is_string(node.left) or is_string(node.right)):
        sign = _operator_between(text, node.left, node.right)
        if sign.text in _ARITHMETIC:
            yield Mutation("wrong operator", node, (sign._replace(text=_ARITHMETIC[sign.text]),))
    elif isinstance(node, ast.AugAssign):
        yield Mutation("wrong operator", node, (_operator_between(text, node.target, node.value)._replace(text="="),))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) and not isinstance(node.operand, ast.Constant):
        start = text.span(node)[0]
        yield Mutation("wrong operator", node, (Edit(start, start + 1, ""),))


def logic(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    if isinstance(node, ast.BoolOp):
        sign = _operator_between(text, *node.values[:2])
        yield Mutation("wrong operator", node, (sign._replace(text="or" if sign.text == "and" else "and"),))
        for part in node.values if isinstance(node.op, ast.And) else ():
            yield Mutation("dropped condition", part, (text.swap(part, "True"),))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        start = text.span(node)[0]
        yield Mutation("flipped condition", node, (Edit(start, start + 3 + text.of(node).startswith("not "), ""),))


def validation(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    if isinstance(node, ast.ExceptHandler) and node.type:
        yield Mutation("dropped validation", node.type, (text.swap(node.type, "MemoryError"),))
    elif isinstance(node, ast.While) and not isinstance(node.test, ast.Constant):
        start, condition = text.span(node)[0], text.of(node.test)
        yield Mutation(
            "loop runs once", node.test, (Edit(start, start + len("while"), "if"),), f"while {condition} -> if"
        )
    elif isinstance(node, ast.If) and "__name__" not in text.of(node.test) and not isinstance(node.test, ast.BoolOp):
        in_loop = any(isinstance(each, ast.While) for each in text.ancestors(node))
        lets_through = in_loop and not node.orelse and isinstance(node.body[-1], ast.Return | ast.Break)
        kind, value = ("dropped validation", "True") if lets_through else ("dropped branch", "False")
        yield Mutation(kind, node.test, (text.swap(node.test, value),))


def statements(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    if is_call or isinstance(node, ast.AugAssign | ast.Break | ast.Continue | ast.Raise) or _reassigns(text, node):
        yield Mutation("dropped statement", node, (text.swap(node, "pass"),))


def calls(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    if not isinstance(node, ast.Call):
        return
    name, function = called_name(node), node.func
    if isinstance(function, ast.Name) and name in _LOOKALIKES:
        yield Mutation("wrong function", node, (text.swap(function, _LOOKALIKES[name]),))
    elif isinstance(function, ast.Name) and name == "abs":
        yield Mutation("dropped call", node, (text.swap(function, ""),))
    elif isinstance(function, ast.Attribute) and name in ("lower", "upper", "casefold", "pop") and not node.args:
        end = text.span(node)[1]
        tail = Edit(text.source.text.rindex(".", 0, end), end, "[-1]" if name == "pop" else "")
        yield Mutation("dropped call", node, (tail,), f".{name}() -> {tail.text or 'nothing'}")
    elif name in ("randint", "choice") and node.args:
        first = text.of(node.args[0])
        yield Mutation("no chance", node, (text.swap(node, f"{first}[0]" if name == "choice" else first),))
    is_own = any(isinstance(each, ast.FunctionDef) and each.name == name for each in ast.walk(text.tree))
    if is_own and len(node.args) >= 2 and not any(isinstance(each, ast.Constant | ast.List) for each in node.args[-2:]):
        yield Mutation("swapped arguments", node, _swapped(text, *node.args[-2:]))


def messages(text: EditableSource, node: ast.AST) -> Iterator[Mutation]:
    if isinstance(node, ast.IfExp):
        yield _swapped_texts(text, "swapped branches", node.body, node.orelse)
    elif isinstance(node, ast.FormattedValue) and text.has_true_position(node.value):
        start, end = text.span(node.value)
        field = re.match(r"(![rsa])?(:[^{}]*)?\}", text.source.text[end:])
        if field and text.source.text[start - 1] == "{":
            edit = Edit(start - 1, end + field.end(), "")
            yield Mutation("value not shown", node.value, (edit,), f"{{{text.of(node.value)}}} -> nothing")
    elif isinstance(node, ast.stmt) and (own := _message(node)) and (other := _alternative_message(text, node)):
        yield _swapped_texts(text, "swapped messages", own, other)


Operator = Callable[[EditableSource, ast.AST], Iterator[Mutation]]
OPERATORS: tuple[Operator, ...] = (comparisons, numbers, arithmetic, logic, validation, statements, calls, messages)


def _operator_between(text: EditableSource, left: ast.AST, right: ast.AST) -> Edit:
    """The sign between two operands, past brackets and comments."""
    start, end = text.span(left)[1], text.span(right)[0]
    signs = (match for match in _OPERATOR.finditer(text.source.text, start, end) if match[1])
    return next((Edit(*match.span(), " ".join(match[1].split())) for match in signs), Edit(start, start, ""))


def _new_number(text: EditableSource, kind: str, node: ast.Constant, value: float) -> Mutation:
    edits, parent = (text.swap(node, repr(value)),), text.parents[node]
    if isinstance(parent, ast.Dict) and node in parent.values and (key := parent.keys[parent.values.index(node)]):
        return Mutation(kind, node, edits, f"{text.of(key)}: {text.of(node)} -> {text.of(key)}: {value!r}")
    return Mutation(kind, _quotable(text, node), edits)


def _quotable(text: EditableSource, node: ast.AST) -> ast.AST:
    """Return the largest expression or simple statement around a node that is short enough to quote."""
    for outer in text.ancestors(node):
        is_simple = isinstance(outer, ast.expr | ast.keyword | ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Return)
        if not is_simple or isinstance(outer, ast.FormattedValue) or len(text.of(outer)) > MAX_CONTEXT_LENGTH:
            break
        node = outer
    return node


def _reassigns(text: EditableSource, node: ast.AST) -> bool:
    """Whether an assignment overwrites a value.

    Dropping a name's only assignment merely crashes, which any rubric notices.
    """
    if not isinstance(node, ast.Assign):
        return False
    names = {ast.unparse(part) for target in node.targets for part in getattr(target, "elts", [target])}
    home = next(each for each in text.ancestors(node) if isinstance(each, ast.FunctionDef | ast.Module))
    if any("." in name or "[" in name for name in names):
        return getattr(home, "name", "") != "__init__"
    shared = {name for each in ast.walk(home) if isinstance(each, ast.Global) for name in each.names}
    earlier = (each for each in _statements_before(text, node) if isinstance(each, ast.Assign | ast.AnnAssign))
    bound = (part for each in earlier for part in ast.walk(each) if isinstance(part, ast.Name))
    return names <= shared | {part.id for part in bound if isinstance(part.ctx, ast.Store)}


def _statements_before(text: EditableSource, node: ast.AST) -> Iterator[ast.AST]:
    """Yield the statements of the same function that are sure to have run before this node."""
    for inner, outer in pairwise([node, *text.ancestors(node)]):
        for block in (getattr(outer, "body", []), getattr(outer, "orelse", [])):
            yield from block[: block.index(inner)] if inner in block else ()
        if isinstance(outer, ast.FunctionDef):
            return


def _message(statement: ast.AST) -> ast.expr | None:
    """The words that a statement prints, returns or keeps."""
    value = statement.value if isinstance(statement, ast.Expr | ast.Return | ast.Assign) else None
    if isinstance(statement, ast.Expr):
        value = value.args[0] if isinstance(value, ast.Call) and called_name(value) == "print" and value.args else None
    return value if value and is_string(value) and re.search(r"[^\W\d]{2}", ast.unparse(value)) else None


def _alternative_message(text: EditableSource, statement: ast.stmt) -> ast.expr | None:
    """The next message that is said instead of this one: in a later branch, or as the next member of a class."""
    parent = text.parents[statement]
    if isinstance(parent, ast.ClassDef):
        later = parent.body[parent.body.index(statement) + 1 :][:1]
    elif isinstance(parent, ast.If) and statement in parent.body:
        later = parent.orelse
        block = getattr(text.parents[parent], "body", [])
        if not later and isinstance(parent.body[-1], ast.Return | ast.Continue) and parent in block:
            later = block[block.index(parent) + 1 :]
    else:
        return None
    nodes = (node for each in later for node in ast.walk(each) if isinstance(node, ast.stmt))
    return next(filter(None, map(_message, sorted(nodes, key=text.span))), None)


def _swapped(text: EditableSource, one: ast.AST, other: ast.AST) -> tuple[Edit, ...]:
    return text.swap(one, text.of(other)), text.swap(other, text.of(one))


def _swapped_texts(text: EditableSource, kind: str, one: ast.AST, other: ast.AST) -> Mutation:
    return Mutation(kind, one, _swapped(text, one, other), f"{text.of(one)} <-> {text.of(other)}")
