"""Runs a reference solution as the driver does, and also reports each use that it makes of a typed line.

This file is run beside the driver, and imports nothing else of playgrade's. Typed lines are of a subclass of `str`
that knows where each piece came from. Comparisons, look-ups and calls are rewritten to report their operands.
"""

import ast
import datetime
import decimal
import fractions
import json
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playgrade.compare.cases import driver
else:
    import _playgrade_driver as driver

HOOKS = "__playgrade_watch__"
MAX_MEMBERS = 60
MAX_CALLS_SHOWN = 20
_MIRRORED = {"Lt": "Gt", "Gt": "Lt", "LtE": "GtE", "GtE": "LtE"}
_SEARCHES = ("match", "fullmatch", "search", "findall", "finditer", "sub", "split")
uses: dict[tuple[Any, ...], None] = {}  # of the current run


class Typed:
    """A value that comes from a typed line. `path` is the number of the read, then each step that took it apart."""

    path: tuple[Any, ...] = ()

    def note(self, use: str, argument: object = None, site: int = 0) -> None:
        if len(self.path) < 6:
            uses[self.path[0], self.path[1:], use, argument, site] = None

    def piece(self, value: Any, *steps: str) -> Any:
        marked = {str: Text, int: Whole, float: Real, list: Parts}[type(value)](value)
        marked.path = (*self.path, *steps)
        return marked


class Number(Typed):
    pass


class Whole(int, Number):
    pass


class Real(float, Number):
    pass


