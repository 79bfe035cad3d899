"""Reads text however an editor saved it."""

import codecs
from contextlib import suppress

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> tuple[str, str]:
    """Give the text, with "\\n" line ends and no byte order mark, and the encoding that it was read in."""
    for encoding in (*wide_encodings(data), "utf-8", "cp1252"):
        with suppress(UnicodeDecodeError):
            return plain_line_ends(data.decode(encoding).lstrip("\ufeff")), encoding
    return plain_line_ends(data.decode("latin-1")), "latin-1"


def wide_encodings(data: bytes) -> list[str]:
    """The encodings of two or four bytes a character that this may be in, by its mark or by its zero bytes."""
    if marked := [encoding for mark, encoding in _WIDE_MARKS if data.startswith(mark)]:
        return marked
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 and even.count(0) <= len(even) / 10:
        return ["utf-16-le"]
    if even.count(0) > len(even) / 2 and odd.count(0) <= len(odd) / 10:
        return ["utf-16-be"]
    return []


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
