"""The source lines that a played failure names."""

import pytest

from playgrade.grading.locating import locate
from support import grade, needs_python2, write_files

PLAYERS = """
    from playgrade.play import failed
    def no_score(program):
        return failed("No score is shown.", program.play(["rock", 1]))
    def no_welcome(program):
        return failed("At the start, no welcome is shown.", program.play(["rock"]))
"""
ASKS_TWICE = "dialogue = [{ send = 'abc' }, { asks_again = true }]"
ENDS = "dialogue = [{ send = 'quit' }, { exit = 0 }]"
NO_LOSS = "dialogue = [{ send = '7' }, { reject = 'You lose' }]"

# In each program, `# 1` and `# 2` mark the lines that must be named, in that order.
CASES = {
    "an untrue reply, and the test that chose it": (
        NO_LOSS,
        """
        n = int(input())
        print("Let us see")
        if n > 5:  # 2
            print("You lose")  # 1
        print("Bye")
        """,
    ),
    "words that a helper prints letter by letter": (
        NO_LOSS,
        """
        def slowly(text):
            for letter in text + "\\n":
                print(letter, end="")
        if input() == "0":
            slowly("You lose")
        else:
            slowly("You lose, friend")  # 1
        """,
    ),
    "a wrong number, and not the banner after it": (
        "dialogue = [{ send = '100' }, { number = 118 }]",
        """
        while True:
            print("The tip calculator")
            bill = int(input("Bill? "))
            print(bill * 1.8)  # 1
        """,
    ),
    "the loop that went round, and not the one that checks the input": (
        ENDS,
        """
        def ask():
            while True:
                if answer := input():
                    return answer
        while ask() != "Quit":  # 1
            print("Again")
        """,
    ),
    "a break": (
        ASKS_TWICE,
        """
        while True:
            answer = input()
            if not answer.isdigit():  # 2
                break  # 1
        print("Bye")
        """,
    ),
    "a loop's own test": (ASKS_TWICE, "answer = '1'\nwhile answer.isdigit():  # 1\n    answer = input()"),
    "a handler outside the loop": (
        ASKS_TWICE,
        """
        try:
            while True:
                int(input())
        except ValueError:  # 1
            print("Numbers only")
        """,
    ),
    "the round, and not the offer of another": (
        "player = 'players.py:no_score'",
        """
        while True:
            print("A new round")
            print("You said", input("Move? "))  # 1
            input("1) play again 2) leave ")
        """,
    ),
    "the opening, though the game went on": (
        "player = 'players.py:no_welcome'",
        "print('Rules')  # 1\nprint('You said', input())",
    ),
    "a question in no loop": (ASKS_TWICE, "print('Hi')\nanswer = input()  # 1\nprint('Bye')"),
    "a loop that prints without end": (
        ENDS,
        """
        while input() == "again":
            print("Once more")
        while True:  # 1
            print("Goodbye now")  # 2
        """,
    ),
    "a loop that counts without end": (ENDS, "n = len(input())\nwhile n:  # 1\n    n += 1\n    print(n * 10**90)"),
    "the return that gave the wrong value": (
        "call = 'main.py:sign'\ncases = [{ args = [0], returns = 0 }]",
        """
        def sign(n):
            if n >= 0:  # 2
                return 1  # 1
            return -1
        """,
    ),
    "a function that returns nothing": (
        "call = 'main.py:double'\ncases = [{ args = [2], returns = 4 }]",
        "def other():\n    return 1\ndef double(n):  # 1\n    print(2 * n * other())",
    ),
    "a method in a doctest": (
        "doctest = '>>> Jar().size()\\n0'".replace("'", '"'),
        "class Jar:\n    def size(self):\n        return 1  # 1",
    ),
}


def graded(tmp_path, check, program, top=""):
    rubric = f'format = 1\nfiles = ["main.py"]\n{top}\n[[check]]\nid = "only"\npoints = 1\n{check}'
    return grade(write_files(tmp_path, {"rubric.toml": rubric, "players.py": PLAYERS}), {"main.py": program}).checks[0]


@pytest.mark.parametrize("case", CASES)
def test_the_line_that_bears_on_the_failure_is_named(tmp_path, case):
    check, program = CASES[case]
    result = graded(tmp_path, check, program)
    assert result.status == "fail"
    assert [line.text[-3:] for line in result.lines] == ["# 1", "# 2"][: program.count("  # ")]
    assert all(line.note for line in result.lines)


@needs_python2
def test_python_2_has_lines_too(tmp_path):
    result = graded(tmp_path, NO_LOSS, "raw_input()\nprint 'You lose'\nprint 'Bye'", top='python = ["2.7"]')
    assert [(line.line, line.note) for line in result.lines] == [(2, 'This printed "You lose".')]


@pytest.mark.parametrize(("program", "runs"), [("input()", 0), ("1 / 0", 0), ("input()\nprint('You lose')", 1)])
def test_only_a_failure_that_has_no_line_is_played_again(tmp_path, monkeypatch, program, runs):
    replays, type_all = [], locate.type_all
    monkeypatch.setattr(locate, "type_all", lambda *given: replays.append(given) or type_all(*given))
    graded(tmp_path, NO_LOSS, program)
    assert len(replays) == runs


def test_the_verdict_stands_if_the_replay_goes_wrong(tmp_path):
    program = "import sys\ninput()\nassert not sys.gettrace()\nprint('You lose')"
    result = graded(tmp_path, NO_LOSS, program)
    assert (result.status, result.cause, result.lines) == ("fail", "", ())
