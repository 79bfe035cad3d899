from textwrap import dedent

import pytest

from support import grade, write_files


@pytest.fixture
def judged(tmp_path):
    def run(check, program):
        rubric = f'format = 1\nfiles = ["main.py"]\n[[check]]\nid = "only"\npoints = 4\n{dedent(check)}'
        return grade(write_files(tmp_path / "lab", {"rubric.toml": rubric}), {"main.py": program}).checks[0]

    return run


DOUBLES = "print(2 * int(input('Number? ')))\n"
KEEPS_AND_DOUBLES = "n = int(input('Number? '))\nprint(2 * n)\n"
COURTEOUS = 'answers = ["name", "ready", "pause"]\ndialogue = [{ send = 21 }, { number = 42 }, { exit = 0 }]'


@pytest.mark.parametrize(
    ("program", "status"),
    [
        (DOUBLES, "pass"),
        ("text = input('> ')\nprint(2 * int(text))", "pass"),
        ("text = input('> ')\nprint(f'{2 * int(text)}')", "pass"),
        ("who = input('Your name? ')\nprint(who)\n" + DOUBLES + "input('Bye')", "pass"),
        ("if input('Ready? ') != 'yes':\n    exit()\n" + DOUBLES, "pass"),
        ("print(2 * int(input('Name a number: ')))", "pass"),
        ("text = input('Name it: ')\nprint(2 * len(text) * 10 + 2)", "pass"),
        ("n = input('Number, or press Enter to stop: ')\nif n != '':\n    print(2 * int(n))", "pass"),
        ("n = int(input('N? '))\nif input('Sure? (y/n) ') == 'y':\n    print(2 * n)", "review"),
        ("if input('Instructions? (y/n) ') == 'y':\n    print('Type.')\n" + DOUBLES, "review"),
        ("while True:\n    input('Press Enter')", "review"),
        ("print(3 * int(input('N? ')))\nagain = input('Again? (y/n) ') == 'y'", "fail"),
        ("n = int(input('N? '))\ninput(f'It is {2 * n}. Press Enter to leave.')", "pass"),
        ("n = int(input('N? '))\ninput(f'It is {3 * n}. Press Enter to leave.')", "fail"),
        ("n = int(input('N? '))\nn = int(input(f'It is {2 * n}. Next number? '))", "review"),
        ("n = int(input('N? '))\nn = int(input(f'It is {3 * n}. Next, up to 42? '))", "fail"),
        ("town = input('Where from? ')\nprint(len(town) > 9)\n" + KEEPS_AND_DOUBLES, "review"),
        ("town = input('Where from? ')\n" + KEEPS_AND_DOUBLES, "pass"),
        ("n = int(input('N? '))\n" + KEEPS_AND_DOUBLES, "fail"),
    ],
)
def test_questions_that_a_student_adds(judged, program, status):
    assert judged(COURTEOUS, program).status == status


def test_bad_input_is_not_docked_at_a_question_that_a_student_adds(judged):
    check = 'answers = ["name"]\ndialogue = [{ send = 21, bad_input = ["letters"] }]'
    assert judged(check, "town = input('Where from? ')\n" + KEEPS_AND_DOUBLES).status == "review"
    assert judged(check, DOUBLES).status == "fail"


def test_a_fixed_script_gets_no_benefit_of_the_doubt(judged):
    program = "n = int(input('N? '))\nif input('Sure? (y/n) ') == 'y':\n    print(2 * n)"
    assert judged("dialogue = [{ send = 21 }, { number = 42 }]", program).status == "fail"


def test_a_pattern_answers_in_any_order(judged):
    check = "answers = [{ prompt = 'wid', send = 3 }, { prompt = 'height', send = 5 }]\ndialogue = [{ number = 35 }]"
    assert judged(check, "h = input('HEIGHT ')\nw = input('Width ')\nprint(w + h)").status == "pass"


@pytest.mark.parametrize(
    ("menu", "key"),
    [
        ("1. Buy\\n2. Sell\\n", "2"),
        ("[S] Sell\\n[B] Buy\\n", "s"),
        ("(b)uy or (s)ell? ", "s"),
        ("buy or sell? ", "sell"),
        ("| 7 | Sell |\\n| 8 | Buy |\\n", "7"),
        ("Press 1 to buy, 0 to sell: ", "0"),
    ],
)
def test_choose_finds_the_key(judged, menu, key):
    program = f"print(42 if input('{menu}').lower() == '{key}' else 0)"
    assert judged("dialogue = [{ choose = 'sell' }, { number = 42 }]", program).status == "pass"


def test_a_menu_that_is_shown_once_still_holds(judged):
    program = "print('1. Buy\\n2. Sell')\nfor n in (41, 42):\n    print(n if input('> ') == '2' else 0)"
    assert judged("dialogue = [{ choose = 'sell' }, { choose = 'sell' }, { number = 42 }]", program).status == "pass"


@pytest.mark.parametrize(
    ("step", "menu", "result", "status"),
    [
        ("choose = 'sell'", "1. Buy\\n2. Offload", 42, "review"),
        ("choose = 'sell'", "1. Sell all\\n2. Sell one", 42, "review"),
        ("choose = 'sell', send = 2", "1. Buy\\n2. Offload", 42, "pass"),
        ("choose = 'sell', send = 2", "1. Best sellers\\n2. Offload", 42, "pass"),
        ("choose = 'sell', send = 2", "1. Buy\\n2. Offload", 41, "review"),
        ("choose = 'sell', send = 2", "1. Buy\\n2. Sell", 41, "fail"),
    ],
)
def test_a_label_that_is_not_found_docks_nothing(judged, step, menu, result, status):
    program = f"print({result} if input('{menu}\\n') == '2' else 0)"
    assert judged(f"dialogue = [{{ {step} }}, {{ number = 42 }}]", program).status == status


