"""Drafts a doctest for a class, from calls that between them run as many of its lines as can be found."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from playgrade.play.program import Program
from playgrade.run.run_spec import RunSpec
from playgrade.source import Source

MAX_TRIALS = 16  # of one method
LARGE = 1000
USUAL_CALLS = 2  # that are kept of each method, beside those that reach a new line
_VALUES = {
    "int": ["3", "2", "0", "-1", "1000"],
    "float": ["7.5", "2.25", "0", "-1.5", "1000.0"],
    "str": ["'pear'", "'Fig'", "''"],
    "bool": ["True", "False"],
    "list": ["[3, 1, 2]", "[5]", "[]", "['pear', 'fig']", "[1000]"],
    "dict": ["{'pear': 2}", "{}"],
    "set": ["{1, 2}", "set()"],
    "tuple": ["(1, 2)", "(4, 3)"],
}
_TEXT_NAME = re.compile(r"name|title|text|word|owner|label|colou?r|author|key|message|suit|item|kind")
_OPERATORS = {
    **{"add": "{} + {}", "sub": "{} - {}", "mul": "{} * {}", "truediv": "{} / {}", "neg": "-{}", "abs": "abs({})"},
    **{"eq": "{} == {}", "lt": "{} < {}", "le": "{} <= {}", "gt": "{} > {}", "ge": "{} >= {}"},
    **{"contains": "{1} in {0}", "getitem": "{}[{}]", "call": "{}({})"},
}
_VIEWS = {
    "__str__": "str({})",
    "__repr__": "repr({})",
    "__len__": "len({})",
    "__bool__": "bool({})",
    "__iter__": "list({})",
}


@dataclass(frozen=True)
class _Outcome:
    """What one example did."""

    said: str
    raised: str  # the exception, if the class raises it on purpose
    is_accident: bool
    lines: frozenset[tuple[str, int]]


def classes_of(source: Source) -> list[ast.ClassDef]:
    """Return a file's public classes, less exceptions and enumerations."""
    nodes = source.tree.body if source.tree and source.python == "3" else []
    public = (node for node in nodes if isinstance(node, ast.ClassDef) and not node.name.startswith("_"))
    return [each for each in public if not re.search("Error|Exception|Enum", " ".join(map(ast.unparse, each.bases)))]


def session_for(program: Program, node: ast.ClassDef) -> str:
    """Return a session that the solution passes. It is empty if no object could be made, or none shows anything."""
    return _Drafter(program, node).session()


