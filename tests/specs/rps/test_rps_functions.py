"""The reference solution, with one fault at a time in the lab's own functions."""

import pytest

from playgrade.programs.hand_in import open_programs
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.players import load_player
from support import submission_of

RPS = find_assignment("rps")
CHECKS = {check.id: check for check in RPS.rubric.checks}

CASES = [
    ("get-choice", "choice in MOVES", "choice.lower() in MOVES", "fail", "returns 'Scissors'"),
    ("get-choice", "choice in MOVES", 'choice in "rock paper scissors"', "fail", "returns ''"),
    ("get-choice", "return choice", "return print(choice)", "fail", "returns None"),
    ("get-choice", ").strip()", ").lower()", "pass", ""),
    ("print-scores", "    print(scores)\n", "    print(scores)\n    return scores\n", "fail", "return nothing"),
    ("print-scores", '    print(scores)\n    print("-" * len(scores))', "    print(scores)", "fail", "dashes"),
    ("print-scores", "    scores = ", "    user_won, comp_won = comp_won, user_won\n    scores = ", "fail", "other's"),
    ("onegame-main", "calculateWinner is {winner}", "calculateWinner is", "fail", "that value"),
    ("onegame-main", "    if winner == TIE:", "    if winner != TIE:", "fail", "It is a tie"),
    ("onegame-main", "(first_move, second_move)", "(second_move, first_move)", "fail", "Player 2 wins"),
    ("onegame-main", "if choice in MOVES", "if choice", "partial", "does not ask until"),
    ("onegame-main", "print(f\"'{choice}'", "str(f\"'{choice}'", "partial", "no message"),
    ("onegame-main", "    winner = calc", "    input('Drum roll')\n    winner = calc", "pass", ""),
    ("onegame-main", "Your move (rock, paper or scissors)", "Type a move and press Enter", "pass", ""),
    ("onegame-main", "return SECOND_WINS", "return SECOND_WIN", "pass", ""),
    (
        "uses-functions",
        "winner = calculateWinner(user_move, comp_move)",
        "calculateWinner(user_move, comp_move); winner = 0",
        "partial",
        "is not used",
    ),
    ("uses-functions", "        printScores(name, user_won, comp_won)", "", "partial", "`printScores` is not called"),
]


def judge(check, changed):
    files = {path.name: path.read_text() for path in RPS.reference.glob("*.py")} | changed
    with open_programs(RPS.rubric, submission_of(files)) as programs:
        program = programs.program(check.run or "rockpaperscissors.py")
        return load_player(RPS.folder, check.player)(program, **check.options)


@pytest.mark.parametrize(("id", "old", "new", "status", "words"), CASES)
def test_verdict(id, old, new, status, words):
    check = CHECKS[id]
    source = (RPS.reference / (check.run or "rockpaperscissors.py")).read_text()
    assert old in source
    verdict = judge(check, {check.run or "rockpaperscissors.py": source.replace(old, new)})
    assert (verdict.status, words in verdict.message) == (status, True), verdict.message


def test_a_lax_get_choice_is_charged_once():
    files = {name: (RPS.reference / name).read_text() for name in ("getoption.py", "onegame.py")}
    lax = {name: text.replace("if choice in MOVES", "if choice") for name, text in files.items()}
    assert [judge(CHECKS[id], lax).status for id in ("get-choice", "onegame-main")] == ["fail", "pass"]


def test_swapped_moves_are_fine_if_the_right_player_is_named():
    source = (RPS.reference / "onegame.py").read_text()
    source = source.replace("(first_move, second_move)", "(second_move, first_move)")
    assert (
        judge(CHECKS["onegame-main"], {"onegame.py": source.replace("r {winner}", "r {3 - winner}")}).status == "pass"
    )
