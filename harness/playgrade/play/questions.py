"""Reads what a question asks for, and which answers it offers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playgrade.play.lexicon import Lexicon
from playgrade.run.turn import Turn

WORDS = Lexicon.load(Path(__file__).with_name("words.toml"))
MENU_LINES = 15
LONGEST_LINE = 600

_KEY = r"(?P<key>\d{1,2}|[A-Za-z])"
_UNTIL_NEXT = r"(?P<label>[^,;/|\n]*?)(?=\s*(?:[,;/|\n]|\bor\b|\s[\[(]?\w{1,2}[\]).:=]\s|[\[(]\w[\])]|$))"
# From the surest way of offering an answer to the least sure.
_LABELLED = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"^\W*?{_KEY}\s*(?:[\]).:=>]|-+>?)+\s*(?P<label>[^\W\d].*?)(?=\s+[\[(]?\w[\]).:]\s|$)",
        rf"[\[(<]{_KEY}[\])>](?P<rest>[a-z]+)",
        rf"[\[(<'\"](?P<key>\w{{1,15}})[\])>'\"]\s*(?:for|to|if|=|-|:)\s*{_UNTIL_NEXT}",
        rf"(?<![\w'’]){_KEY}\s*(?:\bfor\b|=)\s*{_UNTIL_NEXT}",  # noqa: RUF001
        rf"(?i:type|enter|press|input|choose|select|say|or|and|,)\s+(?P<key>\d{{1,2}}|[A-Z]+|[b-z])\s+(?:for|to|if)\s+(?!\d){_UNTIL_NEXT}",
        rf"(?i:type|enter|press|input|say)\s+(?P<key>\w+)\s+(?:for|to|if)\s+(?!\d){_UNTIL_NEXT}",
        rf"(?<!\S){_KEY}[).:]\s*(?=[^\W\d]){_UNTIL_NEXT}",
    )
]
_KEY_AFTER_LABEL = re.compile(rf"(?P<label>[^\W\d][\w' ]*?)\s*[\[(]{_KEY}[\])]")
_KEY_BEFORE_LABEL = re.compile(rf"[\[(]{_KEY}[\])]\s*[-:.]?\s*(?=[^\W\d]){_UNTIL_NEXT}")
_SLASHED = re.compile(r"\w+(?:\s*[/|\\]\s*\w+)+")
_QUOTED = re.compile(r"(?<!\w)['\"‘“](\w[\w !?-]{0,24})['\"’”](?!\w)|[\[<](\w{1,15})[\]>]")  # noqa: RUF001
_LISTED = re.compile(
    r"(?:\w+\W?,\s*\W?)*\w+\W?,?\s+or\s+(?:(?:an?|the|to)\s+(?=\w\w))?\W?\w+|(?<=[(\[])\w+(?:,\s*\w+)+(?=[)\]])"
)
_BOUNDS = re.compile(r"(?<![\w.])(\d{1,9})\s*(?:-|–|to|and|through|&|\.\.+)\s*(\d{1,9})(?!\w)")  # noqa: RUF001
_FILLER = frozenset({"or", "the", "an", "to", "your", "enter", "here", "anything", "key", "number", "it"})


@dataclass(frozen=True)
class Question:
    """What a waiting program asks, as far as its words tell."""

    text: str  # the prompt, or the last printed line where the prompt has no words
    offers: dict[str, str]  # each answer shown -> the words that go with it; for a bare word, that word
    bounds: tuple[int, int] | None  # from "between 1 and 10" and the like

    @property
    def asks_name(self) -> bool:
        return WORDS.says("name", self.text)

    @property
    def asks_number(self) -> bool:
        return self.bounds is not None or WORDS.says("number", self.text)

    @property
    def asks_yes_or_no(self) -> bool:
        return WORDS.says("yes-or-no", self.text)

    @property
    def is_pause(self) -> bool:
        return WORDS.says("pause", self.text)


def read_question(turn: Turn) -> Question:
    lines = [line[-LONGEST_LINE:] for line in turn.reply.splitlines()[-4 * MENU_LINES :] if line.strip()][-MENU_LINES:]
    worded = [line for line in lines if re.search(r"[^\W\d]{2}", line)]
    text = worded[-1].strip() if worded else ""
    nearby = "\n".join(worded[-3:])
    offers: dict[str, str] = {}
    for answer, label in (*_labelled("\n".join(lines)), *_bare(text), *_bare(nearby)):
        if answer.lower() not in _FILLER:
            offers.setdefault(answer, label.strip(" .:?!)"))
    return Question(text, offers, _bounds(text))


def _labelled(text: str) -> Iterator[tuple[str, str]]:
    for pattern in _LABELLED:
        for found in pattern.finditer(text):
            rest = found.groupdict().get("rest")
            yield found["key"], found["key"] + rest if rest else found["label"]
            if rest:
                yield found["key"] + rest, found["key"] + rest
    for line in text.splitlines():
        # In "left (1) or right (2)" the last key has no words after it; in "(1) left or (2) right" it has.
        keys = list(re.finditer(r"[\[(]\w{1,2}[\])]", line))
        trailing = bool(keys) and not re.match(r"\s*[-:.]?\s*[^\W\d]", line[keys[-1].end() :])
        for found in (_KEY_AFTER_LABEL if trailing else _KEY_BEFORE_LABEL).finditer(line) if keys else ():
            yield found["key"], found["label"]


def _bare(text: str) -> Iterator[tuple[str, str]]:
    words = [word for found in _SLASHED.findall(text) for word in re.findall(r"\w+", found)]
    words += [quoted or bracketed for quoted, bracketed in _QUOTED.findall(text)]
    words += [word for found in _LISTED.findall(text) for word in re.findall(r"\w+", found)]
    return ((word, word) for word in words)


def _bounds(text: str) -> tuple[int, int] | None:
    pairs = [(int(low), int(high)) for low, high in _BOUNDS.findall(text)]
    return next((pair for pair in reversed(pairs) if pair[0] < pair[1]), None)
