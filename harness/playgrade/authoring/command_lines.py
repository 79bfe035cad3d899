"""Finds command lines that take a solution down each of its paths."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

from playgrade.play.program import Program
from playgrade.run.session import Session
from playgrade.verdict import Decided

MAX_RUNS = 150
MAX_LENGTH = 4
MAX_WORDS = 8  # of the solution's own, such as options and commands
ALIKE_SUCCESSES = 3  # a single one could be passed by printing its answer
_NUMBERS = ("12", "5", "30")
_WORDS = ("walnut", "Pecan")


@dataclass(frozen=True)
class CommandLine:
    words: tuple[str, ...]
    provide: tuple[str, ...]
    run: Session

    @property
    def is_refused(self) -> bool:
        return self.run.ending is not None and self.run.ending.status != 0

    @property
    def path(self) -> frozenset[tuple[str, int]]:
        return self.run.last.lines


def reads_arguments(program: Program) -> bool:
    words = {token.string for source in program.sources.values() for token in source.tokens}
    return program.source.python == "3" and not words.isdisjoint(("argv", "ArgumentParser"))


def try_line(program: Program, words: Sequence[str], files: Mapping[str, bytes], always: Sequence[str]) -> CommandLine:
    """Run a solution up to its first question, with the files that it always needs and those that the line names."""
    provide = tuple(dict.fromkeys([*always, *(word for word in words if word in files)]))
    run = program.given(words, {name: files[name] for name in provide}).play((), observe=["lines", "files"])
    return CommandLine(tuple(words), provide, run)


def find_lines(program: Program, files: Mapping[str, bytes], always: Sequence[str]) -> list[CommandLine]:
    """Return lines on which the solution does not crash: those that it takes, and then those that it refuses."""
    kept: list[CommandLine] = []
    results: set[object] = set()
    for line in islice(_search(program, files, always), MAX_RUNS):
        run = line.run
        overwrites_input = run.last.files.keys() & set(line.provide) & set(line.words)
        if run.broke or overwrites_input:
            continue
        is_new = not kept or not line.path <= frozenset().union(*(each.path for each in kept))
        alike = [each for each in kept if each.path == line.path]
        result = (run.output, *run.last.files.values())
        is_further = bool(alike) and not line.is_refused and len(alike) < ALIKE_SUCCESSES and result not in results
        if is_new or (is_further and len(line.words) == len(alike[0].words)):
            kept.append(line)
            results.add(result)
    return sorted(kept, key=lambda line: line.is_refused)


def _search(program: Program, files: Mapping[str, bytes], always: Sequence[str]) -> Iterator[CommandLine]:
    """Try lines of each length, and then change one word at a time of each that found something new."""
    words = _vocabulary(program, files, always)
    tried: set[tuple[str, ...]] = set()
    seen: set[tuple[object, ...]] = set()
    waiting = [tuple(words[at % len(words)] for at in range(length)) for length in range(MAX_LENGTH + 1)]
    while waiting:
        if (line := waiting.pop(0)) in tried:
            continue
        tried.add(line)
        try:
            found = try_line(program, line, files, always)
        except Decided:
            continue
        yield found
        ending = found.run.ending
        # A library may refuse a line without running any more of the solution, so its last words count too.
        mark = (found.path, ending and ending.errors, len(line), _complaint(found))
        if mark not in seen:
            is_new = all(found.path != path for path, *_ in seen)
            seen.add(mark)
            changed = [(*line[:at], word, *line[at + 1 :]) for at, word in product(range(len(line)), words)]
            waiting = [*changed, *waiting] if is_new and not found.is_refused else [*waiting, *changed]


def _complaint(line: CommandLine) -> str:
    last = line.run.output.strip().rpartition("\n")[2] if line.is_refused else ""
    return " ".join(word for word in re.findall(r"[\w.-]+", last) if word not in line.words)


def _vocabulary(program: Program, files: Mapping[str, bytes], always: Sequence[str]) -> list[str]:
    """Return the words worth trying, the likeliest first."""
    nodes = [node for source in program.sources.values() for node in ast.walk(source.tree or ast.Pass())]
    holders = (
        node for node in nodes if isinstance(node, ast.Compare | ast.Dict | ast.match_case) or _adds_option(node)
    )
    parts = (part for node in holders for part in ast.walk(getattr(node, "pattern", node)))
    texts = [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    own = [text for text in dict.fromkeys(texts) if re.fullmatch(r"-{0,2}[a-zA-Z][\w-]{0,15}|[-+*/%^]", text)]
    named = [name for name in files if name not in always]
    ending = named[0].rpartition(".")[2] if named else ""
    others = [f"new.{ending}", *named[1:], "notes.log"] if named else []
    plain = [_NUMBERS[0], _WORDS[0]] if named else [*_NUMBERS, *_WORDS]
    return [*named[:1], *others, *plain, *own[:MAX_WORDS]]


def _adds_option(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "add_argument"
