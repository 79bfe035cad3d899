"""Writes the text of a starting rubric from what a solution does."""

import dataclasses
import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from playgrade.authoring.arguments import add_command_lines
from playgrade.authoring.classes import classes_of, session_for
from playgrade.authoring.command_lines import reads_arguments
from playgrade.authoring.comparisons import Comparisons, holds_only_functions
from playgrade.authoring.computed_numbers import Figures
from playgrade.authoring.dialogues import dialogue_of, with_bad_input
from playgrade.authoring.draft import Draft
from playgrade.authoring.games import Survey
from playgrade.authoring.solution import Solution, is_test_file
from playgrade.authoring.toml_text import value_text
from playgrade.checks.rule import judge_rule
from playgrade.errors import UsageError
from playgrade.intake.missing_files import join_names
from playgrade.intake.submission import Submission
from playgrade.play.program import Program
from playgrade.play.verdicts import broke
from playgrade.programs.hand_in import Programs, open_programs
from playgrade.rubric.model import Check, Rubric, Wording
from playgrade.rubric.schema import SCHEMA_FILE
from playgrade.run.session import Session
from playgrade.verdict import Decided, Verdict

_GAMES = (
    "Games that the solution played. `send` types a line. `choose` picks the menu entry whose label matches; where "
    "none does, `send` is the key to try. `number` must be in the reply, in any words. `answers` gets past questions "
    "that a student adds, and `random` fixes the draws. Delete any number that the handout does not ask for."
)
_BAD_INPUT = (
    "The solution recovers from each `bad_input`, typed before the step's own line. A student's program must "
    "survive it, ask again, and finish as it does without it."
)
_CLASSES = (
    "A session with each class, in doctest's notation. The examples with a result share the points. Delete any that "
    "uses a name or a wording which the handout does not set."
)
_TESTS = (
    "The student's tests must pass on the solution, and earn points for the planted bugs that they catch. To choose "
    'the bugs yourself, add faulty = ["..."], with files in the reference\'s folder.'
)
_MANUAL = Check(id="readability", title="The code is easy to read", points=2, manual=True)


def draft_rubric(name: str, solution: Solution, wording: Wording, examples: Sequence[str]) -> Draft:
    main, *others = solution.code
    tested = next((each for each in others if not each.endswith("__init__.py")), None) if is_test_file(main) else None
    rubric = Rubric(format=1, files=[main] if tested else list(solution.code), python=["3", "2.7"])
    draft = Draft(provided=dict(solution.data))
    reference = Submission("reference", "reference", solution.code | solution.data | solution.samples)
    setting = Check(id="", points=0, provide=list(solution.data))
    with open_programs(rubric, Submission("reference", "reference", solution.code)) as programs:
        try:
            program = programs.program(main)
            draft.blocks.append(_head(name, rubric.programs, program.source.python))
            if tested:
                check = Check("tests", 10, "The tests catch bugs", student_tests=main, tests_of=tested)
                draft.add([replace(check, provide=setting.provide)], _TESTS)
                draft.assumptions.append(f"Students hand in {main} alone, and owe the planted bugs that yours catches.")
            else:
                _add_behaviour(Comparisons(draft, rubric, reference, programs, setting), solution, wording, examples)
        except Decided as decided:
            raise _unusable(decided.verdict) from None
        _add_lint(draft, rubric, programs)
    if solution.data:
        draft.assumptions.append(f"You provide {join_names(list(solution.data))}, in place of the student's own.")
    if solution.is_made_up and (used := [each for each in solution.samples if each in draft.provided]):
        draft.notes.append(f"The data in {join_names(used)} is made up. Put in its place what your handout describes.")
    draft.suggest(_MANUAL, "For what only a person can judge:")
    return draft


def _head(name: str, files: list[str], python: str) -> str:
    lines = [
        f"#:schema ./{SCHEMA_FILE}",
        "# A starting rubric, drawn from the solution. The points are placeholders. After each change, run:",
        f"#   playgrade verify {name}",
        "format = 1",
        f"title = {value_text(name.replace('-', ' ').replace('_', ' ').capitalize())}",
        f"files = {value_text(files)}",
        *([f"python = {value_text([python])}"] if python != "3" else []),
    ]
    return "\n".join(lines) + "\n"


