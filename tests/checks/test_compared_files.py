"""`compare` with a command line, provided files, written files and a date."""

import pytest

pytestmark = pytest.mark.slow

MARKS = {"marks.csv": "name,mark\nAda,71\nBo,48\nCy,60\n"}
FILTER = """
import csv, sys
least = int(input("Least mark? "))
rows = list(csv.reader(open(sys.argv[1])))[1:]
out = open(sys.argv[2], "a", newline="")
csv.writer(out).writerows(row for row in rows if int(row[1]) >= least)
print("Saved.")
"""
COUNT = "import sys\nprint('Lines in', sys.argv[1], 'number', len(open(sys.argv[1]).readlines()))"
REPORT = "def save(n: int):\n    open('sum.txt', 'w').write(f'Twice that: {2 * n}')"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("(out)", "(out, quoting=csv.QUOTE_ALL)", ""), (">=", ">", "in kept.csv, line"), ("sys.argv[2]", "'x'", "only x")],
)
def test_a_scripts_files_are_compared(judged, old, new, said):
    check = 'compare = "main.py"\ninputs = [{ integer = [40, 80] }]\n'
    check += 'arguments = ["marks.csv", "kept.csv"]\nprovide = ["marks.csv"]'
    result = judged(check, FILTER.replace(old, new), reference=FILTER, spec=MARKS)
    assert (result.status in ("fail", "partial")) if said else result.status == "pass"
    assert said in result.message


@pytest.mark.parametrize(("printed", "status"), [("4", "pass"), ("3", "fail")])
def test_an_argument_need_not_be_repeated(judged, printed, status):
    check = 'compare = "main.py"\narguments = ["marks.csv"]\nprovide = ["marks.csv"]'
    assert judged(check, f"print({printed})", reference=COUNT, spec=MARKS).status == status


@pytest.mark.parametrize(("old", "new", "status"), [("Twice that:", "Double =", "pass"), ("2 * n", "3 * n", "fail")])
def test_a_functions_report_owes_its_values(judged, old, new, status):
    check = 'compare = "main.py:save"\ninputs = [{ integer = [1, 50] }]'
    assert judged(check, REPORT.replace(old, new), reference=REPORT).status == status


def test_the_solution_sees_today(judged):
    reference = "import datetime\nprint(datetime.date.today().year - int(input('Born? ')))"
    check = 'compare = "main.py"\ninputs = [{ integer = [1950, 2000] }]'
    assert judged(check, "print(2040 - int(input()))", reference=reference, top="today = 2040-05-05").status == "pass"
