"""Each case is a small change to one correct adventure, and names every verdict that is then not `pass`."""

import ast
from functools import cache

import pytest

from playgrade.play import Decided
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.players import load_player
from support import PROJECT, program_of, with_edits
from support.rewriting import rename_variables, scramble_messages

ADVENTURE = r"""
from random import randint
__author__ = "123456789"
OWL: str = "\U0001F989"
points: int = 0
player: str = ""

def greet() -> None:
    global player
    print(f"Welcome to the wood {OWL}")
    player = input("Name? ")

def forage() -> None:
    global points
    if input(f"Nuts or berries, {player}? ") == "nuts":
        points += randint(1, 3)
    else:
        points += 1

def climb(total: int) -> int:
    height = int(input(f"Pick a branch from 1 to 4, {player}: "))
    return total + height

def main() -> None:
    global points
    points = 0
    greet()
    while True:
        print(f"Score: {points}")
        way = input("forage, climb or quit? ")
        if way == "forage":
            forage()
        elif way == "climb":
            points = climb(points)
        elif way == "quit":
            print(f"Bye, with {points}")
            break

if __name__ == "__main__":
    main()
"""
LOOP = ADVENTURE[ADVENTURE.index("    while True:") : ADVENTURE.index("\nif __name__")]
MENU = 'input("forage, climb or quit? ")'
GUARD = 'if __name__ == "__main__":\n    main()\n'
RESULT = "return total + height"
BEFORE_MAIN = "def main() -> None:"


def edited(edits):
    return with_edits(ADVENTURE, edits)


@cache
def players():
    assignment = find_assignment("cyoa")
    checks = (check for check in assignment.rubric.checks if check.player)
    return {check.id: load_player(assignment.folder, check.player) for check in checks}


def verdicts(source):
    found = {}
    with program_of(source, seconds=0.3) as program:
        for name, player in players().items():
            try:
                found[name] = player(program)
            except Decided as decided:
                found[name] = decided.verdict
    return found


def shortfalls(source):
    return {name: verdict.status for name, verdict in verdicts(source).items() if verdict.status != "pass"}


def numbered(prompt):
    return {MENU: f"int(input({prompt!r}))", '== "forage"': "== 1", '== "climb"': "== 2", 'elif way == "quit"': "else"}


