"""Turns a run into evidence of a readable size."""

from collections.abc import Sequence

from playgrade.run.run_spec import RunSpec
from playgrade.run.turn import Turn
from playgrade.scratch_project import is_project
from playgrade.verdict import Exchange, Transcript

MAX_REPLY_LENGTH = 3000
MAX_DRAWS_A_TURN = 8
MAX_TURNS = 120


def transcribe(game: RunSpec, turns: Sequence[Turn], *, whole: bool = False) -> Transcript:
    titles = {"call": str(game.call), "import": f"import {game.file}", "pytest": f"pytest on {game.file}"}
    exchanges = [_whole(turn) for turn in turns] if whole else [_brief(turn) for turn in turns[-MAX_TURNS:]]
    if len(turns) > len(exchanges):
        exchanges.insert(0, Exchange(None, f"[{len(turns) - MAX_TURNS} earlier turns left out]\n"))
    ending = turns[-1].ending
    words = ending.description if ending else "is still waiting for input"
    if ending and ending.how == "returned" and game.call:
        words = f"returned {shorten(repr(ending.value), 300)}"
    token = "" if game.mode == "pytest" else game.encode()
    script = f"green flag in {game.file}" if is_project(game.file) else f"python {game.file}"
    return Transcript(titles.get(game.mode, script), tuple(exchanges), words, token)


def shorten(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    gap = "\n" if "\n" in text else " "
    return f"{text[: most // 2]}{gap}[{len(text) - most} characters left out]{gap}{text[-most // 2 :]}"


def _whole(turn: Turn) -> Exchange:
    return Exchange(turn.typed, turn.reply, tuple(map(repr, turn.draws)))


def _brief(turn: Turn) -> Exchange:
    draws = [repr(draw) for draw in turn.draws[:MAX_DRAWS_A_TURN]]
    if len(turn.draws) > MAX_DRAWS_A_TURN:
        draws.append(f"and {len(turn.draws) - MAX_DRAWS_A_TURN} more draws")
    typed = None if turn.typed is None else shorten(turn.typed, MAX_REPLY_LENGTH)
    return Exchange(typed, shorten(turn.reply, MAX_REPLY_LENGTH), tuple(draws))
