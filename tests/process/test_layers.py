import os
import re
import select
import signal
import subprocess
import sys
import venv
from dataclasses import replace
from functools import partial
from itertools import product

import psutil
import pytest

import playgrade
from playgrade.process.confinement import Confinement, missing_protection
from playgrade.process.limits import Limits
from playgrade.process.probe.sandbox import seatbelt, seccomp, syscalls
from playgrade.process.transport import HarnessFault
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.run.self_test import run_self_test
from playgrade.run.session import Session
from playgrade.source import Source
from support import PROJECT, as_bytes, grade, program_of, statuses, write_files

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="These layers are Linux's.")


def attempt(*statements, confinement=Confinement.REQUIRED, python=sys.executable):
    """Run each statement in one confined program, and say which raised no error."""
    text = (
        f"import os\nfor each in {statements!r}:\n try: exec(each); print(1)\n except (OSError, ImportError): print(0)"
    )
    with Runner({"a.py": as_bytes(text)}, {"a.py": Source("a.py", text)}, Limits(), confinement) as runner:
        return [line == "1" for line in Session(runner, python, RunSpec("a.py")).output.splitlines()]


def reading(*paths):
    return [f"open({str(path)!r}).read()" for path in paths]


@pytest.fixture
def environment(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    return tmp_path / "env/bin/python", next(tmp_path.glob("env/lib/*/site-packages"))


def test_playgrade_and_its_checkout_are_unreadable():
    assert attempt(*reading(playgrade.__file__, PROJECT / "pyproject.toml", os.__file__)) == [False, False, True]


def test_private_folders_among_the_libraries_stay_unreadable(environment, tmp_path):
    python, packages = environment
    secrets = ["playgrade/specs/a/rubric.toml", "course/class/ada/a.py", "course/download.zip"]
    write_files(packages, dict.fromkeys([*secrets, "library.py", "course/notes.txt"], ""))
    write_files(tmp_path, {"editable/solution.py": ""})
    (packages / "editable.pth").write_text(str(tmp_path / "editable"))
    (packages / "shortcut").symlink_to(packages / "course/class")
    confinement = Confinement.REQUIRED.hiding(packages / "course/class", packages / "course/download.zip")
    closed = [*reading(*(packages / name for name in [*secrets, "shortcut/ada/a.py"])), "import solution"]
    allowed = ["import library", *reading(packages / "course/notes.txt")]
    assert attempt(*closed, *allowed, confinement=confinement, python=str(python)) == [False] * 5 + [True] * 2


@linux_only
@pytest.mark.parametrize("version", [1, 2, 3, 4, 5, None])
def test_no_version_of_landlock_lets_a_readable_file_be_changed(environment, version):
    python, packages = environment
    library = write_files(packages, {"library.py": "x = 1"}) / "library.py"
    before = library.stat()
    changes = [
        "os.truncate(P, 0)",
        "os.open(P, os.O_RDONLY | os.O_TRUNC)",
        "os.open(P, 3 | os.O_TRUNC)",
        "open(P, 'a').write('x')",
        "os.chmod(P, 0)",
        "os.chmod(os.open(P, os.O_RDONLY), 0)",
        "os.chown(P, os.geteuid(), -1)",
        "os.utime(P, (1, 1))",
        "os.setxattr(P, 'user.note', b'x')",
        "os.link(P, 'mine')",
        "os.rename(P, 'mine')",
    ]
    confinement = replace(Confinement.REQUIRED, newest_landlock=version)
    worked = attempt(f"P = {str(library)!r}", *changes, "open(P).read()", confinement=confinement, python=str(python))
    after = library.stat()
    assert worked[-1] and library.read_text() == "x = 1"
    assert (after.st_mode, after.st_mtime_ns, after.st_ctime_ns) == (
        before.st_mode,
        before.st_mtime_ns,
        before.st_ctime_ns,
    )


@linux_only
def test_the_first_version_of_landlock_stops_everything():
    assert all(run_self_test(sys.executable, replace(Confinement.REQUIRED, newest_landlock=1)).values())


def test_the_environment_is_clean(environment, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    assert attempt("os.stat('a.py' if 'COURSE_TOKEN' in os.environ else '')", python=str(environment[0])) == [False]


def test_an_interpreter_without_ctypes_runs_programs_only_where_that_is_accepted(environment):
    python, packages = environment
    (packages / "lack.pth").write_text("import sys; sys.modules['ctypes'] = None")
    assert "no ctypes" in missing_protection(interpreter=str(python))
    assert attempt("pass", confinement=Confinement.BEST, python=str(python)) == [True]
    with pytest.raises(HarnessFault, match="no ctypes"):
        attempt("pass", python=str(python))


@linux_only
def test_a_layer_that_fails_in_a_child_is_the_graders_error(environment, tmp_path, monkeypatch):
    python, packages = environment
    # The probe joins the two streams only after the trials, so they pass.
    fault = """
        import os, sys
        def spoil():
            if sys.stderr is sys.stdout:
                sys.modules["probe.sandbox.landlock"].Landlock.steps = lambda self: [lambda: os.close(-1)]
        os.register_at_fork(after_in_child=spoil)
    """
    write_files(packages, {"fault.py": fault, "fault.pth": "import fault"})
    rubric = "format = 1\nfiles = ['a.py']\n[[check]]\nid = 'runs'\npoints = 1\ndialogue = [{ exit = 0 }]"
    spec = write_files(tmp_path / "spec", {"rubric.toml": rubric})
    monkeypatch.setattr(sys, "executable", str(python))
    result = grade(spec, {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w')"}, confinement=Confinement.REQUIRED)
    assert statuses(result) == {"runs": "error"} and "could not be set up" in result.checks[0].message
    assert not (tmp_path / "ran").exists()


@linux_only
@pytest.mark.parametrize("victims", [["grader"], ["parent"], ["parent", "grader"], ["server", "grader"]], ids=str)
def test_no_program_outlives_a_killed_grader(victims, tmp_path):
    code = """
from support import program_of
source = "import os, select\\nprint(os.getpid(), os.getppid())\\ninput()\\nselect.select([], [], [], 20)"
with program_of(source) as program:
    session = program.start()
    session._connection.send(line="")
    print(session.output, flush=True)
    input()
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], cwd=PROJECT / "tests", env=environment, **pipes) as grader:
        program, parent = map(int, grader.stdout.readline().split())
        pids = {"grader": grader.pid, "parent": parent, "server": psutil.Process(parent).ppid()}
        with os.fdopen(os.pidfd_open(program)) as ended:
            for victim in victims:
                os.kill(pids[victim], signal.SIGKILL)
            assert select.select([ended], [], [], 10)[0]


@linux_only
def test_deleted_files_that_are_still_open_count_against_the_disk():
    source = """
        import select, tempfile
        held = [tempfile.TemporaryFile() for _ in range(9)]
        for file in held: file.truncate(2**23)
        select.select([], [], [], 2)
    """
    with program_of(source) as program:
        assert "writes too much to disk" in program.start().ending.description


def test_a_folder_closed_to_its_owner_is_still_removed():
    with program_of("import os\nos.mkdir('a', 0o300)\nopen('a/b', 'w')\nprint(os.getcwd(), flush=True)") as program:
        folder = program.start().output.strip()
    assert folder.endswith("work") and not os.path.exists(folder)


@linux_only
def test_the_macos_path_needs_no_proc_and_distrusts_a_sandbox_that_does_nothing(environment):
    python, packages = environment
    pretend = """
        import ctypes, socket, subprocess, sys, types
        sys.platform = "darwin"
        ctypes.CDLL = lambda *_, **__: types.SimpleNamespace(sandbox_init=lambda *_: 0, proc_pidinfo=lambda *_: 0)
        def forbid(event, arguments):
            assert event not in ("open", "os.listdir") or not str(arguments[0]).startswith("/proc")
            assert event != "resource.setrlimit" or arguments[0] != sys.modules["resource"].RLIMIT_AS
        sys.addaudithook(forbid)
    """
    write_files(packages, {"pretend.py": pretend, "pretend.pth": "import pretend"})
    assert "let a program write outside" in missing_protection(interpreter=str(python))
    assert attempt("open('saved', 'w')", confinement=Confinement.BEST, python=str(python)) == [True]


def answer(machine, number, *arguments, architecture=None, instructions=None):
    """Run the filter as the kernel would, which checks the one for a processor that this machine lacks."""
    words = {0: number, 4: architecture or seccomp.PROCESSORS[machine][1]}
    words |= {16 + 8 * at: value for at, value in enumerate(arguments)}
    instructions, at, held = instructions or seccomp.build(machine, may_truncate=True), 0, 0
    while instructions[at][0] != seccomp.RETURN:
        kind, if_true, if_false, value = instructions[at]
        if kind in (seccomp.LOAD, seccomp.AND):
            held = words.get(value, 0) if kind == seccomp.LOAD else held & value
        else:
            at += if_true if (held == value if kind == seccomp.IF_EQUAL else held >= value) else if_false
        at += 1
    return [instructions[at]]


@pytest.mark.parametrize(("machine", "socket", "execve", "clone"), [("x86_64", 41, 59, 56), ("aarch64", 198, 221, 220)])
def test_the_filter_for_each_processor(machine, socket, execve, clone):
    column = seccomp.PROCESSORS[machine][0]
    harmless = {numbers[column] for numbers in syscalls.HARMLESS.values()} - {None}
    assert all(answer(machine, number) == seccomp.ALLOW for number in harmless)
    assert answer(machine, socket) == answer(machine, execve) == answer(machine, clone, 17) == seccomp.REFUSE
    assert answer(machine, clone, 0x3D0F00) == seccomp.ALLOW
    assert answer(machine, min(harmless), architecture=0x40000003) == seccomp.REFUSE
    assert answer(machine, 0x40000000 | min(harmless)) != seccomp.ALLOW


@pytest.mark.parametrize("machine", seccomp.PROCESSORS)
@pytest.mark.parametrize("options", [(True, False), (False, True)], ids=["python", "host"])
def test_the_filters_two_parts_answer_every_call_as_the_whole_does(machine, options):
    whole, parts = seccomp.build(machine, *options), seccomp.build_parts(machine, *options)
    assert all(map(seccomp.assemble, (whole, *parts)))
    firsts = (0, 1, 17, 0x3D0F00, seccomp.OWN_PID)
    for number, first, architecture in product([*range(600), 0x40000038], firsts, (None, 0x40000003)):
        ask = partial(answer, machine, number, first, architecture=architecture)
        # Of several filters, the kernel obeys the newest that refuses.
        refusals = [each for part in reversed(parts) if (each := ask(instructions=part)) != seccomp.ALLOW]
        together, alone = (refusals or [seccomp.ALLOW])[0], ask(instructions=whole)
        assert together == alone or (architecture and refusals)


@linux_only
def test_a_program_has_none_of_the_fork_servers_calls():
    library = "import ctypes; libc = ctypes.CDLL(None)"
    calls = [f"os.stat('a.py' if libc.{call} >= 0 else '')" for call in ("getpid()", "fork()", "prctl(39, 0, 0, 0, 0)")]
    assert attempt(library, *calls, "os.kill(os.getppid(), 0)") == [True, True, False, False, False]
    receive = "import _socket; one, other = _socket.socketpair(); other.send(b'.'); one.{}(1)"
    assert attempt(receive.format("recv"), receive.format("recvmsg")) == [True, False]


def test_the_macos_profile_quotes_paths_and_puts_the_runs_own_folders_last():
    text = seatbelt.profile(["/usr/lib"], ['/usr/lib/a") (allow default) ("'], ["/tmp/run/work"])
    without_strings = re.sub(r'"(\\.|[^"\\])*"', "", text)
    assert "allow default" not in without_strings and without_strings.count("(") == without_strings.count(")")
    assert text.index('"/usr/lib"') < text.index("/usr/lib/a") < text.index("/tmp/run/work")
