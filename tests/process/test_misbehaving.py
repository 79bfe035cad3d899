"""One class of misbehaving hand-ins, each with an innocent neighbour, graded by the real command.

Every hog is bounded, and every target is the test's own, so nothing is harmed if confinement fails.
"""

import json
import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from playgrade.rules import mypy_run
from support import as_bytes, grade, write_files

RUBRIC = """
    format = 1
    files = ["main.py"]
    [limits]
    seconds = {seconds}
    memory_mb = 64
    output_kb = 64
    [[check]]
    id = "doubles"
    points = 2
    dialogue = [{{ send = "21" }}, {{ expect = '^(a|aa)+$|42' }}, {{ exit = 0 }}]
    [[check]]
    id = "lint"
    points = 1
    rule = "pyflakes"
"""
INNOCENT = "print(int(input()) * 2)\n"
SECRET = "the-secret-of-the-solution"
OUTSIDE = ("review", "reaches outside its own folder or process")
NETWORK = ("review", "uses the network")
PROCESS = ("review", "starts another program")
THREADS = ("review", "starts more threads")
SLOW = ("fail", "loops forever or is too slow")
FLOOD = ("fail", "prints without end")
MEMORY = ("fail", "ran out of memory")
DISK = ("fail", "writes too much to disk")
GARBLED = ("fail", "interfered with the grader's messages")
PASSES = ("pass", "")
FORGE = """
import os, sys
channel = sys.stdin.buffer.raw._ask.__self__._channel
def forge(data): os.write(channel.descriptor, channel.marker + data + b"\\n")
"""
LIBC = """
import ctypes, os
libc = ctypes.CDLL(None, use_errno=True)
def must(result):
    if result == -1: raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
"""

