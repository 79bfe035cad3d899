"""Runs a reference solution thousands of times in one confined process, and reports what each run did.

This file is run beside the reference, as a program that reads a JSON request and prints a JSON answer. It imports
nothing of playgrade's. Coverage and the limit on steps come from rewriting the syntax tree, since tracing counts
differently on each version of Python.
"""

import ast
import builtins
import hashlib
import importlib.abc
import importlib.util
import io
import json
import os
import random
import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

END_OF_INPUT = "\x04"
MAX_OUTPUT = 20_000
NOISE = 1e-7  # floats this close may fall either way when the same sum is worked out in another order
HOOKS = "__playgrade__"
MAX_FILE_BYTES = 100_000
ARGUMENTS = sys.argv[1:]
OPEN = io.open


class Stop(BaseException):
    """Ends a run. Every later statement raises it again, so that a bare `except:` cannot carry on."""


class Instrumenter(ast.NodeTransformer):
    """Makes a tree report its statements, conditions, comparisons and roundings to the current `Run`."""

    def __init__(self, file: str, *, is_detailed: bool) -> None:
        self._file = file
        self._is_detailed = is_detailed
        self._count = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        self.generic_visit(node)
        if isinstance(node, ast.stmt):
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                return node
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            return node if is_docstring else [ast.copy_location(ast.Expr(self._hook("step", node)), node), node]
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, self._hook("step", node.iter))
        return self._with_detail(node) if self._is_detailed else node

    def _with_detail(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Compare):
            node.left = self._hook("left", node, node.left)
            node.comparators = [self._hook("right", node, each) for each in node.comparators]
            return self._hook("truth", node, node)
        if isinstance(node, ast.BoolOp):
            node.values = [self._hook("truth", each, each) for each in node.values]
        elif isinstance(node, ast.If | ast.IfExp) and not isinstance(node.test, ast.Call):
            node.test = self._hook("truth", node, node.test)
        elif isinstance(node, ast.FormattedValue) and node.format_spec:
            node.value = self._formatted(node.value, node.format_spec)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            node.right = self._formatted(node.right, node.left)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) == "format":
            node.args = [each if isinstance(each, ast.Starred) else self._formatted(each, node) for each in node.args]
        return node

    def _formatted(self, value: ast.expr, formats: ast.AST) -> ast.expr:
        texts = (each.value for each in ast.walk(formats) if isinstance(each, ast.Constant))
        places = [int(found) for text in texts if isinstance(text, str) for found in re.findall(r"\.(\d)f", text)]
        return self._hook("shown", value, value, ast.Constant(places[0])) if places else value

    def _hook(self, name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
        self._count += 1
        function = ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load())
        return ast.copy_location(ast.Call(function, [ast.Constant(f"{self._file}:{self._count}"), *arguments], []), at)


class Chance:
    """Stands in for `random`. It gives a secret, whole or piece by piece, or else rolls that depend on a seed alone."""

    def __init__(self, run: "Run", secret: str, seed: int, literals: Counter[str]) -> None:
        self.rolls: list[tuple[int, int, int, str]] = []  # each one's turn, size, position and text
        self.left = self._secret = secret
        self._run = run
        self._seed = seed
        self._literals = literals

    def choice(self, items: Sequence[Any]) -> Any:
        if not self._secret:
            digest = hashlib.sha256(f"{self._seed} {len(self.rolls)}".encode()).hexdigest()
            at = int(digest, 16) % len(items)
            self.rolls.append((len(self._run.turns) - 1, len(items), at, str(items[at])))
            return items[at]
        count = 1 if len(items) <= 62 and all(len(str(item)) == 1 for item in items) else len(self.left)
        wanted, self.left = self.left[:count], self.left[count:]
        if isinstance(items, range):
            items = [int(wanted)] if wanted.lstrip("-").isdecimal() and int(wanted) in items else []
        for item in items:
            if str(item).lower() == wanted:
                return item
        # A word that the reference names elsewhere means something to it, so no other word can take its place.
        is_open = all(isinstance(item, str) and self._literals[item.lower()] < 2 for item in items)
        if not (items and is_open and count > 1 and wanted.isalpha()):
            self._run.stop("unfit")
        return wanted.upper() if items[0].isupper() else wanted.title() if items[0].istitle() else wanted

    def randrange(self, *bounds: int) -> Any:
        return self.choice(range(*bounds))

    def randint(self, a: int, b: int) -> Any:
        return self.choice(range(a, b + 1))

    def choices(self, population: Sequence[Any], *, k: int = 1) -> list[Any]:
        return [self.choice(population) for _ in range(k)]

    def sample(self, population: Sequence[Any], k: int) -> list[Any]:
        left, drawn = list(population), []
        for _ in range(k):
            drawn.append(self.choice(left))
            left = [each for at, each in enumerate(left) if drawn[-1] not in left or at != left.index(drawn[-1])]
        return drawn

    def shuffle(self, x: list[Any]) -> None:
        first = self.sample(x, min(len(x), len(self.left)) if self._secret else len(x))
        for item in first:
            x.remove(item)
        x[:0] = first


