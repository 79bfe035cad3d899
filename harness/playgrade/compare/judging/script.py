"""Judges a whole program: finds the way to play it, plays every case, and words the verdict."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from playgrade.compare.expected import Case, Solution
from playgrade.compare.judging.course import course_findings, misunderstanding
from playgrade.compare.judging.files import file_findings
from playgrade.compare.judging.findings import Approach, Finding, Played, listed, on_one_line
from playgrade.compare.judging.kinds import kind_findings
from playgrade.compare.judging.playing import other_approaches, play
from playgrade.compare.judging.scoring import Marked, share_of, tally
from playgrade.compare.judging.set_wording import exact_findings, fixed_findings
from playgrade.compare.judging.values import value_findings
from playgrade.compare.judging.witnesses import confirmed
from playgrade.compare.tokens import literal_numbers, literal_words
from playgrade.play.program import Program, once_per_program
from playgrade.play.verdicts import failed, partial, passed, review
from playgrade.rubric.model import Check
from playgrade.verdict import Comparison, Verdict

TRIAL_CASES = 5
MAX_TIME_OUTS = 2
TABLE_ROWS = 6
# Reading costs time and memory, so it stops this many characters past so many times the reference's output.
MAX_EXTRA_OUTPUT = 400_000
OUTPUT_FACTOR = 10


@dataclass
class Assessment:
    """What was found when some plays were set beside one solution."""

    solution: Solution
    plays: list[Played]
    findings: list[Finding]

    @cached_property
    def faults(self) -> list[Finding]:
        """The proven faults, that of the smallest case first."""
        order = {played: at for at, played in enumerate(self.plays)}
        proven = (each for each in self.findings if each.is_proven and not each.played.doubt)
        return sorted(proven, key=lambda each: (order[each.played], each.position))

    @property
    def rank(self) -> tuple[int, int]:
        """Lower is better."""
        return len({each.played for each in self.faults}), len({each.played for each in self.findings})


def judge_script(
    check: Check, program: Program, solutions: Sequence[Solution], approach: Approach | None = None
) -> Verdict:
    """The program must agree with one solution throughout. If with none, the nearest gives the feedback."""
    approach = approach or _find_approach(check, program, solutions)
    assessments: list[Assessment] = []
    for solution in solutions:
        # There may be dozens of variants, so each is first tried where the others went wrong.
        failed_at = {each.plays.index(each.findings[0].played) for each in assessments if check.vary}
        cases = [solution.cases[at] for at in sorted(failed_at) if at < len(solution.cases)]
        if cases and _assess(check, program, replace(solution, is_game=False), cases, approach).faults:
            continue
        assessments.append(_assess(check, program, solution, solution.cases, approach))
        if not assessments[-1].findings:
            return passed()
    best = min(assessments, key=lambda each: each.rank)
    is_all_wrong = len({each.played for each in best.faults}) > len(best.plays) / 2 - 1
    if best.faults and is_all_wrong and not best.solution.is_game and (why := misunderstanding(best.plays)):
        return _review(why, best.faults[0].played, best)
    if best.faults:
        return _dock(program, best)
    first = best.findings[0]
    verdict = _review(f"{first.played.doubt} {first.message}".strip(), first.played, best)
    is_read = all(each.gave and not each.played.doubt for each in best.findings)
    return replace(verdict, behaviour=_behaviour(best.findings)) if is_read else verdict


def _assess(
    check: Check, program: Program, solution: Solution, cases: Sequence[Case], approach: Approach
) -> Assessment:
    plays = list(_play_all(program, solution, cases, approach))
    answers = [answer for played in plays for answer in played.answers]
    course = list(course_findings(solution, plays))
    findings: list[Finding] = []
    if len(plays) < len(cases) and not course:
        why = f"The program prints so much that only {len(plays)} of {len(cases)} cases were read."
        findings.append(Finding(plays[-1], why, is_proven=False))
    if check.wording == "exact":
        findings += exact_findings(answers, any_order=check.any_order)
    elif check.wording == "fixed":
        findings += fixed_findings(solution, answers, any_order=check.any_order)
    else:
        findings += value_findings(check, solution, answers, _vocabulary(program) | _spelled_out(program))
        findings += kind_findings(solution, answers, _vocabulary(program))
    findings += file_findings(check, plays)
    if solution.is_game:
        return Assessment(solution, plays, list(confirmed(check, solution, plays, course, findings)))
    return Assessment(solution, plays, [*course, *findings])


@once_per_program
def _vocabulary(program: Program) -> frozenset[str]:
    return literal_words(program.sources.values())


@once_per_program
def _spelled_out(program: Program) -> frozenset[Hashable]:
    return literal_numbers(program.sources.values())


def _play_all(program: Program, solution: Solution, cases: Sequence[Case], approach: Approach) -> Iterator[Played]:
    """Play the cases from the smallest, until the program has too often run out of time, or has printed too much."""
    time_outs, allowance = 0, MAX_EXTRA_OUTPUT
    for case in cases:
        yield (played := play(program, solution, case, approach))
        ending = played.session.ending
        time_outs += bool(ending and ending.how in ("too-slow", "stalled"))
        if not played.session.broke:
            allowance += OUTPUT_FACTOR * sum(len(reply.said) for reply in case.replies) - len(played.session.output)
        if (
            time_outs >= MAX_TIME_OUTS
            or (allowance < 0 and not solution.is_game)
            or (played.session.broke and not played.session.typed)
        ):
            return


def _find_approach(check: Check, program: Program, solutions: Sequence[Solution]) -> Approach:
    """Try each likely way to play on a few small cases, and keep the one under which most are right."""
    solution, best = solutions[0], Approach(follows_menus=check.wording == "free")
    firsts = {_kind_of(case): case for case in reversed(solution.cases)}
    chosen = [*reversed(firsts.values())][: TRIAL_CASES - 1]
    cases = [*chosen, *(case for case in solution.cases if case not in chosen)][:TRIAL_CASES]
    first = _assess(check, program, solution, cases, best)
    if not first.faults or any(
        each.session.ending and each.session.ending.how in ("too-slow", "stalled") for each in first.plays
    ):
        return best
    ranks = {best: _fit(first)}
    for approach in other_approaches(program, solution, best, first.plays):
        ranks[approach] = _fit(_assess(check, program, solution, cases, approach))
        if ranks[approach][0] == 0:
            break
    return min(ranks, key=ranks.__getitem__)


def _fit(trial: Assessment) -> tuple[int, ...]:
    """Rank a trial. Of two ways that are equally wrong, one under which the program takes every line is better."""
    untried = TRIAL_CASES - len(trial.plays) if len(trial.solution.cases) >= TRIAL_CASES else 0
    cut_short = sum(len(played.turns) < len(played.case.replies) for played in trial.plays)
    return trial.rank[0] + untried, cut_short, bool(misunderstanding(trial.plays))


def _kind_of(case: Case) -> tuple[int, bool]:
    """Return the kind of a case's last reply, and whether the reference turned a line down on the way."""
    return case.replies[-1].kind, len({reply.kind for reply in case.replies[1:]}) > 1


