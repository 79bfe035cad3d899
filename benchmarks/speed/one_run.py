"""The CPU time of one confined run of a one-line program, and of a bare fork, on one core."""

import subprocess
import sys
import time
from statistics import median

from playgrade.process.confinement import Confinement
from playgrade.process.limits import Limits
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Session
from playgrade.source import Source

from .measuring import descendants_cpu, on_cores

PROGRAM = Source("hello.py", 'print("hello")\n')
ROUNDS, RUNS = 25, 300  # together they outlast the few seconds for which a virtual machine may be slow
BARE_FORKS = f"""
import os, resource
def cpu():
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
began = cpu()
for _ in range({RUNS}):
    os.waitpid(os.fork() or os._exit(0), 0)
print((cpu() - began) / {RUNS})
"""


def run_and_fork_seconds() -> tuple[float, float]:
    """Return the median cost of each. They take turns, so that both meet the same machine."""
    files, sources = {PROGRAM.name: PROGRAM.text.encode()}, {PROGRAM.name: PROGRAM}
    with on_cores(1), Runner(files, sources, Limits(), Confinement.REQUIRED) as runner:
        Session(runner, sys.executable, RunSpec(PROGRAM.name, mode="compile"))
        runs, forks = zip(*((_run_seconds(runner), _fork_seconds()) for _ in range(ROUNDS)), strict=True)
    return median(runs), median(forks)


def _run_seconds(runner: Runner) -> float:
    """Return the CPU time of a run: the grader's, its warm parent's and the program's."""
    began = time.process_time() + descendants_cpu()
    for _ in range(RUNS):
        if Session(runner, sys.executable, RunSpec(PROGRAM.name)).output != "hello\n":
            raise RuntimeError("The one-line program did not run.")
    return (time.process_time() + descendants_cpu() - began) / RUNS


def _fork_seconds() -> float:
    return float(subprocess.check_output([sys.executable, "-S", "-c", BARE_FORKS]))
