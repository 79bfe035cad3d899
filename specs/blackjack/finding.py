"""Finds the way from a program's start to its first round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from playgrade.play import (
    Decided,
    Frame,
    Program,
    Session,
    Verdict,
    broke,
    failed,
    once_per_program,
    read_question,
    review,
)

from .learning import learn_table
from .notebooks import later_cell
from .questions import Place, asks, is_pause, meaning, move_answers, onward_answers, sounds_like_move
from .stacking import Shoe, possible_shoes, shuffles_by_hand
from .table import WIN, Table
from .words import WORDS

SEEDS = 3  # the first deal may be a blackjack, which offers no move
MAX_RUNS_A_SEED = 25
MAX_QUESTIONS = 8
MAX_TRIES_A_SEED = 4
MAX_TRIES_A_QUESTION = 3
WINDOW_LIBRARIES = frozenset({"tkinter", "pygame", "turtle", "ipywidgets", "PyQt5", "PyQt6", "kivy", "streamlit"})

Opening = tuple[tuple[Place, str], ...]


@dataclass(frozen=True)
class Search:
    table: Table | None
    visits: Sequence[tuple[Opening, Session]]  # each question or ending that was reached, and the way there


@once_per_program
def table_of(program: Program) -> Table:
    """Learn to play this program. If that cannot be done, the check ends here, as a rule with a `review`."""
    found = search(program)
    if found.table is None:
        raise Decided(_why_not(program, [session for _, session in found.visits]))
    return _only_game(found.table)


@once_per_program
def search(program: Program) -> Search:
    visits = []
    tried: set[tuple[Opening, int]] = set()
    tries: Counter[tuple[Frame, ...]] = Counter()
    for seed in range(SEEDS):
        before = tries.total()
        for opening, session in islice(_walk(program, seed, ()), MAX_RUNS_A_SEED):
            visits.append((opening, session))
            if shuffles_by_hand(session.draws) and not any(possible_shoes(session.draws)):
                return Search(None, visits)
            question, way = Place.of(session).stack, (opening, len(session.draws))
            if way not in tried and tries[question] < MAX_TRIES_A_QUESTION and _may_be_move(program, session):
                if table := learn_table(program, opening, session):
                    return Search(table, visits)
                tried.add(way)
                tries[question] += 1
                if tries.total() - before == MAX_TRIES_A_SEED:
                    break
    return Search(None, visits)


def _only_game(table: Table) -> Table:
    if session := later_cell(table):
        raise Decided(review("The notebook goes on after its first game, which may be only a draft.", session))
    return table


def shoe_of(program: Program) -> tuple[Shoe, Session]:
    """The deck and a run that shows it, even where it lacks the cards that learning the rest would take."""
    try:
        table = table_of(program)
    except Decided:
        for _, session in search(program).visits:
            if session.prompt and sounds_like_move(session):
                for shoe in possible_shoes(session.draws):
                    if len(shoe.deck) > 14 and not isinstance(shoe.deck[0], int):
                        return shoe, session
        raise
    return table.shoe, table.play(WIN).session


def _walk(program: Program, seed: int, opening: Opening) -> Iterator[tuple[Opening, Session]]:
    """Depth first, likeliest answer first. An answer that is refused, or leads back, is a dead end."""
    session = program.play([answer for _, answer in opening], seed=seed, observe=["variables"])
    if _went_back(opening, session):
        return
    yield opening, session
    if session.prompt and len(opening) < MAX_QUESTIONS and not _is_after_round(program, seed, session):
        place = Place.of(session)
        first = move_answers(program, session, "hit")[:3] if asks(session, "both-moves") else []
        for answer in chain(first, (each for each in onward_answers(program, session) if each not in first)):
            yield from _walk(program, seed, (*opening, (place, answer)))


def _is_after_round(program: Program, seed: int, session: Session) -> bool:
    """Some ask "Another round?" before the first one too. Nothing that they have printed is then down to chance."""
    if not (session.draws and asks(session, "again")):
        return False
    return program.play(session.typed, seed=seed + SEEDS).output != session.output


def _went_back(opening: Opening, session: Session) -> bool:
    """A move's question may come again: some programs take "deal" there, or start the player short of cards."""
    earlier = [answer for place, answer in opening if place.is_at(session)]
    if 1 <= len(earlier) <= 2 and sounds_like_move(session):
        question = read_question(session.last)
        if not session.last.draws and set(session.last.reply.split()) <= set(session.turns[-2].reply.split()):
            return True  # the answer was passed over
        return not all(answer.lower() == "h" or meaning(question, answer, "yes", "hit") for answer in earlier)
    return bool(earlier)


