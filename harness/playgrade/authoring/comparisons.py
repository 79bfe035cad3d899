"""Drafts `compare` checks for a script or for a file of functions, and says what they assume."""

import ast
import dataclasses
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from playgrade.authoring.draft import Draft
from playgrade.authoring.examples import calls_of, runs_of
from playgrade.compare.cases.batch import Unusable
from playgrade.compare.cases.solutions import open_solution
from playgrade.compare.inference.questions import Inferred
from playgrade.compare.judging.judge import judge_compare
from playgrade.compare.planning import infer_inputs, plan_check
from playgrade.errors import UsageError
from playgrade.intake.submission import Submission
from playgrade.play.program import Program
from playgrade.programs.hand_in import Programs
from playgrade.rubric.model import Check, Input, Rubric, Wording, file_run_by, split_target
from playgrade.rubric.validate_compare import MAX_EXAMPLES
from playgrade.run.session import Session

_SCRIPT = (
    "Plays each program beside the solution. `inputs` says what may be typed at each question. It is inferred, so "
    "make it allow what your handout allows, and no more."
)
_ASKS_NOTHING = "Runs each program beside the solution, and compares what they print and the files that they write."
_EXAMPLES = " `examples` are runs that are always tried."
_BAD_INPUT = " Those with a bad line are there because the solution deals with it."
_FUNCTIONS = (
    "Calls each function beside the solution's, so students need these very names and parameters. `inputs` says what "
    "each argument may be; without it, the types do. Delete a check whose function the handout does not name."
)
_HELPERS = "Off, since a right program need not have the solution's functions. Turn on any that the handout names."
_ANY_ORDER = "The numbers may come in any order, since the solution only picks them out. If not, delete `any_order`."
_ALSO = "Only the solution's answers are right. If the handout allows others, name a solution for each in `also`."
_WORDINGS = {
    "free": 'Students may use their own words. If the handout sets them, add wording = "fixed".',
    "fixed": "Students must print the solution's words, and may print more. Prompts are free.",
    "exact": "Students must print the solution's lines and nothing else. Prompts are free.",
}


def holds_only_functions(program: Program, opening: Session) -> bool:
    """Whether a file is no script: it asks nothing, and prints at most a demonstration under its `__main__` guard."""
    if not opening.ending or opening.broke or opening.last.files:
        return False
    body = program.source.tree.body if program.source.tree else []
    is_guarded = any(isinstance(node, ast.If) and "__main__" in ast.unparse(node.test) for node in body)
    has_main = any(isinstance(node, ast.FunctionDef) and not node.args.args for node in body)
    return not opening.output.strip() or (is_guarded and not has_main and any(_functions(program)))


