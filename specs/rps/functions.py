"""The lab's own functions: how getChoice behaves, and whether each main really uses them."""

import ast
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from playgrade.play import JUNK, Call, Decided, Program, Session, Verdict, broke, clauses, failed, partial, passed

from .game import MOVES, find_game, masked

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
    faults = {name: f"`{name}` is not called in a round." for name in functions}
    for key in game.keys.values():
        with game.start(game.dice, observe=["calls"]) as session:
            game.go_on(session.send_all([key]))
        for call in (call for turn in session.turns for call in turn.calls if call.function in faults):
            faults[call.function] = f"`{call.function}` is called, but what it returns is not used."
            if call.function not in for_their_value or not _is_dropped(program, call):
                del faults[call.function]
        if written.isdisjoint(faults):
            break
    return _shared_out(len(faults), len(functions), " ".join(faults.values()), session)


def runs_from_main(program: Program, others: list[str]) -> Verdict:
    """Judge whether each file asks from `main`. One that is missing, or cannot start, is charged elsewhere."""
    programs = [program]
    for name in others:
        with suppress(Decided):
            programs.append(program.sibling(name))
    faults = [each.source.name for each in programs if not _asks_from_main(each)]
    message = f"The main steps of {' and '.join(faults)} do not run in a function named `main`."
    return _shared_out(len(faults), 1 + len(others), message)


def _shared_out(faults: int, parts: int, message: str, session: Session | None = None) -> Verdict:
    """The verdict where each fault costs one of so many equal parts."""
    if 0 < faults < parts:
        return partial(1 - Fraction(faults, parts), message, session)
    return failed(message, session) if faults else passed()


def _asks_from_main(program: Program) -> bool:
    """Whether an early question comes from `main`. A name or a number of wins may be asked for before that."""
    session = program.play(["3", "3"])
    stacks = [turn.prompt.stack for turn in session.turns if turn.prompt]
    stacks += [session.ending.stack] if session.ending else []
    return any(frame.function == "main" for stack in stacks for frame in stack)


def _is_dropped(program: Program, call: Call) -> bool:
    """Whether a call is a statement of its own, so that nothing takes its value."""
    source = program.sources.get(call.caller.file) if call.caller else None
    statements = (
        (node for node in ast.walk(source.tree) if isinstance(node, ast.Expr)) if source and source.tree else ()
    )
    alone = {(node.lineno, ast.unparse(node.value.func)) for node in statements if isinstance(node.value, ast.Call)}
    return call.caller is not None and (call.caller.line, call.function) in alone