class _Drafter:
    def __init__(self, program: Program, node: ast.ClassDef) -> None:
        self._program = program
        self._class = node
        self._members = _members_of(node, classes_of(program.source))
        self._name = f"my_{re.sub(r'(?<=[a-z])(?=[A-Z])', '_', node.name).lower()}"
        self._examples: list[tuple[str, str]] = []  # each with its result
        self._covered: set[tuple[str, int]] = set()
        self._shown: dict[str, str] = {}
        self._instances: list[str] = []

    def session(self) -> str:
        self._construct()
        if not self._instances:
            return ""
        self._keep(f"{self._name} = {self._instances[0]}")
        self._show_state(self._name)
        for method in self._methods():
            self._exercise(method)
            self._try_limit(method)
            self._try_on_new_object(method)
        text = "".join(f">>> {source}\n{result}" for source, result in self._examples)
        return text if any(result for _, result in self._examples) else ""

    def _construct(self) -> None:
        """Find the ways to make an object, and keep those that the constructor refuses."""
        parameters = _constructor_parameters(self._members)
        calls = [
            f"{self._class.name}({', '.join(each)})" for each in self._argument_lists(parameters, large_first=True)
        ]
        for call in calls:
            outcome = self._try(f"_ = {call}")
            if outcome.raised and not outcome.lines <= self._covered:
                self._keep(call)
            elif not (outcome.raised or outcome.is_accident):
                self._instances.append(call)
                self._covered |= outcome.lines
        plain = f"{self._class.name}()"
        if parameters and all(each.has_default for each in parameters):
            self._keep(f"{self._name} = {plain}")
            self._show_state(self._name)

    def _methods(self) -> Iterator[ast.FunctionDef]:
        for member in self._members:
            is_method = isinstance(member, ast.FunctionDef) and "property" not in map(
                ast.unparse, member.decorator_list
            )
            if isinstance(member, ast.FunctionDef) and is_method:
                is_operator = member.name.startswith("__") and member.name.strip("_") in _OPERATORS
                if is_operator or not member.name.startswith("_"):
                    yield member

    def _exercise(self, method: ast.FunctionDef) -> None:
        usual = 0
        for arguments in self._argument_lists(_parameters(method)):
            outcome = self._try(self._call(method, arguments))
            is_usual = not outcome.raised and usual < USUAL_CALLS
            if outcome.is_accident or not (is_usual or not outcome.lines <= self._covered):
                continue
            usual += is_usual
            # A list is given by name, so that the session can show what became of it.
            lists = {
                at: f"given_{at + 1}" for at, each in enumerate(arguments) if each[0] in "[{" and not outcome.raised
            }
            for at, name in lists.items():
                self._keep(f"{name} = {arguments[at]}")
            call = self._call(method, [lists.get(at, each) for at, each in enumerate(arguments)])
            if re.match(rf"<.*\b{self._class.name} object at 0x", outcome.said):
                self._keep(f"result = {call}")
                self._show_state("result", anew=True)
            else:
                self._keep(call)
            for name in lists.values():
                self._keep(name)
            self._show_state(self._name)

    def _try_limit(self, method: ast.FunctionDef) -> None:
        """Where a method takes a small number and refuses a large one, call it on both sides of that limit."""
        if len(_parameters(method)) != 1 or not any(isinstance(node, ast.Raise) for node in ast.walk(method)):
            return

        def is_refused(number: int) -> bool:
            return bool(self._try(self._call(method, [str(number)])).raised)

        if is_refused(LARGE) and not is_refused(1):
            least = bisect_left(range(LARGE), True, lo=1, key=is_refused)
            self._keep(self._call(method, [str(least)]))
            self._keep(self._call(method, [str(least - 1)]))
            self._show_state(self._name)

    def _try_on_new_object(self, method: ast.FunctionDef) -> None:
        """Keep a refusal that the session's object is past giving, such as that of `pop` on an empty stack."""
        if any(isinstance(node, ast.Raise) for node in ast.walk(method)):
            call = self._call(method, self._argument_lists(_parameters(method))[0])
            call = call.replace(self._name, self._instances[0], 1)
            outcome = self._try(call)
            if outcome.raised and not outcome.lines <= self._covered:
                self._keep(call, outcome)

    def _call(self, method: ast.FunctionDef, arguments: Sequence[str]) -> str:
        if method.name.startswith("__"):
            return _OPERATORS[method.name.strip("_")].format(self._name, ", ".join(arguments))
        if any(ast.unparse(each).endswith(".setter") for each in method.decorator_list):
            return f"{self._name}.{method.name} = {arguments[0]}"
        return f"{self._name}.{method.name}({', '.join(arguments)})"

    def _argument_lists(self, parameters: Sequence["_Parameter"], *, large_first: bool = False) -> list[Sequence[str]]:
        """Return likely lists first, and then those with one odd value. An object is made roomier than its calls."""
        choices = [self._values(each, at, large_first) for at, each in enumerate(parameters)]
        likely = [[values[min(rank, len(values) - 1)] for values in choices] for rank in range(2)]
        odd = ([*likely[0][:at], value, *likely[0][at + 1 :]] for at, each in enumerate(choices) for value in each[2:])
        lists = dict.fromkeys(map(tuple, (*likely, *odd, *islice(product(*choices), MAX_TRIALS))))
        return list(islice(lists, MAX_TRIALS if len(parameters) < 3 else MAX_TRIALS + 8))

    def _values(self, parameter: "_Parameter", position: int, large_first: bool) -> list[str]:
        hint, name = parameter.hint, parameter.name
        objects = [*self._instances[1:2], *self._instances[:1]]
        if objects and (self._class.name in hint or "Self" in hint or (name == "other" and hint in ("", "object"))):
            return [*objects, *([] if hint else ["3"])]
        kinds = [kind for kind in re.findall(r"\w+", hint.lower()) if kind in _VALUES][:1]
        if not kinds:
            is_plural = name.endswith("s") and not name.endswith(("ss", "us"))
            kinds = ["str", "int"] if _TEXT_NAME.search(name) and not is_plural else ["int", "list", "str"]
        values = [value for kind in kinds for value in _VALUES[kind]]
        if large_first and kinds[0] == "int":
            values[:2] = [str(20 + 5 * position), str(8 + position)]
        return values

    def _show_state(self, name: str, *, anew: bool = False) -> None:
        """Add each view of an object that has changed since it was last shown."""
        views = [view.format(name) for view in _views(self._members)]
        for view, outcome in zip(views, self._try_all(views), strict=False):
            if not (outcome.raised or outcome.is_accident) and (anew or self._shown.get(view) != outcome.said):
                self._shown[view] = outcome.said
                self._keep(view, outcome)

    def _keep(self, source: str, outcome: _Outcome | None = None) -> None:
        outcome = outcome or self._try(source)
        self._covered |= outcome.lines
        if outcome.raised:
            result = f"Traceback (most recent call last):\n{outcome.raised}\n"
        else:
            result = re.sub(r"(?m)^(?=\n)", "<BLANKLINE>", outcome.said)
        is_writable = " at 0x" not in result and "'''" not in result and result.replace("\n", "").isprintable()
        self._examples.append((source, result if is_writable and result.endswith("\n") else ""))

    def _try(self, source: str) -> _Outcome:
        return next(self._try_all([source]), _Outcome("", "", True, frozenset()))

    def _try_all(self, sources: Sequence[str]) -> Iterator[_Outcome]:
        """Yield what these examples do after those that are kept, for as long as the run goes on."""
        with self._program.open(RunSpec(self._program.source.name, mode="doctest"), None, ["lines"]) as session:
            session.send_all([*(source for source, _ in self._examples), *sources])
        kept = len(self._examples)
        for result, turn in zip(session.results[kept:], session.turns[kept + 1 :], strict=False):
            error = result.error
            file, line, _ = error.stack[-1] if error and error.stack else ("", 0, "")
            is_meant = file in self._program.sources and "raise " in self._program.sources[file].quote(line).text
            asks = turn.prompt is None or bool(turn.prompt.stack)
            yield _Outcome(
                turn.said,
                error.kinds[0] if error and is_meant else "",
                asks or bool(error and not is_meant),
                turn.lines,
            )


