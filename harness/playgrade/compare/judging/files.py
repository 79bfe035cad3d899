"""Sets the files that a program wrote beside the reference's."""

from collections.abc import Iterator, Sequence

from playgrade.compare.expected import File
from playgrade.compare.judging.findings import Finding, Played
from playgrade.play.written_files import FREE_LAYOUT, not_written, numbers_in, written_text
from playgrade.rubric.model import Check
from playgrade.run.session import Session
from playgrade.text.comparing import Ignorable, first_difference

_IGNORED: dict[str, list[Ignorable]] = {"free": FREE_LAYOUT, "fixed": ["spacing", "formatting"], "exact": FREE_LAYOUT}


def file_findings(check: Check, plays: Sequence[Played]) -> Iterator[Finding]:
    """Yield a fault for each finished case whose files are wrong."""
    for played in plays:
        is_finished = len(played.turns) == len(played.case.replies) and not played.session.broke
        if is_finished and (problem := files_problem(check, played.case.files, played.session)):
            message = f"{played.given()}, {problem}."
            # A program that waits at a question of its own may save as it ends.
            is_proven = played.session.ending is not None
            yield Finding(played, message, is_proven=is_proven, position=len(played.turns))


def files_problem(check: Check, files: Sequence[File], session: Session) -> str:
    """Say what is wrong with the first file that is. Empty if none is."""
    return next(filter(None, (_problem(check, file, session) for file in files)), "")


def _problem(check: Check, due: File, session: Session) -> str:
    text = written_text(session, due.name)
    if text is None:
        return not_written(session, due.name)
    if due.text is None:
        return ""
    if due.values is None or check.wording != "free":
        wanted = due.text
        if check.any_order:
            text, wanted = ("\n".join(sorted(each.splitlines())) for each in (text, wanted))
        difference = first_difference(text, wanted, _IGNORED[check.wording], due.name)
        return f"in {due.name}, {difference}" if difference else ""
    numbers, words = due.values
    found, tolerance = numbers_in(due.name, text), 0.005 if check.tolerance is None else check.tolerance
    lacking = [
        *(f"{number:.12g}" for number in numbers if all(abs(each - number) > tolerance + 1e-9 for each in found)),
        *(f'"{word}"' for word in words if word not in text.casefold()),
    ]
    return f"{due.name} should hold {lacking[0]}, but does not" if lacking else ""
