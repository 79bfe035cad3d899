"""What really happens: one exploration of the adventure, which all the checks share."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from playgrade.play import (
    Call,
    Decided,
    Exploration,
    Frame,
    Lexicon,
    Program,
    Scope,
    Session,
    Turn,
    Verdict,
    broke,
    explore,
    once_per_program,
    passed,
    review,
)

from .outline import lines_of, outline_of

WORDS = Lexicon.load(Path(__file__).with_name("lexicon.toml"))


@dataclass(frozen=True)
class Move:
    """One answer in one run."""

    run: Session
    number: int  # of the turn that the answer began
    asked: Turn
    answered: Turn

    @property
    def stack(self) -> tuple[Frame, ...]:
        return stack_of(self.asked)

    @property
    def answer(self) -> str:
        return self.answered.typed or ""


@once_per_program
def explored(program: Program) -> Exploration:
    """Explore the game. Where nothing calls `main`, the grader does, so that this one mistake costs once."""
    outline = outline_of(program)
    main = outline.module.find("main")
    is_started = main is None or main.parameters or main in outline.reachable()
    found = explore(program, start=None if is_started else partial(program.call, "main"), observe=("calls",))
    if main and is_started and not main.parameters and not any(run.typed or run.broke for run in found.runs):
        return explore(program, start=partial(program.call, "main"), observe=("calls",))
    return found


def playable(program: Program) -> Exploration:
    """The exploration. If the program breaks before it asks anything, the check fails here."""
    found = explored(program)
    if all(run.broke and not run.typed for run in found.runs):
        raise Decided(broke(found.runs[0]))
    return found


@once_per_program
def moves(program: Program) -> list[Move]:
    runs = explored(program).runs
    return [Move(run, at, *pair) for run in runs for at, pair in enumerate(pairwise(run.turns), start=1)]


def stack_of(turn: Turn) -> tuple[Frame, ...]:
    return turn.prompt.stack if turn.prompt else ()


def main_line(stack: tuple[Frame, ...]) -> int | None:
    """The line of `main` that is waiting, in the latest call of it."""
    return next((frame.line for frame in reversed(stack) if frame.function == "main"), None)


def ran_in(lines: frozenset[tuple[str, int]], scope: Scope, node: ast.AST) -> bool:
    return any((scope.source.name, line) in lines for line in lines_of(node))


def calls_of(program: Program, scope: Scope) -> Iterator[Call]:
    name = scope.name.rpartition(".")[2]
    return (
        call for run in explored(program).runs for turn in run.turns for call in turn.calls if call.function == name
    )


def credit_if_run(program: Program, places: Iterable[tuple[Scope, ast.AST]], what: str) -> Verdict:
    """Pass code that looks right once it has run, or if a fault elsewhere may have barred the way to it."""
    found, places = explored(program), list(places)
    if any(ran_in(found.lines, *place) for place in places) or found.broken() or found.broken("guessed"):
        return passed()
    lines = [scope.source.quote(lines_of(node)[0]) for scope, node in places[:3]]
    return review(f"{what}, but none of {len(found.runs)} games got that far. Can a player reach it?", lines=lines)


def up_to(program: Program, move: Move) -> Session:
    """The dialogue as far as this move's reply."""
    return program.replay(move.run, move.run.typed[: move.number])
