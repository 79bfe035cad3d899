"""Lays a transcript out as the lines that a player would have seen."""

from dataclasses import dataclass

from playgrade.verdict import Transcript


@dataclass(frozen=True)
class ScreenRow:
    """One line of the screen: what the program printed, then what was typed after it. Or else a random draw."""

    printed: str = ""
    typed: str | None = None
    draw: str = ""


def screen_rows(transcript: Transcript, *, with_draws: bool = True) -> list[ScreenRow]:
    rows: list[ScreenRow] = []
    prompt = ""
    for exchange in transcript.exchanges:
        if exchange.typed is not None:
            rows.append(ScreenRow(prompt, exchange.typed))
            prompt = ""
        if with_draws:
            rows += [ScreenRow(draw=draw) for draw in exchange.draws]
        *lines, prompt = (prompt + exchange.printed).split("\n")
        rows += [ScreenRow(line) for line in lines]
    return [*rows, ScreenRow(prompt)] if prompt else rows
