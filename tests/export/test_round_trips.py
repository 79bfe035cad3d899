"""From a download to the file that its LMS takes back, read as that LMS's source reads it."""

import io
import json
import zipfile
from datetime import datetime, timezone

import pytest

from export.classes import JobResult, pair, template
from playgrade.cli.grade import grade
from playgrade.errors import UsageError
from review.classes import Marker
from support import write_files

pytestmark = pytest.mark.slow

RUBRIC = 'format = 1\ntitle = "Lab 1"\nfiles = ["{}"]\n[[check]]\nid = "names"\npoints = 10\nmanual = true\n'
FULL = ("--pending", "full")
TEAMS = ["Team A_12_assignsubmission_file/lab.py", "Team B_13_assignsubmission_file/lab.py"]
# Each group's number is also a participant's, in the other group or in its own.
WORKSHEETS = [
    f"Identifier,Full name,Group\nParticipant {ann},Ann Lee,Team A\nParticipant 14,Bo Li,Team A\n"
    f"Participant {cy},Cy Young,Team B\nParticipant 15,Di Fox,Team C\n"
    for ann, cy in ((13, 12), (12, 13))
]


def graded(folder, entries, roster=None, file="lab.py"):
    """Grade a download of these entries, which may map to their contents."""
    job = JobResult(folder, "plain", [])
    contents = entries if isinstance(entries, dict) else {entry: f"print({entry!r})" for entry in entries}
    write_files(folder / "download", contents)
    write_files(folder, {"lab1/rubric.toml": RUBRIC.format(file), "list.csv": roster or ""})
    arguments = [folder / "lab1", folder / "download", "--out", folder / "graded", "--unconfined", "--jobs", "1"]
    grade.main(
        [*map(str, arguments), *(["--roster", str(folder / "list.csv")] if roster else [])], standalone_mode=False
    )
    return job


