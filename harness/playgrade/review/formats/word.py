"""Word files. mammoth formats the body, and what it leaves out is added as plain text."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from playgrade.review.formats import prose
from playgrade.review.masking import Mask

MAX_UNPACKED_BYTES = 40 * 2**20
PARTS = {
    "Header": r"header\d*",
    "Body": r"document\d*|footnotes|endnotes|diagrams/data\d*|charts/chart\d*",
    "Footer": r"footer\d*",
    "Comments": r"comments",
}
_SPACES = {"tab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}


def from_word(data: bytes, mask: Mask) -> str:
    import mammoth  # type: ignore[import-untyped, unused-ignore]

    parts = _paragraphs_by_part(data)
    body = mammoth.convert_to_html(
        io.BytesIO(data), style_map="u => u", include_embedded_style_map=False, external_file_access=False
    ).value
    # A note's number stands in the middle of its paragraph.
    shown = _letters(html.unescape(re.sub(r'<sup><a href="#[^>]*>\[\d+\]</a></sup>|<[^>]*>', "", body)))
    lost = [paragraph for paragraph in parts["Body"] if _letters(paragraph) not in shown]
    before = prose.section("Header", parts["Header"])
    after = prose.section(prose.NOT_PLACED, lost) + "".join(prose.section(n, parts[n]) for n in ("Footer", "Comments"))
    return prose.cleaned(before + body + after, lambda name: None, mask)


def text_of_word(data: bytes) -> str:
    """Return all of the file's text, a paragraph to a line."""
    return "".join(f"{paragraph}\n" for paragraphs in _paragraphs_by_part(data).values() for paragraph in paragraphs)


def _paragraphs_by_part(data: bytes) -> dict[str, list[str]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError("too large when unpacked")
        found = {}
        for title, pattern in PARTS.items():
            names = sorted(name for name in archive.namelist() if re.fullmatch(rf"word/(?:{pattern})\.xml", name))
            texts = [text for name in names for text in _paragraphs(ElementTree.fromstring(archive.read(name)))]
            # The first page, odd pages and even pages often have the same header.
            found[title] = list(dict.fromkeys(texts)) if title in ("Header", "Footer") else texts
        return found


def _paragraphs(root: ElementTree.Element) -> Iterator[str]:
    for element in root:
        if _name(element) == "p" and (text := "".join(_pieces(element)).strip()):
            yield text
        if _name(element) != "Fallback":  # an older Word's copy of a text box
            yield from _paragraphs(element)


def _pieces(parent: ElementTree.Element) -> Iterator[str]:
    """Yield a paragraph's own text, without that of the text boxes in it."""
    for element in parent:
        name = _name(element)
        if name == "t":
            yield element.text or ""
        elif name in _SPACES:
            yield _SPACES[name]
        elif name not in ("p", "pPr", "moveFrom"):
            yield from _pieces(element)


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
