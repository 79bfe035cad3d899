"""Gives the one verdict on a program in which no first move was found."""

from collections.abc import Callable, Sequence

from playgrade.play.program import Program
from playgrade.play.questions.reading import Question, read_question
from playgrade.play.search.routes import went_back
from playgrade.play.verdicts import broke, failed, review
from playgrade.run.environment_faults import WINDOW_LIBRARIES
from playgrade.run.session import Session
from playgrade.verdict import Verdict

_WIDGET_LIBRARIES = WINDOW_LIBRARIES | {"ipywidgets", "PyQt5", "PyQt6", "kivy", "streamlit"}
# An answer in the wrong form can cause these.
_BAD_ANSWER_ERRORS = frozenset({"ValueError", "LookupError", "SyntaxError", "UnboundLocalError"})


def why_no_game(
    program: Program, runs: Sequence[Session], doubt: Verdict, is_plain: Callable[[Question], bool] = lambda _: False
) -> Verdict:
    """Fail a program that asks nothing, or that breaks whatever is typed. Otherwise give a `review`, or `doubt`.

    `runs` are those of the search, in order. `is_plain` says of a question that the search's first answer was surely
    of the right kind, as it is for a name or a pause.
    """
    if any(token.string in _WIDGET_LIBRARIES for source in program.sources.values() for token in source.tokens):
        return review("The program uses a window or widgets, so a person needs to try it.", runs[0])
    ends = [run for run in runs if run.ending]
    depth = max(len(run.typed) for run in runs if not went_back(run))
    if crash := next((run for run in ends if run.broke and len(run.typed) == depth), None):
        has_way_on = any(run.prompt and len(run.typed) == depth and not went_back(run) for run in runs)
        if all(run.broke for run in ends) and not has_way_on and _is_own_fault(program, crash, is_plain):
            return broke(crash)
        return review("The program crashed before its game could be played. See whose fault that is.", crash)
    if len(ends) == len(runs) and not depth:
        hint = "If the game is inside a function, call that function at the end of the file."
        return failed("The program ends without asking for anything.", runs[0], hint=hint)
    return doubt


def _is_own_fault(program: Program, run: Session, is_plain: Callable[[Question], bool]) -> bool:
    """Whether neither an answer nor this machine can have caused the crash. It costs every played check."""
    if not (ending := run.ending):
        return False
    is_other_version = ending.message.startswith("module ") and not ending.message.startswith("module 'random'")
    is_other_cell = ending.errors[:1] == ("NameError",) and program.source.name.endswith(".ipynb")
    if is_other_version or is_other_cell or "OSError" in ending.errors:
        return False
    if any(f"'{line}'" in ending.message for line in run.typed):
        return False
    questions = map(read_question, run.turns[:-1])
    return _BAD_ANSWER_ERRORS.isdisjoint(ending.errors) or all(
        each.asks_name or each.is_pause or is_plain(each) for each in questions
    )
