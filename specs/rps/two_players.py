"""Does onegame.py take a move from each of two players, and report the game?"""

from collections.abc import Sequence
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
    is_pause,
    numbers,
    partial,
    passed,
    read_question,
    review,
    worst,
)

from .functions import get_choice, says_more
from .game import MOVES, OPPOSITE, RESULTS, SIDES, WORDS, announced, moves_in, result_of

OTHER_NAME = "Quill"
ONE_OF_EACH = (("rock", "scissors"), ("rock", "paper"), ("paper", "paper"))
WITH_BAD_WORDS = (JUNK, JUNK, "rock", "scissors")
SHARE_WITH_A_LAX_COPY = Fraction(2, 3)
MAX_LINES = 12


def one_game(program: Program, copied_from: str) -> Verdict:
    """Judge whether main reports what calculateWinner returns. Whether that is right is another check's matter."""
    games = [(_play(program, moves), moves) for moves in ONE_OF_EACH]
    sound = [(session, moves) for session, moves in games if not _broke_in(session, "calculateWinner")]
    verdict = worst(_judge(session, *moves) for session, moves in sound or games)
    return (_lax_copy(program, copied_from) if verdict.status == "pass" else None) or verdict


def _play(program: Program, words: Sequence[str]) -> Session:
    names, waiting = [NAME, OTHER_NAME], list(words)
    with program.start(observe=["calls"]) as session:
        while session.prompt and len(session.typed) < MAX_LINES:
            asks_for_move = any(frame.function == "getChoice" for frame in session.prompt.stack)
            if not asks_for_move and is_pause(program, session.last):
                session.send("")
            elif waiting:
                session.send((names if names and read_question(session.last).asks_name else waiting).pop(0))
            else:
                break
    return session


def _broke_in(session: Session, function: str) -> bool:
    return session.ending is not None and any(frame.function == function for frame in session.ending.stack)


def _calls(session: Session, function: str) -> list[Call]:
    return [call for turn in session.turns for call in turn.calls if call.function == function]


def _judge(session: Session, first: str, second: str) -> Verdict:
    if session.broke:
        return broke(session)
    moved = [at for at, turn in enumerate(session.turns) if turn.typed in MOVES]
    if len(moved) < 2:
        return failed("The program does not ask two players for their moves.", session)
    calls = _calls(session, "calculateWinner")
    if not calls or len(_calls(session, "getChoice")) < 2:
        return failed("`main` must call `getChoice` for each player, and then `calculateWinner`.", session)
    said = "\n".join(turn.said for turn in session.turns[moved[0] :])
    if not {first, second} <= set(moves_in(said)):
        return failed("The program does not print both players' moves.", session)
    value = calls[0].returned
    if value not in (0, 1, 2):
        return passed()
    returns = f"`calculateWinner` returns {value}"
    if value not in numbers(WORDS.replace(said, "ordinal")):
        return failed(f"{returns}, but the program does not print that value.", session)
    truth, hint = RESULTS[int(value)], ""
    ending = "\n".join(turn.reply for turn in session.turns[moved[1] :])
    announcement = announced(clauses(ending.replace(OTHER_NAME, "player 2")), first, second)
    if first != second and calls[0].arguments == (second, first):
        if _asks_player_two_first(session, moved[0]):
            return review("The program seems to ask the second player first.", session)
        if announcement.result == result_of(first, second):
            return passed()
        truth, hint = OPPOSITE[truth], "Give `calculateWinner` the first player's move first."
        returns = f"The first player picks {first} and the second {second}"
    if wrong := announcement.against(truth):
        return failed(f'{returns}, but the program says "{wrong.clause[:80]}".', session, hint=hint)
    if announcement.result != truth:
        return review("It is not clear whether the program says who won.", session)
    return passed()


def _asks_player_two_first(session: Session, first_move: int) -> bool:
    sides = WORDS.mentions(session.turns[first_move - 1].reply, *SIDES)
    return any(side.meaning == "opponent" for side in sides[-1:])


def _lax_copy(program: Program, copied_from: str) -> Verdict | None:
    """Charge for a bad word that only this copy of getChoice mishandles. The original's faults cost elsewhere."""
    session = _play(program, WITH_BAD_WORDS)
    if not (fault := _bad_word_fault(session)):
        return None
    try:
        if get_choice(program.sibling(copied_from)).status != "pass":
            return None
    except Decided:
        return None
    hint = f"Copy `getChoice` from {copied_from}, where it works."
    return partial(SHARE_WITH_A_LAX_COPY, f"After {JUNK!r}, which is no move, {fault}.", session, hint=hint)


def _bad_word_fault(session: Session) -> str:
    answers = [call.returned for call in _calls(session, "getChoice")]
    if len(answers) < 2 or not set(WITH_BAD_WORDS) <= set(session.typed) or JUNK in answers:
        return "`getChoice` does not ask until it gets one"
    at = next(at for at, turn in enumerate(session.turns) if turn.typed == JUNK)
    has_message = says_more(session.turns[at].reply, session.turns[at - 1].reply)
    return "" if has_message else "`getChoice` prints no message about it"
