import io
import re
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playgrade.report.evidence_text import print_whole_game
from playgrade.report.terminal import Terminal
from playgrade.verdict import SourceLine
from report.examples import ACTIVE_TEXT, REPLAY, checked, feedback_text, game, student, student_who_writes


class Tty(io.StringIO):
    def isatty(self):
        return True


def assert_inert(text):
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", text)
    assert not re.search(r"(?m)^\s*::|##\w*\[", text)


def test_a_problem_shows_the_game_the_line_the_hint_and_how_to_replay():
    crash = game((None, "Bill? ", ("randint(1, 6) gave 3",)), ("abc", ""), ending="crashed at line 2 of tip.py")
    line = SourceLine("tip.py", 2, "bill = float(input())", "ValueError")
    result = student(
        checked("letters", "fail", "It crashed.", 4, transcript=crash, lines=(line,), hint="Catch ValueError."),
        checked("total", points=5),
        checked("names", "review", manual=True),
    )
    assert feedback_text(result) == (
        "Tip calculator: ada\n"
        "\n"
        "Problem 1: Title of letters (0 of 4)\n"
        "  It crashed.\n"
        "\n"
        "  python tip.py\n"
        "  random * randint(1, 6) gave 3\n"
        "         | Bill? \n"
        "   typed > abc\n"
        "  The program crashed at line 2 of tip.py.\n"
        "\n"
        "  tip.py, line 2: ValueError\n"
        "       2 | bill = float(input())\n"
        "\n"
        "  Hint: Catch ValueError.\n"
        "\n"
        "  To see this very game again:\n"
        "  playgrade replay tip . --game gToken\n"
        "\n"
        "A person marks these\n"
        "  - Title of names (up to 1)\n"
        "\n"
        "Passed\n"
        "  - Title of total (5 of 5)\n"
        "\n"
        "Of 10 points: 5 earned, 4 lost, 1 waiting for a person.\n"
        "This is not a final mark: a person has yet to decide some of the checks.\n"
        "Start with problem 1: Title of letters\n"
    )


def test_problems_are_ranked_by_their_cause_whatever_their_words():
    wrong = checked("wrong", "fail", "The total in bill.txt is missing.")
    crash = checked("crash", "fail", "It fell over.", transcript=game(ending="writes too much"), cause="crash")
    text = feedback_text(student(wrong, crash, checked("absent", "fail", "No such thing.", cause="file")))
    titles = ["A file is missing or cannot run", "Title of crash (0 of 1)", "Title of wrong (0 of 1)"]
    assert re.findall(r"Problem \d: (.*)", text) == titles


def test_the_same_message_is_shown_once_and_blocked_checks_only_point_to_it():
    played = game((None, "once"))
    text = feedback_text(
        student(
            checked("a", "fail", "It stopped early.", transcript=played),
            checked("b", "fail", "It stopped early.", transcript=played),
            checked("c", "blocked", "Fix a first.", transcript=played),
            checked("d", "blocked", "Fix a first."),
        )
    )
    assert [text.count(part) for part in ("It stopped early.", "Fix a first.", "| once", "Problem ")] == [1, 1, 1, 1]
    assert all(f"Title of {id} (0 of 1)" in text for id in "abcd")


def test_a_long_game_is_cut_to_its_end_but_replayed_whole():
    played = game((None, "".join(f"row {n}\n" for n in range(100))), ("", "x" * 5000))
    text = feedback_text(student(checked("a", "fail", transcript=played)))
    assert "(86 earlier lines left out)" in text and "row 85" not in text and "row 86" in text
    assert "[4,700 characters left out]" in text and "typed > (just Enter)" in text

    stream = io.StringIO()
    print_whole_game(Terminal(stream), played)
    assert "row 0\n" in stream.getvalue() and "x" * 5000 in stream.getvalue()


def test_a_narrow_terminal_wraps_prose_and_never_the_command(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    token = "g" + "A" * 300
    lines = feedback_text(student(checked("a", "fail", "word " * 50, transcript=game(token=token)))).splitlines()
    assert [shlex.split(line) for line in lines if len(line) > 40] == [[*REPLAY, "--game", token]]


@pytest.mark.parametrize(
    ("stream", "no_color", "coloured"), [(Tty, "", True), (Tty, "1", False), (io.StringIO, "", False)]
)
def test_colour_is_only_for_terminals_that_want_it(monkeypatch, stream, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    out = stream()
    Terminal(out).line(("text", "red"))
    assert ("\x1b[" in out.getvalue()) is coloured


def test_colour_stands_in_for_backticks_even_across_a_line_break(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    monkeypatch.setenv("TERM", "xterm")
    terminal = Terminal(out := Tty())
    terminal.width = 30
    terminal.paragraph("Begin the thing with `global points` now.\nIt printed ` alone.")
    assert out.getvalue().replace("\x1b[36m", "<").replace("\x1b[0m", ">").splitlines() == [
        "Begin the thing with <global>",
        "<points> now.",
        "It printed ` alone.",
    ]


def test_a_notebooks_line_has_one_number():
    line = SourceLine("tip.ipynb", 17, "print(bill)", place="cell 3, line 2")
    text = feedback_text(student(checked("a", "fail", "Wrong.", lines=(line,))))
    assert "tip.ipynb, cell 3, line 2" in text and "print(bill)" in text and "17" not in text


def test_an_ascii_stream_gets_escapes():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    Terminal(stream).line("José")
    assert stream.buffer.getvalue() == b"Jos\\xe9\n"


def test_students_text_is_shown_and_does_nothing():
    text = feedback_text(student_who_writes(ACTIVE_TEXT))
    assert_inert(text)
    assert "[bold red]markup[/]" in text and r"\x1b[2J" in text and r"\u202e" in text


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.sampled_from([":", "::", "#", "##", "[", "vso", " ", "\n", "\r", "\x85", "\xa0", "w" * 45])))
def test_no_wrapping_or_joining_makes_a_workflow_command(pieces):
    assert_inert(feedback_text(student_who_writes("".join(pieces))))


@pytest.mark.parametrize(
    ("check", "words"),
    [
        (checked("a", "fail", points=-2), "(2 off)"),
        (checked("a", "pass", points=-2), "(no deduction)"),
        (checked("a", "review", points=-2), "(up to 2 off)"),
        (checked("a", "partial", points=3, bonus=True), "(1.5 of 3 bonus)"),
    ],
)
def test_deductions_and_bonuses_are_named(check, words):
    assert words in feedback_text(student(check))
