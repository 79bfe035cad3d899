"""Fills in a check's expectations from the reference solution, once, before any hand-in is graded."""

import dataclasses
import re

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from playgrade.analysis.literal_numbers import without_spelled_out
from playgrade.checks.call import run_case
from playgrade.checks.dialogue.conversation import Conversation
from playgrade.checks.judge import program_for
from playgrade.checks.written_files import file_expectations
from playgrade.errors import UsageError
from playgrade.intake.folders import read_submission
from playgrade.intake.submission import Submission
from playgrade.play.contrast import numbers
from playgrade.play.program import Program
from playgrade.programs.hand_in import open_programs
from playgrade.rubric.model import Assignment, Case, Check, Step, as_list
from playgrade.run.session import Session
from playgrade.verdict import Decided, Verdict


def resolve_oracles(assignment: Assignment) -> Assignment:
    """Return the assignment with each oracle check made an ordinary one, and the others given what they need."""
    rubric = assignment.rubric
    if not any(
        check.oracle or ((check.compare or check.tests_reference) and not check.expected) for check in rubric.checks
    ):
        return assignment
    reference = read_reference(assignment)
    checks = []
    with open_programs(rubric, reference) as programs:
        for check in (_with_cases(check, assignment, reference) for check in rubric.checks):
            try:
                checks.append(_resolve(check, program_for(check, assignment, programs)) if check.oracle else check)
            except Decided as decided:
                cause = decided.verdict.message
                raise UsageError(f"The reference solution cannot be the oracle of `{check.id}`: {cause}") from None
    resolved = dataclasses.replace(assignment, rubric=replace(rubric, checks=checks))
    checks = [_with_versions(check, resolved, reference) for check in checks]
    return dataclasses.replace(assignment, rubric=replace(rubric, checks=checks))


def read_reference(assignment: Assignment) -> Submission:
    """Return the reference solution of a rubric that takes its expectations from one."""
    if not assignment.reference.is_dir():
        key = next((each.kind for each in assignment.rubric.checks if each.compare or each.tests_reference), "oracle")
        raise UsageError(
            f"The rubric has `{key}` checks, but there is no reference solution in {assignment.reference}."
        )
    return read_submission(assignment.reference)


def _with_cases(check: Check, assignment: Assignment, reference: Submission) -> Check:
    if not check.compare or check.expected:
        return check
    from playgrade.compare.cases.solutions import with_provided
    from playgrade.compare.planning import plan_check

    plan = plan_check(check, assignment.rubric, with_provided(check, reference, assignment.folder))
    return replace(check, expected=plan.expected.encode())


def _with_versions(check: Check, assignment: Assignment, reference: Submission) -> Check:
    if not check.tests_reference or check.expected:
        return check
    from playgrade.checks.faulty_versions import plan_versions

    return replace(check, expected=msgspec.json.encode(plan_versions(check, assignment, reference)).decode())


def _resolve(check: Check, reference: Program) -> Check:
    if check.dialogue is None:
        cases = [_resolve_case(check, case, reference) for case in check.cases]
        filled_in = (new.returns for old, new in zip(check.cases, cases, strict=True) if old.returns is UNSET)
        returns_lists = any(isinstance(value, list) for value in filled_in)
        return replace(check, oracle=False, from_reference=True, returns_lists=returns_lists, cases=cases)
    steps = []
    conversation = Conversation(check, reference)
    with conversation.session:
        for step in check.dialogue:
            steps.append(step)
            if step.types:
                conversation.take(step)
            if step.end_input:
                conversation.end_input()
            if step.types or step.end_input:
                steps += _expectations(check, conversation)
    if not any(step.types or step.end_input for step in check.dialogue):
        steps += _expectations(check, conversation)
    # Files are compared once, at the end, since a program may write as it goes or all at once.
    steps += file_expectations(conversation.session, exact=check.oracle == "text")
    return replace(check, oracle=False, from_reference=True, dialogue=steps)


def _expectations(check: Check, conversation: Conversation) -> list[Step]:
    """Return the steps that expect what the reference has just done."""
    session = conversation.session
    if session.broke:
        raise _unfinished(session)
    state = Step(asks_again=not session.ending)
    if check.oracle == "text":
        return [Step(text=conversation.said), Step(exit=session.ending.status) if session.ending else state]
    return [*(Step(number=number) for number in _computed_numbers(conversation.said, session)), state]


def _computed_numbers(said: str, session: Session) -> list[float]:
    """Return the numbers in a reply that the reference worked out.

    A number that only repeats the input, or that the reference spells out in a message, is wording.
    """
    printed = numbers(without_spelled_out(said, session.runner.sources[session.spec.file]))
    typed = numbers(" ".join([*session.spec.arguments, *session.typed]))
    return list(dict.fromkeys(number for number in printed if number not in typed))


def _resolve_case(check: Check, case: Case, reference: Program) -> Case:
    session = run_case(check, case, reference)
    ending = session.ending
    if ending is None or ending.how not in ("returned", "crashed"):
        raise _unfinished(session)
    if ending.how == "crashed":
        return replace(case, raises=case.raises or ending.errors[0])
    after = {name: session.last.globals[name] for name in case.globals if name in session.last.globals}
    exact = [rf"\A{re.escape(session.output.rstrip())}\s*\Z"] if check.oracle == "text" else []
    return replace(
        case,
        returns=ending.value if case.returns is UNSET and ending.value is not None else case.returns,
        returns_none=ending.value is None,
        prints=[*as_list(case.prints), *exact],
        globals_after=after | case.globals_after,
        files_after=[*case.files_after, *file_expectations(session, exact=check.oracle == "text")],
    )


def _unfinished(session: Session) -> Decided:
    return Decided(Verdict("error", f"it {session.transcript().ending}."))
