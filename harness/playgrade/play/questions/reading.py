"""Reads what a question asks for, and which answers it offers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from playgrade.play.lexicon import Lexicon
from playgrade.run.turn import Turn

WORDS = Lexicon.load(Path(__file__).with_name("words.toml"))
MENU_LINES = 15
NEARBY_LINES = 3
MAX_LINE_LENGTH = 600

_PLAIN_MARKS = str.maketrans("‘’“”–\t", "''\"\"- ")  # noqa: RUF001
_KEY = r"(?P<key>\d{1,2}|[A-Za-z])"
_VERB = r"\b(?i:type|enter|press|input|say|hit)(?: in)?"
_LINK = r"(?:for|to|if)\b"
_NEXT_KEY = rf"\s[\[(]?\w{{1,2}}[\]).:=]\s|\s\d[).:-]|[\[(]\w[\])]|{_VERB} +\S+ +{_LINK}"
_NEXT_ITEM = r" +[\[(]?\w[\]).:] | +\d *[).:=-]\D| +\w [=-] "
_LABEL = rf"(?P<label>[^,;/|\n]*?)(?= *(?:[,;/|\n]|[.?!] |\bor\b|{_NEXT_KEY}|$))"
# Ways to tie an answer to its meaning, from the surest to the least sure.
_LABELLED = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"[\[(<]{_KEY}[\])>](?P<rest>[a-z]+)",  # (n)orth
        rf"^[^\w\n]*?{_KEY} *(?:[\]).:=>]|-+>?)+ *(?P<label>[^\W\d].*?)(?:,? or|,)?(?={_NEXT_ITEM}|$)",  # 1. North
        rf"[\[(<'\"](?P<key>\w[\w ]{{0,20}})[\])>'\"] *(?:{_LINK}|[=:-](?= *\w)) *{_LABEL}",  # 'n' for north
        rf"(?<![\w'])(?P<key>-?\d{{1,2}}|[A-Za-z]) *(?:\bfor\b|=(?!=)) *(?=\S){_LABEL}",  # n = north
        rf"(?:{_VERB}|\b(?i:choose|select|or|and)|,) +(?P<key>-?\d{{1,2}}|[A-Z]+|[b-z]) +{_LINK} +(?!\d){_LABEL}",
        rf"{_VERB} +(?P<key>\w+) +{_LINK} +(?!\d){_LABEL}",  # type north to go on
        rf"\bor +(?P<key>[a-z]+) +to +(?!\d){_LABEL}",
        rf"(?i:to|for|if) (?P<label>[^.,;:\n]{{1,60}}),? {_VERB} +['\"]?(?P<key>-?\d{{1,2}}|[A-Z]\w*)\b(?! +{_LINK})",
        rf"(?:(?<!\S)|\((?=\w+:)){_KEY}[):] *(?=[^\W\d]){_LABEL}",  # go 1) north 2) south
        rf"(?<!\S)(?P<key>\d)(?:\.| -|-(?=[A-Z])) *(?=[^\W\d]){_LABEL}",  # go 1.north 2.south
    )
]
_BRACKETED_KEY = re.compile(rf"[\[(](?:{_VERB} )?{_KEY}[\])]")
_LABEL_BEFORE = re.compile(r"(?:.*(?:[,;:?!.]|\b(?:or|either|want to|like to)\b))?(.*)")
_LABEL_AFTER = re.compile(rf" *[-:.]? *(?=[^\W\d]){_LABEL}")
_SLASHED = re.compile(r"\b\w+(?: *[/|\\] *\w+)+")
_QUOTED = re.compile(r"(?<!\w)['\"](\w[\w !?-]{0,24})['\"](?!\w)|[\[<](\w{1,15})[\]>]")
_ARTICLE = r"(?:(?:an?|the|to|just) +(?=\w\w))?"
_LISTED = re.compile(
    rf"\b(?:\w+['\")]?, *['\"(]?)*\w+['\")]?,? +(?i:or) +{_ARTICLE}['\"(]?\w+"  # north, east or west
    r"|(?<=[(\[])\w+(?:, *\w+)+(?=[)\]])"  # (north, west)
    r"|\b\w+(?:, *\w+){2,}(?=\W*$)"  # north, east, west?
)
_BOUNDS = re.compile(r"(?<![\w.])(\d{1,9}) *(?:-|to|and|through|thru|&|\.\.+) *(\d{1,9})(?!\w)")


@dataclass(frozen=True)
class Question:
    """What a waiting program asks, as far as its words tell."""

    text: str  # the prompt, or the last printed line where the prompt has no words
    offers: dict[str, str]  # each answer shown -> the words that go with it; for a bare word, that word
    bounds: tuple[int, int] | None  # from "between 1 and 10" and the like
    lists: tuple[tuple[str, ...], ...] = ()  # the offers again, grouped by how they are shown

    @property
    def asks_name(self) -> bool:
        return WORDS.says("name", self.text)

    @property
    def asks_number(self) -> bool:
        return self.bounds is not None or WORDS.says("number", self.text)

    @property
    def asks_yes_or_no(self) -> bool:
        if any(WORDS.says("yes", offer) for offer in self.offers):
            return True
        return WORDS.says("yes-or-no", self.text) and not (WORDS.says("open", self.text) or self.is_pause)

    @property
    def is_pause(self) -> bool:
        return WORDS.says("pause", self.text)

    def labels(self, answer: str) -> list[str]:
        """The words that the question shows with this answer, in any letter case."""
        return [label for offer, label in self.offers.items() if offer.lower() == answer.lower()]

    def means(self, answer: str, words: Lexicon, *meanings: str) -> bool:
        """Whether the answer, or the words shown with it, has one of these meanings."""
        return any(words.says(each, text) for each in meanings for text in (answer, *self.labels(answer)))


def read_question(turn: Turn) -> Question:
    """Read the end of a reply, where the question and its menu stand."""
    return _read(turn.reply[-MENU_LINES * MAX_LINE_LENGTH :])


@lru_cache(maxsize=512)
def _read(reply: str) -> Question:
    lines = [line[-MAX_LINE_LENGTH:] for line in reply.translate(_PLAIN_MARKS).splitlines() if line.strip()][
        -MENU_LINES:
    ]
    worded = [line for line in lines if re.search(r"[^\W\d]{2}|\w/\w", line)]
    text = worded[-1].strip() if worded else ""
    nearby = worded[-NEARBY_LINES:]
    labelled = [(key, label) for key, label in _labelled(lines) if not WORDS.says("filler", key)]
    lists = [[key for key, _ in labelled], *(found for line in reversed(nearby) for found in _bare(line))]
    offers: dict[str, str] = {}
    for answer, label in (*labelled, *((word, word) for found in lists[1:] for word in found)):
        offers.setdefault(answer, label.strip(" .:?!)") or answer)
    bounds = _bounds(text)
    if not bounds and not offers and not WORDS.says("name", text) and WORDS.says("open", text):
        bounds = _bounds("\n".join(line for line in nearby if WORDS.says("number", line)))
    return Question(text, offers, bounds, tuple(tuple(dict.fromkeys(found)) for found in lists if found))


def _labelled(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each answer that has a label, from the surest way of showing one to the least sure."""
    by_line = map(_labelled_in, "\n".join(lines).splitlines(keepends=True))
    return (pair for by_way in zip(*by_line, strict=True) for pairs in by_way for pair in pairs)


