"""Lays a transcript out as the lines that a player would have seen."""

from dataclasses import dataclass

from playgrade.verdict import Transcript


@dataclass(frozen=True)
class Row:
    """One line of the screen: what the program printed, then what was typed after it. Or else a random draw."""

    printed: str = ""
    typed: str | None = None
    draw: str = ""


def screen_rows(transcript: Transcript, *, with_draws: bool = True) -> list[Row]:
    rows: list[Row] = []
    prompt = ""
    for exchange in transcript.exchanges:
        if exchange.typed is not None:
            rows.append(Row(prompt, exchange.typed))
            prompt = ""
        if with_draws:
            rows += [Row(draw=draw) for draw in exchange.draws]
        *lines, prompt = (prompt + exchange.printed).split("\n")
        rows += [Row(line) for line in lines]
    return [*rows, Row(prompt)] if prompt else rows
