import os
import pickle
import zipfile
from datetime import datetime, timezone

import pytest

from playgrade.downloads.download import read_download
from playgrade.errors import UsageError
from playgrade.intake import collecting
from playgrade.intake.folders import list_class, read_submission
from playgrade.intake.prepare import prepare
from playgrade.rubric.model import Rubric
from playgrade.student import Person
from support.downloads import LAYOUTS, Student, entries, id_in, save, zipped

JANE, ZOE = Student("Jane", "Doe", 101), Student("Zoë", "Müller-Li", 102)
CLASS = {JANE: {"lab1.py": b"print(1)\n", "my_2_notes.txt": b"hi"}, ZOE: {"lab1.py": b"print(2)\n"}}
LAB = Rubric(1, ["lab1.py"])


@pytest.fixture(params=["download", "download.zip"])
def read(request, tmp_path):
    return lambda files: read_download(save(tmp_path / request.param, files), ["lab1.py"])


def files_by_id(download):
    return {attempt.id: attempt.read().files for attempt in download.hand_ins}


@pytest.mark.parametrize("wrapper", ["", "Lab 1 (2)/", "a/b/"])
@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"plain"}))
def test_each_layout_gives_each_student_their_own_files(read, layout, wrapper):
    files = {wrapper + name: data for name, data in entries(layout, CLASS).items()}
    download = read(files | {"__MACOSX/._x": "", ".DS_Store": ""})
    assert (download.layout, download.strays) == (layout, ())
    assert files_by_id(download) == {id_in(layout, student): handed_in for student, handed_in in CLASS.items()}


@pytest.mark.parametrize("layout", ["canvas", "moodle", "blackboard", "brightspace", "sakai", "gradescope"])
def test_a_class_of_one_and_a_file_that_fits_nobody(read, layout):
    download = read(entries(layout, {JANE: CLASS[JANE]}) | {"todo.txt": ""})
    assert (download.layout, download.strays, len(download.hand_ins)) == (layout, ("todo.txt",), 1)


def test_a_zip_that_was_unpacked_in_place_is_reported(read):
    download = read({"doejane_101_9001_lab.zip": zipped({"lab1.py": "x"}), "doejane_101_9001_lab/lab1.py": "x"})
    assert (download.layout, download.strays) == ("canvas", ("doejane_101_9001_lab",))


def test_a_folder_that_holds_only_the_zip(tmp_path):
    save(tmp_path / "submissions.zip", entries("canvas", CLASS))
    assert list(files_by_id(read_download(tmp_path))) == ["101", "102"]


@pytest.mark.parametrize(
    "names",
    [
        ["ada_2026_10_lab1.py"],
        ["ada_5001_1_lab1.py", "bo_5002_1_lab1.py"],
        ["ada_101_1_lab1.py", "bo_101_2_lab1.py"],
        ["Ada_5001_7_lab1.py", "Bo_5002_8_lab1.py"],
        ["ada_5001_7_x/lab1.py", "bo_5002_8_x/lab1.py"],
        ["ada_101_9001_lab1.py", "bo.py", "cy.py"],
        ["Doe, Jane (jdoe)/lab1.py", "Roe, Al (aroe)/lab1.py"],
        ["Doe (jdoe)/timestamp.txt", "Roe (aroe)/lab1.py"],
        ["submission_1/lab1.py", "submission_2/lab1.py"],
        ["ada/.git/HEAD", "bo/lab1.py"],
        ["101-555 - Ada/lab1.py", "102-555 - Bo/lab1.py"],
    ],
    ids=lambda names: names[0],
)
def test_a_plain_class_is_never_taken_for_a_download(read, names):
    download = read(dict.fromkeys(names, "print(1)"))
    assert (download.layout, len(download.hand_ins)) == ("plain", len(names))


@pytest.mark.parametrize("wrapper", ["", "class/"])
def test_a_zipped_plain_class_reads_as_the_folder_does(tmp_path, wrapper):
    files = {"ada/src/lab1.py": "1", "ada.zip": zipped({"lab1.py": "2"}), "bo.py": "3", "cy.docx": "4"}
    files |= {"ada/env/pyvenv.cfg": "", "ada/env/bin/x.py": "", "ada/.git/HEAD": "", "expected.toml": ""}
    packed = save(tmp_path / "all.zip", {wrapper + name: data for name, data in files.items()})
    expected = list(map(read_submission, list_class(save(tmp_path / "all", files))))
    for source in (packed, tmp_path / "all"):
        assert [attempt.read() for attempt in read_download(source, ["lab1.py"]).hand_ins] == expected


