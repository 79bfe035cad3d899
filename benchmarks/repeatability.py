"""Grades the sample classes again and again beside a busy CPU, and reports every verdict that changes.

    python benchmarks/repeatability.py [--runs 20] [ASSIGNMENT ...]

Runs alternate between `--jobs 1` and `--jobs 8`. The exit status is 1 if any run differs from the first.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path

from playgrade.workers.pool import available_cores

PROJECT = Path(__file__).resolve().parents[1]
ASSIGNMENTS = ("rps", "guessit", "blackjack", "cyoa")
JOBS = (1, 8)
# It ends with its parent, however that ends.
SPIN = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): sum(range(10**5))"

Verdicts = dict[tuple[str, str], tuple[str, float, str]]  # (student, check) -> (status, points, message)


@contextmanager
def busy_cpu(processes: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(processes):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", SPIN, str(os.getpid())]))
            stack.callback(spinner.kill)
        yield


def grade_afresh(assignment: str, source: Path, jobs: int) -> Verdicts:
    """Grade a class, and return its verdicts. The output folder is new, so no saved result is reused."""
    with tempfile.TemporaryDirectory() as out:
        # The sample students are the project's own, so they may also run where programs cannot be confined.
        options = ["--out", out, "--jobs", str(jobs), "--unconfined"]
        command = [sys.executable, "-m", "playgrade", "grade", assignment, str(source), *options]
        done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"grading {assignment} gave exit status {done.returncode}:\n{done.stdout}{done.stderr}")
        submissions = json.loads(Path(out, "results.json").read_bytes())["submissions"]
    return {
        (submission["id"], check["id"]): (check["status"], check["points"], check["message"])
        for submission in submissions
        for check in submission["checks"]
    }


def differences(first: Verdicts, later: Verdicts) -> list[str]:
    changed = (key for key in sorted(first | later) if first.get(key) != later.get(key))
    return [f"{', '.join(key)}: {first.get(key)} became {later.get(key)}" for key in changed]


def count_differing_runs(assignment: str, runs: int) -> int:
    first: Verdicts = {}
    differing = 0
    for number, jobs in enumerate(islice(cycle(JOBS), runs), start=1):
        began = time.monotonic()
        verdicts = grade_afresh(assignment, PROJECT / "submissions" / assignment, jobs)
        first = first or verdicts
        changes = differences(first, verdicts)
        differing += bool(changes)
        outcome = f"{len(verdicts)} verdicts in {time.monotonic() - began:.0f} s, {len(changes)} changed"
        print(f"{assignment}, run {number}, --jobs {jobs}: {outcome}", *changes, sep="\n  ", flush=True)
    return differing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("assignments", metavar="ASSIGNMENT", nargs="*", help="default: all four")
    parser.add_argument("--runs", type=int, default=20, help="runs of each class (default: 20)")
    options = parser.parse_args()
    assignments = options.assignments or ASSIGNMENTS
    if options.runs < 2:
        parser.error("--runs must be at least 2, so that there is something to compare")
    try:
        with busy_cpu(available_cores()):
            differing = sum(count_differing_runs(assignment, options.runs) for assignment in assignments)
    except RuntimeError as error:
        parser.exit(2, f"{error}\n")
    print(f"{differing} of {options.runs * len(assignments)} runs differed from the first run of their class.")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
