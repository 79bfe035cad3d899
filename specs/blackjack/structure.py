"""The `declare-winner` check. The handout's name for the method is only an example, so any telling name counts."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction

from playgrade.play import Program, Source, Verdict, failed, partial, passed, review

from .announcements import read_result
from .words import WORDS, sentences

Function = ast.FunctionDef | ast.AsyncFunctionDef


def declare_winner(program: Program) -> Verdict:
    if program.source.tree is None:
        return review("This check cannot read Python 2. See whether a method declares the winner.")
    trees = [(source, source.tree) for source in program.sources.values() if source.tree]
    used = {
        node.attr if isinstance(node, ast.Attribute) else node.id
        for _, tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute | ast.Name)
    }
    methods = [each for source, tree in trees for each in _functions(source, tree, in_class=True)]
    functions = [each for source, tree in trees for each in _functions(source, tree, in_class=False)]
    if any(_is_named_for_it(node) and node.name in used for _, node in methods):
        return passed()
    for source, node in methods:
        if node.name in used and _announces(node):
            message = f"`{node.name}` announces results. See whether declaring the winner is its job."
            return review(message, lines=[source.quote(node.lineno)])
    for source, node in functions:
        if node.name in used and _is_named_for_it(node):
            message = f"`{node.name}` is a plain function. The handout asks for a method of one of your classes."
            return partial(Fraction(1, 2), message, lines=[source.quote(node.lineno)])
    for source, node in methods:
        if _is_named_for_it(node):
            return failed(f"`{node.name}` is defined, but never called.", lines=[source.quote(node.lineno)])
    return failed("No class has a method that declares the winner.")


def _functions(source: Source, tree: ast.Module, *, in_class: bool) -> Iterator[tuple[Source, Function]]:
    bodies = [node.body for node in ast.walk(tree) if isinstance(node, ast.ClassDef)] if in_class else [tree.body]
    return ((source, node) for body in bodies for node in body if isinstance(node, Function))


def _is_named_for_it(function: Function) -> bool:
    return WORDS.says("winner-method", re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", function.name))


def _announces(function: Function) -> bool:
    texts = (node.value for node in ast.walk(function) if isinstance(node, ast.Constant))
    return any(read_result(sentences(text)) for text in texts if isinstance(text, str))
