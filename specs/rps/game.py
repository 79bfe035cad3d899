"""The rules of the game, its words, and the way to its first move."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from playgrade.play import GAME_WORDS, ChoiceGame, Lexicon, Program, Reply, Result, Rig, Vocabulary, once_per_program

WORDS = Lexicon.load(Path(__file__).with_name("lexicon.toml"), GAME_WORDS)
MOVES = ("rock", "paper", "scissors")
RESULTS: tuple[Result, ...] = ("tie", "win", "loss")
OPPOSITE: dict[Result, Result] = {"win": "loss", "loss": "win", "tie": "tie"}
SIDES: dict[str, Result] = {"player": "win", "opponent": "loss"}

VOCABULARY = Vocabulary(WORDS, MOVES)
announced, is_plain, moves_in = VOCABULARY.announced, VOCABULARY.is_plain, VOCABULARY.moves_in
masked, plain = VOCABULARY.masked, VOCABULARY.plain


class RpsGame(ChoiceGame):
    """A match that waits for its first move."""

    vocabulary = VOCABULARY

    def match(self, moves: Iterable[str], rig: Rig, route: Sequence[str] | None = None) -> list[Reply]:
        """Play these moves, or as many of them as the match lasts."""
        return self.play(self.start(rig, route=route), (self.keys[move] for move in moves))


@once_per_program
def find_game(program: Program) -> RpsGame:
    return RpsGame.find(program)


def result_of(mine: str, theirs: str) -> Result:
    """The true result of a round. Each move beats the one before it."""
    return RESULTS[(MOVES.index(mine) - MOVES.index(theirs)) % 3]