CORRECT = {
    "as it stands": {},
    "total copied, then reused": {RESULT: "before = total\n    total = height\n    return before + total"},
    "numbers run together": numbered("1.Forage 2.Climb 3.End "),
    "numbers that are never shown": numbered("Well? "),
    "any other number leaves": numbered("To forage, enter 1. To climb, enter 2. Anything else leaves: "),
    "converted lines later": {
        MENU: 'input("1) forage 2) climb 3) quit ")\n        print()\n        way = int(way)',
        '== "forage"': "< 2",
        '== "climb"': "< 3",
        '== "quit"': "< 4",
    },
    "answers that are not shown": {"forage, climb or quit? ": "What now? "},
    "first letter only": {MENU: MENU + "[0]", '== "forage"': '== "f"', '== "climb"': '== "c"', '== "quit"': '== "q"'},
    "options in constants": {'== "forage"': "== FIRST", "points: int": 'FIRST = "forage"\npoints: int'},
    "match statement": {
        LOOP: f"""    while True:
        print(f"Score: {{points}}")
        match {MENU}:
            case "forage":
                forage()
            case "climb":
                points = climb(points)
            case _:
                print(f"Bye, with {{points}}")
                return
"""
    },
    "question in the loop's condition": {
        LOOP: f"""    while (way := {MENU}) != "quit":
        if way == "forage":
            forage()
        else:
            points = climb(points)
        print(f"Score: {{points}}")
    print(f"Bye, with {{points}}")
"""
    },
    "table of paths": {
        'if way == "forage":\n            forage()': "if way in paths:\n            paths[way]()",
        "    greet()\n": '    greet()\n    paths = {"forage": forage}\n',
    },
    "validating loop inside": {
        MENU: MENU + '\n        while way not in ("forage", "climb", "quit"):\n            way = input("Again: ")'
    },
    "limited rounds": {"while True:": "for _ in range(5):"},
    "leaves through a helper": {
        'print(f"Bye, with {points}")\n            break': "leave()",
        BEFORE_MAIN: f'def leave() -> None:\n    print(f"Bye, with {{points}}")\n    quit()\n{BEFORE_MAIN}',
    },
    "asks before it leaves": {
        "            break": '            if input("Sure? (y/n) ") == "y":\n                break'
    },
    "pauses after the goodbye": {"            break": '            input("Press Enter")\n            break'},
    "pauses after every choice": {
        "while True:": "going = True\n    while going:",
        "            break": '            going = False\n        input("Press Enter")',
    },
    "menu kept in a global": {
        f"way = {MENU}": "menu()",
        BEFORE_MAIN: f"def menu() -> None:\n    global way\n    way = {MENU}\n{BEFORE_MAIN}",
    },
    "menu from a helper with options": {
        MENU: 'pick("Where?", WAYS)',
        BEFORE_MAIN: f"""WAYS = ["forage", "climb", "quit"]
def pick(text, options):
    for number, option in enumerate(options, start=1):
        print(f"[{{number}}] {{option}}")
    return options[int(input(text)) - 1]
{BEFORE_MAIN}""",
    },
    "rooms in a table": {
        RESULT: f"""rooms = {{"nest": {{"down": "trunk"}}, "trunk": {{"up": "nest", "out": ""}}}}
    room = "nest"
    while room:
        room = rooms[room][input(f"Ways: {{'/'.join(rooms[room])}} ")]
    {RESULT}"""
    },
    "guards its loop with try": {
        f"way = {MENU}": f"try:\n            way = {MENU}\n        except EOFError:\n            return"
    },
    "greets inside the loop": {
        "    greet()\n    while True:": "    while True:\n        if not player:\n            greet()"
    },
    "shows the score in a helper": {
        'print(f"Score: {points}")': "show(points)",
        BEFORE_MAIN: f'def show(amount: int) -> None:\n    print(f"You have {{amount}}")\n{BEFORE_MAIN}',
    },
    "bets up to the score": {RESULT: 'bet = int(input(f"Bet how many, up to {total + 1}? "))\n    return total + bet'},
    "a long quiz": {RESULT: f'for _ in range(60):\n        total += input("True or false? ") == "true"\n    {RESULT}'},
    "wants two names": {'player = input("Name? ")': 'player, _ = input("First and last name? ").split()'},
    "wants a long name": {
        'input("Name? ")': 'input("Name? ")\n    while len(player) < 8:\n        player = input("Longer: ")'
    },
    "sets a sum before leaving": {
        "            break": """            a, b = randint(11, 99), randint(11, 99)
            while int(input(f"What is {a} times {b}? ")) != a * b:
                pass
            print(points)
            break"""
    },
    "emoji in a commented list": {r': str = "\U0001F989"': ' = [  # birds\n    "\\U0001F989"]'},
    "score inside the prompt": {
        '        print(f"Score: {points}")\n': "",
        MENU: 'input(f"({points}) forage, climb or quit? ")',
    },
    "score through a variable": {
        'print(f"Score: {points}")': 'line = f"Score: {points}"\n        print(line)',
        'print(f"Bye, with {points}")': 'bye = f"Bye, with {points}"\n            print(bye)',
    },
    "result through a temporary": {"points = climb(points)": "new = climb(total=points)\n            points = new"},
    "result as a sum": {"points = climb(points)": "points += climb(points) - points"},
    "name is decorated": {'player = input("Name? ")': "player = f\"Sir {input('Name? ').upper()}\""},
    "name is confirmed": {
        'player = input("Name? ")': 'while True:\n        player = input("Name? ")\n'
        '        if input("Is that right? (y/n) ") == "y":\n            break'
    },
    "greet needs main's start": {"points: int = 0": "points: int", '"Name? ")': '"Name? ")\n    print(points)'},
    "banner before greet": {"    greet()": '    print("=" * 20 + "\\n")\n    greet()'},
    "text accumulates": {RESULT: f'trail = ""\n    trail = trail + OWL\n    print(trail)\n    {RESULT}'},
    "long message split by plus": {'f"Bye, with {points}"': 'f"Bye, {player}, " + f"with {points}"'},
    "numbers added in print": {RESULT: f"print(total + height)\n    {RESULT}"},
    "unoffered number would crash": {RESULT: "return total + [0, 1, 2, 3, 4][height]"},
    "unoffered word would crash": {
        RESULT: 'side = input("left or right? ")\n    return total + {"left": 1, "right": 2}[side]'
    },
    "a score is no option": {
        RESULT: 'print("Round 9/10")\n    return total + [0, 1, 2][int(input("Door 1 or 2? "))]',
    },
    "random imported inside": {"from random import randint\n": "", "randint(1, 3)": "__import__('random').choice([1])"},
}

