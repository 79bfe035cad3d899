"""Checks that the parts of a well-formed rubric fit together."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from playgrade.rubric.late import late_problems
from playgrade.rubric.model import Check, Rubric, Section, as_list
from playgrade.rubric.paths import PATH_ADVICE, is_safe_path
from playgrade.rubric.problems import Problem, suggest, under
from playgrade.rubric.references import reference_problems
from playgrade.rubric.validate_check import check_problems


def rubric_problems(rubric: Rubric, document: dict[str, Any], folder: Path) -> Iterator[Problem]:
    """Yield what is wrong with a rubric whose types are right. `document` is its parsed TOML."""
    yield from _file_problems(rubric)
    yield from _repeated_ids("section", rubric.sections)
    yield from _repeated_ids("check", rubric.checks)
    if rubric.today and not 1971 <= rubric.today.year <= 2999:
        yield Problem(("today",), "must lie in the years 1971 to 2999, which every system's clock can show.")
    if rubric.late:
        yield from under(("late",), late_problems(rubric.late))
    if not rubric.checks:
        yield Problem((), "there is nothing to grade. Add a [[check]] table.")
    by_id = {check.id: check for check in rubric.checks}
    for index, check in enumerate(rubric.checks):
        at = ("check", index)
        yield from under(at, check_problems(check, document["check"][index], rubric))
        yield from under(at, _link_problems(check, by_id, [section.id for section in rubric.sections]))
        if len(check.kinds) == 1:
            yield from under(at, reference_problems(check, folder))
    yield from _cycle_problems(rubric.checks)


def _file_problems(rubric: Rubric) -> Iterator[Problem]:
    seen: set[str] = set()
    for key, entries in (("files", rubric.files), ("optional_files", rubric.optional_files)):
        for index, entry in enumerate(entries):
            alternatives = as_list(entry)
            for position, name in enumerate(alternatives):
                folded = name.casefold()
                if not is_safe_path(name):
                    yield Problem((key, index), f'"{name}" is not a name inside a hand-in. {PATH_ADVICE}')
                elif folded in seen or name in alternatives[:position]:
                    yield Problem((key, index), f'"{name}" is listed twice.')
                elif any(folded.startswith(f"{other}/") or other.startswith(f"{folded}/") for other in seen):
                    yield Problem((key, index), f'"{name}" makes one name both a file and a folder.')
            seen.update(name.casefold() for name in alternatives)


def _repeated_ids(key: str, tables: Sequence[Check] | Sequence[Section]) -> Iterator[Problem]:
    first_use: dict[str, int] = {}
    for index, id in enumerate(table.id for table in tables):
        if first_use.setdefault(id, index) != index:
            yield Problem((key, index, "id"), f"{key} #{first_use[id] + 1} and {key} #{index + 1} have the same id.")


def _link_problems(check: Check, by_id: dict[str, Check], sections: list[str]) -> Iterator[Problem]:
    if check.section and check.section not in sections:
        advice = suggest(check.section, sections) if sections else "Declare it in a [[section]] table."
        yield Problem(("section",), f'there is no section "{check.section}". {advice}')
    for need in check.needs:
        if need not in by_id:
            others = (id for id in by_id if id != check.id)
            yield Problem(("needs",), f'there is no check "{need}". {suggest(need, others)}')
        elif by_id[need].hidden and not check.hidden:
            yield Problem(("needs",), f'a visible check may not need the hidden check "{need}": it would give it away.')


def _cycle_problems(checks: list[Check]) -> Iterator[Problem]:
    try:
        TopologicalSorter({check.id: check.needs for check in checks}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        index = [check.id for check in checks].index(cycle[0])
        yield Problem(("check", index, "needs"), f"goes round in a circle: {' needs '.join(cycle)}.")
