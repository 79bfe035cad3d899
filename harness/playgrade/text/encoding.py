"""Turns bytes into text, however an editor or a spreadsheet saved them."""

import json
from dataclasses import dataclass

from charset_normalizer import from_bytes

# Latin-1 takes any bytes, so there is always a match.
_ENCODINGS = ["utf_8", "cp1252", "latin_1"]


@dataclass(frozen=True)
class Decoded:
    """A file's text, and what it takes to write the file back byte for byte."""

    exact: str  # with its own line ends, and without the byte order mark
    encoding: str  # for messages, such as "utf-16"
    codec: str  # for writing: it has a fixed byte order and adds no mark, such as "utf-16-le"
    has_bom: bool

    @property
    def text(self) -> str:
        """The text with "\\n" line ends."""
        return plain_line_ends(self.exact.lstrip("\ufeff"))


def decode(data: bytes) -> Decoded:
    """Decode bytes in the first encoding that fits all of them.

    An empty sample turns off the library's scoring of how natural the text looks. That scoring rejects or misreads
    valid files, such as ASCII art and colour codes, and would let a mark depend on the library's version.
    """
    # JSON's rule suits any text: a byte order mark or, without one, the zero bytes of the first character.
    candidates = [json.detect_encoding(data).removesuffix("-sig").replace("-", "_"), *_ENCODINGS]
    if candidates[0].endswith(("_le", "_be")):
        candidates.remove("utf_8")  # which takes zero bytes too, and would end the library's search
    matches = from_bytes(data, steps=1, chunk_size=0, cp_isolation=candidates, preemptive_behaviour=False)
    match = min(matches, key=lambda each: candidates.index(each.encoding))
    encoding = match.encoding.replace("_", "-")
    order = ("-le" if data.startswith(b"\xff") else "-be") if encoding in ("utf-16", "utf-32") else ""
    return Decoded(str(match), encoding, encoding + order, match.bom)


def to_text(data: bytes) -> str:
    """Decode bytes to text with "\\n" line ends and no byte order mark."""
    return decode(data).text


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
