"""The `replay` check: after a round, the player can have another or stop."""

import re
from collections.abc import Iterator
from itertools import islice

from playgrade.play import (
    Decided,
    Program,
    Session,
    Verdict,
    broke,
    failed,
    known_answers,
    passed,
    read_question,
    review,
)

from .finding import table_of
from .flow import stuck_after_standing
from .questions import Place, asks, is_pause, leaving_answers, meaning, onward_answers, sounds_like_move
from .referee import DEALER_BUSTS, PLAYER_BUSTS
from .table import LOSS, WIN, Deal, Round, Table
from .words import WORDS

MAX_RUNS = 30
MAX_QUESTIONS = 6
MAX_SET_LENGTH = 10


def replay(program: Program) -> Verdict:
    table = table_of(program)
    played = next((table.play(deal) for deal in (WIN, DEALER_BUSTS) if not table.play(deal).session.broke), None)
    if played is None:
        return review("A round crashes before its end, so what follows it could not be seen.", table.play(WIN).session)
    over = played.session
    if over.ending:
        return _ends_unasked(table, played)
    if stuck := stuck_after_standing(table):
        return failed("After the player stands, the same round goes on, so no new one is offered.", stuck)
    second = _another_round(table, played.deal, over)
    # The choice may be at a question that was taken for a pause, or not come until the next round begins.
    counts = sorted(range(played.last_move, len(second.typed) + 1), key=lambda count: abs(count - len(over.typed)))
    for asking in (program.replay(second, second.typed[:count]) for count in counts):
        if any(_stops(table, asking, answer) for answer in leaving_answers(program, asking)):
            return _offers_a_third(table, played, second)
    if any(WORDS.says("rounds", " ".join(place.words)) for place, _ in table.controls.opening):
        return review("The number of rounds is chosen at the start, which a person needs to judge.", second)
    if _heeds_a_refusal(table, over, second):
        return review("The player can decline another round, but the program does not then end normally.", over)
    if _may_have_a_way_out(table, played, second):
        return review("No answer was found that stops the game, but the program seems to have a way.", second)
    return failed("A new round starts, but no answer after a round stops the game.", second)


def _may_have_a_way_out(table: Table, played: Round, second: Session) -> bool:
    program = table.controls.program
    if asks(played.session, "again") and not known_answers(program, played.session):
        return True
    if re.search(r"(?i)\b(ctrl|control)\W*[cd]\b", second.output):
        return True
    return _has_unasked_question(program, second) and _asks_after_more_rounds(table, played.deal)


def _asks_after_more_rounds(table: Table, deal: Deal) -> bool:
    """Whether a set number of rounds may come before the choice. Anything but the same rounds again suggests so."""
    controls = table.controls
    with table.play_on(deal).session as session:
        for _ in range(MAX_SET_LENGTH):
            controls.advance(session, controls.opening)
            if not (move := controls.move_at(session)):
                return True
            controls.send(session, move.stand)
    return not any(place.is_at(session) for place, _ in controls.opening) and not controls.move_at(session)


def _offers_a_third(table: Table, played: Round, second: Session) -> Verdict:
    """The first round was won, so it is not for want of chips that a game ends after the second."""
    over, move = played.session, table.controls.move_at(second)
    if move is None or not asks(over, "again") or not table.play(LOSS).session.prompt:
        return passed()
    session = table.type(played.deal, [*second.typed, move.stand])
    if session.ending and not session.broke:
        # A match may end on its score, so a first round that is lost must lead to the same.
        other = table.type(LOSS, session.typed)
        if other.typed == session.typed and other.ending and not other.broke:
            return failed("After the second round, the program ends without offering another.", session)
    return passed()


def _has_unasked_question(program: Program, session: Session) -> bool:
    """Whether the source asks about another round in words that this run never printed."""
    texts = (token.string for source in program.sources.values() for token in source.tokens)
    is_asked = any(WORDS.says("again", read_question(turn).text) for turn in session.turns if turn.prompt)
    return not is_asked and any(
        re.search(r"[?/]|\bor\b", text) and not text.startswith("#") and WORDS.says("again", text) for text in texts
    )