def test_a_folder_around_a_plain_class_is_told_from_one_student(tmp_path):
    def ids(name, paths):
        download = read_download(save(tmp_path / name, dict.fromkeys(paths, "")), ["lab1.py"])
        return [attempt.id for attempt in download.hand_ins], bool(download.warnings)

    assert ids("a", ["all/ada/lab1.py", "all/bo/Lab1.py", "all/cy.zip"]) == (["ada", "bo", "cy"], False)
    assert ids("b", ["ada/old/lab1.py", "ada/new/lab1.py"]) == (["ada"], True)
    assert ids("c.zip", ["ada/lab1.py", "ada/tools.py"]) == (["ada"], False)
    assert ids("d.zip", ["lab1.py"]) == (["lab1"], True)


def test_canvas_marks_late_work_and_keeps_the_text_box(read):
    names = ["doejane_LATE_101_9001_lab1-2.py", "roeal_102_text.html", "libo_103_link.html", "LATE_anon_x7Qz_9_a.py"]
    download = read(dict.fromkeys(names, "x"))
    assert [(each.id, each.marked_late, *each.read().files) for each in download.hand_ins] == [
        ("101", True, "lab1-2.py"),
        ("102", False, "LMS/text.html"),
        ("103", False, "LMS/link.html"),
        ("x7Qz", True, "a.py"),
    ]
    verdict = prepare(download.hand_ins[1].read(), LAB).unusable["lab1.py"]
    assert verdict.status == "review" and "LMS/text.html" in verdict.message


def test_a_module_that_canvas_renamed_can_still_be_imported(read):
    files = {"lab1-1.py": "import tools\nopen('map-1.txt')", "tools-1.py": "x = 1", "map-1.txt": "a"}
    folder = prepare(read(entries("canvas", {JANE: files})).hand_ins[0].read(), LAB).folder
    assert (folder["tools.py"], folder["map-1.txt"], "map.txt" in folder) == (b"x = 1", b"a", False)


def test_every_form_of_moodle(read):
    names = [
        "Jane Doe_71_assignsubmission_file_/lab1.py",
        "Jane Doe_71_assignsubmission_onlinetext_/onlinetext.html",
        "Al Roe_72_assignsubmission_file_lab_1.py",
        "Participant_73_assignsubmission_file/src/lab1.py",
        "Default group_assignsubmission_file/lab1.py",
    ]
    assert [(each.id, each.name, *each.read().files) for each in read(dict.fromkeys(names, "x")).hand_ins] == [
        ("71", "Jane Doe", "LMS/text.html", "lab1.py"),
        ("72", "Al Roe", "lab_1.py"),
        ("73", "73", "src/lab1.py"),
        ("Default group", "Default group", "lab1.py"),
    ]


def test_moodles_copies_for_a_group_are_one_hand_in(read):
    work = {"Team-1-Jane Doe_71": "a", "Team-1-Al Roe_72": "a", "Team-2-Bo Li_73": "a"}
    work |= {"Jean-Luc Roy_74": "b", "Jean-Paul Roy_75": "c"}
    download = read({f"{who}_assignsubmission_file_/lab1.py": text for who, text in work.items()})
    assert [attempt.id for attempt in download.hand_ins] == ["71", "73", "74", "75"]
    team = download.hand_ins[0]
    assert (team.group, set(team.members)) == ("Team-1", {Person("Jane Doe", "71"), Person("Al Roe", "72")})


@pytest.mark.parametrize("layout", ["blackboard", "brightspace"])
def test_the_latest_attempt_counts_and_is_never_mixed(read, layout):
    times = [datetime(2026, 10, 1, 13, 15), datetime(2026, 10, 1, 11, 5), datetime(2026, 9, 30, 23, 59)]
    attempts = {Student("Jane", "Doe", 101, at): {"lab1.py": str(at), f"{at.hour}.txt": ""} for at in times}
    (attempt,) = read(entries(layout, attempts)).hand_ins
    assert (attempt.at, attempt.name) == (times[0], "Jane Doe")
    assert attempt.read().files == {"13.txt": b"", "lab1.py": b"2026-10-01 13:15:00"}
    assert attempt.notes == ("The latest of 3 attempts was graded, from 2026-10-01 13:15.",)


def test_attempts_in_no_known_order_go_to_a_person(read):
    (attempt,) = read({f"101-5 - Jo Roy - {day} févr. 2026 1315 - lab1.py": day for day in "12"}).hand_ins
    assert "does not show which is the latest" in attempt.read().refusal
    assert list(attempt.read().files) == ["attempt 1/lab1.py", "attempt 2/lab1.py"]


def test_brightspaces_flat_form_with_a_username(read):
    (attempt,) = read({"101-555 - jdoe - Jane Doe - Oct 1, 2026 1205 AM - lab - 2026 1200.py": "x"}).hand_ins
    assert (attempt.members, attempt.at) == ((Person("Jane Doe", "101", "jdoe"),), datetime(2026, 10, 1, 0, 5))
    assert list(attempt.read().files) == ["lab - 2026 1200.py"]


