"""Tells the numbers that are written into a message from those that a program works out."""

import re
import tokenize

from playgrade.source import Source


def without_spelled_out(said: str, source: Source) -> str:
    """Remove from a reply each of the source's messages that has a number written into it."""
    texts = [
        token.string for token in source.tokens if token.string[-1:] in ("'", '"') or _is_f_string_text(token.type)
    ]
    spelled_out = [part for text in texts for part in re.split(r"\{[^{}]*\}|%[\d.]*[sdf]|\\n|['\"]", text)]
    for part in sorted(spelled_out, key=len, reverse=True):
        if re.search(r"\d", part) and re.search(r"[^\d\s.]", part):
            said = said.replace(part, " ")
    return said


def _is_f_string_text(kind: int) -> bool:
    return tokenize.tok_name[kind] == "FSTRING_MIDDLE"


def prints_dashes(source: Source) -> bool:
    """Whether a string in the source ends in a dash, or has one before a field, so that a number may follow it."""
    texts = (
        token.string for token in source.tokens if token.string[-1:] in ("'", '"') or _is_f_string_text(token.type)
    )
    return any(re.search(r"""[-\u2212\u2013][$\u20ac\u00a3]?(?:['"]*$|[{%])""", text) for text in texts)