def _dock(program: Program, found: Assessment) -> Verdict:
    wrong = {id(each.played.case) for each in found.faults}
    right = {id(played.case) for played in found.plays} - wrong
    marks = [
        Marked(
            _kind_of(case), repr([*((each.kind, each.values) for each in case.replies), case.files]), id(case) in right
        )
        for case in found.solution.cases
    ]
    fault, share = found.faults[0], share_of(marks)
    sites = [site for site in dict.fromkeys(fault.sites) if isinstance(site, tuple) and site[0] in program.sources]
    lines = [program.sources[file].quote(line) for file, line in sites[:3]]
    message = fault.message + (tally(marks) if len(found.plays) == len(marks) and "\n" not in fault.message else "")
    session = fault.played.session
    verdict = partial(share, message, session, lines=lines) if share else failed(message, session, lines=lines)
    contrast = fault.contrast and fault.contrast.session.transcript()
    return replace(verdict, contrast=contrast, behaviour=_behaviour(found.faults))


def _behaviour(findings: Sequence[Finding]) -> tuple[str, ...]:
    return tuple(sorted({each.fact for each in findings}))


def _review(why: str, played: Played, found: Assessment) -> Verdict:
    """Show the case in doubt, and one of each other kind."""
    doubted = [each.played for each in found.findings]
    by_kind = {_kind_of(each.case): each for each in reversed([*doubted, *found.plays])}
    rows = list(
        dict.fromkeys([played, *reversed(by_kind.values()), *doubted[:3], *found.plays[:: len(found.plays) // 3 + 1]])
    )
    table = tuple(_row(each) for each in sorted(rows[:TABLE_ROWS], key=found.plays.index))
    return replace(review(why, played.session), table=table, hint="")


def _row(played: Played) -> Comparison:
    skipped = 1 if played.case.typed else 0
    due = "\n".join(reply.said for reply in played.case.replies[skipped:])
    given = on_one_line("\n".join(turn.said for turns in played.turns[skipped:] for turn in turns))
    ending = played.session.ending
    note = f" ({ending.description})" if ending and not ending.normal else ""
    secret = f" (secret: {played.case.luck.secret})" * bool(played.case.luck.secret)
    return Comparison(listed(played.case.typed) + secret, on_one_line(due), (given + note).strip())
