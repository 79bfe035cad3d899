"""What students read has no marks of playgrade's own notation."""

import pytest

from playgrade.report.folder import write_reports
from playgrade.report.github import annotations, step_summary
from playgrade.report.gradescope import gradescope_json
from playgrade.text.display import punctuated
from playgrade.verdict import Comparison, SourceLine
from report.examples import HEADER, checked, student


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ('It says "you lost.".', 'It says "you lost."'),
        ('It says "Again?". Then it says "Bye!".', 'It says "Again?" Then it says "Bye!"'),
        ('It says "you lost".', None),
        ('It must end in "!".', None),
        ('`say("Hi."). ` and "a.".join differ.', None),
        ('It draws:\n"o.".', None),
    ],
)
def test_a_quotation_that_ends_a_sentence_gets_no_second_stop(message, shown):
    assert punctuated(message) == (shown or message)


def test_no_page_shows_backticks_or_a_doubled_stop(tmp_path):
    line = SourceLine("tip.py", 2, "print(x)", 'This `print` gave "No!".')
    result = student(checked("total", "fail", '`tip()` says "No!".', 4, lines=(line,), hint="Use `round`."))
    write_reports(tmp_path, HEADER, [result])
    pages = [path.read_text(encoding="utf-8").partition("</style>")[2] for path in tmp_path.rglob("*.html")]
    pages += [gradescope_json(result, []), step_summary("Tip", result, []).replace("```", "")]
    for page in [*pages, *annotations(result, lambda name: name)]:
        text = page.replace("&#34;", '"').replace('\\"', '"')
        assert '"No!"' in text and '"No!".' not in text and "`" not in text


def test_a_programs_own_backticks_stay():
    table = (Comparison("x" * 90, "`a`", '"b.".'),)
    page = step_summary("Tip", student(checked("total", "fail", "Wrong.", 4, table=table)), [])
    assert "`a`" in page and '"b.".' in page
