"""What `grade` says about the scores that it moved."""

from collections import Counter

from playgrade.report.terminal import Terminal
from playgrade.results.regrade import Regrade
from playgrade.store.mark_log import MARKS_NAME
from playgrade.text.display import counted

MOVES_SHOWN = 20


def print_regrade(terminal: Terminal, regrade: Regrade, lost_marks: int) -> None:
    terminal.line()
    if lost_marks:
        terminal.paragraph(
            f"The last reports had {counted(lost_marks, 'mark')} from people, but {MARKS_NAME} is gone or has been "
            "started anew. No score counts them now. If that was not meant, put the file back and grade again.",
            "yellow",
        )
    if not regrade.moves:
        terminal.paragraph(f"No {'other ' if lost_marks else ''}score has moved since the last run.")
        return
    terminal.paragraph(f"Moved since the last run: {regrade.tally}", "bold")
    for move in regrade.moves[:MOVES_SHOWN]:
        who = move.id if move.name == move.id else f"{move.name} ({move.id})"
        scores = f"from {move.before} to {move.after} ({move.change:+})" if move.change else f"still {move.after}"
        terminal.paragraph(f"{who}: {scores}", "red" if move.change < 0 else "", indent=2)
        for reason in move.reasons:
            terminal.paragraph(reason, "dim", indent=4)
    if rest := regrade.moves[MOVES_SHOWN:]:
        terminal.paragraph(
            f"The review page's overview also lists the other {counted(len(rest), 'hand-in')}.", indent=2
        )
        for title, count in Counter(check.title for move in rest for check in move.checks).most_common():
            terminal.paragraph(f"{title}: {count} of them", "dim", indent=4)
