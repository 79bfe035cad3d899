import codecs
from datetime import datetime

import pytest

from playgrade.downloads.download import read_download
from playgrade.downloads.roster import read_roster
from playgrade.downloads.roster_match import match_roster
from playgrade.errors import UsageError
from playgrade.intake.prepare import prepare
from playgrade.rubric.model import Rubric
from playgrade.student import Person
from playgrade.text.spreadsheet import parse_sheet
from support import write_files
from support.downloads import LAYOUTS, Student, entries, save

ROSTER = 'Name,Student ID,Group\n"Müller, Zoë",007,A\nAl Roe,008,\n'
WORK = {"lab1.py": "print(1)"}


@pytest.fixture
def roster_of(tmp_path):
    return lambda content: read_roster(write_files(tmp_path, {"roster.csv": content}) / "roster.csv")


@pytest.fixture
def match(tmp_path, roster_of):
    def matches(files, roster):
        download = read_download(save(tmp_path / "all.zip", files), ["lab1.py"])
        return {match.attempt.id: match for match in match_roster(download, roster_of(roster))}

    return matches


def names(match):
    return sorted(person.name for person in match.members)


@pytest.mark.parametrize(
    "content",
    [
        ROSTER,
        ROSTER.encode("utf-8-sig"),
        ROSTER.encode("cp1252"),
        ROSTER.replace("\n", "\r").encode(),
        "NAME\tstudent_id\tgroup\r\nMüller, Zoë\t007\tA\r\nAl Roe\t008\r\n".encode("utf-16"),
        "Lab 1, autumn;;\n;;\nName;Student ID;Group\nMüller, Zoë;007;A\n;;\nAl Roe;008;-\n",
        "sep=;\nName;Student ID;Group\nMüller, Zoë;#007;A\nAl Roe;'008;\nAl Roe;'008;\n",
        'Class list\nStudent, SIS User ID, Team\n  Points Possible,,\n"Müller, Zoë", 007, A\nAl Roe, 008,\n'
        '"Student, Test",,\nTotal,,',
        f"```csv\n{ROSTER}```\n",
        ROSTER.replace("Name", '"Last, First"'),
    ],
    ids=range(10),
)
def test_a_roster_reads_the_same_however_it_was_saved(roster_of, content):
    assert [(entry.person, entry.group) for entry in roster_of(content).entries] == [
        (Person("Müller, Zoë", student_id="007"), "A"),
        (Person("Al Roe", student_id="008"), ""),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (b"PK\x03\x04", "save it as CSV"),
        ("ada,1\nbo,2\n", "no column that says who"),
        ("name\n", "lists nobody"),
        ("name,id\nDoe, Jane,1\n", "line 2: there are more cells than headings"),
        ('name,id\n"Doe,1\nRoe,2\n', "line 2: a quotation mark"),
        ("id,group\n1,A\n1,B\n", "lines 2 and 3"),
        ("id,group\n1,A\n,B\n", "line 3: the row does not say whose"),
        ("id\n1.23457E+11\n", "rounded an id"),
    ],
)
def test_a_bad_roster_names_the_cause(roster_of, content, cause):
    with pytest.raises(UsageError, match=cause):
        roster_of(content)


@pytest.mark.parametrize(("mark", "encoding"), [(b"", "cp1252"), (codecs.BOM_UTF16_BE, "utf-16-be")])
def test_editing_a_sheet_changes_only_those_cells(mark, encoding):
    text = 'Title\r\nid;note;mark\r\n1;"é;\n""x""";"{}"\r\n\r\n 2 ;;{}\n3{}'
    sheet = parse_sheet(mark + text.format("", "9", "").encode(encoding), "x", lambda heading: heading == "id")
    changes = {(row.line, sheet.column("MARK")): "8,5" for row in sheet.body}
    assert sheet.edited(changes) == mark + text.format("8,5", "8,5", ";;8,5").encode(encoding)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_roster_shows_who_is_missing_and_who_is_unknown(match, layout):
    files = entries(layout, {"Zoë Müller": WORK, "Dee Stranger": WORK})
    matches = match(files, "Last name,First name,Username\nMüller,Zoë,zmuller\nRoe,Al,aroe\n").values()
    assert [match.name for match in matches if match.attempt.missing] == ["Al Roe"]
    assert [match.name for match in matches if not match.attempt.missing and not match.unknown] == ["Zoë Müller"]
    assert sum(match.unknown for match in matches) == 1


