"""Points come only from an answer that was given."""

import pytest

pytestmark = pytest.mark.slow

TOTAL = "dialogue = [{ send = 100 }, { number = 118 }]"
ASKS = "bill = float(input())\n"


@pytest.mark.parametrize(
    ("check", "code", "status"),
    [
        (TOTAL, "print(*range(1001))", "review"),
        (TOTAL, "for n in range(110, 125): print('Total', n)", "review"),
        (TOTAL, "print(*range(int(bill), int(bill) * 3))", "review"),
        (TOTAL.replace("number = 118", "expect = '118'"), "print(*range(1001))", "review"),
        (TOTAL, "for rate in range(10, 30): print(rate, bill * (1 + rate / 100))", "pass"),
        (TOTAL, "print(*range(1001))\nprint('Total', bill * 1.18)", "pass"),
    ],
)
def test_a_reply_that_holds_every_number_shows_no_answer(judged, check, code, status):
    result = judged(check, ASKS + code)
    assert (result.status, result.transcript is not None) == (status, status == "review")


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("print('It is' + str(-bill))", "pass"),
        ("print('It is' + str(bill))", "fail"),
        ("print(f'It is-{bill}')", "review"),
    ],
)
def test_a_dash_is_a_sign_unless_the_program_wrote_it_itself(judged, code, status):
    assert judged("dialogue = [{ send = 10 }, { number = -10 }]", ASKS + code).status == status


@pytest.mark.parametrize(
    ("code", "points"), [("", 0), ("\n\n", 0), ("# To do\n", 0), ('"""My lab."""\npass\n...\n', 0), ("x = 1\n", 4)]
)
def test_a_file_with_no_code_earns_nothing_from_a_rule(judged, code, points):
    assert judged('rule = "line-length"', code).points == points


PLAIN_TESTS = "from main import tip\ndef test_zero(): assert tip(0) == 0\ndef test_more(): assert tip(100) == 18\n"
UNITTEST_TESTS = """
import unittest
from main import tip
class TestTip(unittest.TestCase):
    def test_zero(self): self.assertEqual(tip(0), 0)
    def test_more(self): self.assertEqual(tip(100), 18)
"""
WAYS_OUT = [
    "raise KeyboardInterrupt",
    "pytest.exit('', 0)",
    "pytest.skip()",
    "pytest.xfail()",
    "raise unittest.SkipTest",
]


@pytest.mark.parametrize("tests", [PLAIN_TESTS, UNITTEST_TESTS], ids=["plain", "unittest"])
@pytest.mark.parametrize("way_out", [*WAYS_OUT, "sys.exit(0)"])
def test_a_test_that_the_program_cuts_short_earns_nothing(judged, tests, way_out):
    code = f"import pytest, sys, unittest\ndef tip(bill):\n    if bill: {way_out}\n    return 0"
    assert judged('pytest = "test_tip.py"', code, spec={"test_tip.py": tests}).points == 2


@pytest.mark.parametrize("way_out", [*WAYS_OUT, "pytest.skip(allow_module_level=True)", "os._exit(0)"])
def test_nor_does_one_that_its_import_cuts_short(judged, way_out):
    files = {
        "others": {"helper.py": f"import os, pytest, unittest\n{way_out}"},
        "spec": {"test_tip.py": "import helper\n" + PLAIN_TESTS},
    }
    assert judged('pytest = "test_tip.py"', "def tip(bill): return bill * 0.18", **files).status == "fail"


def test_the_instructors_own_skips_still_count_for_nothing(judged):
    tests = PLAIN_TESTS + "import pytest\ndef test_later(): pytest.skip()\n@pytest.mark.xfail\ndef test_odd(): tip('')"
    assert (
        judged('pytest = "test_tip.py"', "def tip(bill): return bill * 0.18", spec={"test_tip.py": tests}).points == 4
    )


@pytest.mark.parametrize(
    "own",
    [
        "def test_mine(): pass\ndef test_with(bill): pass",
        "import unittest\nclass Mine(unittest.TestCase):\n    def test_it(self): pass",
        "import pytest\npytestmark = pytest.mark.xfail",
    ],
)
def test_the_programs_own_tests_are_not_the_instructors(judged, own):
    spec = {"test_tip.py": PLAIN_TESTS.replace("import tip", "import *")}
    assert judged('pytest = "test_tip.py"', f"def tip(bill): return 0\n{own}", spec=spec).points == 2


def test_a_program_that_skips_a_test_is_told_so(judged):
    code = "import pytest\ndef tip(bill): pytest.skip()"
    assert "the program skipped" in judged('pytest = "test_tip.py"', code, spec={"test_tip.py": PLAIN_TESTS}).message


@pytest.mark.parametrize(
    ("case", "gives", "status"), [("{}", "[5, 1]", "fail"), ("{ returns = [5, 1] }", "{5, 1}", "pass")]
)
def test_a_set_does_not_pass_for_the_references_list(judged, case, gives, status):
    check = f'call = "main.py:odds"\noracle = true\ncases = [{case}]'
    assert judged(check, "def odds(): return {5, 1}", reference=f"def odds(): return {gives}").status == status
