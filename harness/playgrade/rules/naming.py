"""The style and length of the names that a student chose."""

import ast
from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from playgrade.analysis.scopes import Function, Scope, module_scope
from playgrade.rules.options import Count, Name
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.rules.scope_selection import by_line, finding_at

Style = Literal["snake_case", "camelCase", "PascalCase", "UPPER_CASE", "any"]
Styles = Annotated[tuple[Style, ...], Meta(min_length=1)]

# Written so that a script without capitals fits every style.
_FITS: dict[Style, Callable[[str], bool]] = {
    "snake_case": lambda name: name == name.lower(),
    "camelCase": lambda name: "_" not in name and not name[0].isupper(),
    "PascalCase": lambda name: "_" not in name and not name[0].islower(),
    "UPPER_CASE": lambda name: name == name.upper(),
    "any": lambda name: True,
}
_CLASS_FACTORIES = {"collections.namedtuple", "enum.Enum", "enum.IntEnum", "type", "tuple", "list", "dict", "set"}


class Naming(Rule, frozen=True):
    title: ClassVar[str] = "Names follow the conventions"
    hint: ClassVar[str] = "A good name says what the thing holds or does, in the same style as the others."

    functions: Styles = ("snake_case",)
    variables: Styles = ("snake_case", "UPPER_CASE")
    classes: Styles = ("PascalCase",)
    camel_case: bool = False
    min_length: Count = 2
    allow: tuple[Name, ...] = ("i", "j", "k", "n", "x", "y")
    tolerate: Count = 0

    def findings(self, subject: Subject) -> list[Finding]:
        found = [finding for source in subject.sources for finding in self._faults(module_scope(source))]
        return found[self.tolerate :]

    def _faults(self, module: Scope) -> list[Finding]:
        first: dict[str, Finding] = {}  # a name that is used in five functions is one mistake
        for scope in module.walk():
            short = _conventionally_short(scope)
            for kind, name, node in _chosen_names(scope):
                if message := self._fault(kind, name, may_be_short=name in short):
                    first.setdefault(name, finding_at(scope, node, message))
        return by_line(first.values())

    def _fault(self, kind: str, name: str, *, may_be_short: bool) -> str:
        core = name.strip("_")
        if not core or name in self.allow or (name.startswith("__") and name.endswith("__")):
            return ""
        styles = {"function": self.functions, "variable": self.variables, "class": self.classes}[kind]
        if self.camel_case and kind != "class":
            styles = (*styles, "camelCase")
        if not any(_FITS[style](core) for style in styles):
            return f"The {kind} name `{name}` is not in {' or '.join(dict.fromkeys(styles))}."
        if len(core) < self.min_length and core.isascii() and not may_be_short:
            return f"The {kind} name `{name}` is too short to say what it is for."
        return ""


def _chosen_names(scope: Scope) -> Iterator[tuple[str, str, ast.AST]]:
    types = {target for node in scope.nodes for target in _type_aliases(scope, node)}
    for name, nodes in scope.bindings.items():
        node = nodes[0]
        if isinstance(node, ast.ClassDef):
            yield "class", name, node
        elif isinstance(node, Function):
            if not _may_override(scope):
                yield "function", name, node
        elif not isinstance(node, ast.alias) and node not in types:
            yield "variable", name, node
    for node in scope.nodes:
        match node:
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield "variable", name, node


def _may_override(scope: Scope) -> bool:
    """Whether a class has a library's base class, which dictates names such as `setUp`."""
    bases = scope.node.bases if isinstance(scope.node, ast.ClassDef) else []
    return any(scope.resolve(base) - {"object", "abc.ABC"} for base in bases)


def _type_aliases(scope: Scope, node: ast.AST) -> list[ast.expr]:
    """The targets of `Point = tuple[int, int]` and the like, which are named as classes are."""
    if type(node).__name__ == "TypeAlias":
        return [value for field, value in ast.iter_fields(node) if field == "name"]
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
        return []
    value = node.value.left if isinstance(node.value, ast.BinOp) else node.value
    if isinstance(value, ast.Call):
        constructors = scope.resolve(value.func) - {"tuple", "list", "dict", "set"}
    else:
        constructors = scope.resolve(value.value if isinstance(value, ast.Subscript) else value)
        constructors = {"type"} if constructors & {"int", "str", "float", "bool"} else constructors
    if any(name in _CLASS_FACTORIES or name.startswith(("typing.", "collections.abc.")) for name in constructors):
        return node.targets if isinstance(node, ast.Assign) else [node.target]
    return []


def _conventionally_short(scope: Scope) -> set[str]:
    """The names that custom keeps short: those of loops, their counters, `except ... as` and `with ... as`."""
    holders: list[ast.AST] = []
    for node in scope.nodes:
        if isinstance(node, ast.For):
            holders.append(node.target)
        elif isinstance(node, ast.withitem) and node.optional_vars:
            holders.append(node.optional_vars)
        elif isinstance(node, ast.While):
            tested = {part.id for part in ast.walk(node.test) if isinstance(part, ast.Name)}
            steps = (part.target for part in ast.walk(node) if isinstance(part, ast.AugAssign))
            holders += [step for step in steps if getattr(step, "id", "") in tested]
    names = {part.id for holder in holders for part in ast.walk(holder) if isinstance(part, ast.Name)}
    return names | {node.name for node in scope.nodes if isinstance(node, ast.ExceptHandler) and node.name}
