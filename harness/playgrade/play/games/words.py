"""The words that any game may use."""

from pathlib import Path

from playgrade.play.lexicon import Lexicon

GAME_WORDS = Lexicon.load(Path(__file__).with_name("words.toml"))
