"""A download and a roster, through the real command."""

from cli.course import CORRECT, RUBRIC, WRONG_SUM, Course
from support.downloads import Student, entries, save

LATE = '[late]\ndue = 2026-10-01T23:59:00\nzone = "Europe/Paris"\npoints_per_day = 1\n'
ROSTER = "ID;Name;Group;Extension;Handed in\n1;Jane Doe;;{};2026-10-03 09:00\n2;Al Roe;A\n3;Bo Li;A\n4;Cy Young\n"


def test_a_download_is_graded_and_a_new_extension_regrades_nothing(tmp_path):
    course = Course(tmp_path)
    course.write({"specs/tip/rubric.toml": RUBRIC + LATE, "class/roster.csv": ROSTER.format("")})
    work = {
        Student("Jane", "Doe", 1, late=True): {"tip-1.py": CORRECT},
        Student("Al", "Roe", 2, late=True): {"tip.py": WRONG_SUM},
        Student("Dee", "Fox", 9): {"tip.py": CORRECT},
    }
    save(tmp_path / "class/submissions.zip", entries("canvas", work) | {"todo.txt": ""})
    run = course.grade("--roster", "class/roster.csv")
    assert run.returncode == 0
    for words in (
        "a Canvas download: 3 hand-ins",
        "Handed in nothing (1)\n  Cy Young (4)",
        "graded all the same (1)\n  foxdee (9)",
        "Jane Doe (1), 2 days",
        "not penalised (1)\n  Al Roe & Bo Li (2)",
        "not graded (1)\n  todo.txt",
    ):
        assert words in run.stdout
    results = course.results()
    assert course.scores() == {"1": 5.25, "2": 3.25, "4": 0, "9": 7.25}
    assert (results["1"]["penalty"], results["1"]["score_before_penalty"], results["4"]["missing"]) == (2, 7.25, True)
    assert [member["id"] for member in results["2"]["members"]] == ["2", "3"]

    course.take_gradings()
    course.write({"class/roster.csv": ROSTER.format("2 days")})
    course.grade("--roster", "class/roster.csv")
    assert (course.scores()["1"], course.take_gradings()) == (7.25, [])
