"""One correct match, changed in one way at a time."""

import pytest

from playgrade.play import Decided
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.players import load_player
from support import program_of
from support.rewriting import rename_variables, scramble_messages

RPS = find_assignment("rps")
PLAYERS = {check.id: check.player for check in RPS.rubric.checks if check.player}
ROUND = ("round-result", "shows-choices", "random-choice", "invalid-choice")
MATCH = ("match-length", "running-score", "final-winner", "round-count")

GAME = """\
import random
moves = ["rock", "paper", "scissors"]
def ask():
    while True:
        move = input("rock, paper or scissors? ")
        if move in moves: return move
        print("That is no move.")
name = input("Name: ")
goal = int(input("Wins needed: "))
print("Hello", name, "we play to", goal)
won = lost = rounds = 0
while won < goal and lost < goal:
    mine = ask()
    theirs = random.choice(moves)
    rounds += 1
    print(name, "chose", mine, "and the computer chose", theirs)
    gap = (moves.index(mine) - moves.index(theirs)) % 3
    if gap == 0: print("A tie")
    elif gap == 1: print("You win"); won += 1
    else: print("Computer wins"); lost += 1
    print(name + ":", won, "Computer:", lost)
print(name if won > lost else "Computer", "took the match in", rounds, "rounds")
"""
ASK = 'move = input("rock, paper or scissors? ")\n        if move in moves: return move'
COMPLAIN = 'print("That is no move.")'
DRAW = "random.choice(moves)"
SHOW = 'print(name, "chose", mine, "and the computer chose", theirs)'
LOOP = "won < goal and lost < goal"
WIN, LOSS, TIE = '"You win"', '"Computer wins"', '"A tie"'


def changed(changes, source=GAME):
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    return source


def judge(source, checks, **limits):
    verdicts = {}
    with program_of(source, **limits) as program:
        for check in checks:
            try:
                verdicts[check] = load_player(RPS.folder, PLAYERS[check])(program)
            except Decided as decided:
                verdicts[check] = decided.verdict
    return verdicts


def statuses(source, checks, **limits):
    return {check: verdict.status for check, verdict in judge(source, checks, **limits).items()}


def menu(prompt, keys):
    return {ASK: f"move = input({prompt!r})\n        if move in {keys}: return moves[{keys}.index(move)]"}