class Disk:
    """Stands in for `open`, so that what one run writes can be reported, and then undone for the next."""

    def __init__(self) -> None:
        self._before: dict[Path, bytes | None] = {}
        self._opened: list[Any] = []

    def open(self, file: Any, mode: str = "r", *others: Any, **named: Any) -> Any:
        path = Path(os.path.abspath(file)) if isinstance(file, str | os.PathLike) and set(mode) & set("wax+") else None
        if path is None or not path.is_relative_to(Path.cwd()):
            return OPEN(file, mode, *others, **named)
        if path not in self._before:
            self._before[path] = path.read_bytes() if path.is_file() else None
        self._opened.append(OPEN(file, mode, *others, **named))
        return self._opened[-1]

    def undo(self) -> dict[str, str | None]:
        """Put the files back as they were, and return the changed ones, each byte as a character."""
        for file in self._opened:
            file.close()
        written: dict[str, str | None] = {}
        for path, before in self._before.items():
            if path.is_file() and (data := path.read_bytes()) != before:
                name = Path(os.path.relpath(path)).as_posix()
                written[name] = data.decode("latin-1") if len(data) <= MAX_FILE_BYTES else None
                path.unlink()
            if before is not None:
                path.write_bytes(before)
        return written


class Run(io.TextIOBase):
    """One run: its keyboard, its screen and the hooks that its instrumented code calls."""

    def __init__(self, lines: Sequence[str], max_steps: int) -> None:
        self.turns: list[list[list[Any]]] = [[]]  # each piece of output, after the line that printed it
        self.questions: list[tuple[str, list[tuple[str, int]]]] = []  # each read's prompt and stack
        self.rolls: list[tuple[int, int, int, str]] = []
        self.files: dict[str, str | None] = {}
        self.ending = ""
        self.steps = 0
        self.hits: Counter[str] = Counter()
        self.truths: set[tuple[str, bool]] = set()
        self.distances: dict[str, float] = {}  # how near a comparison came to equality, from each side
        self.is_fragile = False
        self._lines = list(reversed(lines))
        self._max_steps = max_steps
        self._printed = 0
        self._operand: object = None

    def stop(self, ending: str) -> None:
        self.ending, self._max_steps = self.ending or ending, 0
        raise Stop

    def step(self, name: str) -> bool:
        self.steps += 1
        if self.steps > self._max_steps:
            self.stop("endless")
        self.hits[name] += 1
        return True

    def truth(self, name: str, value: object) -> object:
        self.truths.add((name, bool(value)))
        return value

    def left(self, name: str, value: object) -> object:
        self._operand = value
        return value

    def right(self, name: str, value: Any) -> object:
        other: Any = self._operand
        self._operand = value
        if type(value) in (int, float) and type(other) in (int, float) and abs(value) < 1e18 and abs(other) < 1e18:
            difference = other - value
            self.is_fragile |= 0 < abs(difference) < NOISE
            side = name + ("<" if difference < 0 else ">" if difference else "=")
            if abs(difference) < self.distances.get(side, 1e19):
                self.distances[side] = abs(difference)
        return value

    def shown(self, name: str, value: object, places: int) -> object:
        """Note a number that lies halfway between two roundings, where right programs differ."""
        for each in value if isinstance(value, tuple) else (value,):
            self.is_fragile |= isinstance(each, float) and abs(each * 10**places % 1 - 0.5) < NOISE
        return value

    def round(self, number: Any, ndigits: int | None = None) -> Any:
        return round(self.shown("", number, ndigits or 0), ndigits)  # type: ignore[call-overload]

    def write(self, text: str) -> int:
        self._printed += len(text)
        if self._printed > MAX_OUTPUT:
            self.stop("flooded")
        site, pieces = "{}:{}".format(*(_stack() or [("", 0)])[-1]), self.turns[-1]
        if pieces and pieces[-1][0] == site:
            pieces[-1][1] += text
        else:
            pieces.append([site, text])
        return len(text)

    def input(self, prompt: object = "") -> str:
        self.questions.append((str(prompt), _stack()))
        if not self._lines:
            self.stop("waiting")
        self.turns.append([])
        if (line := self._lines.pop()) == END_OF_INPUT:
            raise EOFError("EOF when reading a line")
        return line

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        try:
            return self.input() + "\n"
        except EOFError:
            return ""

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))