FAULTY = {
    "local name": ({"    global player\n": ""}, {"greet-sets-player": "fail"}),
    "name thrown away": (
        {'player = input("Name? ")': 'input("Name? ")\n    player = "Bob"'},
        {"greet-sets-player": "fail"},
    ),
    "no welcome": ({'    print(f"Welcome to the wood {OWL}")\n': ""}, {"greet-welcomes": "partial"}),
    "question before greet": ({"    greet()": '    input("Ready? ")\n    greet()'}, {"greet-welcomes": "fail"}),
    "main is never called": ({GUARD: ""}, {"main-idiom": "fail"}),
    "guard is misspelt": ({'"__main__"': '"main"'}, {"main-idiom": "fail"}),
    "main is not annotated": ({BEFORE_MAIN: "def main():"}, {"main-idiom": "partial"}),
    "local points": (
        {"    global points\n    points = 0": "    points = 0"},
        {"points-global": "partial", "main-updates-points": "fail"},
    ),
    "result is dropped": ({"points = climb(points)": "climb(points)"}, {"main-updates-points": "fail"}),
    "result is only compared": (
        {"points = climb(points)": "if climb(points) > 2:\n                points += 1"},
        {"main-updates-points": "fail"},
    ),
    "another argument": ({"climb(points)": "climb(1)"}, {"function-int": "fail", "main-updates-points": "review"}),
    "function changes nothing": ({RESULT: "return total"}, {"function-talks": "partial"}),
    "function forgets the total": ({"    height =": "    total = 1\n    height ="}, {"function-talks": "partial"}),
    "two offered answers lead the same way": (
        {'way == "forage"': 'way != "forage"', 'elif way == "quit"': "else"},
        {"three-options": "fail", "function-int": "review", "main-updates-points": "review"},
    ),
    "procedure ignores the name": ({"berries, {player}": "berries"}, {"procedure-talks": "partial"}),
    "procedure scores locally": (
        {"    global points\n    if input": "    points = 0\n    if input"},
        {"procedure-points": "fail"},
    ),
    "procedure returns a value": (
        {"def forage() -> None": "def forage() -> str", "points += 1\n": 'points += 1\n    return "done"\n'},
        {"procedure-talks": "fail", "procedure-points": "fail"},
    ),
    "cannot be left": ({"            break\n": ""}, {"can-finish": "fail", "game-loop": "fail"}),
    "always breaks": ({"            break": "        break"}, {"game-loop": "fail", "loop-shows-points": "blocked"}),
    "crashes on the way out": (
        {"Bye, with {points}": "Bye, with {pints}"},
        {"can-finish": "fail", "no-crash": "fail", "goodbye-points": "blocked"},
    ),
    "score only after one path": (
        {
            '        print(f"Score: {points}")\n': "",
            "            forage()": "            forage()\n            print(points)",
        },
        {"loop-shows-points": "fail"},
    ),
    "silent goodbye": ({'f"Bye, with {points}"': '"Bye"'}, {"goodbye-points": "fail"}),
    "crash at the top of a range": ({RESULT: "return total + [0, 1, 2, 3][height]"}, {"no-crash": "fail"}),
    "crash at one draw": ({"randint(1, 3)": "list(range(40))[randint(0, 40)]"}, {"no-crash": "fail"}),
    "crash at a high score": ({RESULT: f"if total > 25:\n        print(medal)\n    {RESULT}"}, {"no-crash": "fail"}),
    "crash after a lucky guess": (
        {RESULT: f'if int(input("Guess my number, 1-1000: ")) == randint(1, 1000):\n        win()\n    {RESULT}'},
        {"no-crash": "fail"},
    ),
    "crash left to else": (
        {RESULT: 'if input("Jump? (yes/no) ") == "yes":\n        extra = 1\n    return total + extra'},
        {"no-crash": "fail"},
    ),
    "crash on an answer of unknown form": (
        {RESULT: 'row, column = input("Square? ").split()\n    return total + int(row)'},
        {"no-crash": "review"},
    ),
    "crash outside a condition": (
        {RESULT: 'return total + randint(10, int(input("A number above 10: ")))'},
        {"no-crash": "review"},
    ),
    "freezes": ({RESULT: f"while height == 3:\n        print('up')\n    {RESULT}"}, {"no-hang": "fail"}),
    "lower-case constant": ({"OWL": "owl"}, {"emoji-constant": "fail"}),
    "pasted emoji": ({r'"\U0001F989"': '"\U0001f989"  # \\U0001F989'}, {"emoji-constant": "fail"}),
    "raw escape": ({r'"\U0001F989"': r'r"\U0001F989"'}, {"emoji-constant": "fail"}),
    "chance is mentioned, not called": (
        {
            "randint(1, 3)": "int(roll == 1)",
            BEFORE_MAIN: f"def roll() -> int:\n    return randint(1, 3)\n{BEFORE_MAIN}",
        },
        {"randomness": "fail"},
    ),
    "short student number": ({"123456789": "12345"}, {"author": "fail"}),
    "one path until it is over": (
        {
            LOOP: f"""    way = {MENU}
    while points < 6 and way != "quit":
        if way == "forage":
            forage()
        else:
            points = climb(points)
        print(f"Score: {{points}}")
    print(f"Bye, with {{points}}")
"""
        },
        {"game-loop": "fail"},
    ),
}


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_adventure_passes(name):
    assert shortfalls(edited(CORRECT[name])) == {}


