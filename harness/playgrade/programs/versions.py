"""Decides which of the rubric's Python versions a file runs under."""

import ast
import re
import tokenize
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from playgrade.analysis.newer_syntax import needs_newer_python
from playgrade.play.hints import hint_for
from playgrade.play.program import Program
from playgrade.play.questions.answers import NAME, likely_answers
from playgrade.play.questions.reading import read_question
from playgrade.process.interpreters import find_interpreter, how_to_get_python2
from playgrade.run.records import Ending
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Session
from playgrade.source import Source
from playgrade.verdict import Decided, Verdict

TRIAL_TURNS = 6
_PYTHON2_NAMES = frozenset({"raw_input", "xrange", "basestring", "unichr"})
# Code with one of these may mean something else under Python 3, or be gone from it.
_VERSION_SENSITIVE_TOKENS = _PYTHON2_NAMES | {
    *("/", "%", "shuffle", "map", "filter", "keys", "values", "has_key", "iteritems", "itervalues", "iterkeys"),
    *("long", "unicode", "cmp", "reduce", "file", "maxint", "letters", "clock", "StandardError"),
}
# The program gives the name a meaning itself: as a variable, a function, a parameter or a loop's target.
_OWN_PYTHON2_NAME = re.compile(
    r"\b(raw_input|xrange)\s*=[^=]|^[ \t]*(def|for)\s+(\w+\((\w+,\s*)*)?(raw_input|xrange)\b", re.MULTILINE
)
_VERSION_ERRORS = frozenset({"TypeError", "NameError", "AttributeError", "ImportError", "SyntaxError"})
_PYTHON2_SYNTAX = re.compile(r"(^|:)[ \t]*print[ \t]*[\"'\w]|^[ \t]*except\s+[\w.]+\s*,|\s<>\s", re.MULTILINE)


@dataclass(frozen=True)
class Compiled:
    """A file with its version settled: either the program, or why it cannot be run."""

    source: Source
    result: Program | Verdict


def compile_program(
    source: Source, accepted: Sequence[str], runner: Runner, find: Callable[[str], Program]
) -> Compiled:
    """Compile under the first version that suits the file's syntax, its names and, if both fit, valid play."""
    if "2.7" in accepted and _uses_python2_names(source):
        accepted = sorted(accepted)
    errors: dict[str, Ending] = {}
    trials: list[tuple[Program, Session]] = []
    lacks_python2 = False
    for version in accepted:
        interpreter = find_interpreter(version)
        if interpreter is None:
            lacks_python2 = True
            continue
        ending = Session(runner, interpreter, RunSpec(source.name, mode="compile")).ending
        if ending and not ending.normal:
            errors[version] = ending
            continue
        program = Program(replace(source, python=version), runner, interpreter, find)
        trial = _try_valid_play(program) if len(accepted) > 1 and _needs_trial_run(program.source) else None
        if trial is None or not _crashed_on_version(trial):
            trials = []
            if not (lacks_python2 and _uses_python2_names(source)):
                return Compiled(program.source, program)
        else:
            trials.append((program, trial))
    if lacks_python2 and (list(accepted) == ["2.7"] or _may_be_python2(source, [trial for _, trial in trials])):
        message = f"{source.name} needs Python 2.7, which was not found on this machine. {how_to_get_python2()}"
        return Compiled(replace(source, python="2.7"), Verdict("review", message))
    if trials:
        program, _ = max(trials, key=lambda pair: len(pair[1].turns))
        return Compiled(program.source, program)
    return _compile_failure(source, errors)


def _needs_trial_run(source: Source) -> bool:
    """Whether the file might compile under both versions and still work under only one. A trial costs runs."""
    if source.tree is None or any(map(_is_python3_only, ast.walk(source.tree))):
        return False
    if source.python == "2.7":
        return True
    words = [token.string for token in source.tokens if token.type != tokenize.NL]
    reads_bare = any(
        word == "input" and words[max(0, at - 2) : at] not in (["int", "("], ["float", "("])
        for at, word in enumerate(words)
    )
    return reads_bare or not _VERSION_SENSITIVE_TOKENS.isdisjoint(words)


def _is_python3_only(node: ast.AST) -> bool:
    if isinstance(node, ast.arg):
        return node.annotation is not None
    if isinstance(node, ast.FunctionDef):
        return node.returns is not None
    return isinstance(node, ast.JoinedStr | ast.AnnAssign | ast.NamedExpr | ast.Nonlocal | ast.Match)


def _crashed_on_version(trial: Session) -> bool:
    """Whether the trial crashed in a way that the wrong Python version could cause.

    A ValueError or the like comes from the answers that were tried, and would come under either version.
    """
    return trial.ending is not None and not _VERSION_ERRORS.isdisjoint(trial.ending.errors)


def _try_valid_play(program: Program) -> Session | None:
    try:
        with program.start() as session:
            while session.prompt and len(session.typed) < TRIAL_TURNS:
                session.send(_valid_answer(program, session))
    except Decided:
        return None
    return session


def _valid_answer(program: Program, session: Session) -> str:
    """Return an answer that the current question probably accepts.

    Where the question's words settle it, the runs that `likely_answers` makes are saved.
    """
    question = read_question(session.last)
    if question.bounds and not question.offers:
        return str(sum(question.bounds) // 2)
    return NAME if question.asks_name and not question.offers else likely_answers(program, session)[0]


def _uses_python2_names(source: Source) -> bool:
    names = {token.string for token in source.tokens if token.type == tokenize.NAME}
    runs_on_both = names & {"NameError", "version_info"} or _OWN_PYTHON2_NAME.search(source.text)
    return bool(names & _PYTHON2_NAMES) and not runs_on_both


def _may_be_python2(source: Source, crashed_trials: Sequence[Session]) -> bool:
    if crashed_trials:
        # Python 2's `input` gives a number, where Python 3's gives text.
        ending = crashed_trials[0].ending
        mixed_types = ending is not None and "TypeError" in ending.errors and "'str'" in ending.message
        return mixed_types or _uses_python2_names(source)
    return _uses_python2_names(source) or _PYTHON2_SYNTAX.search(source.text) is not None


def _compile_failure(source: Source, errors: dict[str, Ending]) -> Compiled:
    """Return the verdict on a file that no version compiles."""
    # The version that read furthest is the one that the student meant.
    version, ending = max(errors.items(), key=lambda pair: pair[1].stack[-1].line if pair[1].stack else 0)
    source = replace(source, python=version)
    if "SyntaxError" not in ending.errors:
        message = f"Python cannot read {source.name}, which is too large, too deeply nested or not plain text."
        return Compiled(source, Verdict("fail", message))
    if "3" in errors and (newer := needs_newer_python(source.text)):
        message = f"{source.name} uses syntax from Python {newer}. Run playgrade under that version to grade it."
        return Compiled(replace(source, python="3"), Verdict("review", message))
    line = ending.stack[-1].line if ending.stack else 1
    under = " under Python 2.7" if version == "2.7" else ""
    cause = source.with_places(ending.message)
    message = f"{source.name} cannot start{under}: {ending.errors[0]} at {source.place(line)} ({cause})."
    return Compiled(
        source, Verdict("fail", message, hint=hint_for(ending, {source.name: source}), lines=(source.quote(line),))
    )
