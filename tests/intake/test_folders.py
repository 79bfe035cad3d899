import io
import os
import stat
import zipfile

import pytest

from playgrade.errors import UsageError
from playgrade.intake import collecting
from playgrade.intake.folders import list_class, read_submission
from playgrade.rubric.model import Rubric

CODE = b"print(1)\n"
LAB = Rubric(1, ["lab1.py"])


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def write(root, files):
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return root


def read_all(source):
    return [read_submission(path) for path in list_class(source)]


def read_zip(root, data):
    return read_submission(write(root, {"ada.zip": data}) / "ada.zip")


def test_a_class_is_folders_zips_and_single_files_in_order_of_id(tmp_path):
    files = {"cy.py": CODE, "bo-b/lab1.py": CODE, "bo.zip": zipped({"lab1.py": CODE}), "j.doe/lab1.py": CODE}
    write(tmp_path, files | {"expected.toml": b"", ".DS_Store": b"", "__MACOSX/x": b""})
    assert [(each.id, list(each.files)) for each in read_all(tmp_path)] == [
        ("bo", ["lab1.py"]),
        ("bo-b", ["lab1.py"]),
        ("cy", ["cy.py"]),
        ("j.doe", ["lab1.py"]),
    ]


def test_nobody_is_dropped_or_merged(tmp_path):
    write(tmp_path, {"ada/lab1.py": CODE, "ada.zip": zipped({"lab1.py": CODE}), "bo.docx": b"x"})
    (tmp_path / "cy").mkdir()
    everyone = read_all(tmp_path)
    assert [each.id for each in everyone] == ["ada", "ada.zip", "bo", "cy"]
    assert "was taken to be a hand-in" in everyone[2].notes[0]


@pytest.mark.parametrize(
    ("name", "message"), [("absent", "There is no folder"), ("empty", "no hand-ins"), ("all.zip", "Unpack it")]
)
def test_a_bad_source_is_refused_at_once(tmp_path, name, message):
    write(tmp_path, {"empty/.keep": b"", "all.zip": zipped({})})
    with pytest.raises(UsageError, match=message):
        list_class(tmp_path / name)


def test_a_missing_hand_in_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match="no file or folder"):
        read_submission(tmp_path / "absent")


@pytest.mark.parametrize("is_zipped", [False, True])
def test_clutter_is_skipped(tmp_path, is_zipped):
    clutter = [".git/HEAD", "__MACOSX/._lab1.py", "a/__pycache__/x.pyc", "my env/pyvenv.cfg", "my env/bin/tool.py"]
    files = dict.fromkeys([*clutter, ".ipynb_checkpoints/lab1.ipynb", "lab1.py", "env/room.py"], CODE)
    submission = read_zip(tmp_path, zipped(files)) if is_zipped else read_submission(write(tmp_path, files))
    assert (list(submission.files), submission.notes) == (["env/room.py", "lab1.py"], ())


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_program_saved_at_the_top_of_a_virtual_environment_is_kept(tmp_path, is_zipped):
    files = dict.fromkeys(["venv/pyvenv.cfg", "venv/lab1.py", "venv/Scripts/activate_this.py"], CODE)
    submission = read_zip(tmp_path, zipped(files)) if is_zipped else read_submission(write(tmp_path, files))
    assert list(submission.files) == ["venv/lab1.py"]


def test_links_and_pipes_are_left_out_with_a_note(tmp_path):
    write(tmp_path, {"secret/answer.py": CODE, "class/ada/own.py": CODE})
    folder = tmp_path / "class/ada"
    (folder / "lab1.py").symlink_to(tmp_path / "secret/answer.py")
    (folder / "more").symlink_to(tmp_path / "secret")
    os.mkfifo(folder / "pipe.py")
    (tmp_path / "class/bo").symlink_to(tmp_path / "secret")
    os.mkfifo(tmp_path / "class/cy.py")
    ada, bo, cy = read_all(tmp_path / "class")
    assert list(ada.files) == ["own.py"]
    assert ada.notes == (
        "lab1.py was left out: it is a link.",
        "more was left out: it is a link.",
        "pipe.py was left out: it is a pipe, a socket or a device.",
    )
    assert (bo.files, bo.refusal) == ({}, "bo was left out: it is a link.")
    assert "pipe" in cy.refusal


