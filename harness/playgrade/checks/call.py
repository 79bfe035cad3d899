"""Calls of a function, which share the check's points equally."""

from msgspec import UNSET

from playgrade.checks.comparing import lacking, same_value, show, tolerance_of
from playgrade.checks.scripted_draws import ScriptedDraws
from playgrade.checks.written_files import file_problem
from playgrade.play.program import Program
from playgrade.play.verdicts import failed, passed, review
from playgrade.rubric.model import Case, Check, as_list, split_target
from playgrade.run.run_spec import Invocation
from playgrade.run.session import Observable, Session
from playgrade.run.transcripts import shorten
from playgrade.run.values import literal
from playgrade.text.display import typed_line
from playgrade.verdict import Verdict, share_out


def judge_call(check: Check, program: Program) -> Verdict:
    return share_out((_judge_case(check, case, program) for case in check.cases), "cases")


def run_case(check: Check, case: Case, program: Program) -> Session:
    """Call the function as one case says, and type the case's input."""
    draws = check.random if case.random is None else case.random
    observe: list[Observable] = ["variables"] if case.globals_after or case.globals else []
    if case.files_after or check.oracle:
        observe.append("files")
    session = program.call(
        _function(check),
        case.args,
        case.kwargs,
        globals=case.globals,
        rig=ScriptedDraws(draws) if draws else None,
        observe=observe,
    )
    with session:
        session.send_all(case.input)
        return session.end_input() if case.end_input else session


def _function(check: Check) -> str:
    return split_target(check.call or "")[1]


def _judge_case(check: Check, case: Case, program: Program) -> Verdict:
    session = run_case(check, case, program)
    tolerance = tolerance_of(case.tolerance, check.tolerance)
    problem = _ending_problem(case, session) or _result_problem(case, session, tolerance)
    if not problem and (
        found := next(filter(None, (file_problem(each, check, session) for each in case.files_after)), "")
    ):
        problem = f"has finished, but {found}"
    if not problem and _is_set_for_a_list(check, case, session):
        problem = f"should return a list, {show(case.returns)}, but returned a set"
    if not problem:
        return passed()
    call = Invocation(_function(check), case.args, case.kwargs)
    if lost := program.variable_set_in_play(session):
        return review(f"`{call}` needs `{lost}`, which is set only once the program is being played.", session)
    forgot_return = session.ending and session.ending.how == "returned" and session.ending.value is None
    hint = "Printing a value is not returning it: use `return`." if forgot_return and case.returns is not UNSET else ""
    return failed(f"`{call}` {problem.rstrip('.')}.", session, hint=hint)


def _is_set_for_a_list(check: Check, case: Case, session: Session) -> bool:
    """Whether a set came where a list is known to be due.

    TOML has one kind of array, so that is known only if the reference gave a list, or some result repeats an item.
    """
    if not (session.ending and isinstance(session.ending.value, frozenset) and isinstance(case.returns, list)):
        return False
    results = (each.returns for each in check.cases if isinstance(each.returns, list))
    return check.returns_lists or any(len(set(map(repr, items))) < len(items) for items in results)


def _ending_problem(case: Case, session: Session) -> str | None:
    ending = session.ending
    if ending is None:
        return "is still waiting for input, but should have returned"
    if case.raises is not None and case.raises not in ending.errors:
        return f"should raise {case.raises}, but {ending.description}"
    if case.raises is None and ending.how != "returned":
        return "ended the whole program instead of returning" if ending.how == "exited" else ending.description
    if len(session.typed) < len(case.input):
        return f"finished without asking for {typed_line(str(case.input[len(session.typed)]))}"
    return None


def _result_problem(case: Case, session: Session, tolerance: float) -> str | None:
    returned = session.ending.value if session.ending else None
    if case.returns is not UNSET and not same_value(returned, case.returns, tolerance):
        return f"should return {show(case.returns)}, but returned {shorten(literal(returned), 200)}"
    if case.returns_none and returned is not None:
        return f"should return nothing, but returned {show(returned)}"
    for pattern in as_list(case.prints):
        if absent := lacking(pattern, session.output):
            return f"printed {absent}"
    for name, wanted in case.globals_after.items():
        if name not in session.last.globals:
            return f"should leave {show(wanted)} in the global `{name}`, but there is no such global"
        if not same_value(session.last.globals[name], wanted, tolerance):
            return f"should leave {show(wanted)} in the global `{name}`, but left {show(session.last.globals[name])}"
    return None
