"""Filling an LMS's own export."""

import csv
import io
import os
import zipfile

import pytest

from export.classes import TEMPLATES, JobResult, absent, check, pair, result, template
from playgrade.errors import UsageError
from playgrade.student import Person
from support.downloads import download

each_lms = pytest.mark.parametrize("lms", TEMPLATES)


def respelled(text, delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


SPELLINGS = {
    "as exported": str.encode,
    "mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac, no last line end": lambda text: text.strip().replace("\n", "\r").encode(),
    "cp1252": lambda text: text.encode("cp1252"),
    "UTF-16 and tabs": lambda text: respelled(text, "\t").encode("utf-16"),
    "semicolons, decimal commas": lambda text: respelled(text, ";").replace(".", ",").encode(),
    "semicolons, decimal points": lambda text: respelled(text, ";").encode(),
    "commas, decimal commas": lambda text: respelled(text, ",").replace(".", ",").encode(),
    "capitals": lambda text: text.upper().encode(),
    "title and empty rows": lambda text: f"Autumn term\n\n{text},,,\n\n".encode(),
}


@each_lms
@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_only_the_assignments_cells_change(tmp_path, lms, spell):
    graded = JobResult(tmp_path, lms, pair(lms))
    assert graded.export(lms, template=spell(template(lms))) == spell(template(lms, "9.75", "8"))
    assert "2 marks" in graded.said
    assert "no hand-in that fits, and left as they were (1)" in graded.said
    assert "Young" in graded.said.title()


@each_lms
def test_a_filled_template_comes_out_as_it_went_in(tmp_path, lms):
    filled = template(lms, "9.75", "8.00")
    assert JobResult(tmp_path, lms, pair(lms)).text(lms, template=filled) == filled


def test_a_replaced_mark_is_listed_and_an_excused_student_stays_excused(tmp_path):
    graded = JobResult(tmp_path, "canvas", pair("canvas"))
    assert graded.text("canvas", template=template("canvas", "3.00", "EX")) == template("canvas", "9.75", "EX")
    assert "now replaced (1) Doe, Jane (101): 3.00 to 9.75" in graded.said
    assert "Excused, and left so (1) Núñez, José" in graded.said


def test_absentees_get_zero_unless_they_have_a_mark(tmp_path):
    results = [pair("canvas")[0], absent("102", "José Núñez"), absent("103", "Cy Young")]
    graded = JobResult(tmp_path, "canvas", results)
    assert graded.text("canvas", template=template("canvas")) == template("canvas", "9.75", "0")
    assert "given 0 (1) José Núñez (102)" in graded.said
    assert "keep the mark that they had (1) Young, Cy (103): 6.00" in graded.said


def test_canvas_test_student_is_left_alone(tmp_path):
    graded = JobResult(tmp_path, "canvas", [*pair("canvas"), result("999", "studenttest", None)])
    assert graded.text("canvas", template=template("canvas")) == template("canvas", "9.75", "8")
    assert "test student was left out" in graded.said
    assert "Student, Test" not in graded.said


@pytest.mark.parametrize("lms", ["canvas", "moodle", "blackboard", "brightspace"])
def test_another_maximum_is_refused_until_out_of_says_which_is_meant(tmp_path, lms):
    graded = JobResult(tmp_path, lms, pair(lms, check(3, 4), check(1, 4)))
    for options in ([], ["--out-of", "20"]):
        with pytest.raises(UsageError, match=r"(?s)is out of 10, but.*--out-of 10 to scale.*--out-of 4 to write"):
            graded.export(lms, *options, template=template(lms))
    assert not graded.out.exists()
    assert graded.text(lms, "--out-of", "10", template=template(lms)) == template(lms, "7.5", "2.5")
    assert graded.text(lms, "--out-of", "4", template=template(lms)) == template(lms, "3", "1")
    assert "out of 4, as asked" in graded.said


@pytest.mark.parametrize(
    ("lms", "usual", "other"),
    [
        ("canvas", "Lab 1 (555)", "Lab 1 \uff08555\uff09"),
        ("moodle", "10.00", "1.00E+01"),
        ("brightspace", "MaxPoints:", "Max Points: "),
    ],
)
def test_a_maximum_is_noticed_in_other_spellings(tmp_path, lms, usual, other):
    with pytest.raises(UsageError, match="is out of 10, but"):
        JobResult(tmp_path, lms, pair(lms, check(3, 4), check(1, 4))).export(
            lms, template=template(lms).replace(usual, other)
        )


def test_a_maximum_with_thousands_is_read(tmp_path):
    sheet = template("blackboard").replace("Pts: 10 ", "Pts: 1,000 ")
    assert '"975"' in JobResult(tmp_path, "blackboard", pair("blackboard")).text(
        "blackboard", "--out-of", "1000", template=sheet
    )


def test_moodle_gets_no_mark_that_it_would_silently_skip(tmp_path):
    with_bonus = result("101", "Jane Doe", 10, check(1, 0, "bonus"))
    graded = JobResult(tmp_path, "moodle", [with_bonus, pair("moodle")[1]])

    def lock(text):
        return text.replace('Yes,-\n"Participant 103', 'No,-\n"Participant 103')

    assert graded.text("moodle", template=lock(template("moodle"))) == lock(template("moodle", "10"))
    assert "above the maximum (1) Jane Doe (101): 11" in graded.said
    assert "Locked in the LMS, and left as they were (1) José" in graded.said


@pytest.mark.parametrize(
    ("lms", "sheet"),
    [
        ("moodle", 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in101,Jane Doe,"{}","10,00"\n'),
        ("moodle", "First name,Last name,Assignment: Lab 1 (Real),Course total (Real)\nJane,Doe,{},-\n"),
        ("canvas", 'LastName,FirstName,ID,Section,Lab 1 (5)\n  Punkte,,,,"10,00"\nDoe,Jane,101,A,"{}"\n'),
        ("sakai", '"Student ID","Name","Lab 1 [10]","* Lab 1"\n"jdoe","Doe, Jane","{}",""\n'),
        ("sakai", "Lab 1,SCORE_GRADE_TYPE\n\nVisible,Clave,Apellido,Nombre,nota\njdoe,jdoe,Doe,Jane,{}\n"),
        ("csv", "Surname,Name,Lab 1.1,lab1\nDoe,Jane,4,{}\n"),
    ],
)
def test_other_exports_and_languages(tmp_path, lms, sheet):
    mark = "9,75" if "10,00" in sheet else "9.75"
    assert JobResult(tmp_path, lms, pair(lms)).text(lms, template=sheet.format("")) == sheet.format(mark)


@pytest.mark.parametrize("column", ["555", "Tips (555)", "tips"])
def test_a_column_is_named_by_title_heading_or_id(tmp_path, column):
    graded = JobResult(tmp_path, "canvas", pair("canvas"))
    sheet = template("canvas").replace("Lab 1 (", "Tips (")
    with pytest.raises(UsageError, match=r"(?s)no column for \"Lab 1\".*--column 'Lab 10 \(554\)'.*'Tips \(555\)'$"):
        graded.export("canvas", template=sheet)
    assert "17.50,9.75," in graded.text("canvas", "--column", column, template=sheet)


@pytest.mark.parametrize(
    ("lms", "sheet", "cause"),
    [
        ("canvas", template("canvas").replace("Lab 10", "Lab 1"), "2 columns for"),
        ("canvas", template("moodle"), "Give --to moodle"),
        ("canvas", template("canvas").replace('"Young, Cy"', "Young, Cy"), "line 6: there are more cells"),
        ("canvas", "Student,ID,Section,Lab 1\n", "lists nobody"),
        ("canvas", "Student,ID,Section\nJane Doe,101,A\n", "no column for marks"),
        ("canvas", "apples,pears\n1,2\n", "no column that says who"),
        ("canvas", b"PK\x03\x04", "workbook"),
        ("moodle", template("moodle").replace("Maximum grade", "Scale"), "graded on a scale"),
        ("moodle", template("moodle").replace("Participant 1", "Participant 7"), "has this name, but another id"),
        ("brightspace", "OrgDefinedId,Lab 1 Points Grade\n#101,\n#102,\n", "no hand-in fits"),
        ("sakai", template("sakai").replace('\n""\n', "\n"), "Sakai would skip them"),
        ("sakai", template("sakai").replace("SCORE", "LETTER"), "not graded in points"),
    ],
)
def test_an_unfit_template_is_refused_with_the_cause(tmp_path, lms, sheet, cause):
    graded = JobResult(tmp_path, lms, pair(lms))
    with pytest.raises(UsageError, match=cause):
        graded.export(lms, template=sheet)
    assert not graded.out.exists()


def test_sakai_takes_the_download_as_template_and_gets_a_zip(tmp_path):
    source = download(tmp_path / "all.zip", "sakai", {"Jane Doe": {"grades.csv": "a student's"}})
    graded = JobResult(tmp_path, "sakai", pair("sakai"))
    with zipfile.ZipFile(io.BytesIO(graded.export("sakai", "--template", source, out="back.zip"))) as archive:
        assert archive.namelist() == ["Lab 1/grades.csv"]
        assert b'"Doe","Jane","9.75"' in archive.read("Lab 1/grades.csv").splitlines()[3]
    with pytest.raises(UsageError, match="is the download"):
        graded.export("sakai", "--template", source, out="all.zip")


def test_a_sakai_group_has_one_row(tmp_path):
    team = result("g-7", "Team A", 7, group="Team A", members=(Person("Jane Doe"), Person("Al Roe")))
    sheet = "Lab 1,SCORE_GRADE_TYPE\r\n\r\nGroup,ID,Users,grade\r\nTeam A,g-7,,{}\r\n"
    graded = JobResult(tmp_path, "sakai", [team])
    assert graded.text("sakai", template=sheet.format("")) == sheet.format("7")
    assert "NOT exported" not in graded.said
    assert graded.rows("sakai")[3:] == [["Team A", "g-7", "", "7"]]


def test_a_template_is_filled_in_place_and_survives_a_failed_write(tmp_path, monkeypatch):
    graded = JobResult(tmp_path, "canvas", pair("canvas"))

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(UsageError, match="No space left"):
        patch.setattr(os, "fsync", full_disk)
        graded.export("canvas", template=template("canvas"), out="template.csv")
    assert graded.out.read_bytes() == template("canvas").encode()
    assert sorted(os.listdir(tmp_path)) == ["graded", "template.csv"]

    graded.out.chmod(0o600)
    assert graded.text("canvas", "--template", graded.out, out="template.csv") == template("canvas", "9.75", "8")
    assert graded.out.stat().st_mode & 0o777 == 0o600
