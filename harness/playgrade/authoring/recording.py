"""Lets a person play the reference solution, and turns that game into a check."""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playgrade.authoring.computed_numbers import Figures
from playgrade.authoring.dialogues import dialogue_of
from playgrade.authoring.games import MAX_SIMULATED_DRAWS, Survey
from playgrade.authoring.toml_text import is_writable
from playgrade.errors import UsageError
from playgrade.play.program import Program
from playgrade.play.verdicts import broke
from playgrade.rubric.model import Check
from playgrade.run.draws import Draw, outcome_for
from playgrade.run.run_spec import END_OF_INPUT
from playgrade.run.session import Session
from playgrade.verdict import Decided

Ask = Callable[[str], str | None]
"""Shows a reply, and gives the line that was typed, or None at the end of the input."""


def play_by_hand(program: Program, ask: Ask, show: Callable[[str], None], *, end_input: bool = False) -> Session:
    """With `end_input`, the end of the person's input is passed on to the program."""
    with program.start(rig=_fresh_luck, observe=["files"]) as game:
        while game.prompt and (line := ask(game.last.reply)) is not None:
            if not is_writable(line):
                raise UsageError(f"The line {line!a} holds a character that a rubric cannot.")
            game.send(line)
        if end_input:
            game.end_input()
    if game.ending:
        show(game.last.reply)
    if game.broke:
        raise UsageError(f"The reference solution broke. {broke(game).message}")
    if game.prompt and not game.typed:
        raise UsageError("The input ended before a line was typed.")
    return game


def check_of(game: Session, program: Program, blank: Check) -> Check:
    others: list[Session] = []
    # Other games only help to tell results from wording, so one that cannot be judged is no obstacle.
    with suppress(Decided):
        explored = [] if END_OF_INPUT in game.typed else Survey(program).games  # exploring never ends the input
        others = explored + _variations(game, program)
    check = dialogue_of(game, program, Figures(program, [game, *others]), blank)
    if check is None:
        raise UsageError("The reference solution plays differently when it gets the same lines and draws again.")
    return check


def _variations(game: Session, program: Program) -> list[Session]:
    """The game with one number changed, for the parts that only a person finds, such as those behind a password."""
    places = [index for index, line in enumerate(game.typed) if line.isascii() and line.isdigit() and len(line) < 10]
    changed = ([*game.typed[:at], int(game.typed[at]) + 1, *game.typed[at + 1 :]] for at in places[:20])
    return [program.replay(game, typed) for typed in changed]


def _fresh_luck(draw: Draw) -> Any:
    """Runs are seeded, and without this every recording would be the same game."""
    if draw.index >= MAX_SIMULATED_DRAWS:
        return None
    result: Any
    if draw.kind == "shuffle":
        result = random.sample(draw.population, draw.size)
    elif draw.kind == "real":
        result = round(random.uniform(*draw.bounds), 4)
    else:
        result = draw.population[random.randrange(draw.size)]
    return result if result is not None and outcome_for(draw, result) is not None else None