def test_a_link_in_a_zip_is_left_out(tmp_path):
    link = zipfile.ZipInfo("lab1.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    submission = read_zip(tmp_path, zipped({link: b"../answer.py"}))
    assert (submission.files, submission.notes) == ({}, ("lab1.py was left out: it is a link.",))


def test_zips_inside_zips_are_expanded_but_word_files_are_not(tmp_path):
    report = zipped({"word/document.xml": b""})
    submission = read_zip(tmp_path, zipped({"work.ZIP": zipped({"lab1/lab1.py": CODE}), "report.docx": report}))
    assert submission.files == {"report.docx": report, "work.ZIP/lab1/lab1.py": CODE}


@pytest.mark.parametrize(
    ("name", "kept_as"),
    [
        ("../../lab1.py", "lab1.py"),
        ("/etc/lab1.py", "etc/lab1.py"),
        ("C:\\Users\\lab1.py", "Users/lab1.py"),
        ("a\x1b[2J\n.py", "a_[2J_.py"),
        ("Zoe\u0308.py", "Zoë.py"),
        ("x" * 400 + ".py", "x" * 99 + "~" + "x" * 96 + ".py"),
    ],
    ids=range(6),
)
def test_odd_names_are_made_harmless(tmp_path, name, kept_as):
    assert list(read_zip(tmp_path, zipped({name: CODE})).files) == [kept_as]


def test_names_that_are_not_utf8_stay_readable(tmp_path):
    try:
        write(tmp_path, {os.fsdecode(b"Zo\xeb/caf\xe9.py"): CODE})
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert [(each.id, list(each.files)) for each in read_all(tmp_path)] == [("Zoë", ["café.py"])]


@pytest.mark.parametrize("names", [("a", "a/b"), ("a/b", "a"), ("a", "./a")])
def test_clashing_names_both_survive(tmp_path, names):
    submission = read_zip(tmp_path, zipped({names[0]: b"first", names[1]: b"second"}))
    write(tmp_path / "laid out", submission.files)
    assert sorted(submission.files.values()) == [b"first", b"second"]
    assert "Two things are named" in submission.notes[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(zipped({"lab1.py": CODE})[:-30], "damaged"), (zipped({"lab1.py": CODE}, zipfile.ZIP_BZIP2), "compression")],
    ids=["cut short", "bzip2"],
)
def test_an_unreadable_zip_is_kept_with_a_note(tmp_path, data, cause):
    submission = read_zip(tmp_path, data)
    assert submission.files == {"ada.zip": data}
    assert cause in submission.notes[0]


def test_a_zip_with_a_password_says_so(tmp_path):
    data = bytearray(zipped({"lab1.py": CODE}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "password" in read_zip(tmp_path, data).notes[0]


def test_a_huge_file_refuses_only_its_own_hand_in(tmp_path):
    write(tmp_path, {"ada/big.bin": b"", "bo/lab1.py": CODE})
    os.truncate(tmp_path / "ada/big.bin", collecting.MAX_FILE_BYTES + 1)
    ada, bo = read_all(tmp_path)
    assert ada.refusal == "big.bin is larger than 64 MB, the limit for one file."
    assert (bo.refusal, bo.files) == ("", {"lab1.py": CODE})


def test_expansion_is_refused_by_the_sizes_that_a_zip_declares(tmp_path):
    data = zipped({f"{number}.bin": b"x" * 77 for number in range(5)})
    data = data.replace((77).to_bytes(4, "little"), (60 * collecting.MB).to_bytes(4, "little"))
    assert "unpacked, is larger than 256 MB" in read_zip(tmp_path, data).refusal


def test_a_zip_that_understates_its_size_is_not_expanded(tmp_path):
    data = zipped({"a.bin": bytes(collecting.MB)}).replace(collecting.MB.to_bytes(4, "little"), b"\x09\0\0\0")
    assert list(read_zip(tmp_path, data).files) == ["ada.zip"]


def test_too_much_python_is_refused(tmp_path):
    os.truncate(write(tmp_path, {"lab1.py": b""}) / "lab1.py", collecting.MAX_TOTAL_CODE_BYTES + 1)
    assert "more than 32 MB of Python" in read_submission(tmp_path).refusal


def test_too_many_files_are_refused(tmp_path):
    assert "more than 5,000 files" in read_zip(tmp_path, zipped(dict.fromkeys(map(str, range(5001)), b""))).refusal


def test_deep_folders_are_refused(tmp_path):
    assert "nested more than 32 deep" in read_submission(write(tmp_path, {"a/" * 40 + "lab1.py": CODE})).refusal


@pytest.mark.parametrize(("depth", "is_refused"), [(4, False), (5, True)])
def test_zips_nest_four_deep(tmp_path, depth, is_refused):
    data = zipped({"lab1.py": CODE})
    for _ in range(depth - 1):
        data = zipped({"inner.zip": data})
    assert ("zips nested more than 4 deep" in read_zip(tmp_path, data).refusal) == is_refused


def test_a_workspace_gives_what_matters_however_much_else_it_holds(tmp_path):
    work = {"week1/lab1.py": CODE, "week1/tools.py": CODE, "week1/data/words.txt": b"a"}
    write(tmp_path, work | {f"photos/{number}.txt": b"" for number in range(600)} | {"film.mp4": b"", "x.zip": b"x"})
    write(tmp_path, {"a/" * 40 + "deep.txt": b""})
    os.truncate(tmp_path / "film.mp4", 10 * collecting.MAX_FILE_BYTES)
    submission = read_submission(tmp_path, wanted=LAB)
    assert (submission.refusal, submission.notes) == ("", ())
    assert work.items() <= submission.files.items()
    assert len(submission.files) < 600


def test_a_workspace_may_hold_only_the_zip_to_hand_in(tmp_path):
    write(tmp_path, {"work.zip": zipped({"lab1.py": CODE})})
    assert list(read_submission(tmp_path, wanted=LAB).files) == ["work.zip/lab1.py"]


def test_a_students_single_file_comes_with_what_it_uses(tmp_path):
    code = b"import tools\nopen('words.txt')\n"
    used = {"draft.py": code, "tools.py": b"import more\n", "more.py": CODE, "words.txt": b"a"}
    write(tmp_path, used | {"lab1.py": CODE, "diary.txt": b""})
    assert read_submission(tmp_path / "draft.py", wanted=LAB).files == used
