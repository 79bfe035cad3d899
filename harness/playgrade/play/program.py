"""A student's program, as a player sees it."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import wraps
from itertools import pairwise
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from msgspec.structs import replace

from playgrade.run.draws import Rig
from playgrade.run.environment_faults import environment_fault
from playgrade.run.records import Ending
from playgrade.run.run_spec import Invocation, RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Observable, Session
from playgrade.scratch_project import Project
from playgrade.source import Source
from playgrade.verdict import Decided, Verdict

# How many top-level statements may be skipped to reach a file's definitions.
MAX_SKIPPED = 40

P = ParamSpec("P")
T = TypeVar("T")


class Program:
    """A Python file that compiles, or a Scratch project that opens. Every run starts afresh.

    Only the members that docs/players.md lists are public.
    """

    def __init__(
        self,
        source: Source,
        runner: Runner,
        interpreter: str,
        find: Callable[[str], "Program"],
        project: Project | None = None,
    ) -> None:
        self.source = source
        self.project = project
        self.runner = runner
        self._interpreter = interpreter
        self._find = find
        self._skipped_lines: tuple[int, ...] = ()
        self.cache: dict[Hashable, Any] = {}
        self.arguments: tuple[str, ...] = ()

    @property
    def sources(self) -> Mapping[str, Source]:
        """All of the hand-in's Python files, by name."""
        return self.runner.sources

    def sibling(self, name: str) -> "Program":
        """Another of the rubric's files. If it is missing or does not compile, the check ends with that verdict."""
        return self._find(name)

    def given(self, arguments: Iterable[object], provided: Mapping[str, bytes]) -> "Program":
        """Return this program with a command line and provided files for all its runs."""
        line = tuple(map(str, arguments))
        if self.project or not (line or provided):
            return self
        key = (Program, line, *provided.items())
        if key not in self.cache:
            runner = self.runner.providing(provided, self.source.name)
            other = Program(self.source, runner, self._interpreter, lambda name: self._find(name).given((), provided))
            other.arguments = line
            self.cache[key] = other
        return cast(Program, self.cache[key])

    def start(self, *, seed: int = 0, rig: Rig | None = None, observe: Collection[Observable] = ()) -> Session:
        """Run the file as a script, up to its first wait."""
        return self.open(RunSpec(self.source.name, seed=seed), rig, observe)

    def play(
        self, typed: Iterable[object], *, seed: int = 0, rig: Rig | None = None, observe: Collection[Observable] = ()
    ) -> Session:
        """Type these lines for as long as the program asks, then end the run."""
        return type_all(self.start(seed=seed, rig=rig, observe=observe), typed)

    def replay(
        self, session: Session, typed: Iterable[object] | None = None, *, observe: Collection[Observable] = ()
    ) -> Session:
        """Play a session's game again, with its seed and rigged draws, and with these lines in place of its own."""
        return type_all(self.open(session.spec, None, observe), session.typed if typed is None else typed)

    def start_import(self, *, seed: int = 0, observe: Collection[Observable] = ()) -> Session:
        """Import the file as a module, up to its first wait."""
        return self.open(RunSpec(self.source.name, seed=seed, mode="import"), None, observe)

    def call(
        self,
        function: str,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        globals: Mapping[str, Any] | None = None,
        seed: int = 0,
        rig: Rig | None = None,
        observe: Collection[Observable] = (),
    ) -> Session:
        """Call a function, up to its first wait. Top-level code that asks, hangs or crashes is passed over.

        If the file has no such function, the check fails here.
        """
        invocation = Invocation(function, list(args), dict(kwargs or {}), dict(globals or {}))
        return self.open(RunSpec(self.source.name, seed=seed, mode="call", call=invocation), rig, observe)

    def call_each(
        self, function: str, series: Sequence[Sequence[Any]], observe: Collection[Observable] = ()
    ) -> Session:
        """Call a function with each list of described arguments, in one run. The session has their `results`."""
        invocation = Invocation(function, series=[list(arguments) for arguments in series])
        return self.open(RunSpec(self.source.name, mode="call", call=invocation), None, observe)

    def open(
        self,
        spec: RunSpec,
        rig: Rig | None = None,
        observe: Collection[Observable] = (),
        tests: Mapping[str, str] | None = None,
    ) -> Session:
        """Start the run that `spec` describes, up to its first wait. None of its lines is typed."""
        spec = replace(spec, arguments=spec.arguments or self.arguments, provide=tuple(self.runner.provided))
        while True:
            session = Session(self.runner, self._interpreter, spec, rig, observe, self._skipped_lines, tests)
            loading = session.loading
            if spec.mode not in ("call", "pytest", "doctest"):
                return session
            if loading.done:
                break
            session.close()
            if not loading.statement or len(self._skipped_lines) >= MAX_SKIPPED:
                message = f"{spec.file} could not be loaded without playing it, so its functions were not tried."
                raise Decided(Verdict("review", message, transcript=session.transcript()))
            self._skipped_lines += (loading.statement,)
        # After a skipped statement, a crash may be for want of what that would have set.
        is_plain_import = not (self._skipped_lines or spec.arguments or spec.provide)
        if loading.failure and is_plain_import and not environment_fault(loading.failure, self.runner.absent):
            self.runner.import_crashes[spec.file] = loading.failure
        if spec.call and not loading.found:
            raise Decided(self._no_such_function(spec.call.function, loading.failure))
        return session

    def variable_set_in_play(self, session: Session) -> str | None:
        """The variable that a call crashed for want of, if playing the program would have set it."""
        ending = session.ending
        if not (ending and ending.errors[:1] == ("NameError",)):
            return None
        name = "".join(re.findall(r"'(\w+)'", ending.message)[:1])
        guards = (at for at, line in enumerate(self.source.lines, start=1) if re.match(r"if\b.*__name__", line))
        unplayed = self.source.lines[min((*self._skipped_lines, *guards), default=len(self.source.lines) + 1) - 1 :]
        top_level = [text for text in _top_level_blocks("\n".join(unplayed)) if not re.match(r"(def|class)\b", text)]
        # A function that sets the variable on only some of its own paths has a plain bug.
        running = tuple(f"def {frame.function}(" for frame in ending.stack[-1:])
        others = (text for text in _top_level_blocks(self.source.text) if not text.startswith(running))
        places = [*top_level, *(text for text in others if re.search(rf"(?m)^[ \t]*global\b[\w ,]*\b{name}\b", text))]
        return name if any(re.search(rf"\b{name}\b[\w ,:]{{0,80}}=(?!=)", text) for text in places) else None

    def _no_such_function(self, function: str, failure: Ending | None) -> Verdict:
        name = function.rpartition(".")[2]
        defined = [after for before, after in pairwise(self.source.tokens) if before.string == "def"]
        exact = [token for token in defined if token.string == name]
        alike = [token for token in defined if _squashed(token.string) == _squashed(name)]
        # A definition falls with a library that its decorator, base class or annotations come from.
        if exact and failure and (reason := environment_fault(failure, self.runner.absent)):
            return Verdict("review", reason)
        hint = ""
        if exact:
            hint = "It is defined where nothing outside can reach it. Move it to the left margin."
        elif alike:
            hint = f"Rename `{alike[0].string}`: the name must match exactly."
        lines = tuple(self.source.quote(token.start[0]) for token in (exact or alike)[:1])
        return Verdict("fail", f"{self.source.name} has no function `{function}` to call.", hint=hint, lines=lines)


def type_all(session: Session, typed: Iterable[object]) -> Session:
    """Type these lines for as long as the program asks, then end the run."""
    with session:
        return session.send_all(typed)


def once_per_program(learn: Callable[Concatenate[Program, P], T]) -> Callable[Concatenate[Program, P], T]:
    """Share what a function learns about a program between checks. A verdict that it raises is shared too.

    Its other arguments must be hashable.
    """

    @wraps(learn)
    def remembered(program: Program, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (learn, args, tuple(kwargs.items()))
        if key not in program.cache:
            try:
                program.cache[key] = learn(program, *args, **kwargs)
            except Decided as decided:
                program.cache[key] = decided
        if isinstance(known := program.cache[key], Decided):
            raise Decided(known.verdict)
        return cast(T, known)

    return remembered


def _squashed(name: str) -> str:
    return name.replace("_", "").lower()


def _top_level_blocks(text: str) -> list[str]:
    return re.split(r"\n(?=\w)", text)
