"""The lab's own functions: how getChoice behaves, and whether each main really uses them."""

import ast
from contextlib import suppress
from fractions import Fraction

from playgrade.play import (
    JUNK,
    NAME,
    Call,
    Decided,
    Program,
    Session,
    Verdict,
    broke,
    clauses,
    failed,
    numbers,
    partial,
    passed,
    read_question,
    review,
)

from .announcements import read_announcement
from .matches import go_on
from .table import OTHER_NAME, TARGET, find_table
from .throws import follow
from .words import MOVES, OUTCOMES, WORDS, masked, moves_in

# Each must be refused, or else be tidied into a move.
NEAR_MISSES = ("Scissors", "", "rock paper")
ONE_OF_EACH = (("rock", "scissors"), ("rock", "paper"), ("paper", "paper"))


def get_choice(program: Program) -> Verdict:
    for words in (*([move] for move in MOVES), [JUNK, "paper"], [JUNK, JUNK, JUNK, "scissors"]):
        with program.call("getChoice") as session:
            fault = _dialogue_fault(session, words)
        if fault:
            return broke(session) if session.broke else failed(f"`getChoice()` {fault}.", session)
    for word in NEAR_MISSES:
        with program.call("getChoice") as session:
            follow(session, (word, "rock"))
        if session.broke:
            return broke(session)
        if session.ending and session.ending.value not in MOVES:
            return failed(
                f"`getChoice()` may return only rock, paper or scissors, but returns {session.ending.value!r:.60}.",
                session,
            )
    return passed()


def _dialogue_fault(session: Session, words: list[str]) -> str:
    if not session.prompt:
        return "does not ask for anything"
    for word in words[:-1]:
        session.send(word)
        if not session.prompt:
            return f"does not ask again after {word!r}"
        asked = set(map(masked, clauses(session.turns[0].reply)))
        if not set(map(masked, clauses(session.last.reply))) - asked:
            return f"asks again after {word!r}, but prints no message about it"
    session.send(words[-1])
    if not session.ending or session.ending.how != "returned":
        return f"does not return after {words[-1]!r}"
    if session.ending.value != words[-1]:
        return f"should return {words[-1]!r}, but returns {session.ending.value!r:.60}"
    return ""


def one_game(program: Program) -> Verdict:
    """It must report what calculateWinner returns. Whether that is right is another check's matter."""
    games = [(_play_one_game(program, *moves), moves) for moves in ONE_OF_EACH]
    sound = [(session, moves) for session, moves in games if not _broke_in(session, "calculateWinner")]
    verdicts = [_judge_one_game(session, *moves) for session, moves in sound or games]
    return min(verdicts, key=lambda verdict: ("fail", "review", "pass").index(verdict.status))


def _broke_in(session: Session, function: str) -> bool:
    return session.ending is not None and any(frame.function == function for frame in session.ending.stack)


def _judge_one_game(session: Session, first: str, second: str) -> Verdict:
    if session.broke:
        return broke(session)
    if sum(line in MOVES for line in session.typed) < 2:
        return failed("The program does not ask two players for their moves.", session)
    calls = [call for turn in session.turns for call in turn.calls]
    results = [call.returned for call in calls if call.function == "calculateWinner"]
    if not results or sum(call.function == "getChoice" for call in calls) < 2:
        return failed("`main` must call `getChoice` for each player, and then `calculateWinner`.", session)
    said = "\n".join(turn.said for turn in session.turns if turn.typed in MOVES)
    if not {first, second} <= set(moves_in(said)):
        return failed("The program does not print both players' moves.", session)
    if results[0] not in (0, 1, 2):
        return passed()
    returns = f"`calculateWinner` returns {results[0]}"
    if results[0] not in numbers(_without_ordinals(said)):
        return failed(f"{returns}, but the program does not print that value.", session)
    truth = OUTCOMES[int(results[0])]
    announcement = read_announcement(clauses(session.last.reply.replace(OTHER_NAME, "player 2")), first, second)
    if wrong := announcement.against(truth):
        return failed(f'{returns}, but the program says "{wrong.clause[:80]}".', session)
    if announcement.outcome != truth:
        return review("It is not clear whether the program says who won.", session)
    return passed()


def _play_one_game(program: Program, first: str, second: str) -> Session:
    names, moves = [NAME, OTHER_NAME], [first, second]
    with program.start(observe=["calls"]) as session:
        while session.prompt and moves:
            session.send((names if names and read_question(session.last).asks_name else moves).pop(0))
    return session


def _without_ordinals(text: str) -> str:
    """Leave out the 1 of "Player 1"."""
    for mention in reversed(WORDS.mentions(text, "ordinal")):
        text = text[: mention.start] + text[mention.end :]
    return text


def uses_functions(program: Program, functions: list[str], for_their_value: list[str]) -> Verdict:
    """Each function must run in a real round. To call one and drop the value that it returns is not to use it."""
    table = find_table(program)
    calls: list[Call] = []
    for key in table.keys.of.values():
        with program.start(rig=table.dice.rig(), observe=["calls"]) as session:
            follow(session, (*table.route, key))
            go_on(table, session)
        calls += [call for turn in session.turns for call in turn.calls]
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
    """Each file's questions come from `main`. One that is missing, or cannot start, is charged elsewhere."""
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
    """A name, or a number of wins, may be asked for before `main` is called."""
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
