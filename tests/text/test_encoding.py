import codecs
import random

import pytest

from playgrade.text.encoding import decode, to_text
from playgrade.text.spreadsheet import parse_sheet

SAVED_AS = [
    (b"", "utf-8"),
    (b"", "cp1252"),
    (b"", "utf-16-le"),
    (b"", "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
]
# Short or odd enough that a guess from how the text looks goes wrong.
TEXTS = ["", "#\n", "é\n", "ÉÈÀ\n", "Zoë\u2019s\n", "#. .#\n .#.#\n", 'print("\x1b[31mred\x1b[0m")\n', "-" * 5000 + "é"]


@pytest.mark.parametrize(("bom", "codec"), SAVED_AS)
def test_text_reads_back_as_it_was_saved(bom, codec):
    for text in TEXTS:
        assert to_text(bom + text.replace("\n", "\r\n").encode(codec)) == text


@pytest.mark.parametrize("text", ["🎲🎲🎲", "╔══╗\n║♠♥║\n╚══╝\n", "a\u200bb\0", 'open(name, encoding="latin-1")  # é'])
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert to_text(text.encode()) == text


def test_any_bytes_can_be_written_back_as_they_were():
    chance = random.Random(0)
    for _ in range(2000):
        data = chance.choice(SAVED_AS)[0] + chance.randbytes(chance.randrange(12))
        decoded = decode(data)
        assert ("\ufeff" * decoded.has_bom + decoded.exact).encode(decoded.codec) == data


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_a_sheet_in_utf16_needs_no_byte_order_mark(codec):
    sheet = parse_sheet("name,id\nZoë,7\n".encode(codec), "class.csv", bool)
    assert (sheet.headings, sheet.encoding, sheet.has_bom) == (("name", "id"), codec, False)
