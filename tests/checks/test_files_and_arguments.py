"""Command lines, provided and written files, the end of the input, the date, and what `text` ignores."""

import zipfile

import pytest

from playgrade.errors import UsageError
from playgrade.rubric import provided
from support import needs_python2, write_files
from support.pipeline import playgrade

COUNT = "import sys\nprint(len(open(sys.argv[1]).readlines()))"
COUNTS = 'arguments = ["birds.txt"]\nprovide = ["birds.txt"]\ndialogue = [{ number = 3 }]'
BIRDS = {"birds.txt": "wren\nrook\ntern\n"}
ADDS = "import sys\nprint(sum(map(int, sys.stdin)))"


def test_a_provided_file_takes_the_place_of_the_students(judged):
    assert judged(COUNTS, COUNT, spec=BIRDS, others={"birds.txt": "one\n"}).status == "pass"
    wrong = judged(COUNTS, COUNT.replace("print(", "print(1 + "), spec=BIRDS)
    assert (wrong.status, wrong.transcript.title) == ("fail", "python main.py birds.txt")


def test_each_call_gets_a_fresh_copy(judged):
    check = 'call = "main.py:eat"\nprovide = ["birds.txt"]\n'
    check += 'cases = [{ args = ["birds.txt"], returns = 3 }, { args = ["birds.txt"], returns = 3 }]'
    program = "def eat(name):\n    n = len(open(name).readlines())\n    open(name, 'w').close()\n    return n"
    assert judged(check, program, spec=BIRDS).status == "pass"
    forgotten = judged(check.replace('provide = ["birds.txt"]', ""), program, spec=BIRDS)
    assert (forgotten.status, forgotten.hint) == ("review", "")


def test_pytest_sees_provided_modules_and_arguments(judged):
    spec = {"units.py": "INCH = 2.54", "test_it.py": "import main\ndef test_it():\n    assert main.SIZE == 5.08"}
    check = 'pytest = "test_it.py"\nprovide = ["units.py"]\narguments = [2]'
    program = "import sys, units\nSIZE = units.INCH * int(sys.argv[1])"
    assert judged(check, program, spec=spec, others={"units.py": "INCH = 1"}).status == "pass"


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("out = open('out.txt', 'w')\nout.write('total 7\\r\\n')", ""),
        ("open('out.txt', 'w').write('total 8')", "line 1 should be 'total 7', but is 'total 8'"),
        ("print('total 7')", "out.txt has not been written"),
        ("open('sum.txt', 'w').write('total 7')", "only sum.txt"),
    ],
)
def test_a_written_file_is_judged_and_one_handed_in_is_not(judged, program, said):
    check = 'dialogue = [{ wrote = "out.txt", text = "total 7", number = 7, expect = "tot" }]'
    result = judged(check, program, others={"out.txt": "total 7"})
    assert result.status == ("fail" if said else "pass")
    assert said in result.message


@needs_python2
def test_python2_has_arguments_and_unclosed_files(judged):
    check = 'arguments = ["o.txt"]\ndialogue = [{ wrote = "o.txt", text = "str" }]'
    program = "import sys\nout = open(sys.argv[1], 'w')\nprint >>out, type(sys.argv[1]).__name__"
    assert judged(check, program, top='python = ["2.7"]').status == "pass"


@pytest.mark.parametrize(
    ("name", "due", "given", "status"),
    [
        ("a.csv", "a,b\n1,2\n", '"a","b"\r\n\r\n1,2', "pass"),
        ("a.csv", "a,b\n1,2\n", "a,b\n2,1\n", "fail"),
        ("a.json", '{"a": 1, "b": 2}', '{"b":2,\n"a":1}', "pass"),
        ("a.txt", "Total: 12", "The sum is 12.", "pass"),
        ("a.txt", "Total: 12", "Total: 13", "fail"),
    ],
)
def test_the_oracle_compares_files(judged, name, due, given, status):
    reference, program = (f"open({name!r}, 'w', newline='').write({text!r})" for text in (due, given))
    assert judged("oracle = true\ndialogue = []", program, reference=reference).status == status


def test_a_call_writes_files_and_reads_to_the_end(judged):
    check = 'call = "main.py:save"\noracle = true\ncases = [{ input = ["b", "a"], end_input = true }]'
    right = "import sys\ndef save():\n    open('list.txt', 'w').writelines(sorted(sys.stdin))"
    assert judged(check, right, reference=right).status == "pass"
    assert "in list.txt, line 1 should be 'a'" in judged(check, right.replace("sorted", "list")).message


