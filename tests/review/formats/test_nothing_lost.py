"""No text of a rendered file is dropped in silence."""

import html
import json
import random
import re

import pytest

from playgrade.review.formats import notebook, prose, word
from playgrade.review.masking import Mask
from playgrade.source import Source
from review.formats.examples import word_report


def read(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def markdown(text):
    return prose.from_markdown(text, lambda name: None, Mask())


@pytest.mark.parametrize(
    "text",
    [
        "List<Card>. It is shuffled",
        "Run python <script> and play.\n\nThen quit.",
        "<script>\nAll of this\n\nand this",
        "python add.py <a> <b> <file name>",
        "if a <b and c> d </b",
        "<!-- TODO: the bonus --> <title> <textarea> <style> <?php x ?> end",
    ],
)
def test_what_only_looks_like_a_tag_in_markdown_is_text(text):
    assert read(markdown(text)) == " ".join(text.split())


def test_markdown_keeps_its_real_markup_and_adds_nothing():
    text = (
        "3. <b>Bold</b><br>[site][s] caf&eacute; `a&amp;b` [x](<https://a.example/é b>)\n4. next\n\n"
        "```python title\nx = 1\n```\n\n<table>\n<tr><td>cell</td></tr>\n</table>\n\n![my chart](gone.png)\n\n"
        "[s]: https://b.example\n"
    )
    shown = markdown(text)
    for part in ('<ol start="3">', "<b>Bold</b><br>", "<td>cell</td>", 'alt="[my chart]"', "https://b.example"):
        assert part in shown
    assert prose.NOT_PLACED not in shown


@pytest.mark.parametrize("lost", ["| 1 | surplus |", "[1]: https://cited.example"])
def test_lines_that_markdown_has_no_place_for_follow_it(lost):
    text = f"| a |\n|---|\n{lost}" if lost.startswith("|") else f"Sources\n\n{lost}"
    assert read(markdown(text)).endswith(f"{prose.NOT_PLACED} {lost}")


def test_no_word_of_any_markdown_is_lost():
    chance = random.Random(1)
    marks = ["<", ">", "</", "<b>", "</b>", "<script>", "<td>", "<!--", "-->", "*", "`", "|", "\n", "\n\n", "# ", "- "]
    for _ in range(300):
        words = [f"word{number}x" for number in range(8)]
        text = " ".join(f"{chance.choice(marks)}{chance.choice(['', ' '])}{each}" for each in words)
        assert set(words) <= set(re.findall(r"word\dx", read(markdown(text)))), text


def test_a_tag_that_never_ends_in_a_page_is_text():
    page = "<html><meta charset=utf-8><p>List<Card>, and python <script> runs it<p>Done<style>p {}</style>"
    assert read(prose.from_html(page, lambda name: None, Mask())) == "List<Card>, and python <script> runs it Done"


def test_a_word_file_keeps_its_header_footer_comments_and_equations():
    assert read(word.from_word(word_report(), Mask())) == (
        f"Header Ada Quill, section 4 What I learned {prose.NOT_PLACED} tip=bill*0.18 "
        "Footer I pledge my honour Comments Is this enough?"
    )


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        ({"ename": "KeyError", "evalue": "'tip'", "traceback": []}, "KeyError: 'tip'"),
        ({"ename": "KeyboardInterrupt", "evalue": ""}, "KeyboardInterrupt"),
        ({"ename": "E", "evalue": "x", "traceback": ["--> 2 f()", "\x1b[31mE\x1b[0m: x"]}, "--> 2 f()\nE: x"),
        ({"data": {"text/markdown": "Won", "text/plain": "<Markdown object>"}}, "<p>Won</p>\n"),
        ({"data": {"text/html": "<b>Won</b>"}}, "<b>Won</b>"),
        ({"data": {"application/json": {}}}, "[output of the kind application/json: see the source]"),
    ],
)
def test_a_notebook_keeps_each_kind_of_saved_output(output, shown):
    cells = [{"cell_type": "code", "source": "f()", "outputs": [output]}, {"cell_type": "raw", "source": "*a* <b>"}]
    data = json.dumps({"nbformat": 4, "cells": cells}).encode()
    _, block, raw = notebook.blocks_of_cells(notebook.cells_of(data), Source("a", "", (1,)), lambda name: None, Mask())
    assert (block.get("text") or block["html"], raw["text"]) == (shown, "*a* <b>")
