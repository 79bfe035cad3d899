"""Makes students' text safe to show, shortens it, and puts counts into words."""

import re
import unicodedata
from decimal import Decimal

# Control codes other than tab and line feed, marks that reorder or break a line, and what UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_ESCAPE_CODES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)|[()][0-9A-B]|[0-9=>@-Z\\c])"
)
_CODE = re.compile(r"`([^`\n]+)`")
_CODE_OR_SECOND_STOP = re.compile(r'(`[^`\n]+`)|(?<=[.!?]")(?<!"[.!?]")\.(?!\S)')


def printable(text: str) -> str:
    """Spell out, as Python would, each character that a terminal or a browser would act on and not show."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def plain_text(text: str) -> str:
    """Drop colour codes, and end every line with a line feed alone."""
    return _ESCAPE_CODES.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def clipped(text: str, most: int) -> str:
    """Cut the middle out of a long line, and say so."""
    if len(text) <= most + 40:
        return text
    return f"{text[: most // 2]} [{len(text) - most:,} characters left out] {text[-(most // 2) :]}"


def counted(number: int | Decimal, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def typed_line(line: str) -> str:
    """Name a typed line in a sentence. Quotes round nothing, or round blanks, would not be understood."""
    return repr(line) if line.strip() else "a line of spaces" if line else "an empty line"


def split_code(text: str) -> list[str]:
    """Split a title or a message at its backticks. Prose and code alternate, and prose is first."""
    return _CODE.split(text)


def without_code(text: str) -> str:
    """Drop the backticks round code, for a place that cannot set it apart."""
    return "".join(split_code(text))


def punctuated(message: str) -> str:
    """Drop the full stop after a quotation that ends a sentence itself."""
    prose, colon, drawing = message.partition(":\n")
    return _CODE_OR_SECOND_STOP.sub(r"\1", prose) + colon + drawing


def name_order(name: str) -> tuple[list[str | int], str]:
    """Sort names as a class list does: whatever their capitals and accents, and with "group 2" before "group 10"."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(char))
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"([0-9]{1,18})", bare))], name


def split_drawing(message: str) -> tuple[str, str]:
    """Split a message into its prose and any drawing, which is all that follows a line that ends in a colon."""
    prose, colon, drawing = message.partition(":\n")
    return prose + colon.rstrip(), drawing
