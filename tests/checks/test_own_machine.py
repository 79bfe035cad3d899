"""A program that works on its author's machine passes, or goes to a person with the cause."""

import json
import sys

import pytest

from playgrade.checks.dates import OTHER_DATES
from support import grade, needs_python2, write_files

TOTAL = "dialogue = [{ send = 100 }, { number = 118 }]"
TIP = 'print(float(input("Bill? ")) * 1.18)\n'
AGE = "dialogue = [{ send = 2000 }, { number = 26 }]"
YEAR = "from datetime import date\nborn = int(input())\n"


@pytest.mark.parametrize(
    ("check", "code", "top", "status"),
    [
        (AGE, "print(date.today().year - born)", "", "review"),
        (AGE, "print(date.today().year - born)", "today = 2026-10-01", "pass"),
        (AGE, "print(date.today().year - born)", "today = 2027-10-01", "fail"),
        (AGE, "print((date(2040, 1, 1) - date.today()).days)", "", "review"),
        ("dialogue = [{ send = 1 }, { expect = 'Friday' }]", "print(f'{date.today():%A}')", "", "review"),
        (AGE.replace("26", "126"), "print(date.today(), 'You are', 2100 - born)", "", "fail"),
    ],
)
def test_a_failure_that_the_date_may_cause_goes_to_a_person(judged, check, code, top, status):
    result = judged(check, YEAR + code, top=top)
    assert result.status == status
    assert ("2023-11-15 unless" in result.message) == (status == "review")


def test_the_reference_shares_the_date_so_its_expectations_stand(judged):
    age = YEAR + "print(date.today().year - born)"
    assert (
        judged("oracle = true\ndialogue = [{ send = 2000 }]", age.replace("born)", "born - 1)"), reference=age).status
        == "fail"
    )


def test_the_other_dates_have_every_month_and_weekday():
    assert [len({getattr(day, part) for day in OTHER_DATES}) for part in ("year", "month")] == [12, 12]
    assert len({day.weekday() for day in OTHER_DATES}) == 7


@pytest.mark.parametrize(
    ("loop", "ends"),
    [
        ("for i in range(10**10): n += i", True),
        ("while n < 10**10:\n    n += 1", True),
        ("while n < 10:\n    n -= 1", False),
        ("while n < 10:\n    n += 1\n    n = 0", False),
        ("for i in __import__('itertools').count(): pass", False),
    ],
)
def test_a_slow_loop_is_told_that_it_is_slow(judged, loop, ends):
    result = judged(TOTAL, f"n = 0\n{loop}\n{TIP}", top="limits = { seconds = 0.1 }")
    assert result.status == "fail" and "too slow at line 2" in result.message
    assert ("forever" not in result.message) == ("This loop does end" in result.hint) == ends


@pytest.mark.parametrize(
    "reads",
    [
        'open("C:/Users/sam/data/rate.txt").read()',
        r'open(r"C:\Users\sam\Rate.txt").read()',
        r'open("data\\rate.txt").read()',
        r'open(os.getcwd() + "\\data\\rate.txt").read()',
        'pathlib.Path("/Users/sam/lab/rate.txt").read_text()',
        'open(os.path.expanduser("~/Desktop/rate.txt")).read()',
        r'os.path.isfile("data\\rate.txt") and not os.path.exists("data\\other.txt") and 1.18',
        'os.chdir("D:/school/lab1") or open("data/rate.txt").read()',
        'print(1.18, file=open("C:/out/new.txt", "w"), flush=True) or open("C:/out/new.txt").read()',
    ],
)
def test_a_path_of_another_computer_finds_the_handed_in_file(judged, reads):
    code = f"import os, pathlib\nprint(float(input()) * float({reads}))"
    assert judged(TOTAL, code, others={"data/rate.txt": "1.18"}).status == "pass"


def test_such_a_path_gets_a_note_and_a_file_that_was_not_handed_in_still_fails(tmp_path):
    rubric = f'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "a"\npoints = 1\n{TOTAL}'
    spec, code = write_files(tmp_path, {"rubric.toml": rubric}), 'open("C:/Users/sam/rate.txt")\n' + TIP
    assert "C:/Users/sam/rate.txt is another computer's" in grade(spec, {"a.py": code, "rate.txt": ""}).notes[0]
    assert grade(spec, {"a.py": code}).checks[0].status == "fail"


def test_writing_to_a_path_that_is_nobodys_home_is_not_redirected(judged):
    assert "FileNotFoundError" in judged(TOTAL, f'open("/no/such/out.txt", "w")\n{TIP}').message


