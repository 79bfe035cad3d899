"""The reference solution, with one fault at a time in the lab's own functions."""

import pytest

from playgrade.rubric.locate import find_assignment
from playgrade.rubric.players import load_player
from support import program_of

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


@pytest.mark.parametrize(("id", "old", "new", "status", "words"), CASES)
def test_verdict(id, old, new, status, words):
    check = CHECKS[id]
    source = (RPS.reference / (check.run or "rockpaperscissors.py")).read_text()
    assert old in source
    with program_of(source.replace(old, new)) as program:
        verdict = load_player(RPS.folder, check.player)(program, **check.options)
    assert (verdict.status, words in verdict.message) == (status, True), verdict.message
