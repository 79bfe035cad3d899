"""Finds the way from a program's start to its first round."""

from collections.abc import Iterator
from itertools import islice

from playgrade.play import Decided, Program, Session, Verdict, broke, failed, once_per_program, read_question, review

from .learning import learn_table
from .notebooks import later_cell
from .questions import Place, asks, is_pause, meaning, onward_answers, sounds_like_move
from .stacking import Shoe, possible_shoes
from .table import Deal, Table

SEEDS = 3  # the first deal may be a blackjack, which offers no move
MOST_RUNS_A_SEED = 25
MOST_QUESTIONS = 8
MOST_TRIES_A_SEED = 4
WINDOW_LIBRARIES = frozenset({"tkinter", "pygame", "turtle", "ipywidgets", "PyQt5", "PyQt6", "kivy", "streamlit"})

Opening = tuple[tuple[Place, str], ...]


@once_per_program
def table_of(program: Program) -> Table:
    """Learn to play this program. If that cannot be done, the check ends here, as a rule with a `review`."""
    runs: list[Session] = []
    for seed in range(SEEDS):
        tries = 0
        for opening, session in islice(_walk(program, seed, ()), MOST_RUNS_A_SEED):
            runs.append(session)
            if _may_be_move(program, session):
                if table := learn_table(program, opening, session):
                    return _only_game(table)
                tries += 1
                if tries == MOST_TRIES_A_SEED:
                    break
    raise Decided(_why_not(program, runs))


def _only_game(table: Table) -> Table:
    if session := later_cell(table):
        raise Decided(review("The notebook goes on after its first game, which may be only a draft.", session))
    return table


def shoe_of(program: Program) -> tuple[Shoe, Session]:
    """The deck and a run that shows it, even where it lacks the cards that learning the rest would take."""
    try:
        table = table_of(program)
    except Decided:
        for _, session in islice(_walk(program, 0, ()), MOST_RUNS_A_SEED):
            if session.prompt and sounds_like_move(session):
                for shoe in possible_shoes(session.draws):
                    if len(shoe.deck) > 14 and not isinstance(shoe.deck[0], int):
                        return shoe, session
        raise
    with table.glance(Deal((10, 3), (10, 9))) as session:
        return table.shoe, session


def _walk(program: Program, seed: int, opening: Opening) -> Iterator[tuple[Opening, Session]]:
    """Depth first, likeliest answer first. An answer that is refused, or leads back, is a dead end."""
    session = program.play([answer for _, answer in opening], seed=seed, observe=["variables"])
    if _went_back(opening, session):
        return
    yield opening, session
    if session.prompt and len(opening) < MOST_QUESTIONS and not (session.draws and asks(session, "again")):
        place = Place.of(session)
        for answer in onward_answers(program, session):
            yield from _walk(program, seed, (*opening, (place, answer)))


def _went_back(opening: Opening, session: Session) -> bool:
    """A move's question may come twice: some programs take "deal" there, or start the player with one card."""
    earlier = [answer for place, answer in opening if place.is_at(session)]
    if len(earlier) == 1 and sounds_like_move(session):
        return earlier[0].lower() != "h" and not meaning(read_question(session.last), earlier[0], "yes", "hit")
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
            if len(run.typed) == longest and _is_own_fault(program, run):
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
    if not any(any(possible_shoes(run.draws)) for run in runs):
        return review("No cards could be recognised in what the program draws with `random`.", furthest)
    return review("No round of 21 for one player could be recognised. It may be another game, or a variant.", furthest)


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
