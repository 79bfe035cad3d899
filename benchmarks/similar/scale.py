"""What comparing 600 and 6,000 hand-ins costs, beside what grading them would."""

import os
import random
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from playgrade.similarity.statements import statements_of

from ..speed.bench import PLAYGRADE
from .classes import write_graded
from .detection import scores_in
from .disguises import TUNED_ON
from .planting import Planted, found_copies, planted_classes

SIZES = (600, 6000)
MAX_SPLICED_STATEMENTS = 4
REPEATS = 3

Maker = Callable[[dict[str, str]], Iterator[str]]


class Cost(NamedTuple):
    cpu: float  # seconds
    megabytes: float
    output: bytes


def spliced(programs: dict[str, str]) -> Iterator[str]:
    """Yield programs of the real ones' lengths, each spliced from scraps of all of them. They need not run.

    Every scrap is in many programs, and nearly every join is new, so both the lookups and the memory are taxed.
    """
    chance = random.Random(0)
    cut = [pieces for text in programs.values() if (pieces := _statements_as_text(text))]
    for length in cycle(map(len, cut)):
        taken: list[str] = []
        while len(taken) < length:
            (pieces,) = chance.choices(cut, list(map(len, cut)))
            start = chance.randrange(len(pieces))
            taken += pieces[start : start + chance.randint(1, MAX_SPLICED_STATEMENTS)]
        yield "\n".join(taken)


def repeated(programs: dict[str, str]) -> Iterator[str]:
    """Yield the real programs over and over, as if everybody had copied, which makes the most pairs."""
    return (f"{text}\n# {number}\n" for number, text in enumerate(cycle(programs.values())))


def scale(programs: dict[str, str], assignment: str, folder: Path) -> Iterator[str]:
    grading = _grading_cpu(assignment, folder)
    yield f"grading: {grading:.2f} s of CPU for each further hand-in, measured on these {len(programs)}"
    planted = next(planted_classes(programs, {"all three": TUNED_ON["all three"]}, seed=0))
    for maker in (spliced, repeated):
        costs = [_comparing(planted, maker, programs, size) for size in SIZES]
        for size, cost in zip(SIZES, costs, strict=True):
            scores = scores_in(cost.output)
            found = f", {len(found_copies(planted, scores, ()))} of {len(planted.disguises)} copies on top"
            yield (
                f"{size} {maker.__name__}: {cost.cpu:.2f} s of CPU ({cost.cpu / (grading * size):.2%} of grading's, "
                f"estimated), {cost.megabytes:.0f} MB, {len(scores)} pairs{found if maker is spliced else ''}"
            )
        yield f"ten times the class: {costs[1].cpu / costs[0].cpu:.1f} times the CPU"


def _statements_as_text(text: str) -> list[str]:
    """Cut a program before each statement, so that the comments are kept."""
    lines = text.split("\n")
    starts = sorted({statement.first_line - 1 for statement in statements_of(text)})
    return ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def _comparing(planted: Planted, maker: Maker, programs: dict[str, str], size: int) -> Cost:
    """Return the median cost for a class of the planted programs and as many made ones as it takes."""
    made = ((f"made{number}", text) for number, text in enumerate(maker(programs)))
    everyone = islice((each for part in (planted.programs.items(), made) for each in part), size)
    with tempfile.TemporaryDirectory() as folder:
        graded = write_graded(Path(folder, "graded"), everyone)
        return sorted(_cost(PLAYGRADE, "similar", graded, "--format", "json") for _ in range(REPEATS))[REPEATS // 2]


def _grading_cpu(assignment: str, folder: Path) -> float:
    """Return the CPU time of grading one more hand-in, so that starting up is not counted 600 times."""
    students = sorted(student for student in folder.iterdir() if student.is_dir())
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(students[0], Path(scratch, "one", students[0].name))
        one = _cost(PLAYGRADE, "grade", assignment, Path(scratch, "one"), "--out", Path(scratch, "a"), "--jobs", "1")
        whole = _cost(PLAYGRADE, "grade", assignment, folder, "--out", Path(scratch, "b"), "--jobs", "1")
    return (whole.cpu - one.cpu) / (len(students) - 1)


def _cost(*words: str | Path) -> Cost:
    """Run a command. Its memory is the exact peak of one process, which sampling would miss in so short a run."""
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise RuntimeError(f"{words} gave exit status {process.returncode}.")
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read())
