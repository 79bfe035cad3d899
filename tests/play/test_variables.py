from playgrade.play import numbers_held, values_held
from support import program_of

SOURCE = """
    class Game:
        def __init__(self):
            self.scores = [3, 4.5]
    game, word, done, lives = Game(), "cat", False, 9
    def play(lives):
        input()
    play(6)
"""


def test_fields_items_and_waiting_functions_are_searched():
    with program_of(SOURCE) as program:
        turn = program.play([], observe=["variables"]).last
    assert numbers_held(turn) == {"game.scores[0]": 3, "game.scores[1]": 4.5, "lives": 6}
    assert ("word", "cat") in values_held(turn)
