"""A hand-in's runs are forked from a parent that holds its file ready, and that passes on nothing else."""

import os
import signal
import socket
import sys

import psutil
import pytest

from playgrade.process.confinement import missing_protection
from playgrade.process.limits import Limits
from playgrade.process.transport import HarnessFault
from playgrade.process.warm_parent import MAX_IDLE_PARENTS
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Session
from playgrade.source import Source
from support import needs_python2, program_of

pytestmark = pytest.mark.skipif(sys.platform != "linux" or missing_protection() is not None, reason="They read /proc.")
either_python = pytest.mark.parametrize("python", ["3", pytest.param("2.7", marks=needs_python2)])

TELLS_PID = "import os\nprint(os.getpid())\ninput()\ninput()"


def process_of(session):
    return psutil.Process(int(session.output.split()[0]))


def memory_of(process):
    """All that the process can write to, freed memory included."""
    with open(f"/proc/{process.pid}/maps") as maps, open(f"/proc/{process.pid}/mem", "rb", 0) as memory:
        spans = [[int(end, 16) for end in line.split()[0].split("-")] for line in maps if " rw" in line]
        return b"".join(os.pread(memory.fileno(), end - start, start) for start, end in spans)


def runner_of(files):
    sources = {name: Source(name, text) for name, text in files.items()}
    return Runner({name: text.encode() for name, text in files.items()}, sources, Limits())


def test_nothing_of_one_run_or_hand_in_is_in_the_memory_of_the_next():
    with program_of(f"{TELLS_PID}\nprint('their own words')") as other:
        assert "their own words" in other.play([1, 2]).output
    with program_of(f"{TELLS_PID}\nprint('my own words', 'PRINTED BEFORE'.lower())") as program:
        given = program.given(["an earlier argument"], {})
        assert "printed before" in given.play(["typed before", ""]).output
        program.given([], {"a hidden file.txt": b""}).play([])
        session = program.start()
        session.send("typed now")
        memory = memory_of(process_of(session).parent())  # which is what the next run starts with
    assert b"my own words" in memory
    earlier = [b"their own words", b"printed before", b"typed before", b"typed now", b"earlier argument", b"a hidden f"]
    assert [words for words in earlier if words in memory] == []


@either_python
def test_a_run_holds_only_its_own_terminal_and_pipe(python):
    source = """
        import os, stat
        def mode(descriptor):
            try:
                return stat.S_IFMT(os.fstat(descriptor).st_mode)
            except OSError:
                return None
        modes = [mode(each) for each in range(200) if mode(each)]
        print([modes.count(stat.S_IFIFO), sum(map(os.isatty, range(200))), set(modes) - {stat.S_IFIFO, stat.S_IFCHR}])
        input()
    """
    with program_of(source, python=[python]) as program:
        first, second = program.start(), program.start()
    assert first.output == second.output and first.output.startswith(("[1, 4, set()]", "[1, 4, set([])]"))


def test_compiling_runs_none_of_the_hand_in():
    """Its bytecode is loaded by a process that is not confined, so no code of the student's may write it."""
    with runner_of({"game/__init__.py": "print('ran')", "game/a.py": "print('played')"}) as runner:
        outputs = [
            Session(runner, sys.executable, RunSpec("game/a.py", mode=mode)).output for mode in ("compile", "import")
        ]
    assert outputs == ["", "ran\nplayed\n"]


def test_a_parent_imports_no_file_of_the_hand_in():
    files = {f"{name}.py": "WORDS = 'a stray module'" for name in ("ast", "inspect")}
    with runner_of({**files, "a.py": f"def later():\n    import dataclasses\n{TELLS_PID}"}) as runner:
        Session(runner, sys.executable, RunSpec("a.py", mode="doctest")).close()
        memory = memory_of(process_of(Session(runner, sys.executable, RunSpec("a.py"))).parent())
    assert b"FrozenInstanceError" in memory and b"a stray module" not in memory


def test_few_parents_are_kept_and_none_outlasts_the_hand_in():
    with runner_of({f"{number}.py": TELLS_PID for number in range(3 * MAX_IDLE_PARENTS)}) as runner:
        kept_open = Session(runner, sys.executable, RunSpec("0.py"))
        parents = {process_of(kept_open).parent()}
        for name in list(runner.files)[1:]:
            with Session(runner, sys.executable, RunSpec(name)) as session:
                parents.add(process_of(session).parent())
        assert len(parents) == len(runner.files)
        assert sum(parent.is_running() for parent in parents) == MAX_IDLE_PARENTS + 1
        assert kept_open.send("").prompt
    assert not any(parent.is_running() for parent in parents)


def test_a_parent_that_dies_is_the_graders_fault_and_is_replaced():
    with program_of(TELLS_PID) as program:
        session = program.start()
        process_of(session).parent().send_signal(signal.SIGKILL)
        with pytest.raises(HarnessFault, match="parent process stopped"):
            session.send_all(["", ""])
        assert program.play(["", ""]).ending.normal


def test_each_run_has_its_own_limits_and_home_though_its_parent_keeps_the_last():
    source = """
        import os, resource
        print(resource.getrlimit(resource.RLIMIT_CPU)[0], os.path.samefile(os.environ["HOME"], "../scratch"))
        if input() == "write":
            open("saved", "w")
    """
    outputs = []
    with program_of(source) as program:
        for seconds, typed in ((2, ""), (2, "write"), (2, ""), (7, ""), (2, "")):
            program.runner.limits = Limits(seconds=seconds)
            outputs.append(program.play([typed]).output)
    assert outputs == ["4 True\n"] * 3 + ["9 True\n", "4 True\n"]


def test_an_interrupted_request_leaves_no_reply_for_the_next(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with program_of(TELLS_PID) as program:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt), program.start():
            patch.setattr(socket.socket, "recv", interrupt)
            program.start()
        assert program.play(["", ""]).ending.normal


def test_a_parent_does_not_grow_with_the_runs_that_need_a_new_folder():
    sizes = []
    with program_of(f"open('saved', 'w')\n{TELLS_PID}") as program:
        for _ in range(100):
            with program.start() as session:
                sizes.append(process_of(session).parent().memory_info().rss)
    assert sizes[-1] - sizes[20] < 2**20


def test_a_default_time_out_for_sockets_changes_nothing():
    socket.setdefaulttimeout(1e-6)
    try:
        with program_of("print('played')") as program:
            assert program.play([]).output == "played\n"
    finally:
        socket.setdefaulttimeout(None)