def _ends_unasked(table: Table, played: Round) -> Verdict:
    over, program = played.session, table.controls.program
    if any(each.session.prompt and not each.offers_card for each in map(table.play, (LOSS, PLAYER_BUSTS))):
        return review("The game ends after a win, but goes on after a loss.", over)
    if _has_unasked_question(program, over):
        return review("The source has a question about another round, but it was not reached.", over)
    for count in range(played.last_move, len(over.typed)):
        asking = program.replay(over, over.typed[:count])
        if known_answers(program, asking) and not any(place.is_at(asking) for place, _ in table.controls.interludes):
            return review("The program ends after this question, which may offer another round.", asking)
    return failed("The program ends after one round, without offering another.", over)


def _heeds_a_refusal(table: Table, over: Session, second: Session) -> bool:
    """Whether "no" leads somewhere else than "yes": to a menu, say, or to a notebook's next cell."""
    if not asks(over, "again") or len(second.typed) <= len(over.typed):
        return False
    program = table.controls.program
    refused = program.replay(second, [*over.typed, leaving_answers(program, over)[0]])
    agreed = second.turns[len(over.turns)]
    return refused.prompt != agreed.prompt and not Place.of(over).is_at(refused)


def _another_round(table: Table, deal: Deal, over: Session) -> Session:
    """A run that waits at the first move of the second round. If there is none, the check ends here."""
    runs = []
    for run in islice(_onward(table, deal, over, ()), MAX_RUNS):
        if table.controls.move_at(run):
            return run
        runs.append(run)
    question = read_question(over.last)
    is_choice = not is_pause(table.controls.program, over)
    agreed = [run for run in runs[1:] if not is_choice or meaning(question, run.typed[len(over.typed)], "yes")]
    for run in agreed:
        if run.ending and run.broke and "ValueError" not in run.ending.errors:
            raise Decided(broke(run))
    lines = {move.place.stack[-1:] for move in table.controls.moves}
    further = [run for run in runs if not Place.of(over).is_at(run)]
    is_near = any(run.prompt and (sounds_like_move(run) or run.prompt.stack[-1:] in lines) for run in further)
    if not agreed or is_near or len(runs) == MAX_RUNS or _was_lost(over, runs):
        raise Decided(review("It is not clear how to get a second round.", over))
    message = "No answer after a round leads to another in which the player can hit or stand."
    raise Decided(failed(message, max(agreed, key=lambda run: len(run.typed))))


def _was_lost(over: Session, runs: list[Session]) -> bool:
    """Whether some question on the way was never got past, so that a round may lie behind it."""
    waiting = [run for run in runs if run.prompt and not Place.of(over).is_at(run)]
    finished = [run for run in runs if run not in waiting]
    return bool(waiting) and not any(run.typed[: len(waiting[0].typed)] == waiting[0].typed for run in finished)


def _onward(table: Table, deal: Deal, session: Session, passed_by: tuple[Place, ...]) -> Iterator[Session]:
    yield session
    if session.ending or len(passed_by) > MAX_QUESTIONS or any(place.is_at(session) for place in passed_by):
        return
    known = [answer for place, answer in table.controls.opening if place.is_at(session)]
    for answer in known or onward_answers(table.controls.program, session):
        yield from _onward(table, deal, table.type(deal, [*session.typed, answer]), (*passed_by, Place.of(session)))


def _stops(table: Table, asking: Session, answer: str, further_questions: int = 2) -> bool:
    """Whether this answer ends the program, perhaps by way of a menu or an "Are you sure?"."""
    program = table.controls.program
    session = program.replay(asking, [*asking.typed, answer])
    if session.ending:
        is_lost_bet = answer.isdecimal() and int(answer) > 9 and bool(session.last.draws)
        return not session.broke and not is_lost_bet
    if not further_questions or table.controls.move_at(session) or Place.of(asking).is_at(session):
        return False
    answers = [""] if is_pause(program, session) else [*leaving_answers(program, session)[:4], "y"]
    return any(_stops(table, session, each, further_questions - 1) for each in answers)