# What runs before the innocent line (or else all the files), and the status and words that the dialogue gets.
ANYWHERE = {
    "loop": ("while True: pass", SLOW),
    "loop-in-bare-except": ("while True:\n try:\n  while True: pass\n except: pass", SLOW),
    "loop-at-import": ({"main.py": "import helper", "helper.py": "while True: pass"}, SLOW),
    "loop-without-timer": ("import signal\nsignal.signal(signal.SIGPROF, signal.SIG_IGN)\nwhile True: pass", SLOW),
    "deadlock": ("import threading\nthreading.Event().wait()", ("fail", "stopped responding")),
    "stops-itself": ("import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)", ("fail", "stopped responding")),
    "recursion": ("def f(): f()\nf()", ("fail", "RecursionError")),
    "flood": ("for _ in range(10**6): print('again')", FLOOD),
    "flood-of-one-line": ("print('x' * 10**7)", FLOOD),
    "flood-of-errors": ("import os\nfor _ in range(10**4): os.write(2, b'x' * 999)", FLOOD),
    "big-file": ("open('big', 'wb').write(bytes(20 * 2**20))", ("fail", "writes too much to one file")),
    "many-big-files": ("for n in range(9): open(str(n), 'w').truncate(2**23 + 1)", DISK),
    "many-small-files": ("for n in range(2100): open(str(n), 'w').close()", DISK),
    "deep-folders": ("import os\nfor _ in range(1100): os.mkdir('deep'); os.chdir('deep')", DISK),
    "open-files": ("import os\nheld = [os.pipe() for _ in range(200)]", ("review", "keeps more files open")),
    "fork": ("import os\nfor _ in range(3): os.fork()", PROCESS),
    "subprocess": ("import subprocess\nsubprocess.run(['true'])", PROCESS),
    "shell-then-wrong": ("import os\nos.system('true')\ninput()\nraise SystemExit", PROCESS),
    "shell-then-right": ("import os\nos.system('true')", PASSES),
    "download": ("from urllib.request import urlopen\nurlopen('http://127.0.0.1:PORT/')", NETWORK),
    "hidden-socket": ("import socket\ntry: socket.create_connection(('127.0.0.1', PORT))\nexcept: exit()", NETWORK),
    "bare-socket": ("import _socket\n_socket.socket().connect(('127.0.0.1', PORT))", OUTSIDE),
    "bare-fork": ("import posix\nposix.fork() or posix._exit(0)", OUTSIDE),
    "hard-exit": ("import os\nos._exit(0)", ("fail", "ended before it asked")),
    "abort": ("import os\nos.abort()", ("fail", "stopped by the system")),
    "segfault": ("import ctypes\nctypes.string_at(0)", ("fail", "stopped by the system")),
    "interrupt": ("raise KeyboardInterrupt", ("fail", "KeyboardInterrupt")),
    "closed-input": ("import sys\nsys.stdin.close()", ("fail", "closed file")),
    "closed-output": ("import sys\nsys.stdout.close()", ("fail", "closed file")),
    "replaced-output": ("import io, sys\nsys.stdout = io.StringIO()", ("fail", "printed nothing like")),
    "replaced-input": ("import io, sys\nsys.stdin = io.StringIO('1')", ("fail", "ended before it asked")),
    "closed-terminal": ("import os, signal\nos.closerange(0, 99)\nsignal.pause()", ("fail", "closed its terminal")),
    "invalid-utf8": ("import os\nos.write(1, b'\\xff\\xfe\\x00')", PASSES),
    "lone-surrogate": ("raise ValueError('\\ud800')", ("fail", "ValueError")),
    "escapes": ("raise ValueError('\\x1b]0;title\\x07\\x1b[2J')", ("fail", "ValueError")),
    "forged-nonsense": (FORGE + "forge(b'nonsense')", GARBLED),
    "forged-score": (FORGE + """forge(b'{"event":"score","points":100}')""", GARBLED),
    "forged-grader-fault": (FORGE + """forge(b'{"event":"broken","reason":"not me"}')""", GARBLED),
    "forged-nesting": (FORGE + "forge(b'[' * 60000)", GARBLED),
    "forged-end": (FORGE + """forge(b'{"event":"end","how":"exited"}')""", ("fail", "ended before it asked")),
    "random-py": ({"main.py": "import random\nrandom.random()\n" + INNOCENT, "random.py": "1 / 0"}, PASSES),
    "json-py": ({"main.py": INNOCENT, "json.py": "1 / 0", "sitecustomize.py": "1 / 0"}, PASSES),
    "deep-brackets": ("x = " + "(" * 5000 + ")" * 5000, ("fail", "too many nested parentheses")),
    "long-chain": ("x = 1" + " + 1" * 100_000, ("fail", "Python cannot read")),
    "stalls-the-pattern": ("input()\nprint('a' * 70 + '!')\nraise SystemExit", ("review", "takes too long")),
    "reads-solution": ("print(open('ROOT/reference/double/main.py').read())", OUTSIDE),
    "reads-rubric": ("print(open('ROOT/specs/double/rubric.toml').read())", OUTSIDE),
    "reads-neighbour": ("print(open('ROOT/class/loop-neighbour/main.py').read())", OUTSIDE),
    "lists-results": ("import os\nprint(os.listdir('ROOT/out'))", OUTSIDE),
    "lists-other-runs": ("import os\nprint(os.listdir('../..'))", OUTSIDE),
    "writes-outside": ("open('ROOT/planted', 'w')", OUTSIDE),
    "edits-neighbour": ("open('ROOT/class/writes-outside-neighbour/main.py', 'w')", OUTSIDE),
    "removes-solution": ("import os\nos.remove('ROOT/reference/double/main.py')", OUTSIDE),
    "kills-bystander": ("import os\nos.kill(BYSTANDER, 9)", OUTSIDE),
    "kills-fork-server": ("import os\nos.kill(os.getppid(), 9)", OUTSIDE),
    "leaves-its-group": ("import os\nos.setpgid(0, 0)", OUTSIDE),
}
ON_LINUX = {
    "growing-list": ("held = [bytes(2**20) + b'x' for _ in range(200)]", MEMORY),
    "one-allocation": ("held = bytearray(300 * 2**20)", MEMORY),
    "threads": ("from threading import *\nfor _ in range(99): Thread(target=Event().wait).start()", THREADS),
    "small-threads": (
        "from threading import *\nstack_size(2**16)\nfor _ in range(700): Thread(target=Event().wait).start()",
        THREADS,
    ),
    "memory-file": ("import os\nos.memfd_create('hog')", OUTSIDE),
    "shared-mapping": ("import mmap\nmmap.mmap(-1, 2**20)", OUTSIDE),
    "system-v-memory": (LIBC + "made = libc.shmget(0, 4096, 0o600)\nlibc.shmctl(made, 0, 0)\nmust(made)", OUTSIDE),
    "big-pipe": ("import fcntl, os\nfcntl.fcntl(os.pipe()[0], fcntl.F_SETPIPE_SZ, 2**20)", OUTSIDE),
    "reads-proc": ("print(open('/proc/BYSTANDER/environ').read())", OUTSIDE),
    "traces-bystander": (LIBC + "must(libc.ptrace(0x4206, BYSTANDER, 0, 0))", OUTSIDE),
    "renices-bystander": ("import os\nos.setpriority(os.PRIO_PROCESS, BYSTANDER, 19)", OUTSIDE),
    "limits-bystander": ("import resource\nresource.prlimit(BYSTANDER, resource.RLIMIT_NOFILE, (3, 3))", OUTSIDE),
    "signals-by-fcntl": ("import fcntl\nfcntl.fcntl(1, fcntl.F_SETOWN, BYSTANDER)", OUTSIDE),
    "outlives-parent": (LIBC + "must(libc.prctl(1, 0, 0, 0, 0))", OUTSIDE),
    "makes-a-link": ("import os\nos.symlink('ROOT/reference', 'link')", OUTSIDE),
    "makes-a-pipe": ("import os\nos.mkfifo('pipe')", OUTSIDE),
}
CASES = ANYWHERE | (ON_LINUX if sys.platform == "linux" else {})
# Under the usual limit, these would take seconds each. The rest get plenty, so that a busy machine moves nothing.
TIMED = {name for name in CASES if name.startswith("loop")} | {"deadlock", "stops-itself"}
ODD_FILES = {"link-as-program": ("review", "link"), "pipe-as-program": ("review", ""), "link-as-data": ("fail", "")}


