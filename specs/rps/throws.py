"""Types one move, and keeps what came back."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from playgrade.play import Program, Session, clauses, once_per_program, read_question

from .announcements import read_announcement
from .dice import Dice
from .pauses import answer_that_resumes
from .words import Outcome, lists_the_moves, masked, moves_in, plain

MAX_PAUSES = 4
MAX_REPLY_LENGTH = 6000


@dataclass(frozen=True)
class Throw:
    session: Session
    text: str  # the reply, through any pause or "are you sure?", less the menu of the next round
    trace: Hashable  # equal for two throws that the program treated alike

    @property
    def clauses(self) -> list[str]:
        return clauses(self.text)

    @property
    def hangs(self) -> bool:
        return self.session.ending is not None and self.session.ending.how in ("too-slow", "stalled")

    @property
    def gist(self) -> tuple[tuple[str, ...], Outcome | None]:
        """The moves and the result that it names. A random taunt does not change them."""
        return moves_in(self.text), read_announcement(self.clauses).outcome


@once_per_program
def first_throw(program: Program, route: tuple[str, ...], key: str, dice: Dice) -> Throw:
    """Start a game, follow the route to the question for a move, and type this key there."""
    earlier = _throws_made(program, route, key)
    if same := next((each for each in earlier if dice.would_give(each.session.draws)), None):
        return replace(same)  # a copy, since rounds are told apart by identity
    with program.start(rig=dice.rig(), observe=["lines"]) as session:
        follow(session, route)
        earlier.append(throw(program, session, key))
    return earlier[-1]


@once_per_program
def _throws_made(program: Program, route: tuple[str, ...], key: str) -> list[Throw]:
    """Other dice that give the same draws give the same round, so it need not be run again."""
    return []


def follow(session: Session, lines: tuple[str, ...]) -> None:
    for line in lines:
        if session.prompt:
            session.send(line)


def throw(program: Program, session: Session, key: str, menu: str = "") -> Throw:
    """After the first round, `menu` is the reply that asked for the first move."""
    if not session.prompt:
        return Throw(session, "", None)
    asked, start = session.prompt, len(session.turns)
    menu = menu or session.last.reply
    session.send(key)
    while len(session.turns) - start <= MAX_PAUSES and session.prompt and session.prompt != asked:
        if (answer := answer_that_resumes(program, session)) is None:
            break
        session.send(answer)
    turns = session.turns[start:]
    text = "\n".join(turn.reply[:MAX_REPLY_LENGTH] for turn in turns)
    trace = masked(text, key), frozenset().union(*(turn.lines for turn in turns)), session.broke
    if session.prompt and (session.prompt.site == asked.site or lists_the_moves(read_question(session.last).text)):
        text = _without_menu(text, menu)
    return Throw(session, text, trace)


def _without_menu(text: str, menu: str) -> str:
    """Drop the last lines, as far as they are those that asked for the first move."""
    lines, asked = ([line for line in each.splitlines() if line.strip()] for each in (text, menu[-MAX_REPLY_LENGTH:]))
    while lines and asked and plain(lines[-1]) == plain(asked.pop()):
        lines.pop()
    return "\n".join(lines)
