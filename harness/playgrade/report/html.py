"""Renders templates as self-contained pages, on which nothing can run or load."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from playgrade.report.feedback import points_text, title_of
from playgrade.report.screen import screen_rows
from playgrade.text.display import clipped, counted, printable, split_drawing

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
    style = (TEMPLATES / "page.css").read_text(encoding="utf-8")
    style_hash = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    environment.globals.update(style=Markup(style), style_hash=style_hash)
    environment.filters.update(
        clipped=clipped,
        counted=counted,
        screen_rows=screen_rows,
        title_of=title_of,
        points_text=points_text,
        split_drawing=split_drawing,
    )
    return environment


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
