"""Reads a word that is shown with some of its letters hidden."""

import re

HIDDEN = "_"
_PLACEHOLDERS = "_*?#.•·□■▢☐–—-"  # noqa: RUF001
_CELL = rf"(?:[^\W\d_]|[{_PLACEHOLDERS}])"
_BETWEEN = r"""[ \t,'"|\[\]()]"""
_ALONE = rf"(?<![\w{_PLACEHOLDERS}])(?:_+|{_CELL})(?![\w{_PLACEHOLDERS}])"
_COMPACT = re.compile(rf"{_CELL}+")
_SPACED = re.compile(rf"{_ALONE}(?:{_BETWEEN}+{_ALONE})+")
_ONE_A_LINE = re.compile(rf"(?:^{_BETWEEN}*{_CELL}{_BETWEEN}*(?:\n+|\Z)){{2,}}", re.MULTILINE)
_PIECE = r"[^\W\d_]*_[^\W\d]*"
_UNEVEN = re.compile(rf"(?<!\w)(?:([^\W\d_]+) +)?({_PIECE}(?: +(?:[^\W\d_]+ +)?{_PIECE})*)(?: +([^\W\d_]+))?")
_TO_HIDDEN = str.maketrans(dict.fromkeys(_PLACEHOLDERS, HIDDEN))


def read_masks(text: str, word: str) -> list[str]:
    """Return each way that a text shows this word, in lower case and with `_` for a hidden letter.

    It may be in one piece, spaced out, a Python list, or one letter to a line, with `_`, `-`, `*` or the like.
    A rule or a drawing that is as long as the word reads as the word with nothing found.
    """
    word = word.lower()
    return [
        each for each in masked_words(text, len(word)) if all(a in (b, HIDDEN) for a, b in zip(each, word, strict=True))
    ]


def masked_words(text: str, length: int) -> list[str]:
    """Return everything in a text that may be a masked word of this length, in the order that it stands."""
    found = []
    for match in _COMPACT.finditer(text):
        found += [(match.start(), each) for each in dict.fromkeys((match[0], match[0].rstrip(".?")))]
    for match in (*_SPACED.finditer(text), *_ONE_A_LINE.finditer(text)):
        cells = "".join(cell[0] for cell in re.findall(rf"_+|{_CELL}", match[0]))
        # A one-letter word or the guess itself may stand just before it.
        found += [(match.start(), each) for each in (cells, *[cells[1:]] * cells[0].isalpha())]
    known = {each for _, each in found}
    for match in _UNEVEN.finditer(text):  # as in "ap_ _ e", where only a hidden letter has spaces
        before, middle, after = (each.replace(" ", "") for each in match.groups(""))
        joined = dict.fromkeys(start + middle + end for start in (before, "") for end in (after, ""))
        found += [(match.start(), each) for each in joined if each not in known]
    return [each.lower().translate(_TO_HIDDEN) for _, each in sorted(found) if len(each.lower()) == length]
