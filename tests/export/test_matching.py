"""Whose row gets which mark."""

import pytest

from export.classes import JobResult, absent, result
from playgrade.errors import UsageError
from playgrade.student import Person


def marks(graded, lms, sheet, **files):
    return [row[-1] for row in graded.rows(lms, template=sheet, **files)[1:]]


def known(name, id, points, **identifiers):
    return result(id, name, points, members=(Person(name, id, **identifiers),))


def test_an_identifier_outranks_a_name(tmp_path):
    graded = JobResult(tmp_path, "canvas", [known("doejane", "2", 1), known("oldname", "1", 2)])
    assert marks(graded, "canvas", "Student,ID,Lab 1\nJane Doe,1,\nJane Doe,2,\n") == ["2", "1"]
    assert "by name" not in graded.said


def test_names_match_only_where_unambiguous(tmp_path):
    people = [("1", "Zoë Fox"), ("2", "Jane Doe"), ("3", "Al Roe"), ("4", "Al Roe"), ("5", "Bo Li")]
    graded = JobResult(tmp_path, "brightspace", [known(name, id, id) for id, name in people])
    sheet = (
        "OrgDefinedId,Last Name,First Name,Lab 1 Points Grade\n#5,FOX,Zoe,\n#8,Doe,Jane,\n#9,Doe,Jane,\n#7,Roe,Al,\n"
    )
    assert marks(graded, "brightspace", sheet) == ["1", "", "", ""]
    for words in (
        "Matched by name alone (1) Zoë Fox (1)",
        "NOT exported (4) Jane Doe (2): 2 of 10, could be line 3 or 4",
        "Al Roe (3): 3 of 10, line 5 also fits Al Roe (4)",
        "Bo Li (5): 5 of 10",
        "left as they were (3) Jane Doe (8) Jane Doe (9) Al Roe (7)",
    ):
        assert words in graded.said


def test_a_namesake_with_another_username_gets_nothing(tmp_path):
    results = [known("Jane Doe", "jdoe", 1, username="jdoe"), known("Al Roe", "aroe", 2, username="aroe")]
    graded = JobResult(tmp_path, "blackboard", results)
    assert marks(graded, "blackboard", "Name,Username,Lab 1 |5\nJane Doe,jdoe2,\nAl Roe,AROE,\n") == ["", "2"]
    assert "line 2 has this name, but another username" in graded.said


def test_an_absent_namesake_leaves_the_row_in_doubt(tmp_path):
    graded = JobResult(tmp_path, "moodle", [known("Al Roe", "1", 5), absent("x", "Al Roe"), known("Bo Li", "2", 6)])
    assert marks(graded, "csv", "Name,Lab 1\nAl Roe,\nBo Li,\n") == ["", "6"]


def test_plain_folders_match_any_identifier_or_a_name(tmp_path):
    folders = ["jdoe", "00420", "al_roe", "bli", "77"]
    graded = JobResult(tmp_path, "plain", [result(id, id, points) for points, id in enumerate(folders, 1)])
    sheet = (
        "Student,ID,SIS User ID,SIS Login ID,Lab 1\n"
        'Jane Doe,1,,JDoe,\nCy Young,2,420.0,,\n"Roe, Al",3,,,\nBo Li,4,,bli@example.edu,\nEd Po,77,,,\n'
    )
    assert marks(graded, "canvas", sheet) == ["1", "2", "3", "4", "5"]


def test_a_student_in_two_sections_gets_the_mark_in_both_rows(tmp_path):
    graded = JobResult(tmp_path, "canvas", [known("doejane", "1", 4)])
    assert marks(graded, "canvas", "Student,ID,Section,Lab 1\nJane Doe,1,A,\nJane Doe,1,B,\n") == ["4", "4"]


def test_a_moodle_groups_number_is_no_participants(tmp_path):
    graded = JobResult(tmp_path, "moodle", [known("Team A", "5", 7), known("Team B", "6", 3)])
    sheet = (
        "Identifier,Full name,Group,Grade\nParticipant 5,Cy Young,Team C,\nParticipant 6,Bo Li,Team D,\n"
        "Participant 71,Jane Doe,Team A,\nParticipant 72,Al Roe,Team A,\n"
    )
    assert marks(graded, "moodle", sheet) == ["", "", "7", "7"]
    assert "line 3 has this number, but is Bo Li (6)" in graded.said


def test_every_member_of_a_group_gets_the_mark(tmp_path):
    members = (Person("Jane Doe", student_id="001"), Person("Al Roe", email="al@example.edu"))
    graded = JobResult(tmp_path, "gradescope", [result("001", "Jane Doe", 7, members=members)])
    assert marks(graded, "csv", "SID,Email,Lab 1\n1,,\n2,AL@example.edu,\n3,,\n") == ["7", "7", ""]


ROSTER = "Name;GitHub;Student number;Team\nJane Doe;octo;S1;A\nAl Roe;al-r;S2;A\nBo Li;bo9;S3;\n"


def test_a_roster_supplies_identifiers_groups_and_absentees(tmp_path):
    graded = JobResult(tmp_path, "git", [result("lab-1-octo", "lab-1-octo", 7), result("lab-1-zed", "lab-1-zed", 1)])
    sheet = "OrgDefinedId,Lab 1 Points Grade\n#S1,\n#S2,\n#S3,\n"
    assert marks(graded, "brightspace", sheet, roster=ROSTER) == ["7", "7", "0"]
    assert "Not on the roster (1) lab-1-zed" in graded.said
    assert "given 0 (1) Bo Li" in graded.said


def test_a_rosters_group_that_was_graded_apart_is_refused(tmp_path):
    graded = JobResult(tmp_path, "plain", [result("octo", "octo", 7), result("al-r", "al-r", 1)])
    with pytest.raises(UsageError, match="in the group A, but they were graded apart"):
        graded.export("csv", roster=ROSTER)
