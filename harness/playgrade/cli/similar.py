"""`playgrade similar`: ranks the pairs of hand-ins that are unusually alike."""

import json
from pathlib import Path

import click

from playgrade.cli.shared.similarity_options import earlier_option, starter_option
from playgrade.report.terminal import Terminal
from playgrade.similarity.comparison import CAUTION, Comparison, Options, Program

FORMAT = 1
MAX_PRINTED_PAIRS = 50
MAX_PRINTED_NAMES = 10


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@starter_option
@earlier_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def similar(folder: Path, starters: tuple[Path, ...], earlier: tuple[Path, ...], form: str) -> None:
    """Rank the pairs of hand-ins that are unusually alike.

    DIR is the output folder of `playgrade grade`. Nothing in it changes, and nothing leaves this machine.
    """
    comparison = Comparison(folder, Options(starters, earlier))
    output = Terminal.for_output()
    if form == "json":
        output.write(json.dumps({"format": FORMAT, "pairs": _as_json(comparison)}, indent=2) + "\n")
        _print_notes(Terminal.for_messages(), comparison)
        return
    output.paragraph(comparison.summary, "bold")
    _print_pairs(output, comparison)
    _print_notes(output, comparison)
    if comparison.pairs:
        output.paragraph(f"{CAUTION} To see a pair side by side, choose Similar on the page of:")
        options = [f"--starter={path}" for path in starters] + [f"--earlier={path}" for path in earlier]
        output.command(["playgrade", "review", str(folder), *options], indent=2)


def _as_json(comparison: Comparison) -> list[dict[str, object]]:
    pairs = ((comparison.programs[a], comparison.programs[b], score) for a, b, score in comparison.pairs)
    return [
        {"a": a.result.id, "b": b.result.id, "score": score} | ({"earlier": str(b.folder)} if b.is_earlier else {})
        for a, b, score in pairs
    ]


def _print_pairs(output: Terminal, comparison: Comparison) -> None:
    if not comparison.pairs:
        return
    rows = [
        (score, _label(comparison.programs[a]), _label(comparison.programs[b]))
        for a, b, score in comparison.pairs[:MAX_PRINTED_PAIRS]
    ]
    width = max(len(a) for _, a, _ in rows)
    output.line()
    for score, a, b in rows:
        output.line((f"{score:6.0%}", "bold"), f"  {a:{width}}  {b}")
    if rest := len(comparison.pairs) - len(rows):
        output.line((f"  and {rest} more, which --format json lists", "dim"))
    output.line()


def _print_notes(terminal: Terminal, comparison: Comparison) -> None:
    notes = comparison.notes
    if unread := comparison.unread:
        names = ", ".join(map(_label, unread[:MAX_PRINTED_NAMES])) + (", ..." if unread[MAX_PRINTED_NAMES:] else "")
        notes.append(f"No program was read for: {names}")
    for note in notes:
        terminal.paragraph(note, label=("Note: ", "yellow"))


def _label(program: Program) -> str:
    result = program.result
    label = result.id if result.name == result.id else f"{result.name} ({result.id})"
    return f"{label} in {program.folder}" if program.is_earlier else label
