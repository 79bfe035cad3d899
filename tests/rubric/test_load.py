import codecs
import os
import subprocess
import sys

import pytest

from playgrade.errors import UsageError
from playgrade.rubric.load import load_rubric

HEAD = 'format = 1\nfiles = ["tip.py", "README.md"]\n'
CHECK = '[[check]]\nid = "total"\npoints = 4\n'
MANUAL = CHECK + "manual = true\n"
PLAYERS = "def wins(program, rounds=3): ...\ndef needy(program, rounds): ...\ndef easy(program, **options): ...\n"


@pytest.fixture
def load(tmp_path):
    (tmp_path / "players.py").write_text(PLAYERS)
    (tmp_path / "test_tip.py").write_text("def test_total(): ...\n")

    def load(content):
        path = tmp_path / "rubric.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_rubric(path)

    return load


@pytest.fixture
def refusal(load, tmp_path):
    def refusal(content):
        with pytest.raises(UsageError) as raised:
            load(content)
        assert str(raised.value).startswith(str(tmp_path / "rubric.toml"))
        return str(raised.value).removeprefix(str(tmp_path / "rubric.toml"))

    return refusal


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("dialogue = [{ send = 100 }, { expect = '(?i)\\p{L}+' }, { number = 118, tolerance = 1 }]", "dialogue"),
        ('dialogue = [{ send = "" }]', "dialogue"),
        ('call = "tip.py:tip"\ncases = [{ args = [] }]', "call"),
        ("dialogue = []\noracle = 'text'", "dialogue"),
        ("dialogue = [{ exit = 0 }, { text = 'bye' }]", "dialogue"),
        ('call = "tip.py:Bill.total"\ncases = [{ args = [1], returns = false }]', "call"),
        ('call = "tip.py:tip"\ncases = [{}]\noracle = "numbers"', "call"),
        ('pytest = "test_tip.py::test_total"', "pytest"),
        ('rule = "line-length"\noptions = { max = 100 }\neach = 0.5\nfiles = ["tip.py"]', "rule"),
        ('player = "players.py:wins"\noptions = { rounds = 5 }', "player"),
        ('player = "players.py:easy"\noptions = { anything = 5 }', "player"),
        ('manual = true\nfiles = ["README.md"]\nbands = [{ points = [0, 4], description = "Any" }]', "manual"),
    ],
)
def test_sound_checks_load(load, body, kind):
    assert load(HEAD + CHECK + body).checks[0].kind == kind


