"""The `declare-winner` check. The handout's name for the method is only an example, so any telling name counts."""

import ast
import re
from fractions import Fraction

from playgrade.play import CallGraph, Program, Scope, Verdict, failed, partial, passed, review

from .words import WORDS, read_result, sentences


def declare_winner(program: Program) -> Verdict:
    if program.source.tree is None:
        return review("This check cannot read Python 2. See whether a method declares the winner.")
    scopes = [each for source in program.sources.values() if source.tree for each in CallGraph(source).module.walk()]
    mentions = (node for scope in scopes for node in scope.live if isinstance(node, ast.Attribute | ast.Name))
    used = {node.attr if isinstance(node, ast.Attribute) else node.id for node in mentions}
    defined = [(scope, scope.parent.kind) for scope in scopes if scope.kind == "function" and scope.parent]
    methods, functions = ([scope for scope, place in defined if place == kind] for kind in ("class", "module"))
    if any(_is_named_for_it(each) and _name(each) in used for each in methods):
        return passed()
    if found := next((each for each in methods if _name(each) in used and _announces(each)), None):
        message = f"`{_name(found)}` announces results. See whether declaring the winner is its job."
        return review(message, lines=[found.source.quote(found.line)])
    if found := next((each for each in functions if each.name in used and _is_named_for_it(each)), None):
        message = f"`{found.name}` is a plain function. The handout asks for a method of one of your classes."
        return partial(Fraction(1, 2), message, lines=[found.source.quote(found.line)])
    if found := next(filter(_is_named_for_it, methods), None):
        return failed(f"`{_name(found)}` is defined, but never called.", lines=[found.source.quote(found.line)])
    return failed("No class has a method that declares the winner.")


def _name(function: Scope) -> str:
    return function.name.rpartition(".")[2]


def _is_named_for_it(function: Scope) -> bool:
    return WORDS.says("winner-method", re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", _name(function)))


def _announces(function: Scope) -> bool:
    texts = (node.value for node in function.live_nodes(ast.Constant))
    return any(read_result(sentences(text)) for text in texts if isinstance(text, str))
