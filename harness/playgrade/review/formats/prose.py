"""Markdown and HTML, as markup in which nothing can run, load or pose as part of the page."""

import html
import re
from collections.abc import Callable, Iterable
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt

from playgrade.review.masking import Mask

MISSING_PICTURE = "[a picture that cannot be shown]"
NOT_PLACED = "Also in the file"
TAGS = {
    *("p", "br", "hr", "div", "span", "blockquote", "pre", "code", "a", "img", "ul", "ol", "li", "dl", "dt", "dd"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "b", "strong", "i", "em", "u", "s", "del", "ins", "sub", "sup", "kbd"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "figure", "figcaption", "summary"),
    *("section", "article", "header", "footer", "center", "mark", "small", "tt"),
}
ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
_TAGS_IN_MARKDOWN = TAGS | {"details", "font"}  # these two are dropped, and their text stays
_NEEDS_NO_END = {"br", "hr", "img", "li", "dt", "dd", "tr", "th", "td"}
_NEEDS_NO_END_IN_A_PAGE = _NEEDS_NO_END | {
    *("html", "head", "body", "p", "meta", "link", "base", "input", "option", "col", "colgroup", "wbr"),
    *("thead", "tbody", "tfoot", "source", "track", "area", "embed"),
}
_EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|bmp|svg\+xml);base64,[\w+/=\s%]*")
_TAG_OR_TEXT = re.compile(r'(<(?:[^>"]|"[^"]*")*>)|([^<]+)')
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*)(?![\w:-])([^<>]*)>")
_WORD = re.compile(r"[^\W_]+")
# An item's number, a fence's language and a link's label are not meant to be shown.
_NOT_ITS_WORDS = re.compile(r"^[\s>*+-]*\d+[.)]|^\s*(?:```|~~~).*|^\s*\[[^\]]*\]:|(?<=\])\[[^\[\]]*\]")

PictureFinder = Callable[[str], str | None]  # from the name that a student used, to an address


def from_markdown(text: str, find_picture: PictureFinder, mask: Mask) -> str:
    """Render Markdown. What only looks like a tag, as in `List<Card>`, stays text."""
    # As a block, one stray tag would take all that follows it out of Markdown.
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("html_block")
    tokens = parser.parse(text)
    tags = [child for token in tokens for child in token.children or () if child.type == "html_inline"]
    ended = _ended_tags("".join(tag.content for tag in tags))
    for tag in tags:
        match = _TAG.fullmatch(tag.content)
        if not (match and match[2].lower() in _TAGS_IN_MARKDOWN and _is_markup(match, ended | _NEEDS_NO_END)):
            tag.type = "text"
    markup = parser.renderer.render(tokens, parser.options, {})
    shown = _words(markup)
    lost = [line for line in text.splitlines() if not shown >= _words(_NOT_ITS_WORDS.sub("", line))]
    return cleaned(markup + section(NOT_PLACED, lost), find_picture, mask)


def from_html(markup: str, find_picture: PictureFinder, mask: Mask) -> str:
    """Clean a page. A tag that never ends, as in `python <script>`, stays text."""
    whole = _ended_tags(markup) | _NEEDS_NO_END_IN_A_PAGE

    def kept(tag: re.Match[str]) -> str:
        is_markup = tag[2].lower() in whole or "=" in tag[3] or tag[3].endswith("/")
        return tag[0] if is_markup else html.escape(tag[0])

    return cleaned(_TAG.sub(kept, markup), find_picture, mask)


def section(title: str, lines: Iterable[str]) -> str:
    """Return the markup that sets these lines of text apart under a title, if there are any."""
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    return f"<blockquote><h6>{title}</h6>{paragraphs}</blockquote>" if paragraphs else ""


def cleaned(markup: str, find_picture: PictureFinder, mask: Mask) -> str:
    """Keep only what is inert, and hide the names in it."""

    def allowed(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return value if _EMBEDDED_PICTURE.fullmatch(value) else find_picture(value)
        if attribute == "href":
            address = unquote(value)
            return value if value.startswith(("https://", "http://")) and mask.path(address) == address else None
        if attribute == "alt":
            return f"[{mask.text(value)}]" if value.strip() else None
        return value

    def masked(match: re.Match[str]) -> str:
        if match[0].startswith("<img") and ' alt="' not in match[0]:
            return f'{match[0][:-1]} alt="{MISSING_PICTURE}">'
        return match[1] or html.escape(mask.text(html.unescape(match[2])))

    clean = nh3.clean(
        markup,
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=allowed,
        url_schemes={"http", "https", "data", "attachment"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    return _TAG_OR_TEXT.sub(masked, clean)


def _ended_tags(markup: str) -> set[str]:
    return {name.lower() for slash, name, _ in _TAG.findall(markup) if slash}


def _is_markup(tag: re.Match[str], whole: set[str]) -> bool:
    """Whether a tag is meant as one, which that in "a <b and c> d" is not."""
    return "=" in tag[3] or (tag[2].lower() in whole and not tag[3].strip("/ "))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(unquote(html.unescape(html.unescape(text))).casefold()))
