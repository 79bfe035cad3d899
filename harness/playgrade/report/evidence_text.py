"""A verdict's evidence on the terminal: source lines, transcripts and tables."""

from collections.abc import Sequence

from playgrade.report.screen import ScreenRow, screen_rows
from playgrade.report.terminal import Style, Terminal
from playgrade.results.model import CheckResult
from playgrade.text.display import clipped, counted, one_line, punctuated, split_drawing
from playgrade.verdict import Comparison, SourceLine, Transcript

ROWS_SHOWN = 16  # with its message and hint, a problem then fits on one screen
LINES_QUOTED = 6
MAX_ROW_LENGTH = 300
MAX_MESSAGE_LENGTH = 2000
TABLE_HEADINGS = ("Input", "Right answer", "The program's answer")
COLUMN_GAP = " | "


def print_evidence(terminal: Terminal, check: CheckResult, replay: Sequence[str], indent: int) -> None:
    """Print a check's message, table, transcripts, source lines and hint.

    `replay` is the command that replays a game of this hand-in, up to its `--game`.
    """
    if check.message:
        print_message(terminal, clipped(check.message, MAX_MESSAGE_LENGTH), indent=indent)
    if check.table:
        terminal.line()
        _print_table(terminal, check.table, indent)
    if check.transcript:
        terminal.line()
        _print_end_of_game(terminal, check.transcript, indent)
    if check.contrast:
        terminal.line()
        terminal.paragraph("Compare it with this run:", indent=indent)
        _print_end_of_game(terminal, check.contrast, indent)
    if check.lines:
        terminal.line()
        _print_source_lines(terminal, check.lines, check.message, indent)
    if check.hint:
        terminal.line()
        terminal.paragraph(check.hint, indent=indent, label=("Hint: ", "cyan"))
    if check.transcript and check.transcript.game:
        terminal.line()
        terminal.paragraph("To see this very game again:", "dim", indent=indent)
        terminal.command([*replay, *_game_option(check.transcript.game)], indent=indent)
        if check.contrast and check.contrast.game:
            terminal.paragraph("And the one that it is compared with:", "dim", indent=indent)
            terminal.command([*replay, *_game_option(check.contrast.game)], indent=indent)


def print_message(terminal: Terminal, message: str, style: Style = "", *, indent: int) -> None:
    """Print a verdict's message. Its prose is wrapped, and a drawing never is."""
    prose, drawing = split_drawing(message)
    terminal.paragraph(punctuated(prose), style, indent=indent)
    for row in drawing.split("\n") if drawing else ():
        terminal.line(" " * indent, (row.expandtabs(), style))


def print_whole_game(terminal: Terminal, transcript: Transcript) -> None:
    terminal.paragraph(transcript.title, "bold")
    for row in screen_rows(transcript):
        print_row(terminal, row, 0)
    _print_ending(terminal, transcript, 0)


def _print_table(terminal: Terminal, table: Sequence[Comparison], indent: int) -> None:
    """Print the rows in columns or, where those would not fit, each as three labelled lines."""
    cells = [(row.input, row.due, row.given) for row in table]
    rows = [[one_line(clipped(cell, MAX_ROW_LENGTH)).expandtabs() or "(nothing)" for cell in row] for row in cells]
    widths = [max(map(len, column)) for column in zip(TABLE_HEADINGS, *rows, strict=True)]
    if indent + sum(widths) + 2 * len(COLUMN_GAP) <= terminal.width:
        for number, row in enumerate([TABLE_HEADINGS, *rows]):
            text = COLUMN_GAP.join(map(str.ljust, row, widths)).rstrip()
            terminal.line(" " * indent, (text, "" if number else "dim"))
        return
    room = max(map(len, TABLE_HEADINGS)) + 2
    for number, row in enumerate(rows):
        if number:
            terminal.line()
        for heading, cell in zip(TABLE_HEADINGS, row, strict=True):
            terminal.paragraph(cell, indent=indent, label=(f"{heading}:".ljust(room), "dim"), exact=True)


def _game_option(game: str) -> list[str]:
    return [f"--game={game}"] if game.startswith("-") else ["--game", game]


def _print_end_of_game(terminal: Terminal, transcript: Transcript, indent: int) -> None:
    rows = screen_rows(transcript)
    terminal.paragraph(clipped(transcript.title, MAX_ROW_LENGTH), "dim", indent=indent, exact=True)
    if len(rows) > ROWS_SHOWN:
        terminal.paragraph(f"({counted(len(rows) - ROWS_SHOWN, 'earlier line')} left out)", "dim", indent=indent)
    for row in rows[-ROWS_SHOWN:]:
        typed = row.typed and clipped(row.typed, MAX_ROW_LENGTH)
        print_row(
            terminal, ScreenRow(clipped(row.printed, MAX_ROW_LENGTH), typed, clipped(row.draw, MAX_ROW_LENGTH)), indent
        )
    _print_ending(terminal, transcript, indent)


def print_row(terminal: Terminal, row: ScreenRow, indent: int) -> None:
    """Print one row of a transcript. The margin tells typed from printed, so nothing depends on colour."""
    margin = " " * indent
    if row.draw:
        terminal.line(margin, ("random * ", "dim"), (row.draw, "dim"))
    elif row.printed or row.typed is None:
        terminal.line(margin, ("       | ", "dim"), row.printed.expandtabs())
    if row.typed is not None:
        terminal.line(margin, (" typed > ", "cyan"), (row.typed, "cyan") if row.typed.strip() else _blank(row.typed))


def _blank(typed: str) -> str:
    return f"({counted(len(typed), 'space')})" if typed else "(just Enter)"


def _print_ending(terminal: Terminal, transcript: Transcript, indent: int) -> None:
    if transcript.ending:
        ending = clipped(transcript.ending, MAX_ROW_LENGTH).rstrip(".")
        terminal.paragraph(f"The program {ending}.", "dim", indent=indent, exact=True)


def _print_source_lines(terminal: Terminal, lines: Sequence[SourceLine], message: str, indent: int) -> None:
    for line in lines[:LINES_QUOTED]:
        place = f"{line.file}, {line.place or f'line {line.line}'}"
        note = f": {clipped(line.note, MAX_ROW_LENGTH)}" if line.note not in ("", message) else ""
        terminal.paragraph(place + punctuated(note), indent=indent)
        if line.text.strip():
            number = "" if line.place else line.line  # a notebook's editor numbers each cell by itself
            terminal.line(" " * indent, (f"{number:>6} | ", "dim"), line.text.expandtabs())
    if len(lines) > LINES_QUOTED:
        terminal.paragraph(f"({counted(len(lines) - LINES_QUOTED, 'more line')} left out)", "dim", indent=indent)
