"""Markdown, HTML and Word files, as markup in which nothing can run, load or pose as part of the page."""

import html
import io
import re
import zipfile
from collections.abc import Callable

import nh3
from markdown_it import MarkdownIt

from playgrade.review.masking import Mask

MAX_UNPACKED_BYTES = 40 * 2**20
MISSING_PICTURE = "[a picture that cannot be shown]"
TAGS = {
    *("p", "br", "hr", "div", "span", "blockquote", "pre", "code", "a", "img", "ul", "ol", "li", "dl", "dt", "dd"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "b", "strong", "i", "em", "u", "s", "del", "sub", "sup"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
ATTRIBUTES = {"a": {"href"}, "img": {"src"}, "td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}}
_EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|bmp|svg\+xml);base64,[\w+/=\s%]*")
_TAG_OR_TEXT = re.compile(r'(<(?:[^>"]|"[^"]*")*>)|([^<]+)')

PictureFinder = Callable[[str], str | None]  # from the name that a student used, to an address


def from_markdown(text: str, find_picture: PictureFinder, mask: Mask) -> str:
    return from_html(MarkdownIt().enable(["table", "strikethrough"]).render(text), find_picture, mask)


def from_word(data: bytes, mask: Mask) -> str:
    import mammoth  # type: ignore[import-untyped, unused-ignore]

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError("too large when unpacked")
    converted = mammoth.convert_to_html(io.BytesIO(data), include_embedded_style_map=False, external_file_access=False)
    return from_html(converted.value, lambda name: None, mask)


def from_html(markup: str, find_picture: PictureFinder, mask: Mask) -> str:
    def allowed(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return value if _EMBEDDED_PICTURE.fullmatch(value) else find_picture(value)
        if attribute == "href":
            return value if value.startswith(("https://", "http://")) and mask.path(value) == value else None
        return value

    def masked(match: re.Match[str]) -> str:
        return match[1] or html.escape(mask.text(html.unescape(match[2])))

    clean = nh3.clean(
        markup,
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=allowed,
        url_schemes={"http", "https", "data", "attachment"},
        set_tag_attribute_values={"a": {"target": "_blank"}, "img": {"alt": MISSING_PICTURE}},
    )
    return _TAG_OR_TEXT.sub(masked, clean)
