"""Learns what to type for each move: rock, Rock, r, 1 or scissor."""

import re
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from playgrade.play import JUNK, Program, Session, known_answers, read_question, would_leave

from .dice import Dice
from .throws import Throw, first_throw
from .words import MOVES, WORDS, lists_the_moves, move_named, moves_in

ALL_DICE = (Dice(0), Dice(1), Dice(2))
MENU_CHARACTERS = 3000
MAX_SPELLINGS = 9
MAX_UNKNOWN_KEYS = 8
_KEY = re.compile(r"(?<![\w'])(\d|[^\W\d_]{1,3})(?![\w'])")


@dataclass(frozen=True)
class Keys:
    """The likeliest key for each move at one question, and how the program took them."""

    of: dict[str, str]
    told_apart: bool  # the moves got different replies
    meet_chance: bool  # the replies depend on a draw
    dice: Dice  # with which the program is least likely to crash

    @property
    def letters(self) -> dict[str, str]:
        """The move for each key that is a letter or a few, in lower case."""
        return {key.lower(): move for move, key in self.of.items() if len(key) <= 3 and key.isalpha()}


def learn_keys(program: Program, session: Session) -> Keys:
    """A key is taken if it fares otherwise than a nonsense word does."""
    route, spellings = session.typed, _spellings(program, session)

    def throws(key: str) -> list[Throw]:
        first = first_throw(program, route, key, ALL_DICE[0])
        # Time-outs are rationed, so a word that hangs the program as nonsense does is tried once.
        if first.hangs and first.trace == first_throw(program, route, JUNK, ALL_DICE[0]).trace:
            return [first] * len(ALL_DICE)
        return [first_throw(program, route, key, dice) for dice in ALL_DICE]

    def merit(key: str) -> tuple[bool, int, int]:
        taken = [mine for mine, junk in zip(throws(key), throws(JUNK), strict=True) if mine.trace != junk.trace]
        survives = any(not each.session.broke for each in taken)
        return survives, len({each.trace for each in taken}), len(taken)

    keys = {}
    for move in MOVES:
        best = next((key for key in spellings[move] if merit(key) == (True, 3, 3)), None)
        keys[move] = best or max(spellings[move], key=merit)
    if lost := [move for move in MOVES if not merit(keys[move])[2]]:
        others = [key for key in _other_answers(program, session) if key not in keys.values()][:MAX_UNKNOWN_KEYS]
        drawn = [key for key in others if first_throw(program, route, key, ALL_DICE[0]).session.draws]
        keys |= _place({key: throws(key) for key in drawn if merit(key) == (True, 3, 3)}, lost)
    # A move that only an `else` catches fares as nonsense does. It is spelled as the others are.
    if model := next((key for key in keys.values() if merit(key)[2]), None):
        for move in (move for move in MOVES if not merit(keys[move])[2]):
            keys[move] = next((key for key in spellings[move] if _style(key) == _style(model)), keys[move])
    table = [[each.trace for each in throws(key)] for key in keys.values()]
    told_apart = any(len(set(column)) > 1 for column in zip(*table, strict=True))
    rocks = throws(keys["rock"])
    gists = {each.gist for each in [each for each in rocks if not each.session.broke] or rocks}
    meet_chance = len(gists) > 1 or (told_apart and any(len(set(row)) > 1 for row in table))
    dice = min(
        ALL_DICE, key=lambda dice: sum(first_throw(program, route, key, dice).session.broke for key in keys.values())
    )
    return Keys(keys, told_apart, meet_chance, dice)


def _other_answers(program: Program, session: Session) -> list[str]:
    """What the question offers, or the source looks for, whatever it may mean."""
    question = read_question(session.last)
    answers = dict.fromkeys([*known_answers(program, session), *question.offers])
    return [answer for answer in answers if answer and not would_leave(question, answer)]


def _place(strangers: dict[str, list[Throw]], lost: list[str]) -> dict[str, str]:
    """An unknown key that plays a round is the move that it always brings up, or begins as, or the one left over."""
    placed: dict[str, str] = {}
    silent = []
    for key, throws in strangers.items():
        echoes = set.intersection(*(set(moves_in(each.text)) for each in throws))
        if len(echoes) == 1:
            placed.setdefault(echoes.pop(), key)
        else:
            silent.append(key)
    for move in lost if len(lost) < len(MOVES) else ():
        alike = [key for key in silent if key.lower().startswith(move[0])]
        if fitting := alike or (silent if len(lost) == len(silent) == 1 else []):
            placed.setdefault(move, fitting[0])
    return {move: key for move, key in placed.items() if move in lost}