CORRECT = {
    "numbers in another order": (menu("Scissors = 1\nRock = 2\nPaper = 3\n", ["2", "3", "1"]), ROUND),
    "s is for stone": (menu("s for stone, p for paper, c for scissor: ", ["s", "p", "c"]), ROUND[:1]),
    "capitals that the prompt does not show": (menu("Your move: ", ["Rock", "Paper", "Scissors"]), ROUND[:1]),
    "moves shown as letters": (
        {**menu("(r)ock, (p)aper, (s)cissors: ", ["r", "p", "s"]), SHOW: 'print("You:", mine[0], "Me:", theirs[0])'},
        ROUND[:2],
    ),
    "moves shown as pictures": ({SHOW: 'print(["(_)", "[_]", "8<"][moves.index(theirs)])'}, ROUND[:2]),
    "a real number": ({DRAW: "moves[int(random.random() * 3)]"}, ROUND[:3]),
    "a shuffle": ({DRAW: "random.sample(moves, 3)[0]"}, ROUND[:3]),
    "a remainder": ({DRAW: "moves[random.randint(1, 999) % 3]"}, ROUND[2:3]),
    "random taunts": ({LOSS: 'random.choice(["I win, ha!", "You lose this one"])'}, (*ROUND[:3], "final-winner")),
    "only the winning move is named": ({WIN: 'mine, "wins"', LOSS: 'theirs, "wins"'}, ROUND[:1]),
    "an opponent with a name": ({LOSS: '"Gizmo wins"'}, ROUND[:1]),
    "a tie that speaks of winning": ({TIE: '"Neither of you won"', WIN: '"Even so, you win"'}, ROUND[:1]),
    "a complaint that a tie shares": ({TIE: '"A tie. Try again."', COMPLAIN: 'print("Try again.")'}, ROUND[3:]),
    "a pause before the result": ({"rounds += 1": 'rounds += 1; input("Press Enter")'}, (ROUND[0], MATCH[0])),
    "a bare pause": ({"rounds += 1": "rounds += 1; input()"}, (*ROUND, MATCH[0])),
    "a chant": ({"rounds += 1": 'rounds += 1; wait = input("Rock, paper, scissors...")'}, ROUND[:2]),
    "a pause whose words change": ({"rounds += 1": 'rounds += 1; input("Press Enter" + "!" * rounds)'}, MATCH[:1]),
    "asks whether the move is meant": (
        {"    mine = ask()": '    mine = ask()\n    if input("Are you sure? (y/n) ") != "y": continue'},
        (*ROUND, MATCH[0]),
    ),
    "a question between rounds": (
        {'"Computer:", lost)': f'"Computer:", lost)\n    if {LOOP} and input("More? (y/n) ") != "y": break'},
        MATCH,
    ),
    "a menu first": (
        {"name = input": 'while input("1) Rules\\n2) Play\\n") != "2": print("Rock beats scissors")\nname = input'},
        (ROUND[0], MATCH[0], "asks-name", "welcome"),
    ),
    "keys of two letters": (menu("st for stone\npr for paper\nsc for scissors\n", ["st", "pr", "sc"]), ROUND[:1]),
    "a command starts the game": (
        {
            "name = input": 'print("Start when you like." + "\\nGood luck" * 3)'
            '\nwhile not hasattr(GO, input("> ")): pass\nname = input',
            "def ask": "class GO: start = 1\ndef ask",
        },
        ROUND[:1],
    ),
    "one picture for a tie": (
        {
            SHOW: 'art = dict(zip(moves, ["(_)", "[_]", "8<"])); print(art[mine]); '
            'print("Your pick and my pick" if mine == theirs else art[theirs])'
        },
        ROUND[1:2],
    ),
    "one misspelt move": ({SHOW: 'print("I chose", "papr" if mine == theirs == "paper" else theirs)'}, ROUND[1:2]),
    "shows its move too early": (
        {
            f"    theirs = {DRAW}\n": "",
            "    mine = ask()": f"    theirs = {DRAW}; print(theirs); mine = ask()",
            SHOW: "pass",
        },
        ROUND[:3],
    ),
    "words run together": ({WIN: '"YouWin: +1"', LOSS: '"CpuWins: +1"'}, ROUND[:1]),
    "a taunt that sounds like a win": ({LOSS: '"I win. Come and beat me"'}, (ROUND[0], MATCH[0])),
    "a tie that sounds like a win": ({TIE: '"No point for you"'}, ROUND[:1]),
    "moves drawn with their pictures": (
        {DRAW: 'random.choice(["rock o", "paper _", "scissors x"]).split()[0]'},
        ROUND[2:3],
    ),
    "a shuffle and then a choice": (
        {DRAW: "(deck := moves[:], random.shuffle(deck), random.choice(deck))[2]"},
        (*ROUND[2:], MATCH[0]),
    ),
    "complains in the words of the question": ({COMPLAIN: 'print("rock, paper or scissors? ")'}, ROUND[3:]),
    "a scoreboard after a bad word": (
        {COMPLAIN: f"{COMPLAIN}; print('Computer wins -', lost)", '"Computer:", lost': '"\\nComputer wins -", lost'},
        ROUND[3:],
    ),
    "won by playing": ({WIN: 'name, "won by playing", mine', LOSS: '"Computer won by playing", theirs'}, ROUND[:1]),
    "the second player": ({WIN: '"First player wins"', LOSS: '"Second player wins"'}, ROUND[:1]),
    "two values for one move": (
        {f"theirs = {DRAW}": "n = random.randrange(4)\n    if n < 3: theirs = moves[n]\n    else: theirs = 'rock'"},
        ROUND[:3],
    ),
    "a key in a spelling of its own": (menu("rok, paper or blade? ", ["rok", "paper", "blade"]), ROUND),
    "a remainder of a real number": ({DRAW: "moves[int(random.random() * 100) % 3]"}, ROUND[2:3]),
    "a command before each round": (
        {"    mine = ask()": '    while input("Rock, Paper, Scissors> ") != "start": pass\n    mine = ask()'},
        (ROUND[2], MATCH[0]),
    ),
    "an offer of more that names the moves": (
        {'"Computer:", lost)': f'"Computer:", lost)\n    if {LOOP} and input("Rock paper scissors? ") != "y": break'},
        (*ROUND[2:], MATCH[0]),
    ),
    "a level at which the player always wins": (
        {
            "won = lost": 'level = input("Level (easy/fair): "); won = lost',
            DRAW: f'moves[moves.index(mine) - 1] if level == "easy" else {DRAW}',
        },
        ROUND[2:3],
    ),
    "an opponent that draws only once": (
        {
            "won = lost": 'foe = input("Opponent (stubborn/fickle): "); won = lost',
            DRAW: f'theirs if rounds and foe == "stubborn" else {DRAW}',
        },
        ROUND[2:3],
    ),
    "moves shown as the menu's numbers": (
        {
            **menu("1 rock, 2 paper, 3 scissors: ", ["1", "2", "3"]),
            SHOW: 'print("Me:", moves.index(theirs) + 1, "You:", moves.index(mine) + 1)',
        },
        ROUND[1:2],
    ),
    "a complaint that sounds like a loss": ({COMPLAIN: 'print("You lost me there")'}, ROUND[3:]),
    "a bare result after a label": (
        {WIN: '"So far the result is win"', LOSS: '"So far the result is lose"'},
        ROUND[:1],
    ),
    "a value that is drawn again": (
        {f"theirs = {DRAW}": "n = 0\n    while not n: n = random.randint(0, 3)\n    theirs = moves[n - 1]"},
        MATCH[:2],
    ),
    "a letter and Enter go on": (
        {'"Computer:", lost)': f'"Computer:", lost)\n    if {LOOP} and input("Type y, press Enter") != "y": break'},
        MATCH[:1],
    ),
    "a complaint that says to make sure": (
        {COMPLAIN: 'while move not in moves: move = input("Make sure of the spelling: ")\n        return move'},
        ROUND[3:],
    ),
    "a least target": (
        {'goal = int(input("Wins needed: "))': 'goal = 0\nwhile goal < 5: goal = int(input("Wins, from 5 to 9: "))'},
        MATCH[:1],
    ),
}