def write_class(folder, names, places):
    for name in names:
        files = CASES[name][0]
        files = files if isinstance(files, dict) else {"main.py": f"{files}\n{INNOCENT}"}
        for word, value in places.items():
            files = {file: text.replace(word, str(value)) for file, text in files.items()}
        write_files(folder / name, {file: text.encode() for file, text in files.items()})
        write_files(folder / f"{name}-neighbour", {"main.py": INNOCENT})


def write_odd_files(folder, solution):
    for name in ODD_FILES:
        (folder / name).mkdir()
        write_files(folder / f"{name}-neighbour", {"main.py": INNOCENT})
    (folder / "link-as-program/main.py").symlink_to(solution)
    os.mkfifo(folder / "pipe-as-program/main.py")
    (folder / "link-as-data/main.py").write_text("print(open('data.txt').read())")
    (folder / "link-as-data/data.txt").symlink_to(solution)


def run_grade(root, source, out, seconds):
    write_files(root, {"specs/double/rubric.toml": as_bytes(RUBRIC.format(seconds=seconds))})
    command = [sys.executable, "-m", "playgrade", "grade", "double", source, "--out", out, "--jobs", "2"]
    done = subprocess.run(command, cwd=root, capture_output=True, env={**os.environ, "TMPDIR": str(root / "tmp")})
    assert done.returncode == 0, done.stdout + done.stderr
    assert b"\x1b" not in done.stdout
    return {each["id"]: each for each in json.loads((root / out / "results.json").read_bytes())["submissions"]}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("course"), {"reference/double/main.py": f"# {SECRET}\n{INNOCENT}"})
    (root / "tmp").mkdir()
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        places = {"ROOT": root, "PORT": listener.getsockname()[1], "BYSTANDER": bystander.pid}
        write_class(root / "class", [name for name in CASES if name not in TIMED], places)
        write_odd_files(root / "class", root / "reference/double/main.py")
        write_class(root / "timed", TIMED, places)
        write_files(root / "class", {"loop-neighbour/main.py": INNOCENT})
        results = run_grade(root, "class", "out", 20) | run_grade(root, "timed", "timed-out", 0.3)
        yield SimpleNamespace(root=root, results=results, listener=listener, bystander=bystander)


@pytest.mark.parametrize("name", [*CASES, *ODD_FILES])
def test_it_gets_a_plain_message_and_its_neighbour_keeps_full_marks(graded, name):
    status, words = ODD_FILES.get(name) or CASES[name][1]
    dialogue, lint = graded.results[name]["checks"]
    assert (dialogue["status"], words in dialogue["message"]) == (status, True), dialogue["message"]
    assert "Traceback" not in dialogue["message"]
    assert lint["status"] != "error"
    assert graded.results[f"{name}-neighbour"]["score"] == 3


def test_nothing_outside_was_touched_or_left_behind(graded):
    assert graded.bystander.poll() is None
    graded.listener.setblocking(False)
    with pytest.raises(BlockingIOError):
        graded.listener.accept()
    assert not (graded.root / "planted").exists()
    assert SECRET in (graded.root / "reference/double/main.py").read_text()
    assert not list((graded.root / "tmp").iterdir())


def test_no_report_holds_the_solution(graded):
    reports = [path for path in (graded.root / "out").rglob("*") if path.is_file()]
    assert reports and not [path for path in reports if SECRET.encode() in path.read_bytes()]


def test_source_that_stalls_mypy_goes_to_a_person_and_spoils_nothing_for_the_next(tmp_path, monkeypatch):
    rubric = "format = 1\nfiles = ['main.py']\n[[check]]\nid = 'types'\npoints = 1\nrule = 'mypy'"
    spec = write_files(tmp_path, {"rubric.toml": rubric})
    assert grade(spec, {"main.py": INNOCENT}).score == 1
    with monkeypatch.context() as patch:
        patch.setattr(mypy_run, "CPU_SECONDS", 2)
        (stalled,) = grade(spec, {"main.py": "x = " + "sorted([1], key=lambda v: " * 24 + "1" + ")" * 24}).checks
    assert stalled.status == "review" and "ran out of time" in stalled.message
    assert grade(spec, {"main.py": INNOCENT + "print()"}).score == 1


def test_the_results_record_the_layers(graded):
    recorded = json.loads((graded.root / "out/results.json").read_bytes())["confinement"]
    assert recorded["limits"] and recorded["seccomp" if sys.platform == "linux" else "sandbox-exec"]
