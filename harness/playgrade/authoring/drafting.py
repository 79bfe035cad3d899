"""Writes the text of a starting rubric from what a solution does."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from playgrade.authoring.comparisons import Comparisons, holds_only_functions
from playgrade.authoring.computed_numbers import Figures
from playgrade.authoring.dialogues import dialogue_of, with_bad_input
from playgrade.authoring.draft import Draft
from playgrade.authoring.games import Survey
from playgrade.authoring.toml_text import value_text
from playgrade.checks.rule import judge_rule
from playgrade.errors import UsageError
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
_MANUAL = Check(id="readability", title="The code is easy to read", points=2, manual=True)


def draft_rubric(name: str, files: dict[str, bytes], wording: Wording, examples: Sequence[str]) -> Draft:
    rubric = Rubric(format=1, files=list(files), python=["3", "2.7"])
    draft, reference = Draft(), Submission("reference", "reference", files)
    with open_programs(rubric, reference) as programs:
        try:
            program = programs.program(rubric.programs[0])
            draft.blocks.append(_head(name, list(files), program.source.python))
            _add_behaviour(draft, Comparisons(draft, rubric, reference, programs), program, wording, examples)
        except Decided as decided:
            raise _unusable(decided.verdict) from None
        _add_lint(draft, rubric, programs)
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


def _add_behaviour(
    draft: Draft, comparisons: Comparisons, program: Program, wording: Wording, examples: Sequence[str]
) -> None:
    if (opening := program.play(())).ending and opening.ending.how in ("too-slow", "stalled"):
        raise _unusable(broke(opening))  # exploring would wait out the limit again and again
    if holds_only_functions(program, opening):
        comparisons.add_functions(examples)
        return
    if obstacle := comparisons.add_script(wording, examples):
        _add_games(draft, program)
        unused = " They leave the wording free, and hold no `--example`: add those with `playgrade record`."
        asked = wording != "free" or bool(examples)
        draft.notes.append(f"The checks are recorded games, since `compare` cannot serve. {obstacle}{unused * asked}")
    comparisons.suggest_functions()


def _add_games(draft: Draft, program: Program) -> None:
    survey = Survey(program)
    games = [game for game in survey.best_games() if game.typed or game.output.strip()]
    figures = Figures(program, survey.games)
    played = (dialogue_of(game, program, figures, Check(id="game", points=2)) for game in games)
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
