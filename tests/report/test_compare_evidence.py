"""A contrast, a table and a drawing, wherever a transcript is shown."""

import io
import textwrap

from playgrade.report.evidence_text import print_message
from playgrade.report.pages import feedback_page
from playgrade.report.plain import evidence
from playgrade.report.terminal import Terminal
from report.examples import DRAWING, HEADER, REPLAY, compared, feedback_text, student


def test_plain_text_has_the_drawing_the_table_and_both_runs():
    text = evidence(compared(), REPLAY)
    assert text.startswith(f"The right drawing is:\n{DRAWING}\n")
    assert (
        "Input | Right answer | The program's answer\n1900  | common       | Hmm\n4     | leap         | (nothing)\n"
        in text
    )
    assert text.index("typed > 1900") < text.index("Compare it with this run:") < text.index("typed > 2000")
    assert "--game gToken" in text and "--game gOther" in text


def test_the_terminal_shows_them_for_a_fault_and_for_a_doubt():
    for status in ("fail", "review"):
        text = feedback_text(student(compared(status)))
        assert "typed > 2000" in text and "Right answer" in text


def test_a_table_that_is_too_wide_is_given_row_by_row():
    text = evidence(compared(said="word " * 30), REPLAY)
    assert "Input:                1900\nRight answer:         common\nThe program's answer: word" in text


def test_a_drawing_is_never_wrapped():
    drawing, terminal = "  #" + " " * 200 + "#\n#", Terminal(stream := io.StringIO())
    print_message(terminal, f"It is:\n{drawing}", indent=2)
    assert stream.getvalue() == textwrap.indent(f"It is:\n{drawing}\n", "  ")


def test_the_feedback_page_shows_them_unless_the_check_is_hidden():
    parts = [f"<code>{DRAWING}</code>", "<td><code>common</code></td>", "<kbd>2000</kbd>", "--game gOther"]
    for hidden in (False, True):
        page = "".join(feedback_page(HEADER, student(compared(hidden=hidden))))
        assert [part in page for part in parts] == [not hidden] * len(parts)
