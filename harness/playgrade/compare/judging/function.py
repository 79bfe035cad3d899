"""Judges a function: its result and that result's type, any exception, and whether it changes its arguments."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from playgrade.compare.expected import Call, Solution
from playgrade.compare.judging.files import files_problem
from playgrade.compare.judging.scoring import Marked, share_of, tally
from playgrade.play.program import Program
from playgrade.play.verdicts import failed, partial, passed, review
from playgrade.rubric.model import Check, split_target
from playgrade.run.messages import Result
from playgrade.run.session import Observable, Session
from playgrade.run.transcripts import shorten
from playgrade.run.values import Instance, literal, rebuild
from playgrade.verdict import Verdict

MAX_UNFINISHED = 2  # calls that neither return nor raise, after which the rest are not tried
_TYPE_NAMES = {"frozenset": "set", "NoneType": "None"}


def judge_function(check: Check, program: Program, solutions: Sequence[Solution]) -> Verdict:
    """All the calls share one run. A wrong one is then made alone, since each of the reference's was."""
    function = split_target(check.compare or "")[1]
    judge = _Judge(check.tolerance, check.any_order)
    series = [call.arguments for call in solutions[0].calls]
    results = list(_call_all(program, function, series))
    calls, wrong = judge.nearest(solutions, series, results)
    if not wrong:
        return _judge_files(check, program, calls)
    alone = _call_alone(program, function, wrong[0].arguments)
    if not judge.problem(wrong[0], next(iter(alone.results), None)):
        # An earlier call has left something behind, which the handout may well intend.
        results = [next(iter(_call_alone(program, function, each).results), None) for each in series]
        calls, wrong = judge.nearest(solutions, series, results)
        if not wrong and any(call.files for call in calls):  # the earlier calls left their files behind
            return _judge_files(check, program, calls)
        if not wrong:
            return review(f"`{function}` is right when it is called once, and wrong after earlier calls.", alone)
        alone = _call_alone(program, function, wrong[0].arguments)
    marks = [
        Marked(_kind_of(call), repr((call.returns, call.raises, call.changed_to)), call not in wrong) for call in calls
    ]
    verdict = _verdict(program, alone, wrong[0], judge, marks)
    if verdict.status == "review":
        return verdict
    by_arguments = dict(zip(map(repr, series), results, strict=True))
    facts = (f"{call.arguments!a} {judge.problem(call, by_arguments[repr(call.arguments)])}" for call in wrong)
    return replace(verdict, behaviour=(verdict.message, *facts))


def _judge_files(check: Check, program: Program, calls: Sequence[Call]) -> Verdict:
    """Judge the files of a function whose results are right. Each call that writes any is made alone."""
    function, marks, faults = split_target(check.compare or "")[1], [], []
    for call in calls:
        session = _call_alone(program, function, call.arguments, ["files"]) if call.files else None
        problem = session and files_problem(check, call.files, session)
        marks.append(Marked(_kind_of(call), repr(call.files), not problem))
        if session and problem:
            faults.append((f"After `{session.spec.call}`, {problem}.", session))
    if not faults:
        return passed()
    message, share = faults[0][0] + tally(marks), share_of(marks)
    return partial(share, message, faults[0][1]) if share else failed(message, faults[0][1])


def _call_alone(program: Program, function: str, arguments: list[Any], observe: Sequence[Observable] = ()) -> Session:
    with program.call_each(function, [arguments], observe) as session:
        return session


def _call_all(program: Program, function: str, series: Sequence[list[Any]]) -> Iterator[Result | None]:
    """Yield each call's result, or None for one that did not finish. A new run takes over after that."""
    done = 0
    for _ in range(MAX_UNFINISHED):
        with program.call_each(function, series[done:]) as session:
            yield from session.results[: len(series) - done]
        done += len(session.results) + 1
        if done <= len(series):
            yield None
        if done >= len(series):
            return
    yield from [None] * (len(series) - done)


