"""The words that any game may use."""

from pathlib import Path

from playgrade.play.lexicon import Lexicon
from playgrade.play.questions.answers import NAME

GAME_WORDS = Lexicon.load(Path(__file__).with_name("words.toml")).extended({"player": [NAME]})