def unzipped(job, to, *options, **files):
    with zipfile.ZipFile(io.BytesIO(job.export(to, *FULL, *options, out=f"{to}.zip", **files))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def results(job):
    return json.loads((job.folder / "graded/results.json").read_text())["submissions"]


@pytest.mark.parametrize("worksheet", WORKSHEETS)
@pytest.mark.parametrize("given_to", ["grade", "export"])
def test_a_moodle_groups_page_carries_its_own_number_and_no_participants(tmp_path, worksheet, given_to):
    job = graded(tmp_path, TEAMS, worksheet if given_to == "grade" else None)
    pages = unzipped(job, "feedback", **({"roster": worksheet} if given_to == "export" else {}))
    assert [path.split("_")[:2] for path in pages] == [["Team A", "12"], ["Team B", "13"]]
    assert ["Team A" in page for page in pages.values()] == [True, False]


def test_moodle_pairs_that_only_the_roster_knows_get_a_page_each(tmp_path):
    job = graded(tmp_path, ["Ann Lee_13_assignsubmission_file/lab.py"], WORKSHEETS[0])
    assert sorted(path.split("_")[1] for path in unzipped(job, "feedback")) == ["12", "13", "14", "15"]


def test_a_moodle_groups_number_is_never_written_as_a_participants(tmp_path):
    job = graded(tmp_path, TEAMS)
    with pytest.raises(UsageError, match="names groups, such as Team A"):
        job.export("moodle", *FULL)
    rows = job.rows("moodle", *FULL, roster=WORKSHEETS[0].replace("Team B", "Team D"))
    assert {row[0]: row[1] for row in rows[1:] if row[1] != "0"} == {"Participant 13": "10", "Participant 14": "10"}
    assert "does not give the group's members (1) Team B" in job.said


def test_a_new_moodle_worksheet_is_newer_than_the_records_that_feedback_makes(tmp_path):
    job = JobResult(tmp_path, "moodle", pair("moodle", jose=0))
    before = datetime.now(timezone.utc).replace(microsecond=0)
    for row in job.rows("moodle")[1:]:
        assert datetime.strptime(row[2], "%Y-%m-%d %H:%M:%S UTC").replace(tzinfo=timezone.utc) >= before
    assert "Given 0, which some releases of the LMS skip: check these there (1) José" in job.said
    job.export("moodle", template=template("moodle"))
    assert "or got feedback files, after the template was downloaded" in job.said


@pytest.mark.parametrize(("yes", "no"), [("Ja", "Nein"), ("Oui", "Non"), ("Sim", "Não"), ("Да", "Нет")])
def test_a_locked_moodle_grade_stays_in_any_language(tmp_path, yes, no):
    sheet = f'ID,Name,Bewertung,?\nTeilnehmer/in101,Jane Doe,"0,50",{no}\nTeilnehmer/in102,José Núñez,{{}},{yes}\n'
    job = JobResult(tmp_path, "moodle", pair("moodle"))
    assert job.text("moodle", template=sheet.format("")) == sheet.format(8)
    assert "Locked in the LMS" in job.said


def test_an_anonymous_sakai_class_goes_back_under_its_whole_ids(tmp_path):
    who = "0f8fad5b-d9cb-469f-a165-70867728950e anonymous"
    job = graded(tmp_path, [f"Lab 1/{who}/Submission attachment(s)/lab.py"])
    assert f'"{who}","{who}"' in unzipped(job, "sakai")["Lab 1/grades.csv"]
    sheet = '"Lab 1","SCORE_GRADE_TYPE"\n""\nDisplay ID,ID,Last Name,First Name,grade\n' + f"{who},{who},anon,anon,"
    assert job.text("sakai", *FULL, template=sheet + "\n") == sheet + "10\n"
    assert list(unzipped(job, "feedback")) == [f"Lab 1/{who}/Feedback Attachment(s)/feedback.html"]
    assert "release option" in job.said


def test_sakais_entities_do_not_split_a_member_in_three(tmp_path):
    members = "M&#252;ller, Jos&#233;(jm); Roe, Al(ar)"
    job = graded(tmp_path, {"A (g1)/members.txt": members, "A (g1)/Submission attachment(s)/lab.py": "print(1)"})
    assert [row[1] for row in job.rows("csv", *FULL)[1:]] == ["Müller, José", "Roe, Al"]


def test_a_pending_sakai_student_is_left_out_since_a_blank_clears_a_mark(tmp_path):
    rows = JobResult(tmp_path, "sakai", pair("sakai", jose=None)).rows("sakai", "--pending", "blank")
    assert [row[1] for row in rows[3:]] == ["jdoe"]


def test_canvas_keeps_a_cell_that_is_not_applicable_and_refuses_its_own_headings(tmp_path):
    job = JobResult(tmp_path, "canvas", pair("canvas"))
    assert job.text("canvas", template=template("canvas", "N/A")) == template("canvas", "N/A", 8)
    assert "1 mark in" in job.said
    with pytest.raises(UsageError, match="for a total"):
        job.export("canvas", "--column", "Override Score")


def test_canvas_feedback_is_text_named_with_the_user_and_a_text_attachment(tmp_path):
    entries = ["doejane_LATE_101_9001_ex1-1.2.py", "doejane_LATE_101_9002_shot.png", "roeal_102_text.html"]
    job = graded(tmp_path, entries, file="ex1.2.py")
    assert "ex1-1.2.py was taken to be ex1.2.py." in results(job)[0]["notes"]
    Marker(tmp_path / "graded").look("101").comment("", "Well laid out.")
    assert list(unzipped(job, "feedback")) == ["doejane (101).html", "roeal (102).html"]
    assert "--bulk-upload" in job.said
    (path, text), (other, _) = unzipped(job, "feedback", "--bulk-upload").items()
    assert other == "roeal (102).html"
    assert [part for part in path.split("_") if part.isdigit()] == ["101", "9001"]
    assert "10 earned" in text and "Well laid out." in text and "<" not in text
    assert "(1) roeal (102)" in job.said


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace_feedback_goes_with_the_latest_attempt(tmp_path, joint):
    first, last = (f"101-555 - Jane Doe - Oct {day}, 2026 115 PM{joint}" for day in (1, 2))
    job = graded(tmp_path, [f"{first}lab.py", f"{last}lab.py"])
    assert list(unzipped(job, "feedback", "--bulk-upload")) == [f"{last}feedback.html"]
    assert list(unzipped(job, "feedback")) == ["Jane Doe (101).html"]


def test_blackboard_may_have_another_word_for_attempt(tmp_path):
    start = "Lab 1_jdoe_poging_2026-10-01-12-00-00"
    job = graded(tmp_path, {f"{start}.txt": "Naam: Jane Doe (jdoe)\n", f"{start}_lab.py": "print(1)"})
    assert job.rows("blackboard", *FULL)[1:] == [["jdoe", "10"]]
    with pytest.raises(UsageError, match="No bulk upload"):
        unzipped(job, "feedback", "--bulk-upload")


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("identifier,github_username,github_id,name", "{},wizkid99,11,"),
        ("id,github", "{},wizkid99"),
    ],
)
@pytest.mark.parametrize("identifier", ["jdoe", "S00101"])
def test_a_rosters_identifier_reaches_the_gradebook(tmp_path, headings, row, identifier):
    job = graded(tmp_path, ["lab-1-wizkid99/lab.py"], f"{headings}\n{row.format(identifier)}\n")
    assert job.text("canvas", *FULL, template=template("canvas")) == template("canvas", 10)
    id, *others = job.rows("csv", *FULL)[1]
    assert id == "lab-1-wizkid99" and identifier in others