def test_the_input_ends(judged):
    ended = "dialogue = [{ send = 4 }, { send = 5 }, { end_input = true }, { number = 9 }, { exit = 0 }]"
    assert judged(ended, ADDS).status == "pass"
    assert judged(ended, "while True:\n    input()").message.startswith("After the input ended, the program crashed")
    unended = ended.replace("{ end_input = true }, ", "")
    assert judged(unended, ADDS).status == "review"
    assert judged(unended, ADDS.replace("sum", "max")).status == "fail"


@pytest.mark.parametrize(("ending", "status"), [("'No.'", "pass"), ("2", "pass"), ("", "fail")])
def test_any_error_status_will_do(judged, ending, status):
    assert judged('dialogue = [{ exit = "nonzero" }]', f"raise SystemExit({ending})").status == status


@pytest.mark.parametrize(
    ("ignore", "printed", "status"),
    [
        ("", "A b ", "fail"),
        ("trailing-blanks", "A b \n", "pass"),
        ("trailing-blanks", " A b", "fail"),
        ("spacing", "\n  A   b ", "pass"),
        ("spacing", "a b", "fail"),
        ("case", "a B", "pass"),
    ],
)
def test_text_ignores_only_what_it_is_told_to(judged, ignore, printed, status):
    check = f'ignore = {[ignore] if ignore else []}\ndialogue = [{{ text = "A b" }}]'
    assert judged(check, f"print({printed!r})").status == status


def test_every_clock_shows_today(judged):
    program = "import datetime as d, time\nprint(d.date.today(), d.datetime.now().date(), time.localtime()[0])"
    check = 'dialogue = [{ text = "2031-02-28 2031-02-28 2031" }]'
    assert judged(check, program, top="today = 2031-02-28").status == "pass"


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('provide = ["bird.txt"]', 'no file "bird.txt" beside the rubric. Did you mean "birds.txt"'),
        ('provide = ["../birds.txt"]', "not a name inside"),
        ('provide = ["rubric.toml"]', "holds the answers"),
        ('provide = ["main.py"]', "the program that this check runs"),
        ('provide = ["big.txt"]', "too large"),
        ('ignore = ["blanks"]', '"trailing-blanks"'),
    ],
)
def test_misuse_is_refused(judged, monkeypatch, keys, complaint):
    monkeypatch.setattr(provided, "MAX_PROVIDED_MB", 1)
    with pytest.raises(UsageError, match=complaint):
        judged(f"{keys}\ndialogue = [{{ exit = 0 }}]", "", spec={**BIRDS, "big.txt": bytes(2**20 + 1)})


def test_a_bundle_carries_visible_files_and_its_games_replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hidden = COUNTS.replace("birds", "fish") + "\nhidden = true"
    checks = "".join(f'[[check]]\nid = "c{at}"\npoints = 1\n{keys}\n' for at, keys in enumerate([COUNTS, hidden]))
    rubric = f'format = 1\nfiles = ["main.py"]\ntoday = 2030-01-01\n{checks}'
    write_files("specs/lab", {"rubric.toml": rubric, "fish.txt": "cod\n", **BIRDS})
    write_files("ada", {"main.py": "import sys, time\nprint(open(sys.argv[1]).read(), time.localtime()[0])"})
    assert playgrade("bundle", "lab", "--for", "students", "--out", "lab.playgrade").returncode == 0
    assert [name for name in zipfile.ZipFile("lab.playgrade").namelist() if name.endswith(".txt")] == ["birds.txt"]
    game = playgrade("check", "lab.playgrade", "ada").stdout.partition("--game")[2].split()[0]
    replayed = playgrade("replay", "lab.playgrade", "ada", "--game", game).stdout
    assert "tern" in replayed
    assert "2030" in replayed


def test_the_portable_runner_does_the_same(judged, monkeypatch):
    monkeypatch.setenv("PLAYGRADE_RUNNER", "portable")
    steps = '[{ send = "owl" }, { end_input = true }, { wrote = "all.txt", text = "wren\\nrook\\ntern\\nowl" }]'
    program = "import sys\nout = open('all.txt', 'w')\nout.write(open(sys.argv[1]).read() + sys.stdin.read())"
    assert judged(COUNTS.replace("[{ number = 3 }]", steps), program, spec=BIRDS).status == "pass"


def test_a_missing_file_is_blamed_on_whoever_is_at_fault(judged):
    spec = {**BIRDS, "test_it.py": "import main\ndef test_it():\n    assert main.read('birds.txt')"}
    assert judged('pytest = "test_it.py"', "read = open", spec=spec).status == "review"
    unguarded = judged('arguments = ["nowhere.txt"]\ndialogue = [{ exit = "nonzero" }]', COUNT)
    assert (unguarded.status, "Catch the FileNotFoundError" in unguarded.hint) == ("fail", True)
