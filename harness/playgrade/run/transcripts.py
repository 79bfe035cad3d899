"""Turns a run into evidence of a readable size."""

import shlex
from collections.abc import Sequence

from playgrade.run.run_spec import END_OF_INPUT, RunSpec
from playgrade.run.turn import Turn
from playgrade.run.values import literal
from playgrade.scratch_project import is_project
from playgrade.text.display import typed_line
from playgrade.text.encoding import to_text
from playgrade.verdict import Exchange, Transcript

MAX_REPLY_LENGTH = 3000
MAX_DRAWS_PER_TURN = 8
MAX_TURNS = 120
MAX_FILES = 5


def transcribe(spec: RunSpec, turns: Sequence[Turn], *, whole: bool = False) -> Transcript:
    """Return a run's transcript, shortened unless `whole`."""
    titles = {"call": str(spec.call), "import": f"import {spec.file}", "pytest": f"pytest on {spec.file}"}
    titles["doctest"] = f"python -i {spec.file}"
    exchanges = (
        [_whole_exchange(turn) for turn in turns]
        if whole
        else [_shortened_exchange(turn) for turn in turns[-MAX_TURNS:]]
    )
    if len(turns) > len(exchanges):
        exchanges.insert(0, Exchange(None, f"[{len(turns) - MAX_TURNS} earlier turns left out]\n"))
    for name, data in sorted(turns[-1].files.items())[:MAX_FILES]:
        text = "" if data is None or b"\0" in data else to_text(data)
        exchanges.append(Exchange(None, f"\n[wrote {name}]\n{text if whole else shorten(text, MAX_REPLY_LENGTH)}"))
    ending = turns[-1].ending
    words = ending.description if ending else "is still waiting for input"
    if ending and ending.how == "returned" and spec.call:
        words = f"returned {shorten(literal(ending.value), 300)}"
    if not ending and spec.mode == "doctest" and not (turns[-1].prompt and turns[-1].prompt.stack):
        words = "is ready for the next example"
    token = "" if spec.mode == "pytest" else spec.encode()
    command = f"python {spec.file} {shlex.join(spec.arguments)}".rstrip()
    script = f"green flag in {spec.file}" if is_project(spec.file) else command
    return Transcript(titles.get(spec.mode, script), tuple(exchanges), words, token)


def as_shown(typed: str) -> str:
    """Return a typed line as a report shows it."""
    return "(Ctrl-D)" if typed == END_OF_INPUT else typed


def after_typing(line: str) -> str:
    """Begin a sentence on what followed a typed line."""
    return "After the input ended" if line == END_OF_INPUT else f"After {typed_line(line[:60])} was typed"


def shorten(text: str, max_length: int) -> str:
    """Cut the middle out of a text that is too long, and say how much was left out."""
    if len(text) <= max_length:
        return text
    gap = "\n" if "\n" in text else " "
    return (
        f"{text[: max_length // 2]}{gap}[{len(text) - max_length} characters left out]{gap}{text[-max_length // 2 :]}"
    )


def _whole_exchange(turn: Turn) -> Exchange:
    return Exchange(turn.typed and as_shown(turn.typed), turn.reply, tuple(map(repr, turn.draws)))


def _shortened_exchange(turn: Turn) -> Exchange:
    draws = [repr(draw) for draw in turn.draws[:MAX_DRAWS_PER_TURN]]
    if len(turn.draws) > MAX_DRAWS_PER_TURN:
        draws.append(f"and {len(turn.draws) - MAX_DRAWS_PER_TURN} more draws")
    typed = None if turn.typed is None else shorten(as_shown(turn.typed), MAX_REPLY_LENGTH)
    return Exchange(typed, shorten(turn.reply, MAX_REPLY_LENGTH), tuple(draws))
