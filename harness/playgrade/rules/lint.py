"""Likely mistakes, as pyflakes finds them."""

import ast
import re
from typing import ClassVar

from playgrade.analysis.scopes import module_scope
from playgrade.rules.options import Count, Name, refuse_unknown
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.source import Source

# Harmless, or the echo of a finding that is already made. `select` can ask for them.
OFF_BY_DEFAULT = ("f-string-missing-placeholders", "import-star-usage", "unused-indirect-assignment")
NOTEBOOK_NAMES = ("display", "get_ipython", "In", "Out")


class Pyflakes(Rule, frozen=True):
    title: ClassVar[str] = "Passes the linter"
    hint: ClassVar[str] = "Look for a misspelt name, or for something that you made and never used."

    select: tuple[Name, ...] = ()
    ignore: tuple[Name, ...] = ()
    tolerate: Count = 0

    def __post_init__(self) -> None:
        if self.select or self.ignore:
            from pyflakes.messages import Message

            kinds = [_kind(message) for message in Message.__subclasses__()]
            refuse_unknown((*self.select, *self.ignore), kinds, "a kind of pyflakes message")

    def findings(self, subject: Subject) -> list[Finding]:
        found = [finding for source in subject.sources for finding in self._check(source)]
        return found[self.tolerate :]

    def _check(self, source: Source) -> list[Finding]:
        from pyflakes.checker import Checker

        assert source.tree is not None
        is_notebook = bool(source.cell_starts)
        checker = Checker(source.tree, source.name, builtins=NOTEBOOK_NAMES if is_notebook else (), withDoctest=False)
        # A later cell often imports or defines something again.
        ignored = (*self.ignore, "redefined-while-unused") if is_notebook else self.ignore
        false_alarms = _reads_of_assigned_globals(source)
        found = []
        for message in sorted(checker.messages, key=lambda each: (each.lineno, each.col, str(each))):
            kind = _kind(type(message))
            if kind == "undefined-name" and (message.lineno, message.col) in false_alarms:
                continue
            if kind not in ignored and (kind in self.select if self.select else kind not in OFF_BY_DEFAULT):
                text = source.with_places(message.message % message.message_args)
                found.append(Finding(f"The linter says: {text}.", source.quote(message.lineno)))
        return found


def _reads_of_assigned_globals(source: Source) -> set[tuple[int, int]]:
    """Return the positions at which pyflakes may wrongly report an undefined name.

    It calls a global undefined if the top level only declares it (`name: str`) and a function assigns it.
    """
    module = module_scope(source)
    assigned = {name for scope in module.walk() if scope is not module for name in scope.globals_written}
    return {
        (node.lineno, node.col_offset)
        for scope in module.walk()
        for node in scope.nodes
        if isinstance(node, ast.Name) and node.id in assigned and scope.owner(node) is module
    }


def _kind(message: type) -> str:
    """Return a message class's name in the rubric: "unused-import" for `UnusedImport`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "-", message.__name__).lower()
