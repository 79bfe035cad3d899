"""Gets past the name, the number of wins and any menu, to the question for a move."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from playgrade.play import (
    NAME,
    Decided,
    Frame,
    Program,
    Question,
    Session,
    Verdict,
    broke,
    failed,
    find_routes,
    likely_answers,
    once_per_program,
    read_question,
    review,
)

from .announcements import read_announcement
from .dice import Dice
from .keys import ALL_DICE, Keys, learn_keys, may_take_moves
from .throws import first_throw
from .words import WORDS, lists_the_moves, moves_in

TARGET = "3"
OTHER_NAME = "Quill"
MAX_ROUTES = 4
MAX_DOUBTS = 2
MAX_TRIES = 4  # at one question, by however many routes
MAX_RUNS = 30
MAX_ANSWERS = 6


@dataclass(frozen=True)
class Table:
    """A game that waits for its first move."""

    program: Program
    opening: Session
    keys: Keys

    @property
    def route(self) -> tuple[str, ...]:
        return self.opening.typed

    @property
    def dice(self) -> Dice:
        return self.keys.dice

    @property
    def questions(self) -> list[Question]:
        """One for each line of the route."""
        return [read_question(turn) for turn in self.opening.turns[:-1]]

    def route_with(self, place: int, answer: object) -> tuple[str, ...]:
        return (*self.route[:place], str(answer), *self.route[place + 1 :])

    def opening_with(self, place: int, answer: object) -> Session | None:
        """The same way in with one answer changed, if it still leads to the first move."""
        session = self.program.play(self.route_with(place, answer), rig=self.dice.rig())
        arrived = session.prompt and self.opening.prompt and session.prompt.stack == self.opening.prompt.stack
        return session if arrived and len(session.typed) == len(self.route) else None


@once_per_program
def find_table(program: Program) -> Table:
    """If no question takes a move, the check ends here."""
    doubtful: list[Table] = []
    found: list[Table] = []
    tries: defaultdict[tuple[Frame, ...], Iterator[int]] = defaultdict(count)

    def takes_moves(session: Session) -> bool:
        session = _with_better_luck(program, session)
        if not session.prompt or _asks_again(session) or next(tries[session.prompt.stack]) >= MAX_TRIES:
            return False
        if not may_take_moves(program, session):
            return False
        table = Table(program, session, learn_keys(program, session))
        is_new = all(each.opening.prompt != session.prompt for each in doubtful)
        if _is_convincing(table):
            found.append(table)
        elif is_new and _asks_for_move(read_question(session.last)):
            doubtful.append(table)
        return table in found or len(doubtful) > MAX_DOUBTS

    for _ in islice(find_routes(program, takes_moves, answers=_answers, most_runs=MAX_RUNS), MAX_ROUTES):
        # Another item of a menu may lead to the computer as opponent, or to a match.
        if not found or all(_merit(found[-1])) or not any(len(each.offers) > 1 for each in found[-1].questions):
            break
    if found:
        return _with_name(max(found, key=_merit))
    raise Decided(_no_game(program, doubtful[0] if doubtful else None))


def _asks_again(session: Session) -> bool:
    words = read_question(session.last).text
    return any(turn.prompt == session.prompt and read_question(turn).text == words for turn in session.turns[:-1])


def _with_better_luck(program: Program, session: Session) -> Session:
    """A program that crashes on one draw, before it asks for a move, can still be played on the others."""
    if not (session.broke and session.draws):
        return session
    runs = (program.play(session.typed, rig=dice.rig()) for dice in ALL_DICE)
    return next((run for run in runs if run.prompt), session)


def _merit(table: Table) -> tuple[bool, ...]:
    has_target = any(WORDS.says("target", question.text) for question in table.questions)
    return table.keys.meet_chance, _draws_again(table), has_target


def _draws_again(table: Table) -> bool:
    """Of the opponents in a menu, some draw only their first move, and then copy the player or take turns."""
    if not any(len(question.offers) > 1 for question in table.questions):
        return True
    rock = table.keys.of["rock"]
    *_, first, second = table.program.play([*table.route, rock, rock], rig=table.dice.rig()).turns
    return first.prompt != table.opening.prompt or bool(second.draws)


def _is_convincing(table: Table) -> bool:
    """A main menu tells 1, 2 and 3 apart too, so short keys need more proof."""
    keys = table.keys
    question = read_question(table.opening.last)
    if not keys.told_apart:
        # The player's move is ignored, as with `if move == "rock" or "Rock"`, but a round is played.
        throw = first_throw(table.program, table.route, keys.of["rock"], table.dice)
        claims = read_announcement(throw.clauses).claims
        is_over = throw.session.prompt in (None, table.opening.prompt)
        is_played = keys.meet_chance or (throw.session.draws and claims and is_over)
        return bool(is_played) and (_asks_for_move(question) or WORDS.says("move", question.text))
    if keys.meet_chance or all(len(key) > 2 for key in keys.of.values()):
        return True
    near = "\n".join(table.opening.last.reply.strip().splitlines()[-5:])
    is_short_menu = lists_the_moves(near) and not WORDS.says("target", question.text)
    return is_short_menu and lists_the_moves(" ".join([question.text, *question.offers.values()]))


def _asks_for_move(question: Question) -> bool:
    offered = lists_the_moves(" ".join([question.text, *question.offers.values()]))
    return offered and not question.is_pause and not WORDS.says("target", question.text)


def _answers(program: Program, session: Session) -> Sequence[str]:
    question = read_question(session.last)
    if question.asks_name and not WORDS.says("target", question.text):
        return [OTHER_NAME if NAME in session.typed else NAME, TARGET]
    open_ended = not (question.offers or question.asks_yes_or_no or question.is_pause)
    first = [TARGET] if open_ended or WORDS.says("target", question.text) else []
    likely = list(dict.fromkeys([*first, *likely_answers(program, session)]))[:MAX_ANSWERS]
    # The command that starts the game may be named far above the question.
    screen = session.last.reply
    commands = [screen[each.start : each.end].lower() for each in WORDS.mentions(screen, "start")]
    return list(dict.fromkeys([*likely, *commands]))


def _with_name(table: Table) -> Table:
    """A question in unknown words is for the name if the program takes a name there, and prints it."""
    for place, question in enumerate(table.questions):
        if NAME in table.route or WORDS.says("target", question.text):
            continue
        if opening := table.opening_with(place, NAME):
            session = first_throw(table.program, opening.typed, table.keys.of["paper"], table.dice).session
            if not session.broke and NAME.lower() in session.output.lower():
                return replace(table, opening=opening)
    return table


def _no_game(program: Program, doubtful: Table | None) -> Verdict:
    if doubtful:
        throws = [first_throw(program, doubtful.route, key, doubtful.dice) for key in doubtful.keys.of.values()]
        if all(each.session.broke for each in throws):
            return broke(throws[0].session)
        return review(
            "The program gives the same reply to every move, so its game was not understood.", throws[0].session
        )
    with program.start() as session:
        if session.broke:
            return broke(session)
        if session.ending:
            return failed("The program ends without asking for anything.", session, hint="Does the file call `main()`?")
        while session.prompt and len(session.typed) < MAX_ANSWERS:
            session.send(_answers(program, session)[0])
    questions = [read_question(turn) for turn in session.turns[:-1]]
    if session.broke and all(map(_was_asked_for, questions)):
        return broke(session)
    if session.ending and all(_was_asked_for(each) and not moves_in(each.text) for each in questions):
        return failed("The program ends without asking for a move.", session, hint="Check the condition of the loop.")
    return review("No question was found that takes rock, paper or scissors.", session)


def _was_asked_for(question: Question) -> bool:
    """The answer that was typed is surely of the right kind."""
    return question.asks_name or question.is_pause or (WORDS.says("target", question.text) and not question.offers)
