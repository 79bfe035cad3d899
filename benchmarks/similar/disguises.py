"""Disguises a copied program. Every copy is written anew from its syntax tree, so its comments and layout are lost."""

import ast
import json
import random
import re
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from playgrade.analysis.scopes import BUILTINS

TreeChange = Callable[[ast.Module, random.Random], None]
TextChange = Callable[[str, random.Random], str]

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_KEPT_NAMES = BUILTINS | {"self", "_"} | {name for kind in (str, list, dict, set, random) for name in dir(kind)}
_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
_IDLE_STATEMENTS = ("{} = 0", "{} = []", "{} = True", "print()", "print('---')", "pass", "{} = len('{}') + 1")


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(6, 9)))


def _blocks(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in list(ast.walk(tree)):
        for field in ("body", "orelse"):
            block = getattr(node, field, None)
            is_elif = field == "orelse" and block and isinstance(block, list) and isinstance(block[0], ast.If)
            if block and isinstance(block, list) and not is_elif:
                yield block


def _replace(tree: ast.Module, change: Callable[[ast.AST], ast.AST | list[ast.stmt]]) -> None:
    class Replacer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
            return change(self.generic_visit(node))

    Replacer().visit(tree)


def _statement(text: str) -> ast.stmt:
    return ast.parse(text).body[0]


def _is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "print"


def rename(tree: ast.Module, chance: random.Random) -> None:
    """Rename every variable, parameter, function, class and attribute that the program defines."""
    fields = ("id", "arg", "attr", "name")
    defining = [
        node
        for node in ast.walk(tree)
        if isinstance(node, (ast.arg, *_DEFINITIONS)) or isinstance(getattr(node, "ctx", None), ast.Store)
    ]
    own = {getattr(node, field) for node in defining for field in fields if hasattr(node, field)} - _KEPT_NAMES
    new = {name: _word(chance) for name in sorted(own) if not name.startswith("__")}
    for node in ast.walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]
        for field in fields:
            if getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])


def reword(tree: ast.Module, chance: random.Random) -> None:
    """Replace every string, the answers and keys among them."""
    new: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and re.search(r"[A-Za-z]{2}", node.value):
            words = " ".join(_word(chance) for _ in range(chance.randint(1, 1 + 2 * node.value.count(" "))))
            node.value = new.setdefault(node.value, words + " {}" * node.value.count("{}"))


def reorder(tree: ast.Module, chance: random.Random) -> None:
    """Shuffle the functions, classes and methods."""
    for block in _blocks(tree):
        places = [index for index, node in enumerate(block) if isinstance(node, _DEFINITIONS)]
        for index, node in zip(places, chance.sample([block[index] for index in places], len(places)), strict=True):
            block[index] = node


def restate(tree: ast.Module, chance: random.Random) -> None:
    """Drop annotations, spell out `+=`, and turn f-strings into sums."""
    formats = {node.format_spec for node in ast.walk(tree) if isinstance(node, ast.FormattedValue)}

    def change(node: ast.AST) -> ast.AST:
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.AnnAssign) and node.value:
            return ast.Assign([node.target], node.value)
        elif isinstance(node, ast.AugAssign):
            return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))
        elif isinstance(node, ast.JoinedStr) and len(node.values) > 1 and node not in formats:
            parts = [
                f"str({ast.unparse(part.value)})" if isinstance(part, ast.FormattedValue) else ast.unparse(part)
                for part in node.values
            ]
            return ast.parse(" + ".join(parts), mode="eval").body
        return node

    _replace(tree, change)


def pad(tree: ast.Module, chance: random.Random) -> None:
    """Put an idle statement after one in five."""
    for block in _blocks(tree):
        for index in reversed(range(len(block))):
            if chance.random() < 0.2:
                block.insert(index + 1, _statement(chance.choice(_IDLE_STATEMENTS).replace("{}", _word(chance))))


def mirror(tree: ast.Module, chance: random.Random) -> None:
    """Turn half of the comparisons round, and swap the branches of half of the `if`s that have a plain `else`."""
    for node in list(ast.walk(tree)):
        if chance.random() < 0.5:
            continue
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and isinstance(node.ops[0], (ast.Eq, *_MIRRORED)):
            node.left, node.comparators = node.comparators[0], [node.left]
            node.ops = [_MIRRORED.get(type(node.ops[0]), ast.Eq)()]
        elif isinstance(node, ast.If) and node.orelse and not isinstance(node.orelse[0], ast.If):
            node.test, node.body, node.orelse = ast.UnaryOp(ast.Not(), node.test), node.orelse, node.body


