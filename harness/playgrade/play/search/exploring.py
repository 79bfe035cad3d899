"""Plays a program many times over, steering towards what has not yet run."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from playgrade.play.program import Program
from playgrade.play.questions.identity import place_of
from playgrade.play.questions.menus import Menu, Menus, Standing
from playgrade.play.search.shrinking import shrink
from playgrade.run.draws import MAX_SAMPLES, Draw, LimitedRig
from playgrade.run.session import Observable, Session
from playgrade.run.turn import Turn

MIN_RUNS = 15
QUIET_RUNS = 8  # the search ends after this many in a row have found nothing new
QUIET_LINES = 16  # after this many with nothing new, a run heads for the end, and has as many again to get there
STRAY_RUNS = 6  # the same, for the runs that follow and try what was not offered
LONG_RUNS = 6  # extra, patient runs for a program that has not ended yet
MAX_LINES = 400  # in one run; few enough that replaying by recursion seldom fills Python's stack
MAX_HANGS = 3  # each costs the whole time limit; one more ends the search
DRAWS_A_LINE = 10  # this many draws cost about as much as one typed line
MAX_RIGGED_DRAWS = 150  # in one run; past that it is a simulation, and rigging would be slow

Step = tuple[Hashable, str]  # a question, and an answer to it


class Exploration:
    """The runs that `explore` made, and what they show."""

    def __init__(self, program: Program, runs: list[Session], menus: Menus) -> None:
        self.runs = runs
        self._program = program
        self._menus = menus

    @cached_property
    def lines(self) -> frozenset[tuple[str, int]]:
        """The files and lines that ran."""
        return frozenset(line for run in self.runs for turn in run.turns for line in turn.lines)

    @property
    def was_cut_short(self) -> bool:
        """Whether the program hung so often that the search gave up, perhaps with ways still untried."""
        return sum(map(_ran_out_of_time, self.runs)) > MAX_HANGS

    @property
    def finished(self) -> list[Session]:
        """The runs that ended normally, shortest first."""
        return sorted((run for run in self.runs if run.ending and not run.broke), key=lambda run: len(run.typed))

    def broken(self, standing: Standing = "offered") -> list[Session]:
        """The runs of this standing that crashed or hit a limit, shortest first."""
        found = (run for run in self.runs if run.broke and self.standing(run.turns) == standing)
        return sorted(found, key=lambda run: len(run.typed))

    def standing(self, turns: Sequence[Turn]) -> Standing:
        """The worst among the answers between these turns: "offered", "guessed" if unclear, or "unoffered"."""
        seen = {self._menus.at(asked).standing(answered.typed or "") for asked, answered in pairwise(turns)}
        return "unoffered" if "unoffered" in seen else "guessed" if "guessed" in seen else "offered"

    def shortest(self, run: Session) -> Session:
        """A shorter dialogue that ends in the same way, with answers of the same standing."""
        standing = self.standing(run.turns)
        if not run.ending or _ran_out_of_time(run):
            return run
        fault = (run.ending.errors, run.ending.stack[-1:], run.ending.how)

        def ends_alike(trial: Session) -> bool:
            ending = trial.ending
            alike = ending is not None and (ending.errors, ending.stack[-1:], ending.how) == fault
            return alike and self.standing(trial.turns) == standing

        return shrink(self._program, run, ends_alike, most_runs=30)


def explore(
    program: Program,
    *,
    start: Callable[..., Session] | None = None,
    observe: tuple[Observable, ...] = (),
    most_runs: int = 70,
    most_lines: int = 3000,
) -> Exploration:
    """Try every answer to every question, under varied luck, until nothing new turns up or the budget is spent.

    `start` opens a run, and takes what `Program.start` takes. `most_lines` counts typed lines in all the runs.
    After that budget, a few more runs stray from what is offered, and look for an ending if none was found.
    """
    explorer = _Explorer(program, start or program.start, ("lines", *observe))
    quiet = 0
    while len(explorer.runs) < most_runs and explorer.spent < most_lines and explorer.can_go_on:
        quiet = 0 if explorer.play(QUIET_LINES) else quiet + 1
        if quiet >= QUIET_RUNS and len(explorer.runs) >= MIN_RUNS:
            break
    # A way on may lie behind an answer that no question was understood to offer.
    quiet = 0
    while quiet < STRAY_RUNS and len(explorer.runs) < most_runs + 3 * STRAY_RUNS and explorer.can_go_on:
        quiet = 0 if explorer.play(QUIET_LINES // 2, strays=True) else quiet + 1
    for number in range(LONG_RUNS):
        if explorer.can_go_on and not any(run.ending and not run.broke for run in explorer.runs):
            explorer.play(MAX_LINES, strays=number % 2 == 0)
    return Exploration(program, explorer.runs, explorer.menus)


@dataclass
class RunStrategy:
    """How one run is played. Some faults need a streak of luck, or the same choice made ten times over."""

    chance: random.Random
    habit: float  # how often it repeats its last answer to a question
    luck: float  # how often a guess is made to come true
    strays: bool  # whether it also types what was not offered
    lingers: bool  # whether it avoids the answers that end the program, so that a score can build up
    habits: dict[Hashable, str] = field(default_factory=dict)
    typed: str = ""
    should_finish: bool = False

    @classmethod
    def of_run(cls, number: int, strays: bool) -> "RunStrategy":
        habit = (0, 0, 0.9, 0, 0.97)[number % 5]
        return cls(
            random.Random(number),
            habit,
            luck=(0.3, 0, 1, 0.6)[number % 4],
            strays=strays,
            lingers=number % 5 in (3, 4) and not strays,
        )


class _Explorer:
    def __init__(self, program: Program, start: Callable[..., Session], observe: tuple[Observable, ...]) -> None:
        self.runs: list[Session] = []
        self.menus = Menus(program.sources)
        self.spent = 0
        self._start = start
        self._observe = observe
        self._seen: set[Hashable] = set()
        self._choices: dict[Hashable, list[str]] = {}
        # How many lines away an untried answer seems to be. A step that is not here is itself untried.
        self._distance: dict[Step, int] = {}
        self._to_end: dict[Step, int] = {}  # the fewest lines in which a step has led to an ending
        self._hung: set[Step] = set()  # by the line that asks, however it was reached
        self._outcomes: Counter[Hashable] = Counter()

    @property
    def can_go_on(self) -> bool:
        hangs = sum(map(_ran_out_of_time, self.runs))
        never_asks = len(self.runs) >= 3 and not any(run.typed for run in self.runs)
        return hangs <= MAX_HANGS and not never_asks

    def play(self, patience: int, *, strays: bool = False) -> bool:
        """Make one run, and say whether it found anything new."""
        strategy, known = RunStrategy.of_run(len(self.runs), strays), len(self._seen)
        patience *= 2 if strategy.lingers else 1
        rigs = len(self.runs) > 0 and all(len(run.draws) <= MAX_RIGGED_DRAWS for run in self.runs[-2:])
        steps: list[Step] = []
        rig = LimitedRig(lambda draw: self._rig(draw, strategy), MAX_RIGGED_DRAWS + 1) if rigs else None
        with self._start(seed=len(self.runs), rig=rig, observe=self._observe) as run:
            self._seen |= run.last.lines
            quiet = 0
            while run.prompt and quiet < patience + QUIET_LINES and len(steps) < MAX_LINES:
                strategy.should_finish = quiet >= patience
                seen = len(self._seen)
                steps.append(self._step(run, strategy))
                quiet = 0 if len(self._seen) > seen else quiet + 1
        self._learn(run, steps)
        return len(self._seen) > known

    def _step(self, run: Session, strategy: RunStrategy) -> Step:
        menu = self.menus.at(run.last)
        question = _question_with_menu(run.last, menu)
        self._choices[question] = menu.sensible
        strategy.typed = strategy.habits[question] = self._choose(question, menu, run, strategy)
        step = (question, strategy.typed)
        turn = run.send(strategy.typed)
        self._distance[step] = 1 + (self._nearest(_question_with_menu(turn, self.menus.at(turn))) if turn.prompt else 0)
        self._seen |= turn.lines | ({step} if strategy.typed in menu.sensible else set())
        return step

    def _choose(self, question: Hashable, menu: Menu, run: Session, strategy: RunStrategy) -> str:
        chance = strategy.chance
        answers = [each for each in menu.sensible if (place_of(run.last)[-1:], each) not in self._hung] or menu.sensible
        numbers = [each for each in _recent_numbers(run) if strategy.strays or menu.standing(each) != "unoffered"]
        is_stuck = len(run.turns) > 8 and len({place_of(turn) for turn in run.turns[-8:]}) == 1
        is_open = bool(menu.numbers) or "1" in menu.answers
        if is_stuck and chance.random() < 0.5:
            return chance.choice([*menu.answers, *(_worked_out(run) if is_open else ())])
        if numbers and is_open and question in strategy.habits and chance.random() < strategy.luck / 2:
            return numbers[0]
        if strategy.should_finish and (ways_out := [each for each in answers if (question, each) in self._to_end]):
            return min(ways_out, key=lambda each: self._to_end[question, each])
        if strategy.lingers:
            answers = [each for each in answers if self._to_end.get((question, each)) != 0] or answers
        if strategy.strays and chance.random() < 0.6:
            others = [each for each in menu.answers if each not in answers and (question, each) not in self._distance]
            answers = others or answers
        if strategy.habits.get(question) in answers and chance.random() < strategy.habit:
            return strategy.habits[question]
        if chance.random() < 0.2 and all((question, each) in self._distance for each in answers):
            return chance.choice(answers)
        return min(answers, key=lambda each: (self._distance.get((question, each), 0), chance.random()))

    def _nearest(self, question: Hashable) -> int:
        return min((self._distance.get((question, each), 0) for each in self._choices.get(question, ())), default=0)

    def _learn(self, run: Session, steps: list[Step]) -> None:
        self.runs.append(run)
        self.spent += len(steps) + len(run.draws) // DRAWS_A_LINE
        if not steps:
            return
        if run.ending:
            self._distance[steps[-1]] = len(steps) + self._nearest(steps[0][0]) + QUIET_LINES
            if run.ending.how in ("too-slow", "stalled", "flooded"):
                self._hung.add((place_of(run.turns[-2])[-1:], run.typed[-1]))
            self._note_refused_words(run)
        for left, step in enumerate(reversed(steps) if run.ending and not run.broke else ()):
            self._to_end[step] = min(left, self._to_end.get(step, left))
        for step, (question, _) in reversed(list(pairwise(steps))):
            # Few hangs can be afforded, so after one, every other way comes first.
            self._distance[step] = MAX_LINES if _ran_out_of_time(run) else 1 + self._nearest(question)

    def _note_refused_words(self, run: Session) -> None:
        """Note that a question wants a number, if `int` quoted its answer in a crash. That may be many lines later."""
        if run.ending and "ValueError" in run.ending.errors:
            for asked, answered in reversed(list(pairwise(run.turns))):
                if run.ending.message.endswith(f": {answered.typed!r}"):
                    self.menus.note_numeric(asked)
                    return

    def _rig(self, draw: Draw, strategy: RunStrategy) -> object:
        """Favour the outcome that was just guessed, then those that have come up least, the two ends among them."""
        if draw.kind == "shuffle":
            return None
        guesses = [each for each in (strategy.typed, *_as_number(strategy.typed)) if draw.can_give(each)]
        if guesses and draw.kind == "pick" and strategy.chance.random() < strategy.luck:
            return guesses[0]
        if strategy.chance.random() < 0.3:
            return None
        site = draw.stack[-1:]
        outcomes = _telling_outcomes(draw)
        strategy.chance.shuffle(outcomes)
        outcome = min(outcomes, key=lambda each: self._outcomes[site, each])
        self._outcomes[site, outcome] += 1
        return outcome if draw.can_give(outcome) else None


def _ran_out_of_time(run: Session) -> bool:
    return run.ending is not None and run.ending.how in ("too-slow", "stalled")


def _question_with_menu(turn: Turn, menu: Menu) -> Hashable:
    """The place of a question and the answers on offer. One line may ask for every room in a table."""
    return place_of(turn), tuple(menu.sensible)


def _recent_numbers(run: Session) -> list[str]:
    drawn = (draw.result for draw in reversed(run.draws[-3:]) if draw.kind == "pick")
    return [str(value) for value in drawn if type(value) is int]


def _worked_out(run: Session) -> list[str]:
    """The last numbers drawn, and the answers to a sum that may have been made of them."""
    numbers = _recent_numbers(run)
    if len(numbers) < 2:
        return numbers
    second, first = map(int, numbers[:2])
    return [*numbers, *map(str, (first + second, first - second, first * second))]


def _telling_outcomes(draw: Draw) -> list[Hashable]:
    """Every outcome of a small draw. Of any other, the two ends and some between."""
    if draw.kind == "real":
        return [draw.at(share) for share in (0.001, 0.3, 0.7, 0.999)]
    return list(draw.population) if draw.size <= MAX_SAMPLES else [draw.at(quarter / 4) for quarter in range(5)]


def _as_number(text: str) -> list[int]:
    return [int(text)] if text.isascii() and text.isdigit() else []