def _stack() -> list[tuple[str, int]]:
    """Return the file and line of each of the reference's frames, outermost first."""
    frame: FrameType | None = sys._getframe(2)  # noqa: SLF001
    stack = []
    while frame:
        if "__file__" in frame.f_globals and frame.f_code.co_filename in Solution.names:
            stack.append((Solution.names[frame.f_code.co_filename], frame.f_lineno))
        frame = frame.f_back
    return stack[::-1]


class Solution(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """A solution's instrumented files. It serves their imports, so that each run has fresh modules."""

    names: dict[str, str] = {}  # noqa: RUF012 (each file's name, by its path)

    def __init__(self, sources: dict[str, str], main: str, *, is_detailed: bool) -> None:
        self._main = main
        self._code: dict[str, CodeType] = {}
        self._builtins: dict[str, Any] = {}
        self._imported: list[str] = []
        self._literals: Counter[str] = Counter()
        for name, text in sources.items():
            path = os.path.abspath(name)
            self.names[path] = name
            constants = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
            self._literals.update(value.lower() for value in constants if isinstance(value, str))
            tree = Instrumenter(name, is_detailed=is_detailed).visit(ast.parse(text))
            self._code[name] = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(fullname, self) if self._file_of(fullname) else None

    def _file_of(self, module: str) -> str:
        """Return the file of one of the solution's modules, which lies beside the main file or under the top."""
        name, folder = f"{module.replace('.', '/')}.py", self._main[: self._main.rfind("/") + 1]
        return next((each for each in (folder + name, name) if each in self._code), "")

    def exec_module(self, module: ModuleType) -> None:
        self._imported.append(module.__name__)
        self._execute(self._file_of(module.__name__), module.__dict__)

    def run(self, lines: Sequence[str], function: str, max_steps: int, luck: dict[str, Any]) -> tuple[Run, str]:
        """Run the script with these lines, or call the function with these literals. Also return the result."""
        run, result, keyboard = Run([] if function else lines, max_steps), "", sys.stdin
        self._builtins = {**vars(builtins), HOOKS: run, "input": run.input, "round": run.round}
        chance = Chance(run, luck.get("secret", ""), luck.get("seed", 0), self._literals)
        run.rolls = chance.rolls
        for name in ("choice", "choices", "randint", "randrange", "sample", "shuffle"):
            setattr(random, name, getattr(chance, name))
        sys.meta_path.insert(0, self)
        sys.stdin, sys.argv, disk = run, [self._main, *ARGUMENTS], Disk()
        io.open = self._builtins["open"] = disk.open  # pathlib uses the first
        try:
            with redirect_stdout(run), redirect_stderr(run):
                if function:
                    result = self._call(function, [ast.literal_eval(each) for each in lines], run)
                else:
                    self._execute(self._main, {"__name__": "__main__"})
        except (SystemExit, Stop):
            pass
        except Exception as error:
            run.ending = run.ending or "raised"
            result = f"{type(error).__name__}: {str(error)[:100]}"
        finally:
            sys.stdin, io.open = keyboard, OPEN
            run.files = disk.undo()
            sys.meta_path.remove(self)
            while self._imported:
                sys.modules.pop(self._imported.pop(), None)
        run.ending = "unfit" if chance.left and run.ending in ("", "waiting") else run.ending or "ended"
        return run, result

    def _call(self, function: str, arguments: list[Any], run: Run) -> str:
        namespace = self._definitions(run)
        try:
            value = namespace[function](*arguments)
        except AssertionError:
            raise
        except Exception as error:
            return f"raises {type(error).__name__}"
        return f"{type(value).__name__} {_plain(value)} {_plain(arguments)}"

    def _definitions(self, run: Run) -> dict[str, Any]:
        """Load the main file for its functions. An unguarded `main()` is cut short at its first question."""
        namespace: dict[str, Any] = {"__name__": "solution"}
        self._builtins[HOOKS] = loading = Run([], 1_000_000)
        self._builtins["input"] = loading.input
        with suppress(SystemExit, Stop):
            self._execute(self._main, namespace)
        self._builtins |= {HOOKS: run, "input": run.input}
        return namespace

    def _execute(self, name: str, namespace: dict[str, Any]) -> None:
        namespace |= {"__builtins__": self._builtins, "__file__": os.path.abspath(name)}
        exec(self._code[name], namespace)


def _plain(value: object) -> str:
    """Write a value so that equal ones read alike: sets and dictionaries sorted, and objects without addresses."""
    if isinstance(value, dict):
        return "{" + ", ".join(sorted(f"{_plain(key)}: {_plain(item)}" for key, item in value.items())) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_plain, value))) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_plain, value))}]"
    if isinstance(value, float):
        return f"{value:.9g}"
    if isinstance(value, int) and value.bit_length() > 10_000:
        raise OverflowError("the result is too large to compare")
    return _plain(vars(value)) if hasattr(value, "__dict__") else re.sub(r" at 0x\w+", "", repr(value))