def _add_behaviour(comparisons: Comparisons, solution: Solution, wording: Wording, examples: Sequence[str]) -> None:
    draft, program = comparisons.draft, comparisons.programs.program(comparisons.rubric.programs[0])
    files = solution.samples | solution.data
    if reads_arguments(program) and add_command_lines(comparisons, program, files, wording, examples):
        comparisons.suggest_functions()
        return
    if solution.samples:  # it asks for a file's name, or its functions take one
        draft.provided |= solution.samples
        setting = replace(comparisons.setting, provide=list(draft.provided))
        comparisons = dataclasses.replace(comparisons, setting=setting, file_names=list(solution.samples))
    program = program.given((), draft.provided)
    if (opening := program.play((), observe=["files"])).ending and opening.ending.how in ("too-slow", "stalled"):
        raise _unusable(broke(opening))  # exploring would wait out the limit again and again
    classes = classes_of(program.source)
    if holds_only_functions(program, opening) or (classes and opening.ending and not opening.broke):
        _add_classes(draft, program, comparisons.setting)
        if draft.checks or holds_only_functions(program, opening):
            comparisons.add_functions(examples)
            return
    if obstacle := comparisons.add_script(wording, examples):
        _add_games(draft, program, comparisons.setting)
        unused = " They leave the wording free, and hold no `--example`: add those with `playgrade record`."
        asked = wording != "free" or bool(examples)
        draft.notes.append(f"The checks are recorded games, since `compare` cannot serve. {obstacle}{unused * asked}")
    comparisons.suggest_functions()


def _add_classes(draft: Draft, program: Program, setting: Check) -> None:
    checks = []
    for node in classes_of(program.source):
        if session := session_for(program, node):
            id = re.sub(r"[^\w-]", "", node.name.lower()) + "-class"
            checks.append(replace(setting, id=id, title=f"{node.name} behaves rightly", points=10, doctest=session))
        else:
            draft.notes.append(f"`{node.name}` has no check, since no object of it could be made and looked at.")
    draft.add(checks, _CLASSES)
    if checks:
        draft.assumptions.append("Students' classes have the solution's public methods, attributes and printed form.")


def _add_games(draft: Draft, program: Program, setting: Check) -> None:
    survey = Survey(program)
    games = [game for game in survey.best_games() if game.typed or game.output.strip()]
    figures = Figures(program, survey.games)
    played = (dialogue_of(game, program, figures, replace(setting, id="game", points=2)) for game in games)
    dialogues = list(_numbered([check for check in played if check], "game", "Plays game {} rightly"))
    covered: set[object] = set()
    tried = (with_bad_input(check, program, covered) for check in dialogues)
    bad_input = list(_numbered([check for check in tried if check], "bad-input", "Recovers from bad input ({})"))
    if broken := [game for game in (*survey.crashes, *survey.games) if game.broke]:
        if not games:
            raise _unusable(broke(broken[0]), broken[0])
        if survey.crashes:
            draft.notes.append(f"The solution may have a bug. {_account(broke(broken[0]), broken[0])}")
    if not dialogues:
        raise UsageError("Nothing was written: the solution gives no game that repeats.")
    draft.add(dialogues, _GAMES)
    draft.add(bad_input, _BAD_INPUT)
    if not any(game.ending for game in games):
        draft.notes.append("No game came to an end, so none checks the ending. Play one with `playgrade record`.")
    if not any(step.number is not None for check in dialogues for step in check.dialogue or ()):
        draft.notes.append("The games hold no computed number. Add `expect` steps for what the program must say.")


def _numbered(checks: list[Check], id: str, title: str) -> Iterator[Check]:
    unique = {msgspec.json.encode(check): check for check in checks}
    for number, check in enumerate(unique.values(), start=1):
        yield replace(check, id=f"{id}-{number}", title=title.format(number))


def _add_lint(draft: Draft, rubric: Rubric, programs: Programs) -> None:
    check = Check(id="lint", points=1, rule="pyflakes")
    try:
        verdict = judge_rule(check, rubric, programs)
    except Decided as decided:
        verdict = decided.verdict
    if verdict.status == "pass":
        draft.add([check], "Misspelt names, and things that are made and never used.")
    else:
        draft.suggest(check, f"Off, since the solution does not pass it. {verdict.message}")
        draft.notes.append(f"The lint check is commented out. {verdict.message}")


def _unusable(verdict: Verdict, game: Session | None = None) -> UsageError:
    return UsageError(f"Nothing was written: the solution could not be played. {_account(verdict, game)}")


def _account(verdict: Verdict, game: Session | None) -> str:
    typed = f" The lines typed were {', '.join(map(repr, game.typed[-12:]))}." if game and game.typed[1:] else ""
    return verdict.message + typed
