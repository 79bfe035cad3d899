"""Infers an entry of `inputs` for each of a solution's questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from playgrade.compare.cases.batch import Batch, Unusable
from playgrade.compare.cases.candidates import Candidates
from playgrade.compare.cases.domains import domain_of
from playgrade.compare.inference.entries import Entry, Settling, admits, number_entry
from playgrade.compare.inference.forms import Context, form_of, is_bare_number
from playgrade.compare.inference.ranges import limits_of
from playgrade.compare.inference.survey import Game, Player, Question, Survey
from playgrade.rubric.model import Input
from playgrade.run.run_spec import END_OF_INPUT
from playgrade.text.patterns import Pattern

ROUNDS = 8
GAMES_A_ROUND = 24
GAMES_FOR_COVERAGE = 80
MAX_QUESTIONS = 30
MAX_BAD_INPUT = 8
_FIRST_LINES = ("3", "2", "12", "1", "cat", "Ab1 cd", "level", "97")


@dataclass(frozen=True)
class Inferred:
    inputs: list[Input]
    assumptions: list[tuple[str, str]] = field(default_factory=list)  # each question, and what is typed there
    bad_input: list[list[str]] = field(default_factory=list)  # runs with a bad line that the solution deals with
    end_input: bool = False
    draws: bool = False
    uses_answers: bool = False  # whether it does more with a line than print it
    crash: str = ""  # an allowed input on which the solution raises


def infer_questions(survey: Survey, examples: Sequence[Sequence[str]]) -> Inferred:
    """Return what may be typed. The same solution and examples always give the same."""
    shown = survey.run(examples) if examples else []
    survey.games += shown
    explore(survey)
    questions = survey.questions
    if len(questions) > MAX_QUESTIONS:
        raise Unusable(f"it has more than {MAX_QUESTIONS} questions, too many for `inputs` to be inferred. Write them.")
    settling = {
        question: Settling(survey, question, [line for game in shown for line in game.answers_to(question)])
        for question in questions
    }
    entries = _widened(survey, {question: each.entry() for question, each in settling.items()})
    if survey.is_function or not questions:
        return Inferred(
            [each.input for each in entries.values()], [("", each.description) for each in entries.values()]
        )
    games = _sample(survey, entries, GAMES_A_ROUND)
    end_input = _reads_to_the_end(survey, games)
    last = questions[-1]
    is_in_order = all(game.asked == [*questions, *[last] * len(game.asked)][: len(game.asked)] for game in games)
    repeats = is_in_order and any(len(game.asked) > len(questions) for game in games)
    if not is_in_order:
        questions = _as_planned(survey, entries, end_input=end_input)
    inputs = [replace(entries[each].input, repeat=repeats and each is last) for each in questions]
    assumptions = [(each.wording.text.strip(), entries[each].description) for each in questions]
    allowed = [game for game in survey.games if _keeps_to(game, entries)]
    crashes = [game for game in allowed if game.trace.ending == "raised" and "AssertionError" not in game.trace.result]
    crash = min(crashes, key=lambda game: len("".join(game.lines)), default=None)
    bad = [game.lines for each in questions for game in settling[each].bad_input(entries[each].input, allowed)]
    bad = [[line for line in lines if line != END_OF_INPUT] for lines in bad if end_input or END_OF_INPUT not in lines]
    bad = [list(each) for each in dict.fromkeys(map(tuple, bad))][:MAX_BAD_INPUT]
    # Whether a line is bad, or ends the game, may hang on the draws.
    bad = [] if survey.rolls else bad
    failure = f"Given {', '.join(map(repr, crash.lines))}, it raises {crash.trace.result}." if crash else ""
    return Inferred(
        inputs, assumptions, bad, end_input, bool(survey.rolls), any(each.seen for each in questions), failure
    )


def _keeps_to(game: Game, entries: dict[Question, Entry]) -> bool:
    typed = [pair for pair in zip(game.asked, game.lines, strict=False) if pair[1] != END_OF_INPUT]
    is_cut_short = END_OF_INPUT in game.lines and not game.is_sound
    return not is_cut_short and all(asked in entries and admits(entries[asked].input, line) for asked, line in typed)


def explore(survey: Survey) -> None:
    """Play until no new use of an answer shows. Each round types what the rounds before suggest."""
    random, known, quiet = Random(0), -1, 0
    may_end = "except" in survey.text or "stdin" in survey.text
    for _ in range(ROUNDS):
        lines: dict[Question, Callable[[], str]] = {}

        def player(question: Question, game: Game, lines: dict[Question, Callable[[], str]] = lines) -> str:
            if may_end and len(game.answers_to(question)) > 1 and random.random() < 0.3:
                return END_OF_INPUT
            if question not in lines:
                lines[question] = _likely_lines(survey, question, random)
            return lines[question]()

        survey.play([player] * GAMES_A_ROUND)
        found = sum(
            1 + len({use[:2] for use in each.seen}) + len(survey.uses(each).texts("equals"))
            for each in survey.questions
        )
        known, quiet = found, quiet + 1 if found == known else 0
        if quiet == 2 or not found or len(survey.questions) > MAX_QUESTIONS:
            return


def _likely_lines(survey: Survey, question: Question, random: Random) -> Callable[[], str]:
    uses = survey.uses(question)
    pattern = Pattern(form_of(uses, Context(question.wording.text)).pattern)
    beside = [f"{each + step:.12g}" for each in limits_of(uses) for step in (0, 0, 1, -1)]
    marks = uses.texts("find", "count", "startswith", "endswith")
    joined = [mark.join(["3", "4", "5"][:count]) for mark in marks for count in (2, 3)]
    named = [*uses.texts("equals"), *question.wording.offers, *beside, *joined]

    def draw() -> str:
        luck = random.random()
        if luck < 0.4 and named:
            return random.choice(named)
        return (
            random.choice(_FIRST_LINES)
            if luck > 0.7 or is_bare_number(uses) or not uses.all
            else pattern.draw(random) or ""
        )

    return draw


def _sample(survey: Survey, entries: dict[Question, Entry], count: int = GAMES_FOR_COVERAGE) -> list[Game]:
    """Play games that keep to these entries."""
    random = Random(0)
    domains = {question: domain_of(entry.input, survey.constants) for question, entry in entries.items()}
    notable = {question: domain.notable() for question, domain in domains.items()}

    def player(question: Question, _: Game) -> str | None:
        if (domain := domains.get(question)) is None:
            return None
        return domain.typed(random.choice(notable[question]) if random.random() < 0.3 else domain.draw(random))

    players: list[Player] = [player] * count
    return survey.play(players, 2 * len(entries) + 8)


def _widened(survey: Survey, entries: dict[Question, Entry]) -> dict[Question, Entry]:
    """Widen the ranges tenfold, up to four times, for as long as that reaches statements that no game has run."""
    wider = entries
    for _ in range(4 if any(entry.may_widen for entry in entries.values()) else 0):
        if wider is entries and len(_reached(survey)) < survey.statements:
            _sample(survey, entries)
        if len(reached := _reached(survey)) >= survey.statements:
            break
        wider = {question: _tenfold(entry) for question, entry in wider.items()}
        games = _sample(survey, wider)
        if any(game.trace.ending in ("endless", "flooded") for game in games):
            break
        if any(game.is_sound and not reached.issuperset(game.trace.hits) for game in games):
            entries = wider
    return entries


def _reached(survey: Survey) -> set[str]:
    return {name for game in survey.games for name in game.trace.hits}


def _tenfold(entry: Entry) -> Entry:
    bounds = entry.input.integer or entry.input.decimal
    if not bounds or not entry.may_widen:
        return entry
    return number_entry(int(bounds[0]), int(bounds[1]) * 10, entry.input.places, may_widen=True)


def _reads_to_the_end(survey: Survey, games: list[Game]) -> bool:
    """Whether the solution is written to read until its input ends."""
    ends = any(game.trace.ending == "ended" and game.lines[-1:] == [END_OF_INPUT] for game in survey.games)
    return ends and sum(game.trace.ending == "ended" for game in games) < len(games) / 4


def _as_planned(survey: Survey, entries: dict[Question, Entry], *, end_input: bool) -> list[Question]:
    """Return the questions in the order in which the search for cases will come upon them."""
    questions, batch = list(entries), survey.batch
    by_key = {question.key: question for question in questions}
    for _ in questions:
        found = _questions_found(batch, survey, [entries[each].input for each in questions], end_input=end_input)
        order = [by_key[key] for key in found if key in by_key]
        if order == questions or len(order) != len(questions):
            break
        questions = order
    return questions


def _questions_found(batch: Batch, survey: Survey, inputs: list[Input], *, end_input: bool) -> list[object]:
    domains = [domain_of(each, survey.constants) for each in inputs]
    return list(Candidates(batch, domains, repeat=False, end_input=end_input, is_game=False).by_question)
