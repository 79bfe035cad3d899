"""Renders templates as self-contained pages, which load nothing and run no script but the class list's own."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from playgrade.report.feedback import points_text, title_of
from playgrade.report.screen import screen_rows
from playgrade.report.summary import by_name
from playgrade.text.display import clipped, counted, printable, punctuated, split_code, split_drawing, without_code

TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, **values: object) -> Iterator[str]:
    return _environment().get_template(template).generate(**values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    style, sorting = (Markup((TEMPLATES / name).read_text(encoding="utf-8")) for name in ("page.css", "sorting.js"))
    environment.globals.update(style=style, sorting=sorting)
    environment.filters.update(
        by_name=by_name,
        clipped=clipped,
        counted=counted,
        screen_rows=screen_rows,
        title_of=title_of,
        points_text=points_text,
        policy_hash=_policy_hash,
        split_drawing=split_drawing,
        with_code=_with_code,
        without_code=without_code,
    )
    return environment


@cache
def _policy_hash(text: str) -> Markup:
    """Return the source that lets a content security policy allow this very style sheet or script."""
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'")


def _with_code(text: str) -> Markup:
    """Set what stands between backticks as code."""
    code = Markup('<code class="inline">{}</code>')
    parts = split_code(printable(punctuated(text)))
    return Markup().join(code.format(part) if at % 2 else part for at, part in enumerate(parts))


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