def test_blackboards_receipt_gives_the_username_the_files_name_and_the_comment(read):
    start = "Lab_1_j_doe_attempt_2026-10-01-12-00-00"
    receipt = "Name: Jane Doe (j_doe)\nSubmission Field:\nThere is no student submission text data for this assignment."
    receipt += f"\nComments:\nSorry!\nFiles:\n\tOriginal filename: é 1.py\n\tFilename: {start}_e201.py\n"
    download = read({f"{start}.txt": receipt.replace("\n", "\r\n").encode(), f"{start}_e201.py": "x"})
    assert files_by_id(download) == {"j_doe": {"LMS/comment.txt": b"Sorry!", "é 1.py": b"x"}}


def test_sakai_lists_who_handed_in_nothing_and_leaves_out_the_staffs_files(read):
    files = entries("sakai", {JANE: {"lab1.py": "x"}, ZOE: {}})
    files["Lab 1/Doe, Jane(jdoe)/Feedback Attachment(s)/solution.py"] = "y"
    files["Lab 1/Doe, Jane(jdoe)/Doe, Jane(jdoe)_submissionText.html"] = "hello"
    files["Lab 1/Doe, Jane(jdoe)/timestamp.txt"] = "20261001131500123"
    jane, zoe = read(files).hand_ins
    assert jane.read().files == {"LMS/text.html": b"hello", "lab1.py": b"x"}
    assert (jane.at, jane.missing, zoe.missing) == (datetime(2026, 10, 1, 13, 15, tzinfo=timezone.utc), False, True)


def test_sakais_flat_form_and_its_groups(read):
    files = {"Submission attachment(s)_lab_1.py": "x", "members.txt": "Doe, Jane (jdoe)\nRoe, Al (aroe)\n"}
    (team,) = read({f"Lab 1_Team A (7f-3a)_{name}": text for name, text in files.items()}).hand_ins
    assert (team.id, team.group, list(team.read().files)) == ("7f-3a", "Team A", ["lab_1.py"])
    assert [member.username for member in team.members] == ["jdoe", "aroe"]


def test_gradescopes_pairs_and_gaps(read):
    metadata = """
        submission_1:
          :submitters:
          - {":name": Jane Doe, ":sid": 007}
          - {":name": Al Roe, ":sid": , ":email": al@example.edu}
          :created_at: 2026-10-01 12:00:00.123456789 -04:00
          :results: !ruby/hash:Anything {}
        submission_2:
          :submitters: [{":name": Bo Li, ":email": bo@example.edu}]
        """
    files = {"submission_metadata.yml": metadata, "submission_1/a.py": "", "submission_3/a.py": ""}
    pair, absent, nameless = read(files).hand_ins
    assert ([member.id for member in pair.members], pair.at.astimezone(timezone.utc).hour) == (
        ["007", "al@example.edu"],
        16,
    )
    assert "not in the export" in absent.read().refusal
    assert (nameless.id, list(nameless.read().files)) == ("submission_3", ["a.py"])


@pytest.mark.parametrize("metadata", ["", "a: [", "- 1"])
def test_damaged_metadata_is_named(read, metadata):
    with pytest.raises(UsageError, match=r"submission_metadata\.yml is .*damaged"):
        read({"submission_metadata.yml": metadata, "submission_1/a.py": ""})


def test_a_worker_needs_only_a_small_locator(tmp_path, monkeypatch):
    students = {Student("A", f"B{number}", number): {"lab1.py": os.urandom(5000)} for number in range(1, 200)}
    sent = pickle.dumps(read_download(save(tmp_path / "all.zip", entries("canvas", students))).hand_ins[0])
    monkeypatch.delattr(zipfile, "ZipFile")
    assert len(sent) < 1500
    assert pickle.loads(sent).read().files == students[Student("A", "B1", 1)]


def test_a_damaged_or_oversized_member_refuses_only_its_own_hand_in(tmp_path, monkeypatch):
    path = tmp_path / "all.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in {"ada/a.py": b"spoil me", "bo/a.py": bytes(collecting.MB + 1), "cy/a.py": b"fine"}.items():
            archive.writestr(name, data)
    path.write_bytes(path.read_bytes().replace(b"spoil me", b"spoilt!!"))
    monkeypatch.setattr(collecting, "MAX_FILE_BYTES", collecting.MB)
    ada, bo, cy = (attempt.read() for attempt in read_download(path).hand_ins)
    assert "a.py is damaged" in ada.refusal and "larger than 1 MB" in bo.refusal
    assert (cy.refusal, cy.files) == ("", {"a.py": b"fine"})


@pytest.mark.parametrize(
    ("data", "cause"),
    [(zipped({"a/b.py": "x"})[:-30], "cut short"), (zipped({}), "no hand-ins")],
    ids=lambda value: "zip" if isinstance(value, bytes) else None,  # the bytes hold the time, and xdist compares ids
)
def test_a_bad_zip_says_why(tmp_path, data, cause):
    (tmp_path / "all.zip").write_bytes(data)
    with pytest.raises(UsageError, match=cause):
        read_download(tmp_path / "all.zip")