@pytest.mark.parametrize("case", CORRECT)
def test_a_correct_program_passes(case):
    changes, checks = CORRECT[case]
    assert statuses(changed(changes), checks) == dict.fromkeys(checks, "pass")


OTHERS = {
    "silent on one pair": (
        {f"print({WIN})": f'mine == "rock" or print({WIN})'},
        {"round-result": "fail", "match-length": "pass"},
    ),
    "ties are losses": ({"gap == 0": "False"}, {"round-result": "fail", "match-length": "pass"}),
    "one unknown word for two results": (
        {WIN: '"Zing" if mine != "rock" else "Splat"', LOSS: '"Splat"'},
        {"round-result": "fail"},
    ),
    "the player's move is ignored": (
        {"moves.index(mine)": "0", 'name, "chose", mine, "and': '"So'},
        {"round-result": "fail", "shows-own-choice": "fail", "random-choice": "pass", "match-length": "pass"},
    ),
    "shows one draw and plays another": ({'chose", theirs': f'chose", {DRAW}'}, {"round-result": "fail"}),
    "hides its move on a tie": (
        {SHOW: 'print("You chose", mine); mine == theirs or print("I chose", theirs)'},
        {"shows-choices": "fail", "shows-own-choice": "pass"},
    ),
    "two moves only": ({DRAW: "moves[random.randrange(2)]"}, {"random-choice": "fail", "round-result": "pass"}),
    "no new draw after a tie": (
        {"theirs = random": "if not rounds or gap: theirs = random"},
        {"random-choice": "fail"},
    ),
    "crashes on a fourth value before it asks": (
        {
            f"    theirs = {DRAW}\n": "",
            "    mine = ask()": "    theirs = [*moves, 0][random.randint(0, 3)].lower()\n    mine = ask()",
        },
        {"every-draw": "fail", "round-result": "pass", "random-choice": "pass"},
    ),
    "draws again to avoid a tie": (
        {"    rounds += 1": f"    while theirs == mine: theirs = {DRAW}\n    rounds += 1"},
        {"round-result": "pass", "shows-choices": "pass", "random-choice": "review"},
    ),
    "avoids ties, and names only the winning move": (
        {
            "    rounds += 1": f"    while theirs == mine: theirs = {DRAW}\n    rounds += 1",
            WIN: 'mine, "wins"',
            LOSS: 'theirs, "wins"',
        },
        {"round-result": "pass"},
    ),
    "one move has a narrow share of a wide draw": (
        {DRAW: "moves[((n := random.randint(1, 30)) > 5) + (n > 9)]"},
        {"random-choice": "review"},
    ),
    "crashes after it shows its move": (
        {"gap = (": "gap = mine > 1 + ("},
        {"round-result": "fail", "shows-choices": "pass", "random-choice": "pass"},
    ),
    "the target is picked from a menu": (
        {'int(input("Wins needed: "))': '{"1": 3, "2": 5}[input("1. First to 3\\n2. First to 5\\n")]'},
        {"match-length": "review", "welcome": "review"},
    ),
    "raises a low target unasked": ({LOOP: "max(won, lost) < max(goal, 3)"}, {"match-length": "review"}),
    "starts a new match unasked": (
        {'"Computer:", lost)': '"Computer:", lost)\n    if goal in (won, lost): print(name); won = lost = 0'},
        {"final-winner": "review"},
    ),
    "a constant seed": ({"won = lost": "random.seed(4); won = lost"}, {"random-choice": "review"}),
    "two coins": (
        {DRAW: '"rock" if random.random() < 1 / 3 else moves[1 + (random.random() < 0.5)]'},
        {"random-choice": "review"},
    ),
    "no complaint": ({COMPLAIN: "pass"}, {"invalid-choice": "fail"}),
    "complains and scores": ({COMPLAIN: f"{COMPLAIN}; global lost; lost += 1"}, {"invalid-choice": "fail"}),
    "complains, waits and quits": ({COMPLAIN: f"{COMPLAIN}; input(); quit()"}, {"invalid-choice": "fail"}),
    "gives up on the second bad word": (
        {"while True:": "for _ in range(2):", COMPLAIN: f"{COMPLAIN}\n    quit()"},
        {"invalid-choice": "review"},
    ),
    "only says that both chose alike": (
        {SHOW: 'print("We chose the same" if mine == theirs else theirs)'},
        {"shows-choices": "review"},
    ),
    "an unknown question before the result": (
        {"    mine = ask()": '    mine = ask()\n    if input("Go ahead? (y/n) ") != "y": continue'},
        dict.fromkeys(ROUND[:3], "review"),
    ),
    "draws a step from the player's move": (
        {DRAW: "moves[(moves.index(mine) + random.randint(0, 2)) % 3]"},
        {"round-result": "review"},
    ),
    "roundabout words that sound backwards": (
        {WIN: '"The computer wins nothing"', LOSS: '"You win nothing"'},
        {"round-result": "review", "final-winner": "review"},
    ),
    "plain words that are backwards": ({"gap == 1": "gap == 2"}, {"round-result": "fail"}),
    "keys that mean other moves": (
        menu("1 for rock, 2 for paper, 3 for scissors: ", ["2", "3", "1"]),
        {"round-result": "review"},
    ),
    "one tie in words of its own": (
        {SHOW: 'print("Two boulders" if mine == theirs == "rock" else "I chose " + theirs)'},
        {"shows-choices": "review"},
    ),
    "a tie of great minds": (
        {SHOW: 'print("Great minds!" if mine == theirs else "I chose " + theirs)'},
        {"shows-choices": "review"},
    ),
    "deals from a shuffled deck": (
        {"won = lost": "deck = moves * 30; random.shuffle(deck); won = lost", DRAW: "deck.pop()"},
        {"random-choice": "review"},
    ),
    "the target is behind a question": (
        {'int(input("Wins needed: "))': 'int(input("How many wins? ")) if input("Usual rules? (y/n) ") == "n" else 3'},
        {"match-length": "review"},
    ),
    "the target is a word": (
        {'int(input("Wins needed: "))': '5 if input("How many wins, few or many? ") == "many" else 2'},
        {"match-length": "review"},
    ),
    "only a match to one win is odd": ({LOOP: "max(won, lost) < max(goal, 2)"}, {"match-length": "review"}),
    "an interlude": (
        {"    mine = ask()": '    if rounds == 2 and input("Tired? (y/n) ") == "y": break\n    mine = ask()'},
        {"match-length": "review", "final-winner": "review"},
    ),
    "says both win and lose": ({f"print({WIN})": f"print({WIN}); print({LOSS})"}, {"round-result": "fail"}),
    "one move under another's name": (
        {'chose", theirs': 'chose", theirs.replace("paper", "rock")', DRAW: "moves[random.randrange(3)]"},
        {"random-choice": "pass"},
    ),
    "draws past the end of the list": (
        {DRAW: "moves[random.randint(1, 3)]"},
        {"random-choice": "fail", "round-result": "pass", "shows-choices": "pass"},
    ),
    "never enters its loop": ({LOOP: "won > goal"}, {"match-length": "fail"}),
    "draws a strategy": (
        {DRAW: f"[lambda: 'rock', lambda: {DRAW}][random.randrange(2)]()"},
        {"random-choice": "review", "shows-choices": "pass"},
    ),
    "drops the second answer": ({COMPLAIN: f'{COMPLAIN}; ask(); return "rock"'}, {"invalid-choice": "fail"}),
    "counts rounds, not wins": ({LOOP: "rounds < goal"}, {"match-length": "fail"}),
    "adds both sides' wins": ({LOOP: "won + lost < goal"}, {"match-length": "fail"}),
    "only the player can finish": ({LOOP: "won < goal"}, {"match-length": "fail", "round-count": "pass"}),
    "the best of so many": ({LOOP: "max(won, lost) <= goal // 2"}, {"match-length": "review"}),
    "one pair is not scored": (
        {"won += 1": 'won += mine != "rock"'},
        {"running-score": "fail", "match-length": "pass"},
    ),
    "the wrong champion": ({"won > lost": "won < lost", "took the match": "won the match"}, {"final-winner": "fail"}),
    "the computer is player 1": (
        {WIN: '"Player 2 wins"', LOSS: '"Player 1 wins"'},
        {"round-result": "review", "running-score": "pass"},
    ),
    "a welcome without the target": ({', "we play to", goal': ""}, {"welcome": "fail", "asks-name": "pass"}),
}