def _may_be_move(program: Program, session: Session) -> bool:
    if session.prompt is None or not any(possible_shoes(session.draws)) or is_pause(program, session):
        return False
    is_other = any(asks(session, topic) for topic in ("bet", "side-offer", "again", "ace-value", "seats"))
    return sounds_like_move(session) or not (is_other or read_question(session.last).asks_name)


def _why_not(program: Program, runs: list[Session]) -> Verdict:
    first = runs[0]
    if any(token.string in WINDOW_LIBRARIES for source in program.sources.values() for token in source.tokens):
        return review("The program uses a window or widgets, so a person needs to try it.", first)
    longest = max(len(run.typed) for run in runs)
    dead_ends = [run for run in runs if run.ending]
    if all(run.broke for run in dead_ends) and not any(run.prompt and sounds_like_move(run) for run in runs):
        for run in dead_ends:
            if len(run.typed) == longest and (_is_own_fault(program, run) or _follows_any_bet(run, runs)):
                return broke(run)
    if crashed := next((run for run in runs if run.broke and len(run.typed) == longest), None):
        return review("The program crashed before a round could be played through. See whose fault that is.", crashed)
    if all(not run.typed and run.ending for run in runs):
        if not first.output.strip():
            hint = "Nothing starts the game. Call your main function at the end of the file."
            return failed("The program ends without printing or asking anything.", first, hint=hint)
        return review(
            "The program asks for nothing. If its player decides by itself, a person needs to watch it.", first
        )
    furthest = next(
        (run for run in runs if run.prompt and sounds_like_move(run)), max(runs, key=lambda run: len(run.typed))
    )
    if shuffles_by_hand(runs[-1].draws):
        return review("The program shuffles by swapping cards itself, so no hand could be dealt to it.", runs[-1])
    if not any(any(possible_shoes(run.draws)) for run in runs):
        return review("No cards could be recognised in what the program draws with `random`.", furthest)
    return review("No round of 21 for one player could be recognised. It may be another game, or a variant.", furthest)


def _follows_any_bet(run: Session, runs: list[Session]) -> bool:
    """A wrong index can come of an answer in the wrong form, but not if the question was for a plain sum."""
    if not (run.ending and run.typed and "IndexError" in run.ending.errors):
        return False
    question = read_question(run.turns[-2])
    bets = {each.typed[-1] for each in runs if each.ending == run.ending and each.typed and each.typed[-1].isdecimal()}
    is_elsewhere = run.turns[-2].prompt and run.turns[-2].prompt.site.function != run.ending.stack[-1].function
    return WORDS.says("bet", question.text) and len(bets) >= 3 and bool(is_elsewhere)


def _is_own_fault(program: Program, run: Session) -> bool:
    """Such a crash costs every played check, so it must not be one that an answer or this machine could cause."""
    if run.ending is None or run.ending.message.startswith("module "):
        return False
    if "NameError" in run.ending.errors:  # a notebook's cells may have been run in another order
        return not program.source.name.endswith(".ipynb") or "UnboundLocalError" in run.ending.errors
    slips = (
        {"AttributeError", "TypeError"} if run.typed else {"AttributeError", "TypeError", "LookupError", "ValueError"}
    )
    return not slips.isdisjoint(run.ending.errors)
