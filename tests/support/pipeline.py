"""A scratch course whose total is not the sum of its checks, and ways to run playgrade in it."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from playgrade.cli import main
from playgrade.process.confinement import missing_protection
from process.test_degraded import TAKE_AWAY
from support import write_files

MARKER = "QUOKKA"
RUBRIC = f"""
format = 1
title = "Tip calculator"
files = ["tip.py"]

[[section]]
id = "work"
cap = 6.5

[[section]]
id = "style"

[[check]]
id = "total"
title = "Adds the tip"
section = "work"
points = 4.1
oracle = true
dialogue = [{{ send = "100" }}]

[[check]]
id = "letters"
title = "Asks again, after letters: 100%"
section = "work"
points = 2.2
dialogue = [{{ send = "abc" }}, {{ asks_again = true }}]

[[check]]
id = "zero"
title = "{MARKER}"
section = "work"
points = 1
hidden = true
dialogue = [{{ send = "0" }}, {{ reject = "{MARKER}" }}, {{ number = 0 }}]

[[check]]
id = "short-lines"
section = "style"
points = -1
rule = "line-length"

[[check]]
id = "names"
title = "Clear names"
points = 3
manual = true
"""
CORRECT = """\
while not (bill := input("Bill? ")).isdigit():
    print("Digits only.")
print("Total", int(bill) * 1.18)
"""
REFERENCE = CORRECT + "# The model solution.\n"
FAILS_HIDDEN = CORRECT.replace("int(bill)", "(int(bill) or 1)")
CRASHES = '# A tip.\nprint("Total", int(input("Bill? ")) * 1.18)\n'
LONG_LINE = "# " + "long " * 40 + "line\n"
BROKEN_PLAYER = {
    "specs/tip/broken.py": "def play(program):\n    raise RuntimeError('a slip')\n",
    "specs/tip/rubric.toml": RUBRIC + '[[check]]\nid = "broken"\npoints = 1\nplayer = "broken.py:play"\n',
}
PLAYGRADE = Path(sys.executable).with_name("playgrade")

needs_confinement = pytest.mark.skipif(missing_protection() is not None, reason="Programs cannot be confined here.")


def write_course(folder, rubric=RUBRIC):
    return write_files(folder, {"specs/tip/rubric.toml": rubric, "reference/tip/tip.py": REFERENCE})


def playgrade(*words):
    """The command, in this process."""
    out, err = io.StringIO(), io.StringIO()
    arguments = patch.object(sys, "argv", ["playgrade", *map(str, words)])
    with arguments, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        main()
    assert "Traceback" not in err.getvalue(), err.getvalue()
    return subprocess.CompletedProcess(words, ended.value.code, out.getvalue(), err.getvalue())


def run(*words, cwd=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(list(map(str, words)), cwd=cwd, env=environment, capture_output=True, text=True, timeout=900)


def without_file_confinement(*words):
    """The command, as in a container that has neither Landlock nor namespaces."""
    code = f"WITHOUT = ['landlock', 'namespaces']\n{TAKE_AWAY}os.execv(sys.argv[1], sys.argv[1:])"
    return [sys.executable, "-c", code, *words]


def prying(readable, writable):
    """A correct program, unless it can read the one scratch file or write the other."""
    return f"""\
for path, mode in (
    ({str(readable)!r},
     "rb"),
    ({str(writable)!r},
     "w"),
):
    try:
        open(path, mode).close()
    except OSError:
        continue
    raise SystemExit("reached")
{CORRECT}"""