def renumber(tree: ast.Module, chance: random.Random) -> None:
    """Change every whole number above 1, as in a game with other prizes."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value > 1:
            node.value += chance.randint(1, 9)


def split_messages(tree: ast.Module, chance: random.Random) -> None:
    """Follow half of the `print`s with another, and print half of the prompts before the `input`."""

    def change(node: ast.AST) -> ast.AST | list[ast.stmt]:
        if not isinstance(node, ast.Expr | ast.Assign | ast.AnnAssign) or chance.random() < 0.5:
            return node
        if _is_print(node):
            return [node, _statement(f"print({_word(chance)!r})")]
        for call in ast.walk(node):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "input" and call.args:
                return [_statement(f"print({ast.unparse(call.args.pop())})"), node]
        return node

    _replace(tree, change)


def swap_statements(tree: ast.Module, chance: random.Random) -> None:
    """Swap half of the neighbouring simple statements that have no variable in common."""

    def variables(node: ast.stmt) -> set[str]:
        return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}

    for block in _blocks(tree):
        for index in range(0, len(block) - 1, 2):
            one, other = block[index : index + 2]
            are_simple = all(
                isinstance(each, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr) for each in (one, other)
            )
            if are_simple and not variables(one) & variables(other) and chance.random() < 0.5:
                block[index : index + 2] = other, one


def keep_half(tree: ast.Module, chance: random.Random) -> None:
    """Keep only a random half of the top-level statements, with the longest among them."""
    longest = max(tree.body, key=lambda node: len(list(ast.walk(node))))
    tree.body = [node for node in tree.body if node is longest or chance.random() < 0.5]


def lay_out(text: str, chance: random.Random) -> str:
    """Indent by another amount, add comments and blank lines, and break some calls over two lines."""
    indent = chance.choice(["\t", "  ", "   "])
    lines = []
    for line in text.split("\n"):
        code = line.lstrip(" ")
        margin = indent * ((len(line) - len(code)) // 4)
        if chance.random() < 0.15:
            lines.append(chance.choice(["", f"{margin}# {_word(chance)} {_word(chance)}"]))
        if chance.random() < 0.15:
            code = re.sub(r"^([\w .=]+\()(?!\))", rf"\1\n{margin}      ", code)
        lines.append(margin + code)
    return "\n".join(lines)


def as_notebook(text: str, chance: random.Random) -> str:
    cells: list[dict[str, object]] = []
    for code in re.split(r"\n(?=def |class )", text):
        cells.append({"cell_type": "markdown", "source": _word(chance), "metadata": {}})
        cells.append({"cell_type": "code", "source": code, "metadata": {}, "outputs": [], "execution_count": None})
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def break_syntax(text: str, chance: random.Random) -> str:
    """Take one closing bracket, one colon and one closing quote from the ends of lines."""
    for ending in (r"\)$", r":$", r"'(?=\)+$)"):
        if found := list(re.finditer(ending, text, re.MULTILINE)):
            at = chance.choice(found).start()
            text = text[:at] + text[at + 1 :]
    return text


def as_python2(text: str, chance: random.Random) -> str:
    text = re.sub(r"^(\s*)print\((.*)\)$", r"\1print \2", text, flags=re.MULTILINE)
    return re.sub(r"\binput\(", "raw_input(", re.sub(r"\brange\(", "xrange(", text))


@dataclass(frozen=True)
class Disguise:
    of_tree: tuple[TreeChange, ...] = ()
    of_text: tuple[TextChange, ...] = ()

    def apply(self, text: str, chance: random.Random) -> str:
        tree = ast.parse(text)
        for change in self.of_tree:
            change(tree, chance)
        text = ast.unparse(ast.fix_missing_locations(tree)) + "\n"
        for rewrite in self.of_text:
            text = rewrite(text, chance)
        return text


_USUAL = (rename, reword, reorder)
# The second set was kept back for a first try. The method has since been changed in its light.
TUNED_ON = {
    "renamed": Disguise((rename,)),
    "reworded": Disguise((reword,)),
    "reordered": Disguise((reorder,), (lay_out,)),
    "all three": Disguise(_USUAL, (lay_out,)),
    "+ notebook": Disguise(_USUAL, (lay_out, as_notebook)),
    "+ syntax errors": Disguise(_USUAL, (lay_out, break_syntax)),
    "+ restated": Disguise((*_USUAL, restate), (lay_out,)),
    "+ padded": Disguise((*_USUAL, pad), (lay_out,)),
}
HELD_OUT = {
    "+ Python 2": Disguise((*_USUAL, restate), (as_python2, lay_out)),
    "+ mirrored": Disguise((*_USUAL, mirror), (lay_out,)),
    "+ renumbered": Disguise((*_USUAL, renumber), (lay_out,)),
    "+ messages split": Disguise((*_USUAL, split_messages), (lay_out,)),
    "+ statements swapped": Disguise((*_USUAL, swap_statements), (lay_out,)),
    "+ half kept": Disguise((*_USUAL, keep_half), (lay_out,)),
}
