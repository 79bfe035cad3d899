"""Lists what might be typed for each of a game's moves, from the screen and the source."""

import re
import tokenize
from collections.abc import Iterator, Sequence
from itertools import pairwise

from playgrade.play.games.vocabulary import Vocabulary
from playgrade.play.program import Program
from playgrade.play.questions.reading import read_question
from playgrade.run.session import Session

MENU_CHARACTERS = 3000
MAX_SPELLINGS = 9
_KEY = re.compile(r"(?<![\w'])(\d|[^\W\d_]{1,3})(?![\w'])")

Mark = tuple[int, int, str]  # the start and end of a move or a key on the screen, and which it is


def likely_spellings(program: Program, session: Session, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """Each move's spellings, likeliest first: the menu's keys, the words on the screen and in the source, initials."""
    screen = session.output[-MENU_CHARACTERS:]
    tokens = (token for source in program.sources.values() for token in source.tokens)
    quoted = [token.string.strip("'\"") for token in tokens if token.type == tokenize.STRING]
    mentions = vocabulary.words.mentions(screen, *vocabulary.moves)
    shown = [screen[each.start : each.end] for each in reversed(mentions)]
    marks = [(each.start, each.end, each.meaning) for each in mentions]
    legend = _legend(screen, marks, vocabulary.moves, {each.lower() for each in quoted})
    labels = {key: label for key, label in read_question(session.last).offers.items() if key != label}

    spellings = {}
    for move in vocabulary.moves:
        words = [word for word in (*shown, *quoted) if word.isalpha() and vocabulary.move_named(word) == move]
        keys = [*legend.get(move, ()), *(key for key, label in labels.items() if vocabulary.move_named(label) == move)]
        short = [word for word in quoted if _abbreviates(word.lower(), move)]
        # Where a word has to be capitalised, the program may do that itself.
        tried = [*keys, *words[:1], move, *words, *(key.swapcase() for key in keys), move.title(), *short]
        spellings[move] = list(dict.fromkeys(tried))[:MAX_SPELLINGS]
    return spellings


def _abbreviates(word: str, move: str) -> bool:
    """Whether a word is the move's initial, followed by some of its other letters."""
    letters = iter(move)
    return word[:1] == move[0] and all(letter in letters for letter in word)


def _legend(screen: str, named: list[Mark], moves: Sequence[str], quoted: set[str]) -> dict[str, list[str]]:
    """The keys in "1 for red, 2 for blue", "red = r, blue = b" or "red, blue (1/2)"."""
    keys = [(*key.span(), key[0]) for key in _KEY.finditer(screen) if _may_be_key(key[0].lower(), quoted)]
    fits = list(_alignments(screen, sorted([*named, *keys]), moves))
    return {move: [key] for move, key in min(reversed(fits), key=lambda fit: fit[0])[1].items()} if fits else {}


def _may_be_key(text: str, quoted: set[str]) -> bool:
    """Whether this is a lone letter or digit, or a short word that the source has as a string of its own."""
    return text in quoted or (len(text) == 1 and text not in ("a", "i"))


def _alignments(screen: str, marks: list[Mark], moves: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each run of all the moves and as many keys, with a cost for the punctuation that parts a key from its move."""
    size = len(moves)
    for start in range(len(marks) - 2 * size + 1):
        run = marks[start : start + 2 * size]
        named, keys = ([name for _, _, name in run if (name in moves) == wanted] for wanted in (True, False))
        if len(set(named)) != size or len(set(keys)) != size or len({key.isdigit() for key in keys}) > 1:
            continue
        pattern = "".join("m" if name in moves else "k" for _, _, name in run)
        gaps = [screen[left[1] : right[0]] for left, right in pairwise(run)]
        if pattern in ("km" * size, "mk" * size):
            yield sum(len(re.findall(r"[\n,/|;]", gap)) for gap in gaps[::2]), dict(zip(named, keys, strict=True))
        elif pattern in ("m" * size + "k" * size, "k" * size + "m" * size) and "".join(gaps).count("\n") <= 1:
            yield size + 1, dict(zip(named, keys, strict=True))
