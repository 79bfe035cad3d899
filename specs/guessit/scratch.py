"""The Scratch half: the same players, held back wherever a project may do more than its dialogue shows."""

from collections.abc import Callable, Sequence

from playgrade.play import Decided, Program, Project, Verdict, failed, passed, review

from . import hints as hinting
from . import secret_range as ranging
from . import winning
from .game import GuessingGame
from .opening import find_game
from .wording import read_directions

VERSIONS = {"sb": "Scratch 1.4", "sb2": "Scratch 2", "sb3": "Scratch 3"}
MAX_QUOTED = 3
RIGHT_DRAW = "(pick random 1 to 100)"


def real_file(program: Program, formats: Sequence[str] = ("sb",)) -> Verdict:
    version = VERSIONS[_project(program).format]
    if _project(program).format in formats:
        return passed(f"It is a {version} project.")
    wanted = " or ".join(VERSIONS[each] for each in formats)
    return failed(f"{program.source.name} is a {version} project, and {wanted} was asked for.")


def notes(program: Program) -> Verdict:
    project = _project(program)
    if project.format != "sb":
        return review(f"A {VERSIONS[project.format]} file has no place for notes. Look for them in its comments.")
    return passed() if project.notes.strip() else failed("The project has no notes.")


def secret_range(program: Program) -> Verdict:
    return _judge(program, ranging.secret_range, _draws_wrongly)


def hints(program: Program) -> Verdict:
    return _judge(program, hinting.hints, _hints_backwards)


def win(program: Program) -> Verdict:
    return _judge(program, winning.win, lambda game: False)


def _judge(
    program: Program, player: Callable[[Program], Verdict], is_proven: Callable[[GuessingGame], bool]
) -> Verdict:
    """Run a player on a project. `is_proven` says whether a fault would stand whatever else the project does."""
    project = _project(program)
    if not project.asks:
        if project.controls:
            return _for_a_person(program, "The project has no ask block.")
        return failed("The project has no way to take a guess.", hint='Use the "ask" block, and then "answer".')
    opening = program.play([])
    if not opening.prompt:
        return review("The project never reached an ask block. It may need to be started in another way.", opening)
    try:
        game = find_game(program)
        verdict = player(program)
    except Decided as decided:
        return _unless_in_doubt(program, decided.verdict)
    if verdict.status == "pass" and game.limit == 1 and player is not ranging.secret_range:
        return review("After one wrong guess, the project asked for no other.", game.long_round.session)
    if verdict.status == "fail" and is_proven(game):
        return _reworded(verdict)
    return _unless_in_doubt(program, verdict)


def _unless_in_doubt(program: Program, verdict: Verdict) -> Verdict:
    project = _project(program)
    if verdict.status == "fail" and (project.controls or project.wordless or project.unsteady):
        return _for_a_person(program, verdict.message, verdict)
    return _reworded(verdict)


def _for_a_person(program: Program, finding: str, evidence: Verdict | None = None) -> Verdict:
    project = _project(program)
    doubts = (
        (project.controls, "it also heeds keys, clicks or other controls"),
        (project.wordless, "it may also answer by a costume, a sound, a movement or a variable"),
        (project.unsteady, "it may also depend on timing, or on other chance"),
    )
    lines, doubt = next(each for each in doubts if each[0])
    quoted = tuple(map(program.source.quote, lines[:MAX_QUOTED]))
    message = f"{finding} But {doubt}, so a person needs to play it."
    return Verdict("review", message, transcript=evidence.transcript if evidence else None, lines=quoted)


def _reworded(verdict: Verdict) -> Verdict:
    """The verdict without its hint. The players' own advice is about Python, so the rubric gives it."""
    return Verdict(verdict.status, verdict.message, verdict.share, "", verdict.transcript, verdict.lines)


def _draws_wrongly(game: GuessingGame) -> bool:
    """Whether the secret follows a draw, and no key, click or other block could have chosen a better one."""
    project = _project(game.program)
    return game.other is not None and not project.controls and RIGHT_DRAW not in project.text


def _hints_backwards(game: GuessingGame) -> bool:
    """Whether a first guess on either side is plainly told the opposite, which no costume can put right."""
    for step in (-1, 1):
        lines = game.run(game.setting, [game.secret + step]).last.said.splitlines()
        said = [direction for line in lines for direction in read_directions(line, game.secret + step)]
        if not said or not all(each.sure and each.too_high != (step > 0) for each in said):
            return False
    return game.confirmed


def _project(program: Program) -> Project:
    if program.project is None:
        raise TypeError(f"{program.source.name} is not a Scratch project: name one in the check's `run`")
    return program.project
