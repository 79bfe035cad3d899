"""Hides who a student is."""

import re
import unicodedata
from collections.abc import Iterable

from playgrade.results.model import SubmissionResult

REDACTED = "\u2022" * 4
MIN_NAME_LENGTH = 2
MIN_SUBSTRING_LENGTH = 4  # of a name that is also hidden inside a longer word of a file's name
LETTER = r"[^\W\d_]"
# E-mail addresses and student numbers tell who it is, even where no roster lists them.
_ANY_IDENTIFIER = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?<![\d.])\d{7,10}(?!\d)"


class Mask:
    """The mask that hides nothing, for when names are shown."""

    def text(self, text: str) -> str:
        return text

    def code(self, text: str) -> str:
        return text

    def path(self, path: str) -> str:
        return path


class NameMask(Mask):
    """Hides one student's names and identifiers."""

    def __init__(self, result: SubmissionResult) -> None:
        whole = {result.id, result.name, result.group}
        for member in result.members:
            whole |= {member.name, member.id, member.username, member.student_id, member.email.partition("@")[0]}
        names = [result.name, *(member.name for member in result.members)]
        words = _spellings(word for name in names for word in re.findall(f"{LETTER}+", name))
        # A short id such as "17" would hide every 17 in the program.
        whole = _spellings(name for name in whole if not (name.isdigit() and len(name) < 5))
        phrases = whole - words
        capitalised = {form for word in words for form in (word.capitalize(), word.upper(), word[0].upper() + word[1:])}
        # A lone word is hidden only with a capital, so that Will and Max can still read "will" and "max".
        self._code = re.compile(f"(?i:{_as_words(phrases)})|{_as_words(capitalised)}")
        self._text = re.compile(f"{_ANY_IDENTIFIER}|(?i:{_as_words(whole)})|{_as_words(capitalised)}")
        long = [name for name in whole | words if len(name) >= MIN_SUBSTRING_LENGTH]
        self._path = re.compile(f"{_ANY_IDENTIFIER}|{_any_of(long)}|{_as_words(whole | words)}", re.IGNORECASE)
        self._file_names = re.compile(r"(?<![\w./-])[\w/-]+\.[A-Za-z]\w{0,5}\b")

    def text(self, text: str) -> str:
        return self._file_names.sub(lambda match: self.path(match[0]), self._text.sub(REDACTED, text))

    def code(self, text: str) -> str:
        """Hide names in code that is neither a comment nor a string."""
        return self._code.sub(REDACTED, text)

    def path(self, path: str) -> str:
        return self._path.sub(REDACTED, path)


def _spellings(names: Iterable[str]) -> set[str]:
    """Return each name with and without its accents."""
    return {form for name in names for form in (name, _without_accents(name)) if len(form) >= MIN_NAME_LENGTH}


def _without_accents(text: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", text) if not unicodedata.combining(part))


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"


def _as_words(names: Iterable[str]) -> str:
    return f"(?<!{LETTER})(?:{_any_of(names)})(?!{LETTER})"