class Parts(list[Any], Typed):
    """What `split` gave. Its path ends with the separator."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int):
            self.note("index", index)
        item = super().__getitem__(index)
        return self.piece(str(item), "-1") if index == -1 and isinstance(item, Text) else item


class Text(str, Typed):
    """A typed line, or a piece of one. Its methods report themselves."""

    def __iter__(self) -> Iterator[str]:
        self.note("letters")
        return (self.piece(letter, "letter") for letter in str(self))

    def __getitem__(self, index: Any) -> Any:
        is_plain = isinstance(index, slice) and index.step is None
        where = f"{index.start or 0}:{index.stop or ''}" if is_plain else {0: "0:1", -1: "-1:"}.get(_hashable(index))
        self.note("letters")
        return self.piece(str(self)[index], f"slice {where}" if where else "letter")

    def __bool__(self) -> bool:
        self.note("equals", "")
        return len(self) > 0


def _hashable(index: object) -> Any:
    return index if isinstance(index, int) else None


def _text_method(name: str) -> Callable[..., Any]:
    def method(self: Text, *arguments: Any, **keywords: Any) -> Any:
        first = arguments[0] if arguments else keywords.get("sep")
        result = getattr(str, name)(self, *arguments, **keywords)
        if name.endswith(("split", "partition")):
            parts = self.piece([], f"split {first or ' '}")
            parts.note("split")
            if name.startswith("r"):
                parts.note("index", -1)
            pieces = [result[0], result[2]] if isinstance(result, tuple) else result
            parts += [parts.piece(str(each), str(at)) for at, each in enumerate(pieces)]
            if isinstance(result, list):
                return parts
            parts.note("count", 2)
            head, tail = parts
            return head, result[1], tail
        for each in first if isinstance(first, tuple) else (first,):
            self.note(name, each if type(each) is str else None)
        return self.piece(str(result)) if isinstance(result, str) else result

    return method


def _division(base: type, name: str) -> Callable[..., Any]:
    def method(self: Number, other: Any) -> Any:
        if isinstance(other, Number):
            other.note("divisor")
        if name.startswith("__r"):
            self.note("divisor")
        elif type(other) is int and name != "__truediv__":
            self.note("divided", other, -1)
        return getattr(base, name)(self, other)

    return method


for _name in dir(str):
    if re.fullmatch(
        r"is.*|.*(strip|split|partition|with|fix|find|index)|count|replace|lower|upper|title|c.*(ld|ze)|swapcase", _name
    ):
        setattr(Text, _name, _text_method(_name))
for _name in ("__mod__", "__floordiv__", "__divmod__", "__truediv__", "__rmod__", "__rfloordiv__", "__rtruediv__"):
    setattr(Whole, _name, _division(int, _name))
    setattr(Real, _name, _division(float, _name))


class Hooks:
    """What the rewritten solution calls."""

    def __init__(self) -> None:
        self._operands: dict[int, object] = {}
        self._calls = 0

    def left(self, site: int, value: object) -> object:
        self._operands[site] = value
        return value

    def right(self, site: int, operator: str, value: object) -> object:
        other, self._operands[site] = self._operands[site], value
        if operator in ("In", "NotIn"):
            self.among(other, value, site)
            if isinstance(value, Text) and type(other) is str:
                value.note("find", other)
            return value
        for one, another, how in ((other, value, operator), (value, other, _MIRRORED.get(operator, operator))):
            if isinstance(one, Typed) and type(another) in (str, int, float):
                one.note(how if how in _MIRRORED else "equals", another, site)
        return value

    def among(self, value: object, members: Any, site: int = 0) -> object:
        if isinstance(value, Typed) and not isinstance(members, Typed):
            if isinstance(members, range):
                value.note("GtE", members.start, site)
                value.note("Lt", members.stop, site)
            elif isinstance(members, str | list | tuple | set | frozenset | dict | type({}.keys())):
                plain = sorted((each for each in members if type(each) in (str, int, float)), key=repr)
                for each in plain[: None if isinstance(members, str) else MAX_MEMBERS]:
                    value.note("equals", each, site)
        return value

    def lookup(self, container: Any, key: object) -> object:
        if isinstance(container, dict):
            self.among(key, container)
        return container[key]

    def unpack(self, value: object, count: int) -> object:
        if isinstance(value, Parts):
            value.note("count", count)
        return value

    def function(self, function: Any) -> Any:
        """Return what to call in a function's place. Those that look at their caller's frame are left alone."""
        name = getattr(function, "__name__", "")
        return function if name in ("super", "locals", "globals", "vars", "exec") else partial(self._call, function)

    def _call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        name, first = getattr(function, "__name__", ""), arguments[0] if arguments else None
        if isinstance(function, FunctionType) and function.__code__.co_filename in driver.Solution.names:
            self._calls += 1
            if self._calls < MAX_CALLS_SHOWN and arguments:
                uses[-1, (), "call", _literal([name, *arguments]), 0] = None
        elif function is map and isinstance(arguments[-1], Parts | Text) and len(arguments) == 2:
            return map(partial(self._call, first), arguments[1])
        elif function is type and isinstance(first, Typed):
            return type(first).__mro__[1]
        elif isinstance(first, Typed) and function is len:
            return first.piece(len(arguments[0]), "length")
        elif isinstance(first, Typed) and function in (int, float, eval):
            base = keywords.get("base", arguments[1] if len(arguments) > 1 else 10)
            if isinstance(first, Text):
                first.note("float" if function is float else "int", base if function is int else 10)
            result = function(*arguments, **keywords)
            return first.piece(result) if type(result) in (int, float) else result
        elif any(isinstance(each, Typed) for each in arguments):
            self._note_library_call(function, name, arguments)
        return function(*arguments, **keywords)

    def _note_library_call(self, function: Any, name: str, arguments: tuple[Any, ...]) -> None:
        owner, first = getattr(function, "__self__", None), arguments[0]
        typed = next(each for each in arguments if isinstance(each, Typed))
        if name in _SEARCHES and (isinstance(owner, re.Pattern) or function is getattr(re, name)):
            pattern = owner if isinstance(owner, re.Pattern) else first
            text = str(getattr(pattern, "pattern", pattern))
            flags = [getattr(pattern, "flags", 0), *(each for each in arguments if isinstance(each, re.RegexFlag))]
            if any(each & re.VERBOSE for each in flags):
                text = re.sub(r"(?<!\\)(#.*|\s)", "", text)
            if any(each & re.IGNORECASE for each in flags):
                typed.note("casefold")
            typed.note("pattern" if name in _SEARCHES[:3] else "holds", text)
        elif name in ("strptime", "fromisoformat"):
            typed.note("date", str(arguments[1]) if name == "strptime" else "%Y-%m-%d")
        elif function in (datetime.date, datetime.datetime):
            for each, field in zip(arguments, "Ymd", strict=False):
                if isinstance(each, Typed):
                    each.note("field", field)
        elif function in (decimal.Decimal, fractions.Fraction) and isinstance(first, Text):
            first.note(*(("float", 10) if function is decimal.Decimal else ("pattern", r"\d/[1-9]")))
        elif function in (list, set, sorted, reversed, ord) and isinstance(first, Text):
            first.note("letters")
        elif function is range:
            typed.note("range")
        elif name in ("get", "index", "find", "count"):
            self.among(first, owner)


def _literal(value: object) -> str:
    """Return a value as Python text, or nothing if that is long or not a literal."""
    try:
        text = repr(value)
        ast.literal_eval(text[:500])
    except (ValueError, SyntaxError):
        return ""
    return text


class Rewriter(ast.NodeTransformer):
    """Makes a tree report to `Hooks`."""

    def __init__(self) -> None:
        self._sites = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        if isinstance(node, ast.While) and not any(map(_may_ask, ast.walk(node))):
            # `while n > 0` only ends a computation. It does not show that 0 may be typed.
            test, node.test = node.test, ast.Constant(value=True)
            self.generic_visit(node)
            node.test = test
            return node
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Tuple | ast.List):
            self._count_parts(node, target.elts)
        self.generic_visit(node)
        if isinstance(node, ast.Compare):
            self._sites += 1
            site = ast.Constant(self._sites)
            node.left = _hook("left", site, node.left)
            pairs = zip(node.ops, node.comparators, strict=True)
            node.comparators = [_hook("right", site, ast.Constant(type(op).__name__), each) for op, each in pairs]
        elif isinstance(node, ast.Call) and getattr(getattr(node.func, "value", None), "id", "") != HOOKS:
            node.func = _hook("function", node.func)
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            if not isinstance(node.slice, ast.Slice | ast.Tuple):
                return _hook("lookup", node.value, node.slice)
        elif isinstance(node, ast.Match):
            values = [each.value for each in ast.walk(node) if isinstance(each, ast.MatchValue)]
            node.subject = _hook("among", node.subject, ast.List(values, ast.Load()))
        return node

    @staticmethod
    def _count_parts(node: ast.Assign, targets: list[ast.expr]) -> None:
        """Report how many parts are unpacked, before a conversion of one of them can fail."""
        value, count = node.value, ast.Constant(len(targets))
        if any(isinstance(each, ast.Starred) for each in targets):
            return
        if isinstance(value, ast.ListComp | ast.GeneratorExp):
            value.generators[0].iter = _hook("unpack", value.generators[0].iter, count)
        elif isinstance(value, ast.Call) and getattr(value.func, "id", "") == "map":
            value.args[-1] = _hook("unpack", value.args[-1], count)
        else:
            node.value = _hook("unpack", value, count)


def _may_ask(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "input"


def _hook(name: str, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load()), list(arguments), [])
    placed = next((each for each in arguments if hasattr(each, "lineno")), None)
    return ast.copy_location(call, placed) if placed else call


class Watched(driver.Solution):
    """A solution whose typed lines are watched. A function is run as a script that asks for each argument."""

    def __init__(self, sources: dict[str, str], main: str, function: str, types: list[str]) -> None:
        super().__init__(sources, main, is_detailed=False)
        self._function, self._types, self.is_function = function, types, bool(function)
        self.statements = 0
        rewriter = Rewriter()
        for name, text in sources.items():
            tree = driver.Instrumenter(name, is_detailed=False).visit(rewriter.visit(ast.parse(text)))
            hooks = (each for each in ast.walk(tree) if isinstance(each, ast.Attribute) and each.attr == "step")
            self.statements += sum(getattr(each.value, "id", "") == driver.HOOKS for each in hooks)
            self._code[name] = compile(
                ast.fix_missing_locations(tree), os.path.abspath(name), "exec", dont_inherit=True
            )

    def _execute(self, name: str, namespace: dict[str, Any]) -> None:
        if namespace.get("__name__") != "__main__":
            super()._execute(name, namespace)
            return
        run, hooks = self._builtins[driver.HOOKS], Hooks()
        self._builtins[HOOKS] = hooks
        function = self._definitions(run)[self._function] if self._function else None

        def watched(text: str) -> Text:
            line = Text(text)
            line.path = (len(run.turns) - 2,)
            return line

        def ask(prompt: object = "") -> Text:
            return watched(run.input(prompt))

        if function is None:
            self._builtins["input"], readline = ask, run.readline
            run.readline = lambda *_: watched(text) if (text := readline()) else ""
            super()._execute(name, namespace)
            return
        conversions = {"int": int, "float": float}
        arguments = [hooks.function(conversions[each])(ask()) if each in conversions else ask() for each in self._types]
        print(function(*arguments))


def serve() -> None:
    solution = None
    reported: set[object] = set()  # each use is sent once for each place that asks
    while True:
        request = json.loads(input())
        solution = solution or Watched(request["sources"], request["main"], request["function"], request["types"])
        reports = []
        for lines in request["runs"]:
            uses.clear()
            limits = {"max_steps": [request["max_steps"]], "total_steps": 0, "function": "", "digests": None}
            (trace,) = driver.answer(request | limits | {"runs": [lines], "lucks": [{}]}, solution)
            places = [repr(stack) for _, stack in trace["questions"]]
            keyed = {(use if solution.is_function or use[0] < 0 else (places[use[0]], *use[1:])): use for use in uses}
            reports.append([trace, [use for key, use in keyed.items() if key not in reported or use[0] < 0]])
            reported.update(keyed)
        print(json.dumps([solution.statements, reports]))


if __name__ == "__main__":
    serve()
