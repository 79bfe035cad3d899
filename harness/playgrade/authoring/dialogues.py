"""Turns a game of the reference solution into a dialogue check that leaves the wording free."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from playgrade.authoring.computed_numbers import Figures
from playgrade.authoring.games import MAX_SIMULATED_DRAWS, SHORT_GAME, first_askings, is_open_number
from playgrade.authoring.toml_text import is_writable
from playgrade.checks.dialogue.conversation import Conversation, keys_for
from playgrade.checks.dialogue.judge import judge_dialogue
from playgrade.checks.dialogue.recovery import judge_recovery
from playgrade.checks.scripted_draws import in_order
from playgrade.checks.written_files import file_expectations
from playgrade.play.program import Program
from playgrade.play.questions.answering import entries_at, routine_answer
from playgrade.play.questions.pauses import expected_of
from playgrade.play.questions.reading import WORDS, read_question
from playgrade.rubric.model import Answer, BadInput, Check, Drawn, RoutineQuestion, ScriptedDraw, Step
from playgrade.run.draws import Draw
from playgrade.run.run_spec import END_OF_INPUT
from playgrade.run.session import Session
from playgrade.verdict import Decided

_GOODBYES = "quit|exit|leave|stop|done|finish"


def dialogue_of(game: Session, program: Program, figures: Figures, blank: Check) -> Check | None:
    """`blank` gives the id, title and points. None if the reference does not play the same way twice."""
    results = figures.results_of(game)
    if len(game.draws) > MAX_SIMULATED_DRAWS:
        results = [[] for _ in results]
    random = [_outcome(draw) for draw in game.draws[:MAX_SIMULATED_DRAWS]]
    for by_rule in (True, False):
        answers = _routine_answers(game, program) if by_rule else []
        steps = _steps(game, program, results, by_rule)
        check = replace(blank, dialogue=steps, answers=answers, random=random)
        if passes(check, program):
            return check
    return None


def passes(check: Check, program: Program) -> bool:
    try:
        return judge_dialogue(check, program).status == "pass"
    except Decided:
        return False


def with_bad_input(check: Check, program: Program, covered: set[object]) -> Check | None:
    """The same dialogue, trying whatever bad input the reference recovers from at questions not yet `covered`.

    It expects no numbers, so that a wrong sum does not cost its points too.
    """
    steps = [Step(choose=step.choose, send=step.send) for step in check.dialogue or () if step.types]
    steps = steps[:SHORT_GAME]
    good = Conversation(replace(check, dialogue=steps), program)
    with good.session as game:
        for step in steps:
            good.take(step)
    firsts = set(first_askings(game))
    for position, typed in enumerate(good.typed):
        prompt = game.turns[typed.index].prompt
        if typed.index in firsts and prompt and prompt.stack[-2:] not in covered:
            covered.add(prompt.stack[-2:])
            handled = [bad for bad in _candidates(good, typed.index) if _recovers(check, steps, position, bad, program)]
            steps[position] = replace(steps[position], bad_input=handled)
    return replace(check, dialogue=steps) if any(step.bad_input for step in steps) else None


def _recovers(check: Check, steps: list[Step], position: int, bad: BadInput, program: Program) -> bool:
    plain = [replace(step, bad_input=[bad] if at == position else []) for at, step in enumerate(steps)]
    return passes(replace(check, dialogue=plain), program)


def _candidates(good: Conversation, index: int) -> Iterator[BadInput]:
    program, game = good.program, good.session
    turn = game.turns[index]
    if is_open_number(program, game, index):
        yield from ("letters", "decimals", "empty")
        bounds = read_question(turn).bounds
        # Numbers, and not "out-of-range", since a correct program need not show its range.
        edges: list[BadInput] = [bounds[0] - 1, bounds[1] + 1] if bounds else ["negative", 0]
        if not bounds and (limits := expected_of(program, turn).limits) and max(limits) > 1:
            beyond = max(limits) + 1
            edges += [beyond] if judge_recovery(good, index, str(beyond * 1000), ()).status == "pass" else []
        yield from edges
    elif len(entries := entries_at(program, turn)) > 1 and game.typed[index] in entries:
        yield from ("invalid-choice", "empty")
        if game.typed[index].isdigit():
            yield "letters"
    elif game.typed[index]:
        yield "empty"


def _routine_answers(game: Session, program: Program) -> list[RoutineQuestion | Answer]:
    """What the reference asks is a step, so that it is answered in whatever words. A pause is never one."""
    kinds: list[RoutineQuestion] = ["name", "ready"]
    asked = [turn for turn in game.turns if turn.prompt]
    return [*(kind for kind in kinds if all(routine_answer(kind, program, turn) is None for turn in asked)), "pause"]


def _steps(game: Session, program: Program, results: list[list[float]], by_rule: bool) -> list[Step]:
    steps = [Step(number=number) for number in results[0]]
    for index, line in enumerate(game.typed):
        if line == END_OF_INPUT:
            steps += [Step(end_input=True)] * (END_OF_INPUT not in game.typed[:index])
        elif not (by_rule and routine_answer("pause", program, game.turns[index]) is not None):
            steps.append(Step(choose=_label_pattern(game, index, program) if by_rule else None, send=line))
        steps += [Step(number=number) for number in results[index + 1]]
    steps += file_expectations(game, exact=False)
    if game.spec.arguments and game.ending and game.ending.status:  # it refuses the command line
        return [*steps, Step(exit="nonzero")]
    # Not `exit`: `sys.exit("Goodbye")` ends with status 1, and is only another way to say goodbye.
    return [*steps, Step(asks_again=not game.ending)]


def _label_pattern(game: Session, index: int, program: Program) -> str | None:
    """The shortest telling part of the label of the menu entry that was chosen."""
    line, turns = game.typed[index], game.turns[: index + 1]
    entries = {key.lower(): label for key, label in entries_at(program, turns[-1]).items()}
    if len(entries) < 2 or line.lower() not in entries:
        return None
    label = entries[line.lower()].lower()
    words = [word for word in re.findall(r"[^\W\d]{3,}", label) if not WORDS.says("filler", word)]
    patterns = [
        *([_GOODBYES] if re.search(_GOODBYES, label) else []),
        *sorted(words or [label] * label.isalpha(), key=len, reverse=True),
        f"^{re.escape(label)}$".replace("\\ ", " "),
    ]
    return next(
        (each for each in patterns if [key.lower() for key in keys_for(each, program, turns)] == [line.lower()]), None
    )


def _outcome(draw: Draw) -> Drawn:
    """Numbers go by position, which `randint(1, 6)` and `randrange(6) + 1` share. So does a message or an object."""
    result = draw.result
    if draw.kind == "real":
        return float(result)
    if draw.kind == "shuffle":
        if all(map(_is_plain, result)):
            return ScriptedDraw(shuffle=list(map(_listed, result)))
        unused = list(enumerate(draw.population, start=1))
        return ScriptedDraw(order=[unused.pop([each for _, each in unused].index(item))[0] for item in result])
    if _is_plain(result) and type(result) not in (int, float):
        return _listed(result)  # type: ignore[no-any-return]
    return ScriptedDraw(pick=in_order(draw).index(result) + 1, of=draw.size)


def _is_plain(item: object) -> bool:
    if isinstance(item, tuple):
        return all(map(_is_plain, item))
    return is_writable(item) and (not isinstance(item, str) or (" " not in item and len(item) <= 20))


def _listed(item: Any) -> Any:
    return list(map(_listed, item)) if isinstance(item, tuple) else item
