import pytest

from playgrade.play import GAME_WORDS, read_winner

SAID = {
    "win": [
        "You win!",
        "X wins",
        "Player X has won the game",
        "Player 1 wins!",
        "**** X won. ****",
        "The winner is X",
        "Zadie is the winner",
        "You came closer than the computer and won",
        "You beat the computer",
        "You found my word and won",
        "Congratulations, that is the word!",
        "Sorry about that. You won!",
        "YouWin",
    ],
    "loss": [
        "You lose",
        "Player 2 has won",
        "Player O wins!",
        "O player wins",
        "Winner: O",
        "O's have won",
        "I win",
        "The computer has beaten you",
        "You have been beaten.",
        "You are dead.",
        "You ran out of lives",
        "Sorry, you didn't win",
        "Computer wins! Your wins: 3",
    ],
    "tie": ["It's a draw", "DRAW!", "Nobody wins.", "Neither of you won", "It's a Tie!!", "No winner"],
    None: [
        "Can you win?",
        "You win if you get three in a row",
        "Bob wins",
        "You draw a tile",
        "You win. You lose.",
        "",
    ],
}


@pytest.mark.parametrize(("text", "result"), [(text, result) for result, texts in SAID.items() for text in texts])
def test_who_won(text, result):
    assert read_winner(text, player=["X"], opponent=["O"]).result == result


@pytest.mark.parametrize("text", ["Congratulations!", "Victory", "Your wins: 2", "Did you win?"])
def test_a_hint_is_never_held_against_a_program(text):
    announcement = read_winner(text)
    assert (announcement.result, announcement.against("loss"), announcement.stated) == ("win", None, ())


def test_a_piece_stands_for_the_side_that_played_it():
    words = GAME_WORDS.extended({"fire": ["fire"], "ice": ["ice"], "beats": ["melts"]})
    announcement = read_winner("Fire melts ice.", words, pieces={"ice": "win", "fire": "loss"})
    assert announcement.against("win").clause == "Fire melts ice."
    assert not announcement.stated
