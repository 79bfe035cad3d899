"""Finds the way from a program's start to its first round."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from playgrade.play import (
    Decided,
    Program,
    Session,
    Verdict,
    find_routes,
    is_pause,
    once_per_program,
    question_key,
    read_question,
    review,
    why_no_game,
)

from .controls import Controls, Move, asks, is_at, sounds_like_move
from .learning import learn_table
from .stacking import possible_shoes, shuffles_by_hand
from .table import WIN, Table
from .words import WORDS

SEEDS = 3  # the first deal may be a blackjack, which offers no move
MAX_RUNS_A_SEED = 50
MAX_TRIES_A_SEED = 4
MAX_TRIES_A_QUESTION = 3


@once_per_program
def table_of(program: Program) -> Table:
    """Learn to play this program. If that cannot be done, the check ends here, as a rule with a `review`."""
    table, runs = search(program)
    if table is None:
        raise Decided(_why_not(program, runs))
    if session := _later_cell(table):
        raise Decided(review("The notebook goes on after its first game, which may be only a draft.", session))
    return table


@once_per_program
def search(program: Program) -> tuple[Table | None, list[Session]]:
    """The table, if the program could be learnt, and each run that was made on the way."""
    runs: list[Session] = []
    tried: set[object] = set()
    tries: Counter[object] = Counter()
    tables: list[Table] = []

    def is_done(session: Session) -> bool:
        if _is_dead_end(session):
            return False
        runs.append(session)
        if shuffles_by_hand(session.draws) and not any(possible_shoes(session.draws)):
            return True
        question, way = question_key(session.last, by="place"), (session.typed, len(session.draws))
        if way not in tried and tries[question] < MAX_TRIES_A_QUESTION and _may_be_move(program, session):
            tried.add(way)
            tries[question] += 1
            tables.extend(filter(None, [learn_table(program, session)]))
        return bool(tables) or tries.total() >= most_tries

    for seed in range(SEEDS):
        most_tries, play = tries.total() + MAX_TRIES_A_SEED, partial(program.play, seed=seed, observe=["variables"])
        routes = find_routes(program, is_done, answers=_answers, most_runs=MAX_RUNS_A_SEED, play=play, may_repeat=True)
        if next(routes, None) and (tables or tries.total() < most_tries):
            break
    return next(iter(tables), None), runs


def _answers(program: Program, session: Session) -> Iterator[str]:
    if not _is_dead_end(session) and not _is_after_round(program, session):
        controls = Controls(program, session, (Move(session.last),))
        first = controls.answers_for("hit")[:3] if asks(session.last, "both-moves") else []
        yield from first
        yield from (each for each in controls.onward_answers(session) if each not in first)


def _is_after_round(program: Program, session: Session) -> bool:
    """Whether "Another round?" follows a round. Some ask it before the first too, with nothing yet down to chance."""
    is_offer = bool(session.draws) and asks(session.last, "again")
    return is_offer and any(program.play(session.typed, seed=seed).output != session.output for seed in (3, 4))


def _is_dead_end(session: Session) -> bool:
    """Whether a question has come again. A move's may: some take "deal" there, or start the player short of cards."""
    turn = session.last
    earlier = [answer for asking, answer in zip(session.turns, session.typed, strict=False) if is_at(asking, turn)]
    if not (1 <= len(earlier) <= 2 and sounds_like_move(turn)):
        return bool(earlier)
    is_passed_over = not turn.draws and set(turn.reply.split()) <= set(session.turns[-2].reply.split())
    took_cards = all(each.lower() == "h" or read_question(turn).means(each, WORDS, "yes", "hit") for each in earlier)
    return is_passed_over or not took_cards


def _may_be_move(program: Program, session: Session) -> bool:
    turn = session.last
    if turn.prompt is None or not any(possible_shoes(session.draws)):
        return False
    is_other = asks(turn, "bet", "side-offer", "again", "ace-value", "seats") or read_question(turn).asks_name
    return not is_pause(program, turn) and (sounds_like_move(turn) or not is_other)


def _why_not(program: Program, runs: list[Session]) -> Verdict:
    furthest = max(runs, key=lambda run: (sounds_like_move(run.last), len(run.typed)))
    if all(not run.typed and run.ending and not run.broke for run in runs) and runs[0].output.strip():
        return review(
            "The program asks for nothing. If its player decides by itself, a person needs to watch.", runs[0]
        )
    if shuffles_by_hand(runs[-1].draws):
        doubt = review("The program shuffles by swapping cards itself, so no hand could be dealt to it.", runs[-1])
    elif not any(any(possible_shoes(run.draws)) for run in runs):
        doubt = review("No cards could be recognised in what the program draws with `random`.", furthest)
    else:
        doubt = review(
            "No round of 21 for one player could be recognised. It may be another game, or a variant.", furthest
        )
    if sounds_like_move(furthest.last):
        return doubt
    return why_no_game(program, runs, doubt, lambda question: WORDS.says("bet", question.text) and not question.offers)


def _later_cell(table: Table) -> Session | None:
    """A run of a notebook that finishes the game, and then asks or crashes in a later cell. It may hold drafts."""
    controls, source = table.controls, table.controls.program.source
    if not source.name.endswith(".ipynb") or not table.can_deal(WIN):
        return None
    session = table.play(WIN).session
    if asks(session.last, "again"):
        session = controls.program.replay(session, [*session.typed, controls.refusals(session)[0]])
    stops = [
        session.prompt or (session.ending if session.broke else None),
        *(each.asking.prompt for each in controls.known),
    ]
    reached, *games = (
        source.place(each.stack[0].line).partition(",")[0] if each and each.stack else "" for each in stops
    )
    return session if reached and reached not in games else None
