"""Hidden code is left out of a bundle where that is safe, and the bundle is refused where it is not."""

import pytest

from bundling.lab import MARKER, members
from playgrade.bundling.students import student_bundle, write_student_bundle
from playgrade.errors import UsageError
from playgrade.grading.grader import grade_submission
from playgrade.rubric.bundle import unpack_bundle
from playgrade.rubric.locate import find_assignment
from support import as_bytes, statuses, submission_of, write_files

PLAYERS = ('player = "p.py:shown"', 'player = "p.py:secret"')
HEAD = b"from pathlib import Path\nfrom playgrade.play import passed\nHERE = Path(__file__).parent\n"


def assignment(folder, source, others=None, kinds=PLAYERS):
    rubric = 'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "a"\npoints = 1\n{}\n'
    rubric += '[[check]]\nid = "b"\npoints = 1\nhidden = true\n{}\n'
    head = HEAD if "player" in kinds[0] else b""
    files = {"rubric.toml": rubric.format(*kinds), "p.py": head + as_bytes(source), **(others or {})}
    return find_assignment(str(write_files(folder / "specs/lab", files)))


SECRET = "def secret(program): return 'XYZZY'\n"
SHOWN = "def shown(program): return passed()\n"
SEPARABLE = {
    "a local variable named like the hidden player": (
        SECRET + "def shown(program):\n    secret = passed()\n    return [secret for _ in 'a'][0]",
    ),
    "two constants on one line": (
        "A = 1; B = 'XYZZY'\ndef shown(program): return A and passed()\ndef secret(program): return B",
    ),
    "a shared decorator": (
        "def twice(play): return lambda program: play(program)\n@twice\n" + SHOWN + "@twice\n" + SECRET,
    ),
    "a registry of visible helpers": (
        "STEPS = []\ndef step(f): STEPS.append(f)\n@step\ndef one(): return passed()\n"
        "def shown(program): return STEPS[0]()\n" + SECRET,
    ),
    "a module used by its attributes": (
        "from . import q\ndef shown(program): return q.A and passed()\ndef secret(program): return q.B",
        {"q.py": "A = 1\nB = 'XYZZY'"},
    ),
    "a star import": (
        "from .q import *\ndef shown(program): return A and passed()\ndef secret(program): return B",
        {"q.py": "__all__ = ['A', 'B']\nA = 1\nB = 'XYZZY'"},
    ),
    "a package, imported inside the function": (
        "def shown(program):\n    from .kit import q, C\n    return q.A and C and passed()\n" + SECRET,
        {"kit/__init__.py": "from .r import B, C", "kit/q.py": "A = 1", "kit/r.py": "B = 'XYZZY'\nC = 1"},
    ),
    "a method that a library calls": (
        "import ast\nclass V(ast.NodeVisitor):\n    def visit_Module(self, node): return passed()\n"
        "    def odd(self): return 'XYZZY'\n"
        "def shown(program): return V().visit(program.source.tree)\ndef secret(program): return V().odd()",
    ),
    "a class with only hidden methods": (
        "class C:\n    @staticmethod\n    def odd(): return 'XYZZY'\n"
        "def shown(program): return C() and passed()\ndef secret(program): return C.odd()",
    ),
    "a main block and dead code": (SHOWN + SECRET + "def old(): 'XYZZY'\nif __name__ == '__main__':\n    secret(1)",),
    "a hash sign in a string": (
        "T = '''a\n# b'''\ndef shown(program): return T.endswith('# b') and passed()\n" + SECRET,
    ),
    "files found by a pattern": (
        "def shown(program): return (HERE / f'level{1}.txt').read_text() and passed()\n"
        "def secret(program): return open(HERE / 'extra.txt')",
        {"level1.txt": "1", "extra.txt": "XYZZY"},
    ),
    "a folder of files": (
        "def shown(program): return next((HERE / 'cases').iterdir()) and passed()\n" + SECRET,
        {"cases/1.txt": "1", "more/1.txt": "XYZZY"},
    ),
    "the same pattern in two folders": (
        "def shown(program): return next((HERE / 'cases').glob('*.txt')) and passed()\n"
        "def secret(program): return (HERE / 'more').iterdir()",
        {"cases/1.txt": "1", "more/1.txt": "XYZZY"},
    ),
    "constants of a subclass": (
        "class B: pass\nclass C(B):\n    A = 1\n    Z = 'XYZZY'\n"
        "def shown(program): return C.A and passed()\ndef secret(program): return C.Z",
    ),
    "files named by options": (
        "def shown(program, file): return (HERE / file).read_text() and passed()",
        {"easy.txt": "1", "hard.txt": "XYZZY"},
        [f'player = "p.py:shown"\noptions = {{ file = "{name}.txt" }}' for name in ("easy", "hard")],
    ),
    "tests in one class": (
        "import pytest\n@pytest.fixture(autouse=True)\ndef ready(request): request.cls.n = 1\n"
        "class TestIt:\n    def test_a(self): assert self.n\n    def test_b(self): assert 'XYZZY'",
        {},
        ['pytest = "p.py::TestIt::test_a"', 'pytest = "p.py::TestIt::test_b"'],
    ),
    "one test of a hidden file": (
        "def test_a(): assert 1\ndef test_b(): assert 'XYZZY'",
        {},
        ['pytest = "p.py::test_a"', 'pytest = "p.py"'],
    ),
}


