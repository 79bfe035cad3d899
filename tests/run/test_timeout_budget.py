from collections import Counter

from playgrade.run import timeout_budget
from playgrade.run.runner import Runner
from support import grade, write_files

CHECK = "[[check]]\nid = 'c{0}'\npoints = 1\ndialogue = [{{ send = '{0}' }}, {{ exit = 0 }}]\n"
RUBRIC = "format = 1\nfiles = ['a.py']\n[limits]\nseconds = 0.2\n" + "".join(map(CHECK.format, range(60)))
LINT = "[[check]]\nid = 'lint'\npoints = 1\nrule = 'pyflakes'\n"


def graded(tmp_path, monkeypatch, source):
    """The checks' statuses, and the shares of the time limit that the runs were given."""
    shares, connect = [], Runner.connect

    def counted(self, interpreter, job, share):
        shares.extend([share] if job["mode"] != "compile" else [])
        return connect(self, interpreter, job, share)

    monkeypatch.setattr(Runner, "connect", counted)
    *dialogues, lint = grade(write_files(tmp_path, {"rubric.toml": RUBRIC + LINT}), {"a.py": source}).checks
    assert lint.status == "pass"
    return dialogues, Counter(shares)


def test_one_endless_loop_does_not_cost_the_limit_sixty_times(tmp_path, monkeypatch):
    checks, shares = graded(tmp_path, monkeypatch, "while True: pass")
    assert shares == {1: timeout_budget.MAX_FULL_TIME_OUTS}
    assert Counter(check.status for check in checks) == {"fail": 4, "blocked": 56}
    assert "As in an earlier check, the program loops forever" in checks[-1].message


def test_a_loop_that_is_not_proven_to_be_the_same_goes_to_a_person(tmp_path, monkeypatch):
    checks, shares = graded(tmp_path, monkeypatch, "input()\nwhile True: pass")
    assert shares == {
        1: timeout_budget.MAX_FULL_TIME_OUTS,
        timeout_budget.SHORT_SHARE: timeout_budget.MAX_SHORT_TIME_OUTS,
    }
    assert Counter(check.status for check in checks) == {"fail": 4, "review": 56}
    assert "already run out of time" in checks[-1].message