@pytest.mark.parametrize("case", OTHERS)
def test_a_fault_costs_its_own_check_and_a_doubt_goes_to_a_person(case):
    changes, expected = OTHERS[case]
    assert statuses(changed(changes), expected) == expected


def test_a_hang_on_a_bad_word_costs_only_its_own_check():
    source = changed({COMPLAIN: "while True: pass", "rock, paper or scissors?": "Rock, Paper or Scissors?"})
    verdicts = statuses(source, (*ROUND, MATCH[0]), seconds=0.3)
    assert [check for check, status in verdicts.items() if status != "pass"] == ["invalid-choice"]


def test_a_wrong_result_is_shown_in_one_round():
    verdict = judge(changed({"gap == 1": 'gap == 1 and mine != "paper"'}), ROUND[:1])["round-result"]
    assert verdict.message == (
        'Paper against the computer\'s rock is a win for the player, but the program says "Computer wins".'
    )
    assert [each.typed for each in verdict.transcript.exchanges] == [None, "Zadie", "3", "paper"]


@pytest.mark.parametrize(
    ("source", "status"),
    [("", "fail"), ("1 / 0", "fail"), ("import random\nwhile True: print(input('Say something: '))", "review")],
)
def test_a_program_that_is_no_such_game(source, status):
    assert set(statuses(source, (*ROUND, *MATCH)).values()) == {status}


@pytest.mark.parametrize("seed", range(3))
def test_unknown_words_never_cost_a_mark(seed):
    verdicts = statuses(scramble_messages(GAME, seed), (*ROUND, *MATCH, "asks-name", "welcome"))
    assert set(verdicts.values()) <= {"pass", "review"}
    assert verdicts["match-length"] == verdicts["random-choice"] == "pass"


@pytest.mark.parametrize(("seed", "order"), [(0, (2, 1, 0)), (1, (1, 2, 0)), (2, (0, 2, 1))])
def test_other_names_and_another_order_of_moves_change_nothing(seed, order):
    source = rename_variables(changed({DRAW: f"moves[{order}[random.randint(1, 3) - 1]]"}), seed)
    assert set(statuses(source, (*ROUND, *MATCH)).values()) == {"pass"}
