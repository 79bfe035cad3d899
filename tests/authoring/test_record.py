import codecs
import sys

import pexpect
import pytest

from playgrade.authoring.appending import append_to_rubric
from playgrade.authoring.toml_text import check_text
from playgrade.rubric.load import load_rubric
from playgrade.rubric.model import Check, ScriptedDraw, Step
from support import grade, statuses, write_files

RUBRIC = '# Café\nformat   = 1\nfiles = ["main.py"]\n\n[[check]]\nid = "style"  # by eye\npoints = 1\nmanual = true'
REFERENCE = """
import random
deck = list(range(10, 20))
random.shuffle(deck)
bonus = random.randint(100, 600)
while (stake := int(input("Stake? "))) != 0:
    print("You win", stake * deck.pop() + bonus)
"""


@pytest.fixture
def rubric(tmp_path):
    write_files(tmp_path, {"specs/lab/rubric.toml": RUBRIC, "reference/lab/main.py": REFERENCE})
    return tmp_path / "specs" / "lab" / "rubric.toml"


def record(course, *lines, then=""):
    """Type at a real terminal, and give the exit status and the rest of the screen."""
    arguments = ["-m", "playgrade", "record", "lab"]
    with pexpect.spawn(sys.executable, arguments, cwd=course, encoding="utf-8", timeout=120) as child:
        for line in lines:
            child.expect_exact("Stake? ")
            child.sendline(line)
        if then:
            child.expect_exact("Stake? ")
            child.sendcontrol(then)
        screen = child.read()
    return child.exitstatus, screen


def test_a_game_is_kept_with_its_draws(tmp_path, rubric):
    status, screen = record(tmp_path, "7", "31", "0")
    assert (status, "Added recorded-1" in screen) == (0, True), screen
    assert rubric.read_text().startswith(RUBRIC)
    shuffle, pick = load_rubric(rubric).checks[1].random
    assert (sorted(shuffle.shuffle), pick.of) == (list(range(10, 20)), 501)
    reworded = REFERENCE.replace("You win", "Prize:").replace("randint(100, 600)", "randrange(501) + 100")
    assert statuses(grade(rubric.parent, {"main.py": reworded}))["recorded-1"] == "pass"
    assert statuses(grade(rubric.parent, {"main.py": REFERENCE.replace("pop()", "pop(0)")}))["recorded-1"] == "fail"


def test_ctrl_d_keeps_the_game_so_far(tmp_path, rubric):
    assert record(tmp_path, "7", then="d")[0] == 0
    assert load_rubric(rubric).checks[1].dialogue[-1].asks_again


@pytest.mark.parametrize(
    ("lines", "key", "status", "words"),
    [(["7"], "c", 130, "Interrupted"), (["seven"], "", 2, "ValueError"), ([], "d", 2, "before a line was typed")],
)
def test_a_game_that_goes_wrong_changes_nothing(tmp_path, rubric, lines, key, status, words):
    ended, screen = record(tmp_path, *lines, then=key)
    assert (ended, words in screen) == (status, True), screen
    assert (rubric.read_text(), list(rubric.parent.iterdir())) == (RUBRIC, [rubric])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (RUBRIC, ["--id", "style"], "already has a check"),
        (RUBRIC, ["--run", "mian.py"], 'Did you mean "main.py"'),
        ('format = 1\nfiles = ["main.py"]\ncheck = [{ id = "a", points = 1, manual = true }]', [], "cannot be added"),
    ],
)
def test_trouble_is_found_before_the_game(playgrade, rubric, text, options, cause):
    rubric.write_text(text)
    done = playgrade("record", "lab", *options, input="0\n")
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True), done.stderr


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (b"", "cp1252", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
    ],
)
def test_the_encoding_and_line_ends_stay(rubric, mark, encoding, line_end):
    before = mark + RUBRIC.replace("\n", line_end).encode(encoding)
    rubric.write_bytes(before)
    rubric.chmod(0o664)
    append_to_rubric(rubric, '[[check]]\nid = "new"\npoints = 1\ndialogue = [{ send = "Zoë 李" }]\n')
    after = rubric.read_bytes()
    assert (after.startswith(before), rubric.stat().st_mode & 0o777) == (True, 0o664)
    assert after[len(before) :].decode(encoding).count(line_end) == 6
    assert load_rubric(rubric).checks[1].dialogue[0].send == "Zoë 李"


@pytest.mark.parametrize("size", [20, 21, 22])
def test_a_check_reads_back_as_it_was_written(rubric, size):
    deck = ScriptedDraw(shuffle=[[number, "a,b"] for number in range(size)])
    steps = [Step(choose=r"^it's\.$", send='"\\\t\x7f\U0001f600'), Step(number=1e21), Step(exit=0)]
    check = Check(id="new", points=0.5, dialogue=steps, random=[deck, True, "x", deck] * 2)
    append_to_rubric(rubric, check_text(check))
    assert load_rubric(rubric).checks[1] == check
