"""A `compare` check's inputs, cases and uncaught bugs, on the terminal."""

import json
from collections.abc import Sequence

from playgrade.compare.expected import Call, Case, Solution
from playgrade.compare.planning import Plan
from playgrade.report.terminal import Terminal
from playgrade.rubric.model import Check, Input, split_target
from playgrade.run.run_spec import Invocation
from playgrade.run.transcripts import as_shown
from playgrade.run.values import literal, rebuild
from playgrade.text.display import clipped, counted, one_line

INDENT = 4
MAX_TYPED_WIDTH = 40  # a longer line pushes its own answer along, and not everyone's
MAX_ANSWER_LENGTH = 300
MAX_ANSWER_LINES = 12


def print_plan(terminal: Terminal, check: Check, plan: Plan) -> None:
    function = split_target(check.compare or "")[1]
    details = [*([] if function else [f"{check.wording} wording"]), *["hidden"] * check.hidden]
    terminal.paragraph(", ".join([f"{check.id}: {check.compare}", *details]), "bold")
    _print_inputs(terminal, check, plan.inputs)
    if plan.expected.unjudgeable:
        _heading(terminal, f"No cases: every program goes to a person. {plan.expected.unjudgeable}")
        return
    # With `vary`, the reference's variants come next, and they are too many to list.
    names = ["the reference", *(() if check.vary else check.also)]
    for name, solution in zip(names, plan.expected.solutions, strict=False):
        _heading(terminal, f"{counted(len(solution.cases or solution.calls), 'case')}, with the answers of {name}:")
        _print_cases(terminal, solution, function)
    planted = len(plan.caught) + len(plan.uncaught)
    tally = f"The cases catch {len(plan.caught)} of {counted(planted, 'planted bug')}."
    _heading(terminal, tally + " These may change nothing, or need an input that is not tried:" * bool(plan.uncaught))
    for bug in plan.uncaught:
        line = f" (line {bug.lines.start})" if bug.lines else ""
        terminal.paragraph(f"{bug.kind} in {bug.name}{line}", indent=INDENT, label=("- ", ""))


def _heading(terminal: Terminal, text: str) -> None:
    terminal.line()
    terminal.paragraph(text, indent=2)


def _print_inputs(terminal: Terminal, check: Check, inputs: Sequence[Input]) -> None:
    if not inputs:
        is_function = split_target(check.compare or "")[1]
        _heading(terminal, "Inputs: " + ("inferred from the function's parameters." if is_function else "none."))
        return
    _heading(terminal, "Inputs, inferred from the reference:" if check.inputs is None else "Inputs, from the rubric:")
    for number, entry in enumerate(inputs, start=1):
        repeats = ", here and at every later question" * entry.repeat
        terminal.paragraph(_described(entry) + repeats, indent=INDENT, label=(f"{number}. ", ""))
    if check.end_input:
        terminal.paragraph("Then the input ends, as with Ctrl-D.", indent=INDENT)


def _described(entry: Input) -> str:
    if entry.integer:
        return "a whole number from {} to {}".format(*entry.integer)
    if entry.decimal:
        places = "" if entry.places is None else f", to {counted(entry.places, 'place')}"
        return "a decimal number from {} to {}".format(*entry.decimal) + places
    if entry.one_of:
        return "one of " + ", ".join(json.dumps(each, ensure_ascii=False) for each in entry.one_of)
    return f"text that matches {entry.matches}"


def _print_cases(terminal: Terminal, solution: Solution, function: str) -> None:
    """Print what is given on the left, and the answer to it on the right. Only a case's first line is numbered."""
    cases = [_rows_of_call(function, call) for call in solution.calls] or [_rows(case) for case in solution.cases]
    width = min(MAX_TYPED_WIDTH, max((len(given) for rows in cases for given, _ in rows), default=0))
    for number, rows in enumerate(cases, start=1):
        for at, (given, answer) in enumerate(rows):
            margin = ("" if at else str(number)).rjust(INDENT + 2) + "  "
            answer = clipped(answer, MAX_ANSWER_LENGTH).expandtabs()
            terminal.line((margin, "dim"), (given.ljust(width), "cyan"), (" |", "dim"), f" {answer}".rstrip())


def _rows(case: Case) -> list[tuple[str, str]]:
    """What the reference prints before its first question is left out, unless that is all that it does."""
    rows = [("", f"(the secret is {case.luck.secret})")] if case.luck.secret else []
    for reply in case.replies[1:] or case.replies:
        lines = reply.said.rstrip().strip("\n").split("\n")
        if len(lines) > MAX_ANSWER_LINES:
            lines[MAX_ANSWER_LINES:] = [f"({counted(len(lines) - MAX_ANSWER_LINES, 'more line')} left out)"]
        rows += [("" if at else _typed(reply.typed), line) for at, line in enumerate(lines)]
    return rows


def _typed(line: str | None) -> str:
    """A line that is empty, or has blanks at an end, goes in quotes."""
    if line is None:
        return ""
    return one_line(as_shown(line) if line and line == line.strip() else f'"{line}"')


def _rows_of_call(function: str, call: Call) -> list[tuple[str, str]]:
    answer = f"raises {call.raises}" if call.raises else literal(rebuild(call.returns))
    if call.changed_to is not None:
        answer += f", and leaves its arguments as {', '.join(literal(rebuild(each)) for each in call.changed_to)}"
    return [(clipped(str(Invocation(function, series=[call.arguments])), MAX_ANSWER_LENGTH), answer)]