@pytest.mark.parametrize("case", SEPARABLE)
def test_hidden_code_is_left_out_and_the_rest_works(tmp_path, case):
    bundle = student_bundle(assignment(tmp_path, *SEPARABLE[case]))
    assert MARKER.encode() not in b"".join(members(bundle).values())
    result = grade_submission(unpack_bundle(bundle, "it"), submission_of({"a.py": "print(1)"}))
    assert statuses(result) == {"a": "pass"}


INSEPARABLE = {
    "uses the hidden player `secret`": (SECRET + "def shown(program): return secret(program)",),
    "may reach `secret`": (SECRET + "def shown(program): return globals()['x' + program]",),
    "may reach `B`": (
        "from . import q\ndef shown(program): return vars(q)\ndef secret(program): return q.B",
        {"q.py": "B = 'XYZZY'"},
    ),
    "the statement (p.py, line 6) may reach": (SHOWN + SECRET + "print(secret)",),
    "may reach `odd`": (
        "class C:\n    def odd(self): 'XYZZY'\n"
        "def shown(program): return getattr(C(), str(program))\ndef secret(program): return C().odd()",
    ),
    "defines `B`": ("A, B = 1, 'XYZZY'\ndef shown(program): return A\ndef secret(program): return B",),
    "defines `secret`": (f"if True:\n    {SHOWN}    {SECRET}",),
    "could open more/1.txt": (
        "def shown(program): return HERE.rglob('*.txt')\ndef secret(program): return (HERE / 'more').iterdir()",
        {"more/1.txt": "XYZZY"},
    ),
    "its option `tricky`": (
        "def shown(program, tricky=False): return 'XYZZY' if tricky else passed()",
        {},
        ['player = "p.py:shown"', 'player = "p.py:shown"\noptions = { tricky = true }'],
    ),
    "the entry 'hard' of `CASES`": (
        "CASES = {'easy': 1, 'hard': 'XYZZY'}\n"
        "def shown(program): return CASES['easy']\ndef secret(program): return CASES['hard']",
    ),
    "could open level2.txt": (
        "def read(n): return open(HERE / f'level{n}.txt')\n"
        "def shown(program): return read(1)\ndef secret(program): return read(2)",
        {"level2.txt": "XYZZY"},
    ),
    "`b` runs `test_b`": (
        "def test_a(): assert 1\ndef test_b(): assert 'XYZZY'",
        {},
        ['pytest = "p.py"', 'pytest = "p.py::test_b"'],
    ),
    "`b` runs `test_a`": (
        "import pytest\n@pytest.mark.parametrize('n', [1, 'XYZZY'])\ndef test_a(n): assert n",
        {},
        ['pytest = "p.py::test_a[1]"', 'pytest = "p.py::test_a[XYZZY]"'],
    ),
    "which is the reference solution": (
        "from .model import f\ndef shown(program): return f()\n" + SECRET,
        {"model.py": "def f(): pass", "../../reference/lab/a.py": "def f(): pass\n"},
    ),
    "it would not load": (
        "TEXT = (HERE / 'txt.a'[::-1]).read_text()\ndef shown(program): return TEXT\n" + SECRET,
        {"a.txt": "1"},
    ),
    "every check is hidden": ("", {}, ["manual = true\nhidden = true", "manual = true"]),
}


@pytest.mark.parametrize("cause", INSEPARABLE)
def test_a_refusal_names_the_cause_and_keeps_the_old_bundle(tmp_path, cause):
    out = write_files(tmp_path, {"out": "old"}) / "out"
    with pytest.raises(UsageError, match="No bundle was written") as raised:
        write_student_bundle(assignment(tmp_path, *INSEPARABLE[cause]), out)
    assert cause in str(raised.value)
    assert out.read_text() == "old"
