import pytest

from playgrade.report.summary import ClassSummary
from report.examples import checked, student


def summarise(*results):
    summary = ClassSummary()
    for result in results:
        summary.add(result, "")
    return summary


def scoring(score, most):
    return student(checked("earned", points=score), checked("lost", "fail", points=most - score))


@pytest.mark.parametrize(
    ("most", "scores", "filled"),
    [
        (100, [0, 9.99, 10, 90, 100], {"0-10": 2, "10-20": 1, "90-100": 2}),
        (35, [4, 35], {"0-5": 1, "30-35": 1}),
        (7.5, [7.5], {"7-7.5": 1}),
        (0, [0], {"0-0": 1}),
    ],
)
def test_every_score_falls_in_one_range(most, scores, filled):
    bins = summarise(*(scoring(score, most) for score in scores)).distribution
    assert {bin.label: bin.count for bin in bins if bin.count} == filled


def test_a_bonus_stretches_the_last_range():
    last = summarise(student(checked("a", points=10), checked("b", points=2, bonus=True))).distribution[-1]
    assert (last.label, last.count) == ("9-12", 1)


def test_failures_count_together_only_where_they_are_alike():
    crash = "After {!r} was typed, the program crashed at line {} of tip.py."
    messages = [crash.format("", 3), crash.format("abc", 3), crash.format("abc", 14)]
    summary = summarise(*(student(checked("a", "fail", message), id=str(n)) for n, message in enumerate(messages)))
    assert [[row.id for row in group.students] for group in summary.failures] == [["1", "2"], ["0"]]


def test_one_fault_is_listed_once_and_each_doubt_on_its_own():
    missing = [checked(id, "fail", "tip.py is missing.", cause="file") for id in "abc"]
    summary = summarise(student(*missing, *(checked(id, "review", "No round was seen.") for id in "xyz")))
    assert [group.title for group in summary.failures] == ["Title of a, and 2 other checks"]
    assert [group.check for group in summary.doubts] == ["x", "y", "z"]


def test_a_pass_rate_of_100_means_everyone():
    summary = summarise(*[student(checked("a"))] * 299, student(checked("a", "fail")))
    assert summary.checks["a"].pass_percent == 99


@pytest.mark.parametrize(
    ("statuses", "percent", "is_suspect"),
    [
        (["pass"] * 7 + ["fail", "blocked", "review"], 78, False),
        (["pass"] + ["partial"] * 7, 13, True),
        (["fail"] * 4 + ["error"], 0, False),
        (["review", "error"], None, False),
    ],
)
def test_a_pass_rate_leaves_out_what_waits(statuses, percent, is_suspect):
    tally = summarise(*(student(checked("a", status)) for status in statuses)).checks["a"]
    assert (tally.pass_percent, tally.is_suspect) == (percent, is_suspect)


def test_an_unmarked_item_has_no_pass_rate_though_a_missing_file_failed_it():
    results = (student(checked("a", status, manual=True)) for status in ("review", "fail"))
    assert summarise(*results).checks["a"].pass_percent is None


def test_a_long_example_ends_with_a_whole_sentence():
    (group,) = summarise(student(checked("a", "fail", "It has no class of that name. " * 10))).failures
    assert group.message == "It has no class of that name. " * 6 + "[...]"