@dataclass(frozen=True)
class Comparisons:
    """Adds `compare` checks to a draft."""

    draft: Draft
    rubric: Rubric
    reference: Submission
    programs: Programs
    setting: Check  # holds the files that every check provides
    file_names: Sequence[str] = ()  # of those, the ones that the solution must be told to open

    def add_script(self, wording: Wording, lines: Sequence[str], blank: Check | None = None) -> str:
        """Add the check of the whole program, or that of one command line. Where there can be none, return why."""
        file = self.rubric.programs[0]
        blank = blank or replace(self.setting, id="answers", title="Gives the right answers", points=10)
        check = replace(blank, compare=file, wording=wording)
        try:
            with open_solution(check, self.rubric, self.reference) as batch:
                given = runs_of(lines, batch)
                inferred = self._with_file_names(infer_inputs(batch, given))
        except Unusable as unusable:
            return f"Of the solution, {unusable}"
        if inferred.draws and not inferred.uses_answers:
            return "What the solution says hangs on its draws alone."
        bad_input = [run for run in inferred.bad_input if run not in given][: MAX_EXAMPLES - len(given)]
        check = replace(check, inputs=inferred.inputs, examples=given + bad_input, end_input=inferred.end_input)
        any_order = wording == "free" and _only_selects(self.programs.program(file))
        if isinstance(planned := self._planned(replace(check, any_order=any_order)), str):
            return planned
        comment = _SCRIPT + _EXAMPLES * bool(check.examples) + _BAD_INPUT * bool(bad_input)
        self.draft.add([planned], comment if inferred.inputs else _ASKS_NOTHING * (not self.draft.checks))
        assumptions = [*_script_assumptions(inferred), *[_ANY_ORDER] * any_order, _WORDINGS[wording], _ALSO]
        self.draft.assumptions += [each for each in assumptions if each not in self.draft.assumptions]
        if inferred.crash:
            self.draft.notes.append(
                f"The solution may have a bug. {inferred.crash} No such input is tried on students."
            )
        return ""

    def add_functions(self, lines: Sequence[str]) -> None:
        """Add a check for each function of the main file. It may have none, if the draft has other checks."""
        program = self.programs.program(self.rubric.programs[0])
        functions = {node.name: len(node.args.posonlyargs + node.args.args) for node in _functions(program)}
        if not functions and self.draft.checks:
            return
        if not functions:
            raise UsageError("Nothing was written: the solution prints nothing, and has no function to call.")
        checks, obstacles = [], []
        for name, examples in calls_of(lines, functions).items():
            check = replace(
                _function_check(self.rubric.programs[0], name), examples=examples, provide=self.setting.provide
            )
            try:
                with open_solution(check, self.rubric, self.reference) as batch:
                    inferred = self._with_file_names(infer_inputs(batch, examples))
                planned = self._planned(replace(check, inputs=inferred.inputs or None))
            except Unusable as unusable:
                planned = f"Of the solution, {unusable}"
            if isinstance(planned, str):
                obstacles.append(f"`{name}` has no check. {planned}")
            else:
                checks.append(planned)
                described = "; ".join(f"`{parameter}` is {what}" for parameter, what in inferred.assumptions)
                self.draft.assumptions.append(f"In `{name}`, {described}.")
        if not (checks or self.draft.checks):
            raise UsageError(f"Nothing was written. {obstacles[0]}")
        self.draft.add(checks, _FUNCTIONS)
        self.draft.notes += obstacles

    def suggest_functions(self) -> None:
        """Write a check, commented out, for each of a script's functions."""
        found = {
            node.name: _function_check(file, node.name)
            for file in self.rubric.programs
            for node in _functions(self.programs.program(file))
        }
        for at, check in enumerate(found.values()):
            self.draft.suggest(check, "" if at else _HELPERS)

    def _with_file_names(self, inferred: Inferred) -> Inferred:
        """Give the provided files' names to each question or parameter that is for one."""
        inputs, assumptions = list(inferred.inputs), list(inferred.assumptions)
        for at, (wording, _) in enumerate(assumptions[: len(inputs)] if self.file_names else ()):
            if re.search(r"(?i)file|path|fname", wording) or len(inputs) == 1:
                is_output = re.search(r"(?i)out|save|write|dest|target", wording) and len(inputs) > 1
                names = ["new.txt"] if is_output else list(self.file_names)
                inputs[at], assumptions[at] = Input(one_of=names), (wording, " or ".join(names))
        if inputs == inferred.inputs:
            return inferred
        # What went wrong before was for want of such a file.
        return dataclasses.replace(inferred, inputs=inputs, assumptions=assumptions, crash="")

    def _planned(self, check: Check) -> Check | str:
        """Return the check with its cases, or why it cannot judge."""
        try:
            expected = plan_check(check, self.rubric, self.reference).expected
        except UsageError as error:
            return str(error)
        if expected.unjudgeable:
            return expected.unjudgeable
        check = replace(check, expected=expected.encode())
        provided = {name: self.reference.files[name] for name in check.provide}
        program = self.programs.program(file_run_by(check, self.rubric)).given(check.arguments, provided)
        verdict = judge_compare(check, program)
        name = split_target(check.compare or "")[1] or "The solution"
        return check if verdict.status == "pass" else f"{name} does not agree with itself. {verdict.message}"


def _script_assumptions(inferred: Inferred) -> Iterator[str]:
    for at, ((prompt, what), entry) in enumerate(zip(inferred.assumptions, inferred.inputs, strict=True), start=1):
        question = f'"{prompt[-60:]}"' if any(map(str.isalpha, prompt)) else f"question {at}"
        yield f"At {question}, students' programs get {what}{', as often as it is asked' * entry.repeat}."
    if inferred.draws:
        yield "Students keep the solution's constants. Name any that the handout leaves free in `vary`."
    if inferred.end_input:
        yield "After a few lines the input ends, as with Ctrl-D."
    if inferred.bad_input:
        runs = "; ".join(" then ".join(f'"{line}"' for line in run) for run in inferred.bad_input)
        yield f"They must deal with bad input as the solution does, in these runs: {runs}."


def _only_selects(program: Program) -> bool:
    """Whether a solution picks numbers out of a range, and nothing then puts them in order."""
    nodes = list(ast.walk(program.source.tree or ast.Pass()))
    names = {getattr(node, "id", getattr(node, "attr", "")) for node in nodes}
    if names & {"sort", "sorted", "reverse", "reversed"}:
        return False
    return any(map(_selects, nodes))


def _selects(node: ast.AST) -> bool:
    match node:
        case ast.ListComp(
            elt=ast.Name(), generators=[ast.comprehension(iter=ast.Call(func=ast.Name("range")), ifs=[_])]
        ):
            return True
        case ast.For(
            target=ast.Name(name),
            iter=ast.Call(func=ast.Name("range"), args=[_] | [_, _]),
            body=[ast.If(body=[ast.Expr(ast.Call(args=[ast.Name(picked)]))], orelse=[])],
        ):
            return name == picked
    return False


def _function_check(file: str, name: str) -> Check:
    id = "".join(letter if letter.isascii() else f"{ord(letter):x}" for letter in name).replace("_", "-")
    return Check(id=f"{id}-function", title=f"{name} gives the right results", points=5, compare=f"{file}:{name}")


def _functions(program: Program) -> Iterator[ast.FunctionDef]:
    """Yield the public functions that take arguments, ask nothing, and do more than print."""
    tree = program.source.tree if program.source.python == "3" else None
    for node in tree.body if tree else ():
        if isinstance(node, ast.FunctionDef) and (node.args.args or node.args.posonlyargs) and node.name[0] != "_":
            names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
            returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
            if "input" not in names and (returns or "print" not in names):
                yield node