def may_take_moves(program: Program, session: Session) -> bool:
    """A cheap test, which spares most other questions the full one."""
    question = read_question(session.last)
    if question.asks_name and not WORDS.says("move", question.text):
        return False
    if lists_the_moves(session.last.reply[-MENU_CHARACTERS:]) or WORDS.says("move", question.text):
        return True
    spellings = _spellings(program, session)
    tried = [JUNK, *spellings["rock"], *spellings["paper"][:2]]
    return len({first_throw(program, session.typed, key, ALL_DICE[0]).trace for key in tried}) > 1


def _spellings(program: Program, session: Session) -> dict[str, list[str]]:
    """Likeliest first: the menu's own keys, the words on the screen, the words in the source, and initials."""
    screen = session.output[-MENU_CHARACTERS:]
    quoted = [
        token.string.strip("'\"")
        for source in program.sources.values()
        for token in source.tokens
        if token.type == tokenize.STRING
    ]
    shown = [screen[each.start : each.end] for each in reversed(WORDS.mentions(screen, *MOVES))]
    legend, offers = _legend(screen, {each.lower() for each in quoted}), read_question(session.last).offers
    spellings = {}
    for move in MOVES:
        words = [word for word in (*shown, *quoted) if word.isalpha() and move_named(word) == move]
        offered = [key for key, label in offers.items() if key != label and move_named(label) == move]
        short = [word for word in quoted if _abbreviates(word.lower(), move)]
        keys = [*legend.get(move, ()), *offered]
        # Where a word has to be capitalised, the program may do that itself.
        tried = [*keys, *words[:1], move, *words, *(key.swapcase() for key in keys), move.title(), *short]
        spellings[move] = list(dict.fromkeys(tried))[:MAX_SPELLINGS]
    return spellings


def _abbreviates(word: str, move: str) -> bool:
    """Such as r, pr or sci. A misspelling that drops a letter counts too."""
    letters = iter(move)
    return word[:1] == move[0] and all(letter in letters for letter in word)


def _legend(screen: str, quoted: set[str]) -> dict[str, list[str]]:
    """The keys in "1 for rock, 2 for paper...", "rock = r, ..." or "rock, paper, scissors (1/2/3)"."""
    marks = [(each.start, each.end, each.meaning) for each in WORDS.mentions(screen, *MOVES)]
    marks += [(*key.span(), key[0]) for key in _KEY.finditer(screen) if _may_be_key(key[0].lower(), quoted)]
    marks.sort()
    fits = list(_alignments(screen, marks))
    return {move: [key] for move, key in min(reversed(fits), key=lambda fit: fit[0])[1].items()} if fits else {}


def _may_be_key(text: str, quoted: set[str]) -> bool:
    """A short word is a key only if the source has it as a string of its own."""
    return text in quoted or (len(text) == 1 and text not in ("a", "i"))


def _alignments(screen: str, marks: list[tuple[int, int, str]]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each run of three moves and three keys, with a cost for the punctuation that parts a key from its move."""
    for start in range(len(marks) - 5):
        run = marks[start : start + 6]
        moves, keys = ([name for _, _, name in run if (name in MOVES) == wanted] for wanted in (True, False))
        if len(set(moves)) != 3 or len(set(keys)) != 3 or len({key.isdigit() for key in keys}) > 1:
            continue
        pattern = "".join("m" if name in MOVES else "k" for _, _, name in run)
        gaps = [screen[left[1] : right[0]] for left, right in pairwise(run)]
        if pattern in ("kmkmkm", "mkmkmk"):
            yield sum(len(re.findall(r"[\n,/|;]", gap)) for gap in gaps[::2]), dict(zip(moves, keys, strict=True))
        elif pattern in ("mmmkkk", "kkkmmm") and "".join(gaps).count("\n") <= 1:
            yield 4, dict(zip(moves, keys, strict=True))


def _style(key: str) -> tuple[bool, ...]:
    return key.isdigit(), len(key) <= 2, key.islower(), key.isupper()
