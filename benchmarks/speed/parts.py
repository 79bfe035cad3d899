"""The comparisons. Both sides of each ratio are measured in the same run."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

from playgrade.rubric.locate import find_assignment

from .bench import Bench
from .classes import write_class
from .exercise import SAMPLES, write_exercise
from .measuring import measure
from .one_run import run_and_fork_seconds

CORES = 2
SMALL, LARGE, HUGE = 100, 600, 6000
SINGLE_CHECKS = 24
TURNS = 5  # the two sides take turns, so that both meet the same machine
CPU_TURNS = 3
OTHER_ASSIGNMENTS = ("rps", "blackjack", "cyoa")
EDITED_CHECK = 'id = "letters-first"\n'


def one_run(bench: Bench) -> Iterator[str]:
    run, fork = run_and_fork_seconds()
    yield f"one confined run: {1000 * run:.2f} ms of CPU; a bare fork {1000 * fork:.2f} ms; {run / fork:.1f} forks"


def throughput(bench: Bench) -> Iterator[str]:
    students = bench.class_of("guessit", SMALL)
    games, peer, rounds = sorted(students.iterdir()), 0.0, []
    for turn in range(TURNS):
        peer += measure(*map(bench.peer_check, games[turn::TURNS]), cores=CORES).wall
        rounds.append(measure(bench.grade("guessit", students), cores=CORES).wall)
    own = mean(rounds)
    yield f"{SMALL} guessit hand-ins: {own:.1f} s; check50 {peer:.1f} s; {peer / own:.1f} times"


def one_student(bench: Bench) -> Iterator[str]:
    students = sorted(bench.class_of("guessit", SMALL).iterdir())[:SINGLE_CHECKS]
    sides = (bench.peer_check, bench.check)
    times = [[measure(check(student), cores=CORES).wall for check in sides] for student in students]
    peer, own = map(mean, zip(*times, strict=True))
    yield f"one `check guessit`: {own:.2f} s; check50 {peer:.2f} s; {own / peer:.2f} of its time"


def cpu(bench: Bench) -> Iterator[str]:
    games = sorted(bench.class_of("guessit", SMALL).iterdir())[:SINGLE_CHECKS]
    spec = write_exercise(bench.new_folder())
    classes: dict[str, tuple[str | Path, Path]] = {
        name: (name, bench.class_of(name, SMALL)) for name in OTHER_ASSIGNMENTS
    }
    classes["compare"] = spec, write_class(bench.new_folder(), find_assignment(str(spec)), SAMPLES, SMALL)

    def peer_seconds() -> float:
        return measure(*map(bench.peer_check, games), cores=CORES).cpu / len(games)

    rounds: dict[str, list[tuple[float, float]]] = {name: [] for name in classes}
    before = peer_seconds()
    for name in [*classes] * CPU_TURNS:
        own, after = measure(bench.grade(*classes[name]), cores=CORES).cpu / SMALL, peer_seconds()
        rounds[name].append((own, mean([before, after])))
        before = after
    for name, pairs in rounds.items():
        own, peer = map(mean, zip(*pairs, strict=True))
        yield (
            f"{name}: {own:.2f} s of CPU a hand-in; check50 {peer:.2f} s of CPU for one game; {own / peer:.2f} of it "
            f"(by turn: {', '.join(f'{ours / theirs:.2f}' for ours, theirs in pairs)})"
        )


def regrading(bench: Bench) -> Iterator[str]:
    spec = shutil.copytree(find_assignment("guessit").folder, bench.new_folder() / "guessit")
    grade = bench.grade(spec, bench.class_of("guessit", LARGE))
    first, again = (measure(grade, cores=CORES).wall for _ in range(2))
    yield f"{LARGE} hand-ins: {first:.1f} s; unchanged {again:.1f} s; {first / again:.1f} times as fast"
    rubric = spec / "rubric.toml"
    rubric.write_text(rubric.read_text().replace(EDITED_CHECK, f"{EDITED_CHECK}hidden = true\n"))
    edited = measure(grade, cores=CORES).wall
    yield f"{LARGE} hand-ins, one played check edited: {edited:.1f} s; {first / edited:.1f} times as fast"


def cores(bench: Bench) -> Iterator[str]:
    students = bench.class_of("guessit", LARGE)
    one, two = (measure(bench.grade("guessit", students), cores=count).wall for count in (1, 2))
    yield f"{LARGE} hand-ins: one core {one:.1f} s; two {two:.1f} s; {one / two:.2f} times as fast"


def scale(bench: Bench) -> Iterator[str]:
    large, huge = (measure(bench.grade("guessit", bench.class_of("guessit", n)), cores=CORES) for n in (LARGE, HUGE))
    yield f"{HUGE} hand-ins: {huge.wall:.0f} s; {LARGE}: {large.wall:.1f} s; {huge.wall / large.wall:.1f} times"
    memory = huge.megabytes / large.megabytes
    yield f"peak memory: {huge.megabytes:.0f} MB against {large.megabytes:.0f} MB; {memory:.2f} times"


PARTS: dict[str, Callable[[Bench], Iterator[str]]] = {
    part.__name__.replace("_", "-"): part for part in (one_run, throughput, one_student, cpu, regrading, cores, scale)
}
NEED_PEER = ("throughput", "one-student", "cpu")
