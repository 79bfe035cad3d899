"""Compares an annotation with the type that a rubric names, whichever way each is spelt."""

import ast

from playgrade.analysis.scopes import Scope

_OLD_NAMES = {name: name.lower() for name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")}


def refuse_bad_type(text: str) -> None:
    if _parse(text) is None:
        raise ValueError(f"{text!r} is not a type")


def same_type(scope: Scope, annotation: ast.expr | None, wanted: str) -> bool:
    """Whether an annotation is the wanted type.

    `List[int]` is `list[int]`, and `Optional[int]` is `int | None`. A bare `list` accepts any list.
    """
    if annotation is None:
        return False
    given, asked = _canonical(scope, annotation), _canonical(scope, ast.Constant(wanted))
    return given == asked or (" | " not in given and given.partition("[")[0] == asked)


def _parse(text: str) -> ast.expr | None:
    try:
        return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        return None


def _canonical(scope: Scope, node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)) if quoted := _parse(text):
            return _canonical(scope, quoted)
        case ast.Name(name) | ast.Attribute(_, name):
            name = min(scope.resolve(node), default=name).rpartition(".")[2]
            return _OLD_NAMES.get(name, name)
        case ast.BinOp(left, ast.BitOr(), right):
            return _union([_canonical(scope, left), _canonical(scope, right)])
        case ast.Subscript(value, index):
            parts = [_canonical(scope, part) for part in (index.elts if isinstance(index, ast.Tuple) else [index])]
            name = _canonical(scope, value)
            if name in ("Optional", "Union", "Final"):
                return _union([*parts, "None"] if name == "Optional" else parts)
            return f"{name}[{', '.join(parts)}]"
    return ast.unparse(node)


def _union(parts: list[str]) -> str:
    return " | ".join(sorted({member for part in parts for member in part.split(" | ")}))
