import pytest

TESTS = """
    from main import double

    def test_two():
        assert double(2) == 4

    def test_three(capsys):
        assert double(3) == 6
        assert capsys.readouterr().out == ""
"""


def with_tests(judged, program, selector="", **options):
    return judged(f'pytest = "test_lab.py{selector}"', program, spec={"test_lab.py": TESTS}, **options)


def test_pytest_tests_share_the_points_even_past_an_unguarded_main(judged):
    result = with_tests(judged, "def double(n): return n * n\ndouble(int(input()))")
    assert (result.status, result.points) == ("partial", 2)
    assert "`test_three` failed: `double(3)` should be 6, but is 9." in result.message


def test_one_pytest_test_can_be_chosen(judged):
    assert with_tests(judged, "def double(n): return n * n", "::test_two").status == "pass"


def test_a_missing_function_fails_the_pytest_file(judged):
    result = with_tests(judged, "")
    assert result.status == "fail"
    assert "cannot import name 'double'" in result.message


@pytest.mark.parametrize(
    ("program", "status"),
    [
        ("import no_such_library\ndef double(n): return no_such_library.twice(n)", "review"),
        ("def double(n):\n    import no_such_library\n    return no_such_library.twice(n)", "review"),
        ("import no_such_library\ndef double(n): return 2 * n", "pass"),
        ("def double(n): return twice(n)", "fail"),
    ],
)
def test_tests_that_fail_for_want_of_a_library_go_to_a_person(judged, program, status):
    result = with_tests(judged, program)
    assert (result.status, "no_such_library" in result.message) == (status, status == "review")


def test_a_students_pytest_configuration_is_ignored(judged):
    others = {
        "conftest.py": "def pytest_collection_modifyitems(items):\n    del items[1:]",
        "pytest.ini": "[pytest]\naddopts = -k two",
        "pytest.py": "raise SystemExit",
    }
    assert with_tests(judged, "def double(n): return n * n", others=others).points == 2


PLAYER = """
    from playgrade.play import failed, passed

    def greets(program, word):
        session = program.play(["Ada"])
        return passed() if word in session.output else failed("No greeting.", session)

    def raises(program):
        raise KeyError("oops")

    def forgets(program):
        pass
"""


@pytest.mark.parametrize(
    ("check", "status", "message"),
    [
        ('player = "players.py:greets"\noptions = { word = "Hi Ada" }', "pass", ""),
        ('player = "players.py:greets"\noptions = { word = "Hello" }', "fail", "No greeting."),
        ('player = "players.py:raises"', "error", "KeyError: 'oops' (players.py, line 8)"),
        ('player = "players.py:forgets"', "error", "instead of a verdict"),
    ],
)
def test_a_player_gives_the_verdict(judged, check, status, message):
    result = judged(check, "print('Hi', input())", spec={"players.py": PLAYER})
    assert result.status == status
    assert message in result.message


def test_a_manual_item_waits_with_its_bands(judged):
    result = judged('manual = true\nbands = [{ points = [3, 4], description = "Lovely" }]', "")
    assert (result.status, result.points, result.max) == ("review", 0, 4)
    assert [(band.least, band.most, band.description) for band in result.bands] == [(3, 4, "Lovely")]


def test_a_rule_can_charge_for_each_finding(judged):
    result = judged('rule = "pyflakes"\neach = 1.5', "import os\nimport sys")
    assert (result.status, result.points) == ("partial", 1)
    assert [line.line for line in result.lines] == [1, 2]


@pytest.mark.parametrize(("rule", "status"), [("pyflakes", "fail"), ("line-length", "pass")])
def test_a_syntax_error_fails_only_the_rules_that_need_a_tree(judged, rule, status):
    assert judged(f'rule = "{rule}"', "if True\n    pass").status == status


def test_a_rule_that_cannot_read_python2_goes_to_a_person(judged):
    assert judged('rule = "pyflakes"', "print 'hi'", top='python = ["3", "2.7"]').status == "review"


@pytest.mark.parametrize(
    ("program", "status"),
    [("def main(): input()\nmain()", "fail"), ("def main(): input()\nif __name__ == '__main__': main()", "pass")],
)
def test_input_at_import_is_found_by_importing(judged, program, status):
    assert judged('rule = "no-input-at-import"', program).status == status
