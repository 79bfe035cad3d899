"""Reads one PDF with PDFium. It is a script for a confined child, and can import nothing of playgrade's.

Without arguments it prints each page's size and text. With a page's index it prints that page's text, reads the
spans of it to black out, and prints the page as a PNG file in base 64. All of that is JSON.
"""

import base64
import json
import re
import struct
import sys
import zlib
from typing import Any

import pypdfium2 as pdfium

FILE = "handed-in.pdf"
MAX_PAGES = 100
WIDTH, MAX_HEIGHT = 1400, 4200  # in pixels
BLACK = (40, 40, 40, 255)


def flattened(document: Any, index: int) -> Any:
    """Return a page with its form fields and annotations made part of its text, where names can be found."""
    page = document[index]
    pdfium.raw.FPDFPage_Flatten(page, pdfium.raw.FLAT_NORMALDISPLAY)
    page.close()
    return document[index]


def text_of(characters: Any) -> str:
    """Return a page's text with one character for each of PDFium's, so that a span means the same to both."""
    codes = (pdfium.raw.FPDFText_GetUnicode(characters, index) for index in range(characters.count_chars()))
    return "".join(chr(code) if code <= sys.maxunicode else "?" for code in codes)


def drawn(page: Any, characters: Any, spans: list[tuple[int, int]]) -> bytes:
    width, height = page.get_size()
    scale = min(WIDTH / width, MAX_HEIGHT / height)
    bitmap = page.render(scale, rev_byteorder=True, force_bitmap_format=pdfium.raw.FPDFBitmap_BGR)
    places = bitmap.get_posconv(page)
    for start, end in spans:
        for index in range(start, end):
            left, bottom, right, top = characters.get_charbox(index, loose=True)
            xs, ys = zip(places.to_bitmap(left, bottom), places.to_bitmap(right, top), strict=True)
            bitmap.fill_rect(BLACK, min(xs) - 2, min(ys) - 2, max(xs) - min(xs) + 4, max(ys) - min(ys) + 4)
    return as_png(bitmap)


def as_png(bitmap: Any) -> bytes:
    pixels = bytes(bitmap.buffer)
    rows = b"".join(b"\0" + pixels[at : at + 3 * bitmap.width] for at in range(0, len(pixels), bitmap.stride))
    header = struct.pack(">2I5B", bitmap.width, bitmap.height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 3), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def main() -> None:
    document = pdfium.PdfDocument(FILE)
    document.init_forms()
    if len(sys.argv) == 1:
        pages = (flattened(document, index) for index in range(min(len(document), MAX_PAGES)))
        described = [{"size": page.get_size(), "text": text_of(page.get_textpage())} for page in pages]
        print(json.dumps({"count": len(document), "pages": described}))
        return
    page = flattened(document, int(sys.argv[1]))
    characters = page.get_textpage()
    # JSON would join the two halves of an emoji, and so shift every span after it.
    print(json.dumps(re.sub("[\ud800-\udfff]", "?", text_of(characters))))
    print(json.dumps(base64.b64encode(drawn(page, characters, json.loads(input()))).decode()))


if __name__ == "__main__":
    main()