@pytest.mark.parametrize("name", FAULTY)
def test_a_mistake_costs_only_its_own_checks(name):
    edits, expected = FAULTY[name]
    assert shortfalls(edited(edits)) == expected


def test_a_crash_comes_with_the_shortest_dialogue():
    verdict = verdicts(edited(FAULTY["crash at the top of a range"][0]))["no-crash"]
    assert [exchange.typed for exchange in verdict.transcript.exchanges] == [None, "Zadie", "climb", "4"]


@pytest.mark.parametrize(
    "source",
    [
        "",
        "print('hello')",
        "while True:\n    input()",
        "def main():\n    pass\ndef greet():\n    pass",
        "def main(x):\n    main(x)\nmain(1)",
        "class main:\n    pass\ngreet = 3",
        "def greet():\n    input()\ndef main():\n    greet()\n    while True:\n        global x\nmain()",
        "import tkinter\ndef main():\n    tkinter.Tk().mainloop()\nmain()",
    ],
)
def test_another_kind_of_program_gets_verdicts_and_few_points(source):
    found = shortfalls(source)
    assert {"three-options", "procedure-points", "function-int", "game-loop"} <= found.keys()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "folder", ["reference/cyoa", *(f"submissions/cyoa/{n}" for n in ("amara", "benicio", "chiara"))]
)
def test_rewording_and_renaming_never_dock(folder, seed):
    source = (PROJECT / folder / "cyoa.py").read_text(encoding="utf-8")
    source = scramble_messages(rename_variables(source, seed, keep=("points", "player")), seed)
    # Unparsing turns the escapes into emoji.
    source = "".join(each if ord(each) <= 0xFFFF else f"\\U{ord(each):08X}" for each in source)
    assert set(shortfalls(source).values()) <= {"review"}


def test_the_order_of_the_functions_makes_no_difference():
    tree = ast.parse(ADVENTURE)
    tree.body[5:9] = reversed(tree.body[5:9])
    assert shortfalls(ast.unparse(tree).replace("\U0001f989", r"\U0001F989")) == {}


def test_freezes_that_cut_the_search_short_do_not_prove_that_it_cannot_end():
    gate = '    if input("Gate a, b, c, d, e, f, g or h? ") != "h":\n        while True:\n            pass\n'
    found = verdicts(edited({"    greet()\n": f"    greet()\n{gate}"}))
    assert found["no-hang"].status == "fail"
    assert {name for name, verdict in found.items() if verdict.status == "fail"} == {"no-hang"}
