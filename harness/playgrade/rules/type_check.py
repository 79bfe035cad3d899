"""Static types, as mypy judges them once the student's own suppressions are removed."""

import ast
import re
import sys
from pathlib import PurePosixPath
from typing import ClassVar

from playgrade.analysis.scopes import module_scope
from playgrade.rules.options import Count, Name, refuse_unknown
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.source import Source

_ANNOTATED = ("disallow_untyped_defs", "disallow_incomplete_defs")
# mypy's own --strict, less the flags that would blame a student for a library that has no stubs.
_STRICT = (*_ANNOTATED, "check_untyped_defs", "disallow_untyped_calls", "disallow_any_generics", "strict_equality")
_MISSING_STUBS = ("import", "import-not-found", "import-untyped")
_RESERVED = sys.stdlib_module_names | {"_typeshed", "typing_extensions", "mypy_extensions", "__main__", "__init__"}
_DIRECTIVE = re.compile(r"#[^\S\n]*(?:type|mypy):")
_CODING = re.compile(r"coding[:=]")


class Mypy(Rule, frozen=True):
    title: ClassVar[str] = "Passes the type checker"
    hint: ClassVar[str] = "Declare each variable's type once, and give it only values of that type."

    strict: bool = False
    annotated: bool = False
    check_untyped: bool = False
    ignore: tuple[Name, ...] = ()
    tolerate: Count = 0

    def __post_init__(self) -> None:
        if self.ignore:
            from mypy.errorcodes import error_codes

            refuse_unknown(self.ignore, error_codes, "a mypy error code")

    def findings(self, subject: Subject) -> list[Finding]:
        from playgrade.rules.mypy_run import run_mypy

        checked: dict[str, Source] = {}
        for number, source in enumerate(subject.sources):
            name = _module_name(source)
            checked[name if name and name not in checked else f"_handed_in_{number}"] = source
        helpers = {name: helper for helper in subject.helpers if helper.tree and (name := _module_name(helper))}
        modules = {name: _without_suppressions(source) for name, source in (helpers | checked).items()}
        found = []
        for each in sorted(run_mypy(modules, list(checked), self._flags()), key=lambda at: (at.module, at.line)):
            line = checked[each.module].quote(each.line)
            if each.code not in (*self.ignore, *_MISSING_STUBS) and not _is_shadowed(each.message, line.text, subject):
                message = checked[each.module].with_places(each.message)
                found.append(Finding(f"The type checker says: {message} [{each.code}].", line))
        return found[self.tolerate :]

    def _flags(self) -> list[str]:
        flags = [*_STRICT] if self.strict else []
        flags += _ANNOTATED if self.annotated else ()
        flags += ["check_untyped_defs"] if self.check_untyped else []
        return list(dict.fromkeys(flags))


def _module_name(source: Source) -> str | None:
    """The name to import a file by. None if it has none, or if it would replace part of the standard library."""
    path = PurePosixPath(source.name)
    parts = (*path.parts[:-1], path.stem)
    usable = all(part.isidentifier() and part != "__init__" for part in parts) and parts[0] not in _RESERVED
    return ".".join(parts) if usable else None


def _is_shadowed(message: str, line: str, subject: Subject) -> bool:
    """Whether mypy looked in a standard module where the program looks in the student's file of that name."""
    own = {PurePosixPath(source.name).stem for source in (*subject.sources, *subject.helpers)} & _RESERVED
    return message.startswith("Module ") and not own.isdisjoint(re.findall(r"\w+", f"{message} {line}"))


def _without_suppressions(source: Source) -> str:
    """Return the same code on the same lines, without what would make mypy skip any of it."""
    lines = list(source.lines)
    for scope in module_scope(source).walk():
        for decorator in getattr(scope.node, "decorator_list", []):
            names = {*(scope.parent or scope).resolve(decorator), getattr(decorator, "id", "")}
            if any(name.endswith("no_type_check") for name in names):
                _remove_decorator(lines, decorator)
        for node in scope.nodes:
            if isinstance(node, ast.If) and _hides_code(node):
                _hide_test(lines, node.test)
    # The copy is UTF-8 whatever the original was.
    lines[:2] = [_CODING.sub("coding ", line) if line.lstrip().startswith("#") else line for line in lines[:2]]
    return _DIRECTIVE.sub("#", "\n".join(lines)) + "\n"


def _remove_decorator(lines: list[str], decorator: ast.expr) -> None:
    first, last = decorator.lineno - 1, (decorator.end_lineno or decorator.lineno) - 1
    while first and not lines[first].lstrip().startswith("@"):
        first -= 1
    while last + 1 < len(lines) and not re.match(r"\s*(?:@|def\b|async\b|class\b)", lines[last + 1]):
        last += 1
    lines[first : last + 1] = [""] * (last + 1 - first)


def _hides_code(node: ast.If) -> bool:
    """Whether a branch runs for real and is skipped by mypy, as under `if not TYPE_CHECKING`."""
    names = {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node.test)}
    is_plain = isinstance(node.test, ast.Name | ast.Attribute) and not node.orelse
    return bool(names & {"TYPE_CHECKING", "MYPY"}) and not is_plain


def _hide_test(lines: list[str], test: ast.expr) -> None:
    """Wrap the test in a call, whose value mypy cannot foresee."""
    ends = ((test.end_lineno or test.lineno, test.end_col_offset, b")"), (test.lineno, test.col_offset, b" bool("))
    for number, offset, addition in ends:
        line = lines[number - 1].encode()  # the tree counts columns in bytes
        lines[number - 1] = (line[:offset] + addition + line[offset:]).decode()