@dataclass(frozen=True)
class _Judge:
    tolerance: float | None
    any_order: bool

    def nearest(
        self, solutions: Sequence[Solution], series: Sequence[list[Any]], results: Sequence[Result | None]
    ) -> tuple[list[Call], list[Call]]:
        """Return the calls of the solution that the results agree with most, and those of them that are wrong."""
        by_arguments = dict(zip(map(repr, series), results, strict=True))
        tried = [[call for call in each.calls if repr(call.arguments) in by_arguments] for each in solutions]
        wrong = [[call for call in calls if self.problem(call, by_arguments[repr(call.arguments)])] for calls in tried]
        return min(zip(tried, wrong, strict=True), key=lambda pair: len(pair[1]))

    def problem(self, due: Call, result: Result | None) -> str:
        """Say what is wrong with a call, to follow its name. Empty if nothing is."""
        wanted = rebuild(due.returns)
        should = f"should raise {due.raises}" if due.raises else f"should return {_shown(wanted)}"
        if result is None:
            return should
        if result.error:
            return "" if due.raises in result.error.kinds else f"{should}, but raised {result.error.kinds[0]}"
        got = rebuild(result.value)
        if due.raises or not self._same(got, wanted, self.any_order):
            types = [_TYPE_NAMES.get(type(each).__name__, type(each).__name__) for each in (got, wanted)]
            other_type = f", which is of type {types[0]}, not {types[1]}" * (
                types[0] != types[1] and None not in (got, wanted)
            )
            return f"{should}, but returned {_shown(got)}{other_type}"
        for before, after, left in zip(due.arguments, due.changed_to or due.arguments, result.arguments, strict=False):
            if not self._same(rebuild(left), rebuild(after), self.any_order and before != after):
                wish = (
                    f"change its argument to {_shown(rebuild(after))}"
                    if before != after
                    else "leave its argument unchanged"
                )
                return f"should {wish}, but left it as {_shown(rebuild(left))}"
        return ""

    def _same(self, got: Any, wanted: Any, any_order: bool = False) -> bool:
        """Values agree in type too, except that a whole number may stand for a float: `sum([])` is 0."""
        if type(wanted) is float and type(got) in (int, float):
            try:
                is_close = math.isclose(got, wanted, rel_tol=1e-9, abs_tol=self.tolerance or 1e-9)
            except OverflowError:
                return False
            return is_close or (math.isnan(got) and math.isnan(wanted))
        if type(got) is not type(wanted):
            # The reference's own `sum([])` is an int where its other results are floats.
            return type(wanted) is int and type(got) is float and got == wanted == 0
        if isinstance(wanted, list | tuple):
            pairs = (sorted(each, key=literal) if any_order else each for each in (got, wanted))
            return len(got) == len(wanted) and all(self._same(a, b) for a, b in zip(*pairs, strict=True))
        if isinstance(wanted, dict):
            return got.keys() == wanted.keys() and all(self._same(got[key], wanted[key], any_order) for key in wanted)
        if isinstance(wanted, Instance):
            return got.class_name == wanted.class_name and self._same(dict(got.fields), dict(wanted.fields))
        return bool(got == wanted)


def _verdict(program: Program, session: Session, due: Call, judge: _Judge, marks: Sequence[Marked]) -> Verdict:
    result, ending = next(iter(session.results), None), session.ending
    problem = judge.problem(due, result)
    if lost := program.variable_set_in_play(session):
        return review(
            f"`{session.spec.call}` needs `{lost}`, which is set only once the program is being played.", session
        )
    if result is None:
        how = (
            "ended the whole program"
            if ending and ending.normal
            else ending.description
            if ending
            else "asked for input"
        )
        problem += f", but it {how.rstrip('.')}"
        numbers = [abs(each) for each in map(rebuild, due.arguments) if type(each) in (int, float)]
        is_slow = (
            ending
            and ending.how == "too-slow"
            and any(each.is_right for each in marks)
            and max(numbers, default=0) > 20
        )
        if is_slow:
            return review(
                f"`{session.spec.call}` {problem}. It is right on smaller arguments, so it may only be slow.", session
            )
    is_printed = result and not result.error and result.value is None and due.returns is not None and session.output
    hint = "Printing a value is not returning it: use `return`." if is_printed else ""
    name = session.spec.call.function if session.spec.call else ""
    defined = [at for at, line in enumerate(program.source.lines, start=1) if line.lstrip().startswith(f"def {name}(")]
    lines = [] if session.broke else [program.source.quote(line) for line in defined[-1:]]
    message, share = f"`{session.spec.call}` {problem}.{tally(marks)}", share_of(marks)
    if share:
        return partial(share, message, session, lines=lines, hint=hint)
    return failed(message, session, lines=lines, hint=hint)


def _kind_of(call: Call) -> object:
    """Name the kind of a call's answer: its exception, its truth value, or whether it is empty."""
    value = rebuild(call.returns)
    return call.raises or (value if isinstance(value, bool) else (type(value).__name__, bool(value)))


def _shown(value: object) -> str:
    return shorten(literal(value), 200)
