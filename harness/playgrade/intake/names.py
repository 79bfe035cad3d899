"""How much a file's name is like the one that a rubric asks for."""

import re
import unicodedata
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate

# Editors and downloads add ".txt", or the ending a second time.
_PROGRAM_ENDING = re.compile(r"(?:\.(py[w23]?|ipynb)(?: ?\(\d+\))?)+(?:\.txt|\.json)?$", re.IGNORECASE)
_COPY_MARKS = re.compile(r"^copy of |(?: ?\(\d{1,3}\)|[-_ ]\d{1,3}|[-_ ]+copy)+$")
# Canvas and some browsers put the mark before the first dot: ex1-1.2.py for ex1.2.py.
_COPY_MARK_BEFORE_A_DOT = re.compile(r"^([^.]+?)(?:-\d{1,3}| ?\(\d{1,3}\))+(?=\.[^.]+\.)")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_PLAIN_TEXT = {"", "txt", "md", "markdown", "rst", "text"}
_PROGRAM = {"py", "ipynb"}


class Similarity(IntEnum):
    """How much one file name is like another. Lower is closer."""

    EXACT = 0
    OTHER_CASE = 1
    COPY = 2  # "Lab1 (1).py", "lab1-2.py", "lab1.py.txt", "lab_1.py"
    MORE_WORDS = 3  # "JD lab1.py"
    MISSPELT = 4
    OTHER_FORM = 5  # a notebook for a script, or README.md for README.txt


def split_name(path: str) -> tuple[str, str]:
    """The stem, and the ending that says what the file holds: ("Lab1", "py") for "src/Lab1.PY.txt"."""
    name = path.rpartition("/")[2].strip()
    if match := _PROGRAM_ENDING.search(name):
        return name[: match.start()], "ipynb" if match[1].lower() == "ipynb" else "py"
    stem, dot, ending = name.rpartition(".")
    if not dot:
        return name, ""
    inner_stem, dot, inner = stem.rpartition(".")
    is_doubled = dot and (inner.lower() == ending.lower() or (ending.lower() == "txt" and inner.lower() in _PLAIN_TEXT))
    return (inner_stem, inner.lower()) if is_doubled else (stem, ending.lower())


def is_program(path: str) -> bool:
    return split_name(path)[1] in _PROGRAM


def is_notebook(path: str) -> bool:
    return split_name(path)[1] == "ipynb"


def is_test_or_setup(path: str) -> bool:
    """Whether this is a test or a package's housekeeping, and so not the program."""
    stem = split_name(path)[0].lower()
    words = _words(split_name(path)[0])
    is_test = len(words) > 1 and bool({words[0], words[-1]} & {"test", "tests"})
    return is_test or stem in ("__init__", "setup", "conftest", "tests")


def similarity(path: str, wanted: str) -> Similarity | None:
    """Compare the last parts of two paths. None means that they are not alike."""
    name, wanted_name = path.rpartition("/")[2], wanted.rpartition("/")[2]
    if name == wanted_name:
        return Similarity.EXACT
    if name.casefold() == wanted_name.casefold():
        return Similarity.OTHER_CASE
    if _COPY_MARK_BEFORE_A_DOT.sub(r"\1", name).casefold() == wanted_name.casefold():
        return Similarity.COPY
    (stem, ending), (wanted_stem, wanted_ending) = split_name(name), split_name(wanted_name)
    endings = {ending, wanted_ending}
    if ending != wanted_ending and not (endings <= _PROGRAM or endings <= _PLAIN_TEXT):
        return None
    spelling, target = "".join(_words(stem)), "".join(_words(wanted_stem))
    if not target:
        return None
    if target in (spelling, "".join(_words(_COPY_MARKS.sub("", stem.lower())))):
        closeness = Similarity.COPY
    elif _holds_words(stem, target) and not is_test_or_setup(name):
        closeness = Similarity.MORE_WORDS
    elif _is_misspelt(spelling, target):
        closeness = Similarity.MISSPELT
    elif spelling == "readme" and target.startswith("readme"):
        return Similarity.OTHER_FORM
    else:
        return None
    return closeness if ending == wanted_ending else Similarity.OTHER_FORM


def _is_misspelt(spelling: str, target: str) -> bool:
    """Whether this is a typing mistake in a long name.

    Another number or last letter, as in "exercise2" or "problem_b", means another file.
    """
    is_sibling = spelling[:-1] == target[:-1] or re.findall(r"\d+", spelling) != re.findall(r"\d+", target)
    return not is_sibling and len(target) >= 6 and bool(get_close_matches(spelling, [target], cutoff=0.88))


def _holds_words(stem: str, target: str) -> bool:
    """Whether whole words of the stem spell the target, so that "lab10" does not hold "lab1"."""
    words = _words(stem)
    spelling, edges = "".join(words), set(accumulate(map(len, words), initial=0))
    return any(spelling.startswith(target, edge) and edge + len(target) in edges for edge in edges)


@lru_cache(maxsize=1024)
def _words(stem: str) -> tuple[str, ...]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(c))
    return tuple(word.casefold() for word in _WORD.findall(_CAMEL_HUMP.sub(" ", bare)))
