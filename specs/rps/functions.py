"""The lab's own functions: how getChoice behaves, and whether each main really uses them."""

import ast
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from playgrade.play import (
    JUNK,
    Call,
    Decided,
    Program,
    Session,
    Verdict,
    broke,
    clauses,
    failed,
    partial,
    passed,
)

from .opening import TARGET, find_game
from .words import MOVES, masked

# Each must be refused, or else be tidied into a move.
NEAR_MISSES = ("Scissors", "", "rock paper")


def get_choice(program: Program) -> Verdict:
    for words in (*([move] for move in MOVES), [JUNK, "paper"], [JUNK, JUNK, JUNK, "scissors"]):
        with program.call("getChoice") as session:
            fault = _dialogue_fault(session, words)
        if fault:
            return broke(session) if session.broke else failed(f"`getChoice()` {fault}.", session)
    for word in NEAR_MISSES:
        with program.call("getChoice") as session:
            session.send_all([word, "rock"])
        if session.broke:
            return broke(session)
        if session.ending and session.ending.value not in MOVES:
            returned = f"{session.ending.value!r:.60}"
            return failed(f"`getChoice()` may return only rock, paper or scissors, but returns {returned}.", session)
    return passed()


def _dialogue_fault(session: Session, words: list[str]) -> str:
    if not session.prompt:
        return "does not ask for anything"
    for word in words[:-1]:
        session.send(word)
        if not session.prompt:
            return f"does not ask again after {word!r}"
        if not says_more(session.last.reply, session.turns[0].reply):
            return f"asks again after {word!r}, but prints no message about it"
    session.send(words[-1])
    if not session.ending or session.ending.how != "returned":
        return f"does not return after {words[-1]!r}"
    if session.ending.value != words[-1]:
        return f"should return {words[-1]!r}, but returns {session.ending.value!r:.60}"
    return ""


def says_more(reply: str, question: str) -> bool:
    """Whether a reply has more than the question, if only the words of the question printed once more."""
    return bool(Counter(map(masked, clauses(reply))) - Counter(map(masked, clauses(question))))


def uses_functions(program: Program, functions: list[str], for_their_value: list[str]) -> Verdict:
    """Judge whether each function runs in a real round. To call one and drop its value is not to use it."""
    game = find_game(program)
    written = {token.string for source in program.sources.values() for token in source.tokens}
    calls: list[Call] = []
    for key in game.keys.values():
        with game.start(game.dice, observe=["calls"]) as session:
            game.go_on(session.send_all([key]))
        calls += [call for turn in session.turns for call in turn.calls]
        used = {
            call.function for call in calls if call.function not in for_their_value or not _is_dropped(program, call)
        }
        if not (set(functions) & written) - used:
            break
    faults = []
    for name in functions:
        own = [call for call in calls if call.function == name]
        if not own:
            faults.append(f"`{name}` is not called in a round.")
        elif name in for_their_value and all(_is_dropped(program, call) for call in own):
            faults.append(f"`{name}` is called, but what it returns is not used.")
    if not faults:
        return passed()
    share = 1 - Fraction(len(faults), len(functions))
    return partial(share, " ".join(faults), session) if share else failed(" ".join(faults), session)


def runs_from_main(program: Program, others: list[str]) -> Verdict:
    """Judge whether each file asks from `main`. One that is missing, or cannot start, is charged elsewhere."""
    programs = [program]
    for name in others:
        with suppress(Decided):
            programs.append(program.sibling(name))
    faults = [each.source.name for each in programs if not _asks_from_main(each)]
    if not faults:
        return passed()
    message = f"The main steps of {' and '.join(faults)} do not run in a function named `main`."
    share = 1 - Fraction(len(faults), 1 + len(others))
    return partial(share, message) if share else failed(message)


def _asks_from_main(program: Program) -> bool:
    """Whether an early question comes from `main`. A name or a number of wins may be asked for before that."""
    session = program.play([TARGET, TARGET])
    stacks = [turn.prompt.stack for turn in session.turns if turn.prompt]
    stacks += [session.ending.stack] if session.ending else []
    return any(frame.function == "main" for stack in stacks for frame in stack)


def _is_dropped(program: Program, call: Call) -> bool:
    source = program.sources.get(call.caller.file) if call.caller else None
    if not call.caller or not source or not source.tree:
        return False
    return any(
        isinstance(node, ast.Expr)
        and node.lineno == call.caller.line
        and isinstance(node.value, ast.Call)
        and getattr(node.value.func, "id", "") == call.function
        for node in ast.walk(source.tree)
    )