@pytest.mark.parametrize(
    ("roll", "status"),
    [
        ("randint(1, 6)", "pass"),
        ("randrange(6) + 1", "pass"),
        ("choice([6, 5, 4, 3, 2, 1])", "pass"),
        ("int(random() * 6) + 1", "pass"),
        ("randint(0, 5)", "fail"),
        ("4", "fail"),
        ("randint(7, 9)", "review"),
    ],
)
def test_pick_steers_any_way_to_roll(judged, roll, status):
    check = "random = [{ pick = 3, of = 6 }]\ndialogue = [{ number = 3 }]"
    assert judged(check, f"from random import *\nprint({roll})").status == status


@pytest.mark.parametrize("outcome", ["{ shuffle = [9, 7, 8, 6] }", "{ order = [4, 2, 3, 1] }"])
def test_a_shuffle_can_be_fixed(judged, outcome):
    program = "import random\nitems = [6, 7, 8, 9]\nrandom.shuffle(items)\nprint(*items, sep='')"
    assert judged(f"random = [{outcome}]\ndialogue = [{{ number = 9786 }}]", program).status == "pass"


VALID = "def valid(text):\n    return text.isdigit() and 1 <= int(text) <= 9\n"
ALL_BAD = """
    dialogue = [
      { send = 4, bad_input = ["letters", "decimals", "empty", "negative", "out-of-range", 50] },
      { send = 5 }, { number = 20 },
    ]
"""
REST = "print(int(a) * int(input('Times? ')))"


@pytest.mark.parametrize(
    "program",
    [
        f"while not valid(a := input('1 to 9? ')):\n    pass\n{REST}",
        f"a = input('1 to 9? ')\nwhile not valid(a):\n    a = input('No. Once more: ')\n{REST}",
        f"while not valid(a := input('1 to 9? ')):\n    input('No. Press Enter.')\n{REST}",
        f"def ask():\n    a = input('1 to 9? ')\n    return a if valid(a) else ask()\na = ask()\n{REST}",
        "def ask():\n    while not valid(a := input()):\n        print('No')\n    return int(a)\n"
        "print('1 to 9?')\na = ask()\nprint('Times?')\nprint(a * ask())",
        "while True:\n    a = input('1 to 9? ')\n    b = input('Times? ')\n    if valid(a):\n        break\n"
        "    print('No')\nprint(int(a) * int(b))",
        "import random\nwhile True:\n    luck = random.randint(1, 999)\n    if valid(a := input('1 to 9? ')):\n"
        f"        break\n{REST}\nprint(luck)",
    ],
)
def test_every_way_to_ask_again_passes(judged, program):
    result = judged(ALL_BAD, VALID + program)
    assert result.status == "pass", result.message


@pytest.mark.parametrize(
    ("program", "status", "message"),
    [
        (f"a = int(input('1 to 9? '))\n{REST}", "fail", "crashed"),
        (f"a = input('1 to 9? ')\n{REST}", "fail", "crashed"),
        (f"if not valid(a := input('1 to 9? ')):\n    exit()\n{REST}", "fail", "ended instead of asking again"),
        (f"while not (a := input('1 to 9? ')).isdigit():\n    pass\n{REST}", "partial", "took '0' and went on"),
        (f"while not valid(a := input('A digit? ')):\n    pass\n{REST}", "review", "shows no range"),
    ],
)
def test_a_program_that_does_not_recover(judged, program, status, message):
    result = judged(ALL_BAD, VALID + program)
    assert (result.status, message in result.message) == (status, True), result.message
    assert result.transcript


def test_a_complaint_does_not_excuse_a_changed_result(judged):
    program = """
        total = 0
        while (n := int(input("Add? "))) != 99:
            if n < 0:
                print("Not below zero.")
            total += n
        print(total)
    """
    result = judged('dialogue = [{ send = 30, bad_input = ["negative"] }, { send = 99 }]', program)
    assert (result.status, result.message) == ("fail", "Typing '-30' changed the result: the program printed 0 for 30.")


@pytest.mark.parametrize(("expected", "status"), [("{ exit = 0 }", "pass"), ("{ number = 1 }", "review")])
def test_counting_a_bad_line_matters_only_where_the_count_is_checked(judged, expected, status):
    program = "n = 1\nwhile input('Code? ') != '7':\n    n += 1\nprint(n, 'try' + 's' * (n > 1))"
    assert judged(f'dialogue = [{{ send = 7, bad_input = ["letters"] }}, {expected}]', program).status == status


def test_a_rule_tries_bad_input_at_every_prompt_that_it_names(judged):
    check = """answers = [{ prompt = 'side', send = 3, bad_input = ["letters"] }]\ndialogue = [{ number = 9 }]"""
    program = "while not (a := input('First side? ')).isdigit():\n    pass\nprint(int(a) * int(input('Next side? ')))"
    result = judged(check, program)
    assert (result.status, result.points) == ("partial", 2)
