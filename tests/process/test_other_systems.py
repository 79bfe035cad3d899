"""What gVisor, macOS and WSL2 do differently, as far as Linux can imitate it."""

import os
import resource
import select
import sys
import termios
from types import SimpleNamespace

import pexpect.fdpexpect
import pytest

from playgrade.process import terminal
from playgrade.process.allowance import ALLOWANCE
from playgrade.process.probe.sandbox import landlock, rlimits
from playgrade.verdict import Decided
from support import needs_python2, program_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They are imitated on Linux.")

ECHO = "print(len(input()))"


def test_the_limits_hold_where_the_one_on_pending_signals_is_refused(monkeypatch):
    lowered = []

    def setrlimit(kind, _):
        if kind == rlimits.RLIMIT_SIGPENDING:
            raise ValueError("not allowed to raise maximum limit")
        lowered.append(kind)

    with monkeypatch.context() as patch:
        patch.setattr(resource, "setrlimit", setrlimit)
        rlimits.apply({"seconds": 1, "mode": "script", "memory_mb": 64}, ALLOWANCE._asdict(), 64)
    assert {resource.RLIMIT_CPU, resource.RLIMIT_AS} <= set(lowered)


def test_the_terminal_is_set_up_without_flushing(monkeypatch):
    def set_at_once(descriptor, when, attributes):
        assert when == termios.TCSANOW
        set_attributes(descriptor, when, attributes)

    set_attributes = termios.tcsetattr
    terminal._raw_settings.cache_clear()
    for module in (terminal.tty, termios):
        monkeypatch.setattr(module, "tcsetattr", set_at_once)
    with program_of(ECHO) as program:
        assert program.play(["abc"]).output == "3\n"


def test_the_terminal_is_read_without_poll(monkeypatch):
    monkeypatch.setattr(terminal, "ON_MACOS", True)
    monkeypatch.delattr(pexpect.fdpexpect, "poll_ignore_interrupts")
    with program_of(ECHO) as program:
        assert program.play(["x" * 300_000]).output == "300000\n"


def test_a_run_keeps_its_terminal_open_until_its_ending_is_read(monkeypatch):
    close, hung_up = terminal.Terminal.close, []

    def look_then_close(self):
        hung_up.append(bool(select.select([self._spawn.child_fd], [], [], 0.2)[0]))
        return close(self)

    monkeypatch.setattr(terminal.Terminal, "close", look_then_close)
    with program_of("1 / 0") as program:
        assert program.play([]).ending.how == "crashed"
    assert hung_up and not any(hung_up)


def test_folders_on_a_forgetful_file_system_are_held_open(tmp_path, monkeypatch):
    def held():
        paths = (os.path.realpath(f"/proc/self/fd/{name}") for name in os.listdir("/proc/self/fd"))
        return sorted(os.path.basename(path) for path in paths if path.startswith(f"{tmp_path}/"))

    for name in ("venv", "first", "second"):
        (tmp_path / name).mkdir()
    readable = SimpleNamespace(may_execute=False, allowed_paths=lambda: [f"{tmp_path}/venv"], covers=lambda _: False)
    try:
        rules = landlock.Landlock(readable, None)
    except landlock.libc.Unavailable:
        pytest.skip("This system has no Landlock.")
    rules.prepare([f"{tmp_path}/second"])
    assert held() == []
    monkeypatch.setattr(landlock, "_is_forgetful", lambda _: True)
    for folder in ("first", "second"):
        rules.prepare([f"{tmp_path}/{folder}"])
        assert held() == [folder, "venv"]


@pytest.mark.parametrize("python", ["3", pytest.param("2.7", marks=needs_python2)])
def test_a_window_is_refused_even_where_one_could_open(python):
    tk = "class TclError(Exception): pass\ndef create(*arguments): print('opened')"
    source = "import _tkinter\nprint('imported')\n_tkinter.create(None, 'a', 'Tk', False, 1, True)"
    with program_of(source, python=[python], files={"_tkinter.py": tk}) as program, pytest.raises(Decided) as decided:
        program.play([])
    assert "opens a window" in decided.value.verdict.message
    assert decided.value.verdict.transcript.exchanges[0].printed == "imported\n"