@dataclass(frozen=True)
class _Parameter:
    name: str
    hint: str  # its annotation, or else the type of its default
    has_default: bool


def _members_of(node: ast.ClassDef, classes: Sequence[ast.ClassDef]) -> list[ast.stmt]:
    """Return a class's statements, after those that it inherits from the same file and does not replace."""
    bases = [each for each in classes if each.name in map(ast.unparse, node.bases) and each.lineno < node.lineno]
    own = {getattr(member, "name", None) for member in node.body} - {None}
    inherited = (member for base in bases for member in _members_of(base, classes))
    return [*(member for member in inherited if getattr(member, "name", None) not in own), *node.body]


def _parameter(name: str, annotation: ast.expr | None, default: ast.expr | None) -> _Parameter:
    of_default = type(default.value).__name__ if isinstance(default, ast.Constant) else ""
    return _Parameter(name, ast.unparse(annotation) if annotation else of_default, default is not None)


def _parameters(method: ast.FunctionDef) -> list[_Parameter]:
    named = [*method.args.posonlyargs, *method.args.args]
    defaults = [*[None] * (len(named) - len(method.args.defaults)), *method.args.defaults]
    found = [_parameter(each.arg, each.annotation, default) for each, default in zip(named, defaults, strict=True)]
    return found if "staticmethod" in map(ast.unparse, method.decorator_list) else found[1:]


def _constructor_parameters(members: Sequence[ast.stmt]) -> list[_Parameter]:
    """Return the parameters of `__init__`, or else the fields, as a dataclass takes them."""
    for member in members:
        if isinstance(member, ast.FunctionDef) and member.name == "__init__":
            return _parameters(member)
    fields = (member for member in members if isinstance(member, ast.AnnAssign) and member.value is None)
    return [_parameter(ast.unparse(each.target), each.annotation, None) for each in fields]


def _views(members: Sequence[ast.stmt]) -> list[str]:
    """Return the ways to look at an object without changing it, each with a place for the object's name."""
    views = []
    for member in members:
        if isinstance(member, ast.AnnAssign):
            views.append(f"{{}}.{ast.unparse(member.target)}")
        elif isinstance(member, ast.FunctionDef) and "property" in map(ast.unparse, member.decorator_list):
            views.append(f"{{}}.{member.name}")
        elif isinstance(member, ast.FunctionDef) and member.name in _VIEWS:
            views.append(_VIEWS[member.name])
        elif isinstance(member, ast.FunctionDef) and member.name == "__init__":
            stored = (each for each in ast.walk(member) if isinstance(each, ast.Attribute))
            views += [f"{{}}.{each.attr}" for each in stored if isinstance(each.ctx, ast.Store)]
    return [view for view in dict.fromkeys(views) if "._" not in view]