def test_moodles_numbers_are_not_taken_for_the_schools(match):
    matches = match(entries("moodle", {"Jane Doe": WORK}), "id,name\n101,Jane Roe\n555,Jane Doe\n")
    assert {match.name: match.attempt.missing for match in matches.values()} == {"Jane Doe": False, "Jane Roe": True}
    assert match(entries("moodle", {"Jane Doe": WORK}), "student id\n101\n")["101"].unknown


def test_namesakes_are_told_apart_by_id_or_else_left_to_a_person(match):
    files = entries("moodle", {"Jane Doe": WORK})
    sure = match(files, "Identifier,Full name\nParticipant 101,Jane Doe\nParticipant 102,Jane Doe\n")
    assert (sure["101"].unknown, sure["102"].attempt.missing, sure["102"].doubt) == (False, True, "")
    unsure = match(files, "username,name\njd1,Jane Doe\njd2,Jane Doe\n")
    assert "could be line 2 or 3" in unsure["101"].notes[0]
    assert "101 may be" in unsure["jd1"].doubt and "101 may be" in unsure["jd2"].doubt


def test_plain_names_may_hold_more_than_the_students(match):
    files = dict.fromkeys(["lab1_jdoe.py", "Al Roe - final.py", "4711.py", "lab 1.py"], "")
    matches = match(files, "name,email,student id\nJane Doe,jdoe@example.edu,1\nAl Roe,,2\nBo Li,,004711\n")
    assert {id: match.name for id, match in matches.items() if not match.unknown} == {
        "4711": "Bo Li",
        "Al Roe - final": "Al Roe",
        "lab1_jdoe": "Jane Doe",
    }


@pytest.mark.parametrize("name", ["teama_101_9001_lab1.py", "Team A_103_assignsubmission_file/lab1.py", "jdoe.py"])
def test_a_group_shares_one_hand_in(match, name):
    roster = "id,username,name,group\n101,jdoe,Jane Doe,Team A\n102,aroe,Al Roe,team a\n103,bli,Bo Li,Team B\n"
    matches = match({name: "print(1)"}, roster).values()
    assert sorted((names(match), match.attempt.missing) for match in matches) == [
        (["Al Roe", "Jane Doe"], False),
        (["Bo Li"], True),
    ]


PAIR = "name,pair\nJane Doe,1\nAl Roe,1\n"


@pytest.mark.parametrize(
    ("later", "graded"),
    [({"lab1.py": "print(2)"}, "aroe"), (WORK, "jdoe"), ({"note.txt": "Jane has it."}, "jdoe")],
    ids=["changed", "the same", "no program"],
)
def test_where_both_partners_hand_in_one_counts(match, later, graded):
    work = {Student("Jane", "Doe", 1): WORK, Student("Al", "Roe", 2, datetime(2026, 10, 9)): later}
    matches = match(entries("blackboard", work), PAIR)
    assert list(matches) == [graded] and names(matches[graded]) == ["Al Roe", "Jane Doe"]
    assert "each handed in" in matches[graded].notes[0]


def test_partners_different_programs_with_no_times_go_to_a_person(match):
    (pair,) = match(entries("moodle", {"Jane Doe": WORK, "Al Roe": {"lab1.py": "print(2)"}}), PAIR).values()
    verdict = prepare(pair.attempt.read(), Rubric(1, ["lab1.py"])).unusable["lab1.py"]
    assert verdict.status == "review" and "101/lab1.py or 102/lab1.py" in verdict.message


def test_a_tutorial_group_is_not_given_one_mark(match):
    files = {f"s{number}.py": f"print({number})" for number in range(6)}
    with pytest.raises(UsageError, match="tutorial groups"):
        match(files, "id,group\n" + "".join(f"s{number},Tuesday\n" for number in range(6)))