def test_a_check_may_need_a_later_one_and_be_worth_nothing_or_less(load):
    rubric = load(HEAD + MANUAL.replace("4", "0") + 'needs = ["b"]\n' + MANUAL.replace("total", "b").replace("4", "-2"))
    assert [(check.id, check.points) for check in rubric.checks] == [("total", 0), ("b", -2)]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("manual = true\nhiden = true", ', hiden: unknown key. Did you mean "hidden"?'),
        ("manual = 'yes'", ', manual: must be true or false, not "yes".'),
        ("manual = false", ": has no kind."),
        ("manual = true\nrule = 'formatting'", ": has more than one kind: rule and manual."),
        ("manual = true\nrandom = []", ", random: belongs to a dialogue or call check"),
        ("manual = true\neach = 1", ", each: belongs to a rule check"),
        ("manual = true\nneeds = ['totl']", ', needs: there is no check "totl".'),
        ("manual = true\nneeds = ['total']", ", needs: goes round in a circle: total needs total."),
        ("manual = true\nsection = 'a'", ', section: there is no section "a". Declare it'),
        ("manual = true\nfiles = []", ", files: must not be empty."),
        ("manual = true\nfiles = ['Tip.py']", ', files #1: "Tip.py" is not in files or optional_files. Did you mean'),
        ("manual = true\nbands = [{ points = 5, description = '' }]", ", bands #1, points: must lie within"),
        ("manual = true\nbands = [{ points = nan, description = '' }]", ", bands #1, points: must be a finite"),
        ("manual = true\nbands = [{ points = [1], description = '' }]", ", bands #1, points: needs 2 items"),
        ("dialogue = [{ sned = '1' }]", ', dialogue #1, sned: unknown key. Did you mean "send"?'),
        ("dialogue = []", ", dialogue: is empty."),
        ("dialogue = [{ exit = 0 }, {}]", ", dialogue #2: is empty."),
        ("dialogue = [{ exit = 0 }, { send = 1 }]", ", dialogue #2: can never pass"),
        ("dialogue = [{ exit = 256 }]", ", dialogue #1, exit: must be from 0 to 255."),
        ("dialogue = [{ expect = '(' }]", ", dialogue #1, expect: is not a valid regular expression"),
        ("dialogue = [{ reject = '' }]", ", dialogue #1, reject: must not be empty."),
        ('dialogue = [{ expect = "\\bwin" }]', ", dialogue #1, expect: holds a backspace"),
        ('dialogue = [{ send = "1\\n", exit = 0 }]', ", dialogue #1, send: must be one line."),
        ("dialogue = [{ number = inf }]", ", dialogue #1, number: must be a finite number"),
        ("dialogue = [{ text = 'a', tolerance = 1 }]", ", dialogue #1, tolerance: needs a number"),
        ("dialogue = [{ exit = 0 }]\nrun = 'tp.py'", ', run: "tp.py" is not in files'),
        ("dialogue = [{ exit = 0 }]\nrun = 'README.md'", ', run: "README.md" is neither a Python file'),
        ("dialogue = []\noracle = 'number'", ', oracle: must be true or false or "numbers" or "text"'),
        ("call = 'tip'\ncases = [{ returns = 1 }]", ', call: "tip" must be like'),
        ("call = 'tip.py:tip'", ", cases: a call needs at least one"),
        ("call = 'tip.py:tip'\ncases = [{}]", ", cases #1: is empty."),
        ("call = 'tip.py:tip'\ncases = [{ returns = 1, raises = 'E' }]", ", cases #1: cannot have both"),
        ("call = 'tip.py:tip'\ncases = [{ raises = 'an error' }]", ", cases #1, raises: must be the name"),
        ("call = 'tip.py:tip'\ncases = [{ returns = [nan] }]", ", cases #1, returns #1: must be a finite"),
        ("call = 'tip.py:tip'\ncases = [{ returns = 2024-01-01 }]", ", cases #1, returns: 2024-01-01 is a date"),
        ("rule = 'line_lenght'", ', rule: there is no rule "line_lenght". Did you mean "line-length"?'),
        ("rule = 'line-length'\noptions = { mx = 1 }", ', options, mx: unknown key. Did you mean "max"?'),
        ("rule = 'line-length'\noptions = { max = 0 }", ", options, max: must be at least 1."),
        ("pytest = 'test_top.py'", ', pytest: there is no Python file "test_top.py" beside the rubric. Did you'),
        ("pytest = '../test_tip.py'", ', pytest: "../test_tip.py" is not a name inside the folder'),
        ("pytest = 'test_tip.py::test_totl'", ', pytest: test_tip.py has no test "test_totl". Did you mean'),
        ("player = 'wins'", ', player: "wins" must name a file and a function'),
        ("player = 'players.py:win'", ', player: players.py has no function "win". Did you mean "wins"?'),
        ("player = 'players.py:needy'", ", player: players.py:needy cannot be called"),
        ("player = 'players.py:wins'\noptions = { round = 1 }", ", options, round: players.py:wins takes no such"),
    ],
)
def test_a_wrong_check_is_named_by_id_and_key(refusal, body, message):
    assert refusal(HEAD + CHECK + body).startswith(f': check "total"{message}')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD, "there is nothing to grade"),
        ("", 'the key "format" is missing'),
        (HEAD.replace("1", "2") + "novelty = true", "Upgrade playgrade"),
        (HEAD.replace("1", "true") + MANUAL, "format: must be 1, not true"),
        (HEAD + "python = [2.7]\n" + MANUAL, 'python #1: must be "2.7" or "3", not 2.7'),
        (HEAD + MANUAL.replace("[[check]]", "[[checks]]"), 'checks: unknown key. Did you mean "check"?'),
        (HEAD + MANUAL.replace("[[check]]", "[check]"), "check: must be a list, not a table. Write [[check]]"),
        (HEAD + MANUAL + "cap = 3", "cap: unknown key. A key of the whole rubric goes above the first"),
        (HEAD + MANUAL.replace('id = "total"', ""), 'check #1: the key "id" is missing'),
        (HEAD + MANUAL.replace("total", "the total"), '"the total" is not allowed here: use letters'),
        (HEAD + MANUAL.replace("4", "nan"), "points: must be a finite number"),
        (HEAD + MANUAL.replace("4", "-1") + "bonus = true", "a bonus cannot have negative points"),
        (HEAD + MANUAL * 2, "check #1 and check #2 have the same id"),
        (HEAD + '[[section]]\nid = "a"\n' * 2 + MANUAL, "section #1 and section #2 have the same id"),
        (HEAD + "[limits]\nseconds = 0\n" + MANUAL, "limits, seconds: must be more than 0"),
        (HEAD + 'optional_files = ["tip.py"]\n' + MANUAL, '"tip.py" is listed twice'),
        (HEAD + 'optional_files = ["tip.py/a"]\n' + MANUAL, "both a file and a folder"),
        ('format = 1\nfiles = ["a.txt"]\n' + CHECK + "dialogue = [{ exit = 0 }]", "needs a program"),
        (HEAD + MANUAL + "hidden = true\n" + MANUAL.replace("total", "b") + 'needs = ["total"]', "the hidden check"),
        (HEAD + "title = \u201cTip\u201d", "straight quotes"),
        (HEAD + CHECK + 'dialogue = [{ expect = "\\d+" }]', "in 'single quotes'"),
        (HEAD + "title = \n", "line 3"),
        (HEAD + "title = " + "[" * 2000 + "]" * 2000, "nested"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_wrong_rubric_is_refused(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("name", ["../a.py", "/a.py", "C:/a.py", "a\\\\b.py", "a//b.py", "a\\u0000.py", "a" * 300])
def test_unsafe_file_names_are_refused(refusal, name):
    assert "is not a name inside a hand-in" in refusal(f'format = 1\nfiles = ["{name}"]\n{MANUAL}')


def test_several_problems_come_at_once_and_a_misspelt_key_only_once(refusal):
    assert refusal(HEAD + 'titel = "Tip"\n' + MANUAL.replace("points", "pionts")) == (
        " has 2 problems:\n"
        '  titel: unknown key. Did you mean "title"?\n'
        '  check "total", pionts: unknown key. Did you mean "points"?'
    )


def test_a_circle_of_needs_is_spelt_out_in_order(refusal):
    checks = [MANUAL.replace("total", id) + f'needs = ["{need}"]\n' for id, need in ("ab", "bc", "ca")]
    assert "a needs b needs c needs a" in refusal(HEAD + "".join(checks))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_editor_may_have_saved_it(load, encoding, line_end):
    text = HEAD + 'title = """Zoë\u2019s\ntip"""\n' + MANUAL
    assert load(text.replace("\n", line_end).encode(encoding)).title == "Zoë\u2019s\ntip"


def test_it_is_read_as_utf8_in_the_c_locale(tmp_path):
    path = tmp_path / "rubric.toml"
    path.write_bytes(codecs.BOM_UTF8 + (HEAD + 'title = "\u2019"\n' + MANUAL).encode())
    code = (
        "import sys, pathlib, playgrade.rubric.load as m; print(ascii(m.load_rubric(pathlib.Path(sys.argv[1])).title))"
    )
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert subprocess.check_output([sys.executable, "-c", code, path], env=environment).strip() == b"'\\u2019'"


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(UsageError, match="cannot be read"):
        load_rubric(tmp_path / "rubric.toml")
