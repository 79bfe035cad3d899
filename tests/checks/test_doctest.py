import pytest

from playgrade.errors import UsageError
from support import needs_python2, with_edits

PURSE = """
class Empty(ValueError):
    pass

class Purse:
    def __init__(self, coins):
        self._coins = sorted(coins)
    @property
    def total(self):
        return sum(self._coins)
    def __add__(self, other):
        return Purse(self._coins + other._coins)
    def spend(self):
        if not self._coins:
            raise Empty("nothing left")
        return self._coins.pop()

input("An unguarded question? ")
"""
SESSION = """
>>> coins = [5, 1]
>>> purse = Purse(coins)
>>> (purse + Purse([2])).total
8
>>> [purse.spend(),
...  purse.spend()]
[5, 1]
>>> coins
[5, 1]
>>> purse.spend()
Traceback (most recent call last):
ValueError: the purse is empty
"""


def check(session):
    return f"doctest = '''{session}'''"


@pytest.mark.parametrize(
    ("edits", "earned", "said"),
    [
        ({}, 4, ""),
        ({"return sum(self._coins)": "print('adding')\n        return sum(self._coins) / 1"}, 4, ""),
        ({"sum(self._coins)": "len(self._coins)"}, 3, "`(purse + Purse([2])).total` should give `8`, but gave `3`."),
        ({"sorted(coins)": "coins\n        coins.sort()"}, 3, "`coins` should give `[5, 1]`, but gave `[]`."),
        ({"Empty(ValueError)": "Empty(Exception)"}, 3, "should raise ValueError, but crashed at line 14"),
        ({"return sum(self._coins)": "while True: pass"}, 3, "loops forever"),
        ({"return sum(self._coins)": "return input()"}, 3, "asks for input"),
        ({"class Purse": "class Wallet"}, 1, "`purse = Purse(coins)` crashed with NameError"),
    ],
)
def test_examples_share_the_points(judged, edits, earned, said):
    result = judged(check(SESSION), with_edits(PURSE, edits), top="[limits]\nseconds = 0.5")
    assert result.points == earned
    assert said in result.message


@pytest.mark.parametrize(
    ("value", "due", "status"),
    [
        ("{5, 1}", "[5, 1]", "fail"),
        ("(5, 1)", "[5, 1]", "fail"),
        ("True", "1", "fail"),
        ("'5'", "5", "fail"),
        ("10**20 + 1", str(10**20), "fail"),
        ("{'b': {2, 9}, 'a': 0.1 + 0.2}", "{'a': 0.3, 'b': {9, 2}}", "pass"),
    ],
)
def test_types_count_and_order_in_a_set_does_not(judged, value, due, status):
    assert judged(check(f">>> f()\n{due}"), f"def f():\n    return {value}").status == status


def test_a_call_takes_no_set_where_a_result_repeats_an_item(judged):
    cases = 'call = "main.py:f"\ncases = [{ args = [[2, 1]], returns = [2, 1] }, { args = [[4]], returns = [4] }]'
    assert judged(cases, "f = set").status == "pass"
    assert judged(cases.replace("[4]", "[4, 4]"), "f = set").points == 0


def test_no_result_enters_the_child(judged):
    program = """
        import gc
        def peek():
            held = [each for holder in gc.get_objects() for each in gc.get_referents(holder) if type(each) is str]
            return any("7f3" + "a9"[:len(held)] in each for each in held)
    """
    result = judged(check(">>> peek()\nFalse\n>>> 'x'\n'7f3a9'"), program)
    assert (result.points, result.message[:5]) == (2, "`'x'`")


def test_a_missing_library_is_not_the_students_fault(judged):
    assert (
        judged(check(">>> f()\n1"), "import absent_library\ndef f():\n    return absent_library.x").status == "review"
    )


@needs_python2
def test_python2(judged):
    program = "def f():\n    print 'hi'\n    return 7 / 2"
    assert judged(check(">>> f()\nhi\n3"), program, top='python = ["2.7"]').status == "pass"


@pytest.mark.parametrize(
    ("session", "complaint"),
    [
        (">>>f()\n1", "line 1 of the session lacks blank after >>>"),
        ("f()\n1", "expects nothing"),
        (">>> f()", "expects nothing"),
        (">>> 1\n1\n>>> f(\n1", "line 3 of the session is not Python"),
        (">>> f()\nTraceback:\nValueError", "names no exception"),
        (">>> f()  # doctest: +LOOSE\n1", "invalid option"),
    ],
)
def test_a_malformed_session_is_refused(judged, session, complaint):
    with pytest.raises(UsageError, match=complaint):
        judged(check(session), "")


def test_a_programs_variable_does_not_hide_a_built_in_function(judged):
    session = "doctest = '''>>> id\n7\n>>> sum(coins())\n6'''"
    assert judged(session, "id, sum = 7, 0\ndef coins(): return [5, 1]").status == "pass"