def newer(code, minor):
    return code, "review" if sys.version_info < (3, minor) else "pass"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("import ctypes; ctypes.windll", "review"),
        ("from ctypes import windll", "review"),
        ("import os; os.startfile('a.txt')", "review"),
        ("import sys; sys.getwindowsversion()", "review"),
        ("import asyncio; asyncio.ProactorEventLoop", "review"),
        ("WindowsError", "review"),
        ("import ctypes; ctypes.CDLL('kernel32.dll')", "review"),
        ("open('main.py', encoding='mbcs')", "review"),
        ("import os; os.environ['MY_KEY']", "review"),
        ("import os; os.environ['USERNAME'] + os.getenv('APPDATA') + os.getlogin()", "pass"),
        newer("(1).is_integer()", 12),
        newer("from itertools import batched", 12),
        newer("import pathlib; pathlib.Path().walk()", 12),
        newer("'aa'.replace('a', 'b', count=1)", 13),
        newer("map(int, [], strict=True)", 14),
        ("(1).is_intger()", "fail"),
        ("import math; math.sqr(2)", "fail"),
        ("print(1, ends='')", "fail"),
        ("len(obj=[])", "fail"),
        ("{}['USERNAME']", "fail"),
    ],
)
def test_what_only_another_python_has_is_told_from_a_mistake(judged, code, status):
    assert judged(TOTAL, f"{code}\n{TIP}").status == status


@pytest.mark.parametrize(
    "script",
    [
        f"get_ipython().run_line_magic('matplotlib', 'inline')\nget_ipython().system('pip install x')\n{TIP}",
        f"# In[1]:\n\nget_ipython().run_cell_magic('time', '', {TIP!r})\n",
        "# In[ ]:\n\nfloat(input()) * 1.18\n\n# In[ ]:\n\nx = 1\n",
        '"""Lab\n\nAutomatically generated by Colab.\n"""\n!pip install x\ndisplay(float(input()) * 1.18)\n',
        f"try:\n    get_ipython()\nexcept NameError:\n    {TIP}",
    ],
)
def test_a_notebook_that_was_saved_as_a_script_runs(judged, script):
    assert judged(TOTAL, script).status == "pass"


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.parametrize(
    ("cells", "status", "words"),
    [
        (["my notes go here", TIP, "def half(:"], "pass", ""),
        (["import asyncio\nawait asyncio.sleep(5)", TIP], "pass", ""),
        (["rate = 1.18", "print(input() rate)"], "fail", "at cell 2, line 1."),
        (["import math", "print(input() rate)"], "fail", "cannot start"),
    ],
)
def test_each_cell_of_a_notebook_stands_alone(judged, cells, status, words):
    result = judged(TOTAL, notebook(*cells), name="main.ipynb")
    assert result.status == status and words in result.message


@needs_python2
def test_a_cell_in_python_2_is_not_taken_for_notes(judged):
    cells = notebook("rate = 1.18", "my notes", "print input() * rate")
    assert judged(TOTAL, cells, name="main.ipynb", top='python = ["3", "2.7"]').status == "pass"


READS_RATE = 'print(float(input()) * float(open("data/rate.txt").read()))'


@pytest.mark.parametrize(
    ("code", "own", "provided", "status"),
    [
        (READS_RATE, {"rate.txt": "1.18"}, {}, "pass"),
        (READS_RATE, {"rate.txt": "1.5"}, {}, "review"),
        (READS_RATE, {"data/rate.txt": "1.5"}, {"rate.txt": "1.18"}, "pass"),
        (READS_RATE, {"data/rate.txt": "1.5", "rate.txt": "1.18"}, {}, "fail"),
        (READS_RATE, {"rates.txt": "1.18"}, {}, "fail"),
    ],
)
def test_a_data_file_is_found_where_the_code_had_it(judged, code, own, provided, status):
    assert judged(f"provide = {list(provided)}\n{TOTAL}", code, others=own, spec=provided).status == status


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("open('out.txt', 'a').write('hi')", "pass"),
        ("open('out.txt', 'x').write('hi')", "pass"),
        ("open('out.txt', 'a').write('ho')", "fail"),
        ("print('out.txt')", "fail"),
    ],
)
def test_output_left_from_the_students_own_run_neither_costs_nor_earns(judged, code, status):
    assert judged('dialogue = [{ wrote = "out.txt", text = "hi" }]', code, others={"out.txt": "hi"}).status == status


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="Annotations are no longer evaluated at once.")
@pytest.mark.parametrize("check", [TOTAL, "doctest = '''>>> Bill().total\n118'''"])
@pytest.mark.parametrize(("name", "status"), [("Bill", "review"), ("Bil", "fail")])
def test_a_class_may_be_named_in_its_own_annotations(judged, check, name, status):
    code = f"class Bill:\n    total = 118\n    def __add__(self, other: {name}): pass\n{TIP}"
    assert judged(check, code).status == status


@pytest.mark.parametrize("cell", ["return 5", "my notes", "global rate\nrate = 1.18"])
@pytest.mark.parametrize("is_saved_as_script", [False, True])
def test_each_cell_is_compiled_alone(judged, cell, is_saved_as_script):
    cells = ["rate = 1.18", cell, "print(float(input()) * rate)"]
    script = "".join(f"# In[{number}]:\n\n{text}\n\n" for number, text in enumerate(cells, 1))
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": text} for text in cells]})
    assert judged(TOTAL, script if is_saved_as_script else notebook).status == "pass"