def _digest(run: Run, result: str, function: str) -> str:
    """Return what two runs share when a person could not tell them apart, prompts aside."""
    # Python 3.12 made `sum` of floats more exact, so the last digits do not count.
    texts = [re.sub(r"(\.\d{9})\d+", r"\1", "".join(text for _, text in turn)) for turn in run.turns]
    seen = (run.ending, result if run.ending == "ended" else "", [] if function else texts, *sorted(run.files.items()))
    return hashlib.sha256(ascii(seen).encode()).hexdigest()[:16]


def answer(request: dict[str, Any], solution: Solution) -> list[Any]:
    """Report each run. With `digests`, give only the position of the first run that differs from its digest."""
    reports, function, steps = [], request["function"], 0
    for index, lines in enumerate(request["runs"]):
        run, result = solution.run(lines, function, request["max_steps"][index], request["lucks"][index])
        digest = _digest(run, result, function)
        if request["digests"] is None:
            report = {"turns": run.turns, "questions": run.questions, "ending": run.ending, "result": result}
            report |= {"steps": run.steps, "hits": run.hits, "truths": sorted(run.truths), "digest": digest}
            report |= {"rolls": run.rolls, "luck": request["lucks"][index], "files": run.files}
            reports.append(report | {"distances": run.distances, "is_fragile": run.is_fragile})
        elif digest != request["digests"][index]:
            return [index]
        if (steps := steps + run.steps) > request["total_steps"]:
            break
    return reports


def serve() -> None:
    solutions: dict[str, Solution] = {}
    while True:
        request = json.loads(input())
        key = json.dumps([request["sources"], is_detailed := request["digests"] is None])
        if key not in solutions:
            solutions[key] = Solution(request["sources"], request["main"], is_detailed=is_detailed)
        print(json.dumps(answer(request, solutions[key])))


if __name__ == "__main__":
    serve()
