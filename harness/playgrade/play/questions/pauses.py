"""Tells a pause from a question whose answer matters."""

import re
from itertools import groupby

from playgrade.analysis.constants import Expected, expected_at
from playgrade.analysis.statements import READERS, index_at, statements_of
from playgrade.play.program import Program, once_per_program
from playgrade.play.questions.reading import read_question
from playgrade.run.turn import Turn
from playgrade.source import Frame


def is_pause(program: Program, turn: Turn) -> bool:
    """Whether the program only waits for Enter: it drops the answer, or asks for Enter and never tests the answer."""
    expected = expected_of(program, turn)
    if turn.prompt is None or expected.is_number:
        return False
    return expected.is_ignored or (read_question(turn).is_pause and not expected.is_tested) or is_unused(program, turn)


def is_unused(program: Program, turn: Turn) -> bool:
    """Whether the answer is dropped, or goes into a variable that nothing reads."""
    return turn.prompt is not None and _is_unused(program, turn.prompt.site)


def expected_of(program: Program, turn: Turn) -> Expected:
    """What the source does with the answer to the question that this turn ends at."""
    return _expected_at(program, turn.prompt.stack if turn.prompt else ())


@once_per_program
def _expected_at(program: Program, stack: tuple[Frame, ...]) -> Expected:
    return expected_at(program.sources, stack)


@once_per_program
def _is_unused(program: Program, site: Frame) -> bool:
    statements = statements_of(program.sources[site.file]) if site.file in program.sources else []
    if (index := index_at(statements, site.line)) is None:
        return False
    # A line may hold several statements.
    parts = (tuple(part) for _, part in groupby(statements[index].words, ";".__eq__))
    match [part for part in parts if not READERS.isdisjoint(part)]:
        case [(_,)] | [("if" | "elif" | "else", *_, ":", "input" | "raw_input")]:
            return True
        case [(name, "=", reader)] if reader in READERS:
            # Statements leave out what they print, so the search is in the text.
            read = re.compile(rf"\b{re.escape(name)}\b(?! *=[^=])")
            return name == "_" or not any(read.search(source.text) for source in program.sources.values())
    return False
