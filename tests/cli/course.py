"""A scratch course, and the real `playgrade` command run in it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from support import write_files

RUBRIC = """
format = 1
title = "Tip calculator"
files = ["tip.py"]

[[check]]
id = "short-lines"
points = 0.25
rule = "line-length"

[[check]]
id = "total"
title = "Adds the tip"
points = 4
hint = "Multiply by 1.18."
random = [3]
dialogue = [{ send = "100" }, { number = 118 }]

[[check]]
id = "letters"
title = "Asks again after letters"
points = 2
dialogue = [{ send = "abc" }, { asks_again = true }]

[[check]]
id = "zero"
title = "SECRET: a bill of nothing"
points = 1
hidden = true
dialogue = [{ send = "0" }, { number = 0 }]

[[check]]
id = "trouble"
points = 0
player = "trouble.py:make"

[[check]]
id = "names"
title = "Clear names"
points = 3
manual = true
"""

# A player runs in the worker, so it can log each grading, and stall or kill the worker where a hand-in says so.
PLAYER = """
import os, time
from pathlib import Path
from playgrade.play import passed

def make(program):
    with open("gradings.log", "a") as log:
        print(os.getpid(), file=log)
    if "# kill" in program.source.text:
        os.kill(os.getpid(), 9)
    if "# raise" in program.source.text:
        raise RuntimeError("a broken player")
    if "# stall" in program.source.text:
        with program.start():
            Path("stalled").touch()
            while not Path("go").exists():
                time.sleep(0.02)
    return passed()
"""

CORRECT = """
import random
print("Table", random.randint(1, 6))
while not (bill := input("Bill? ")).isdigit():
    print("Digits only.")
print("Total", int(bill) * 1.18)
"""
WRONG_SUM = CORRECT.replace("1.18", "1.8")
CRASHES = 'print("Total", int(input("Bill? ")) * 1.18)\n'
COMMAND = [sys.executable, "-c", "from playgrade.cli import main; main()"]
PATIENCE = 60  # seconds; only a failing test waits this long


class Course:
    def __init__(self, folder, **students):
        self.folder = folder
        self.out = folder / "graded/tip"
        self.write({"specs/tip/rubric.toml": RUBRIC, "specs/tip/trouble.py": PLAYER})
        self.write({f"class/{id}/tip.py": source for id, source in students.items()})

    def write(self, files):
        write_files(self.folder, files)

    @contextmanager
    def start(self, *arguments, env=None, **options):
        options.setdefault("preexec_fn", _heed_ctrl_c)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.folder, **options}
        environment = {**os.environ, "COLUMNS": "100", **(env or {})}
        with subprocess.Popen(
            [*COMMAND, *arguments], env=environment, encoding="utf-8", start_new_session=True, **options
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)

    def run(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            return finish(process)

    def grade(self, *arguments, **options):
        return self.run("grade", "tip", "class", "--unconfined", *arguments, **options)

    def results(self, out=None):
        document = json.loads(Path(self.folder, out or self.out, "results.json").read_text())
        return {submission["id"]: submission for submission in document["submissions"]}

    def scores(self, out=None):
        return {id: submission["score"] for id, submission in self.results(out).items()}

    def take_gradings(self):
        """The worker's process id for each hand-in graded since the last call."""
        log = self.folder / "gradings.log"
        workers = log.read_text().split() if log.exists() else []
        log.unlink(missing_ok=True)
        return workers


def _heed_ctrl_c():
    """A shell has its background jobs ignore it, and that would be inherited."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def finish(process):
    stdout, stderr = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in (stderr or "")
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def living_processes():
    """Each living process's id, with its parent's."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = stat.read_text(errors="replace").rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


def wait_until_tidied(workers, folder, files="*"):
    """A worker seems to have ended for a moment as it turns to tidying up, so its files are waited for too."""
    wait_until(lambda: workers.isdisjoint(living_processes()) and not any(folder.glob(files)))


def descendants(pid):
    parents, family = living_processes(), {pid}
    while children := {child for child, parent in parents.items() if parent in family} - family:
        family |= children
    return family - {pid}