@lru_cache(maxsize=2048)  # a menu comes again and again, under a changing score
def _labelled_in(line: str) -> tuple[tuple[tuple[str, str], ...], ...]:
    """The answers and labels in one line, for each way of showing them."""
    ways = (*(_matched(pattern, line) for pattern in _LABELLED), _bracketed(line.removesuffix("\n")))
    return tuple(map(tuple, ways))


def _matched(pattern: re.Pattern[str], line: str) -> Iterator[tuple[str, str]]:
    for found in pattern.finditer(line):
        if rest := found.groupdict().get("rest"):
            yield from ((key, found["key"] + rest) for key in (found["key"], found["key"] + rest))
        else:
            yield found["key"], found["label"]


def _bracketed(line: str) -> Iterator[tuple[str, str]]:
    """Each bracketed key and its label, as in "left (1) or right (2)" and "(1) left or (2) right"."""
    keys = list(_BRACKETED_KEY.finditer(line))
    labels_follow = bool(keys) and _LABEL_AFTER.match(line, keys[-1].end()) is not None
    start = 0
    for key in keys:
        if labels_follow:
            after = _LABEL_AFTER.match(line, key.end())
            yield key["key"], after["label"] if after else ""
        elif not re.search(r"\w$", line[: key.start()]) or key["key"] != "s":  # not the plural in "point(s)"
            before = _LABEL_BEFORE.match(line[start : key.start()])
            yield key["key"], before[1] if before else ""
        start = key.end()


@lru_cache(maxsize=512)
def _bare(line: str) -> tuple[tuple[str, ...], ...]:
    """Each list of answers that come with no words of their own."""
    found = [re.findall(r"\w+", each) for each in _SLASHED.findall(line)]
    found = [words for words in found if not _is_fraction(words)]
    found.append([quoted or bracketed for quoted, bracketed in _QUOTED.findall(line)])
    found += [re.findall(r"\w+", each) for each in _LISTED.findall(line)]
    return tuple(tuple(word for word in words if not WORDS.says("filler", word) or " " in word) for words in found)


def _is_fraction(words: list[str]) -> bool:
    """Whether these are numbers such as "3/10" or "50/50". Numbered options count up from 0 or 1."""
    numbers = [int(word) for word in words if re.fullmatch(r"[0-9]{1,9}", word)]
    counts_up = all(high == low + 1 for low, high in pairwise(numbers))
    return len(numbers) == len(words) and not (counts_up and numbers[0] <= 1)


def _bounds(text: str) -> tuple[int, int] | None:
    pairs = [(int(low), int(high)) for low, high in _BOUNDS.findall(text)]
    return next((pair for pair in reversed(pairs) if pair[0] < pair[1]), None)
