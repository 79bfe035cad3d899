"""A static rule."""

import tokenize
from fractions import Fraction

import msgspec

from playgrade.checks.deadline import deadline
from playgrade.play.verdicts import passed, review
from playgrade.programs.hand_in import Programs, unusable
from playgrade.rubric.model import Check, Rubric
from playgrade.rules import RULES
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.source import Source
from playgrade.text.display import counted
from playgrade.verdict import Decided, SourceLine, Verdict

MAX_LINES_SHOWN = 10
CPU_SECONDS = 20


def judge_rule(check: Check, rubric: Rubric, programs: Programs) -> Verdict:
    rule = msgspec.convert(check.options, RULES[check.rule or ""])
    sources = [_source_for_rule(rule, name, programs) for name in check.files or _handed_in(rubric, programs)]
    if check.points > 0 and not any(map(_has_code, sources)):
        return Verdict(
            "fail", f"{sources[0].name} holds no code, so there is nothing to earn these points.", cause="file"
        )
    judged = {source.name for source in sources}
    helpers = [source for name, source in programs.hand_in.sources.items() if name not in judged]
    try:
        with deadline(CPU_SECONDS, "cpu", review("The code is too large for this rule to read in time.")):
            findings = rule.findings(Subject(sources, helpers, lambda source: _asks_at_import(source, programs)))
    except RecursionError:
        return review("The code is nested too deeply for this rule to read.")
    return _verdict(check, rule, findings) if findings else passed()


def _has_code(source: Source) -> bool:
    """Whether a file holds more than comments, strings, `pass` and `...`. Tokens serve for Python 2 too."""
    is_unreadable = not source.tokens or source.tokens[-1].type != tokenize.ENDMARKER
    return is_unreadable or any(
        token.string.strip() not in ("", "pass", "...", ";") and token.type not in (tokenize.COMMENT, tokenize.STRING)
        for token in source.tokens
    )


def _handed_in(rubric: Rubric, programs: Programs) -> list[str]:
    """Return the rubric's Python files that the hand-in has, or else its first.

    A missing file costs its own checks, and not every rule on the other files as well.
    """
    return [name for name in rubric.programs if name in programs.hand_in.found] or rubric.programs[:1]


def _source_for_rule(rule: Rule, name: str, programs: Programs) -> Source:
    """Return a file's source, or end the check if this rule cannot read it."""
    compiled = programs.read(name)
    source, problem = compiled.source, compiled.result if isinstance(compiled.result, Verdict) else None
    reads_version = source.python == "3" or rule.reads_python2
    if problem and problem.status == "fail" and (rule.needs_tree or not reads_version):
        raise unusable(problem)
    if not reads_version:
        raise Decided(review(f"{source.name} is Python 2, which this rule cannot read."))
    if rule.needs_tree and problem:
        raise unusable(problem)
    if rule.needs_tree and source.tree is None:
        raise Decided(review(f"{source.name} is nested too deeply for this rule to read."))
    return source


def _asks_at_import(source: Source, programs: Programs) -> SourceLine | None:
    """Import the file, and return the line that asks for input, if one does."""
    program = programs.program(source.name)
    with program.start_import() as session:
        if session.prompt is None:
            return None
        file, line, _ = session.prompt.stack[0] if session.prompt.stack else (source.name, 1, "")
        return program.sources.get(file, source).quote(line)


def _verdict(check: Check, rule: Rule, findings: list[Finding]) -> Verdict:
    share = Fraction(0)
    if check.each is not None and check.points:
        share = max(share, 1 - len(findings) * Fraction(str(check.each)) / abs(Fraction(str(check.points))))
    lines = [msgspec.structs.replace(each.line, note=each.line.note or each.message) for each in findings if each.line]
    return Verdict(
        "partial" if share else "fail",
        _message(findings),
        share,
        check.hint or rule.hint,
        lines=tuple(lines[:MAX_LINES_SHOWN]),
    )


def _message(findings: list[Finding]) -> str:
    """Spell out the first finding, and each that has no line to stand beside. The rest are counted."""
    told = [findings[0], *(each for each in findings[1:] if not each.line)][:MAX_LINES_SHOWN]
    rest = len(findings) - len(told)
    others = [f"The same rule is broken in {counted(rest, 'more place')}."] if rest else []
    return " ".join([*dict.fromkeys(each.message for each in told), *others])
