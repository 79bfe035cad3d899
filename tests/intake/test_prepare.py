import codecs
import json

import pytest

from playgrade.intake.collecting import MAX_CODE_BYTES
from playgrade.intake.prepare import prepare
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Rubric

CODE = b"print(1)\n"
OTHER = b"print(2)\n"
NOTEBOOK = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": "print(1)"}]}).encode()


def prepared(files, wanted=("GuessIt.py",), optional=(), **more):
    return prepare(Submission("ada", "ada", files, **more), Rubric(1, list(wanted), optional_files=list(optional)))


def test_the_clean_hand_in_has_no_notes():
    hand_in = prepared({"GuessIt.py": CODE, "tools.py": OTHER, "words.txt": b"a\n"})
    assert hand_in.folder == {"GuessIt.py": CODE, "tools.py": OTHER, "words.txt": b"a\n"}
    assert list(hand_in.sources) == ["GuessIt.py", "tools.py"]
    assert (hand_in.found, hand_in.unusable, hand_in.notes) == ({"GuessIt.py": "GuessIt.py"}, {}, ())


@pytest.mark.parametrize(
    "name",
    [
        "guessit.PY",
        "GuessIt (1).py",
        "GuessIt-2.py",
        "GuessIt.py.txt",
        "GuessIt.py.py",
        "GuessIt.py (1).txt",
        "GuessIt - Copy.py",
        "Copy of GuessIt.py",
        "guess_it.py",
        "JD GuessIt.py",
        "Zoë_guessit_final.py",
        "GuessIt.txt",
        "GuessIt",
    ],
)
def test_a_near_name_is_laid_out_under_the_rubrics(name):
    hand_in = prepared({name: CODE, "notes.md": b""} | ({"scratch.py": OTHER} if ".p" in name.lower() else {}))
    assert hand_in.folder["GuessIt.py"] == CODE
    assert name not in hand_in.folder
    assert hand_in.notes == (f"{name} was taken to be GuessIt.py.",)


def test_the_programs_own_folder_becomes_the_working_folder():
    hand_in = prepared({"a/b/GuessIt.py": CODE, "a/b/tools.py": OTHER, "a/b/data/w.txt": b"w", "a/unused.py": CODE})
    assert hand_in.folder == {"GuessIt.py": CODE, "tools.py": OTHER, "data/w.txt": b"w"}
    assert hand_in.notes == ("The program was found in the folder a/b.",)


def test_what_the_program_uses_from_the_projects_top_folder_comes_too():
    code = b"import random\nfrom src.deck import x\nopen('data/w.txt')\n"
    files = {"p/src/GuessIt.py": code, "p/src/deck.py": CODE, "p/data/w.txt": b"w", "p/random.py": CODE}
    folder = prepared(files | {"p/README.md": b"hi"}, ["GuessIt.py", "README.md"]).folder
    assert {"src/deck.py", "data/w.txt", "README.md"} <= set(folder)
    assert "random.py" not in folder


def test_a_rubric_may_name_a_file_in_a_subfolder():
    hand_in = prepared({"ada/ex/game.py": CODE, "ada/ex/tools.py": OTHER}, ["ex/game.py"])
    assert hand_in.folder == {"ex/game.py": CODE, "ex/tools.py": OTHER}


def test_the_first_exact_alternative_wins():
    wanted = [["game.py", "game.ipynb"]]
    assert set(prepared({"game.ipynb": NOTEBOOK, "game.py": OTHER}, wanted).found.values()) == {"game.py"}
    assert set(prepared({"w/game.ipynb": NOTEBOOK, "w/game.py": OTHER}, wanted).found.values()) == {"game.py"}
    hand_in = prepared({"Game.py": OTHER, "game.ipynb": NOTEBOOK}, wanted)
    assert hand_in.found == {"game.py": "game.ipynb", "game.ipynb": "game.ipynb"}
    assert hand_in.folder["game.ipynb"] == CODE
    assert hand_in.sources["game.ipynb"].cell_starts == (1,)


@pytest.mark.parametrize(
    ("chosen", "others"),
    [
        ("GuessIt.py", ["GuessIt (1).py", "old/GuessIt.py"]),
        ("guessit.py", ["old/GuessIt.py"]),
        ("src/GuessIt.py", ["test_guessit.py"]),
        ("whatever.py", []),
        ("game.py", ["test_game.py", "setup.py"]),
    ],
)
def test_the_likelier_file_is_chosen(chosen, others):
    assert prepared({chosen: CODE} | dict.fromkeys(others, OTHER)).folder["GuessIt.py"] == CODE


def test_a_file_that_was_passed_over_is_named():
    notes = prepared({"GuessIt.py": CODE, "GuessIt (1).py": OTHER}).notes
    assert notes == ("GuessIt.py was graded, not GuessIt (1).py.",)


def test_a_module_that_is_imported_is_not_the_program():
    code = b"import guessit_tools\n"
    assert prepared({"play.py": code, "guessit_tools.py": OTHER}).folder["GuessIt.py"] == code


@pytest.mark.parametrize("name", ["Untitled3.ipynb", "GuessIt.py"])
def test_a_notebook_stands_in_for_the_script(name):
    assert prepared({name: NOTEBOOK}).folder == {"GuessIt.py": CODE}


@pytest.mark.parametrize(
    "names",
    [("GuessIt (1).py", "GuessIt (2).py"), ("a/GuessIt.py", "b/GuessIt.py"), ("main.py", "two.py")],
)
def test_two_equally_likely_files_go_to_a_person_unless_they_are_the_same(names):
    verdict = prepared({names[0]: CODE, names[1]: OTHER}).unusable["GuessIt.py"]
    assert verdict.status == "review"
    assert f"{names[0]} or {names[1]}" in verdict.message
    assert prepared(dict.fromkeys(names, CODE)).folder["GuessIt.py"] == CODE


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        (["lab.py", "lab-2.py"], "lab-2.py"),
        (["game.py", "one_game.py"], "JD one_game.py"),
        (["lab1.py", "lab10.py"], "JD lab10.py"),
        (["a/main.py", "b/main.py"], "b/main.py"),
    ],
)
def test_one_rubric_file_is_never_taken_for_another(wanted, name):
    hand_in = prepared({name: CODE}, wanted)
    assert (list(hand_in.found), list(hand_in.unusable)) == (wanted[1:], wanted[:1])


def test_an_optional_file_is_not_taken_for_the_only_program():
    assert list(prepared({"extra.py": CODE}, optional=["extra.py"]).unusable) == ["GuessIt.py"]


def test_files_with_initials_may_import_each_other():
    hand_in = prepared({"jd_menu.py": CODE, "jd_game.py": b"import jd_menu\n"}, ["menu.py", "game.py"])
    assert hand_in.folder["menu.py"] == hand_in.folder["jd_menu.py"] == CODE


def test_a_namesake_cannot_overwrite_the_program_where_case_is_ignored():
    assert prepared({"GuessIt.py": CODE, "guessit.py": OTHER}).folder == {"GuessIt.py": CODE}


def test_a_misspelt_name_is_matched():
    hand_in = prepared({"menu.py": CODE, "rockpaperscisors.py": OTHER}, ["menu.py", "rockpaperscissors.py"])
    assert hand_in.folder["rockpaperscissors.py"] == OTHER


def test_another_exercise_is_not_a_misspelling():
    assert "exercise2.py" in prepared({"exercise3.py": CODE}, ["exercise1.py", "exercise2.py"]).unusable


@pytest.mark.parametrize("name", ["README.md", "readme.txt", "README", "README-04.md"])
def test_a_readme_is_a_readme(name):
    hand_in = prepared({"GuessIt.py": CODE, name: b"hi\r\n"}, ["GuessIt.py", "README-04.txt"])
    assert hand_in.folder["README-04.txt"] == b"hi\n"


def test_a_renamed_file_can_still_be_imported_by_its_own_name():
    hand_in = prepared({"Menu.py": CODE, "game.py": b"from Menu import x\n"}, ["menu.py", "game.py"])
    assert hand_in.folder["Menu.py"] == hand_in.folder["menu.py"] == CODE


@pytest.mark.parametrize(
    ("files", "status", "message"),
    [
        ({}, "fail", "GuessIt.py is missing. The hand-in is empty."),
        ({"a.txt": b"", "b.c": b""}, "fail", "GuessIt.py is missing. The hand-in has a.txt and b.c."),
        ({"GuessIt.txt": b"My game is fun."}, "fail", "GuessIt.py is missing. The hand-in has GuessIt.txt."),
        ({"GuessIt.py.docx": b""}, "fail", "GuessIt.py.docx is a Word file, which cannot be run."),
        ({"Screen 1.PNG": b""}, "fail", "Screen 1.PNG is a screenshot"),
        ({"GuessIt.py": b"PK\x03\x04word/"}, "fail", "GuessIt.py is really a Word file"),
        ({"GuessIt.py": b"{\\rtf1"}, "fail", "really a word processor's file"),
        ({"work.rar": b""}, "review", "may be inside work.rar"),
        ({"GuessIt.py": b"#" * (MAX_CODE_BYTES + 1)}, "review", "more than 2 MB of code"),
        ({"GuessIt.ipynb": NOTEBOOK[:-9]}, "review", "GuessIt.ipynb cannot be read: it is cut short"),
    ],
)
def test_an_unusable_file_says_why(files, status, message):
    hand_in = prepared(files)
    assert (hand_in.found, hand_in.unusable["GuessIt.py"].status) == ({}, status)
    assert message in hand_in.unusable["GuessIt.py"].message


def test_a_write_up_in_another_format_goes_to_a_person():
    assert prepared({"README.docx": b""}, ["README.md"]).unusable["README.md"].status == "review"


def test_a_file_that_was_left_out_is_not_called_missing():
    note = "GuessIt.py was left out: it is a link."
    verdict = prepared({}, notes=(note,)).unusable["GuessIt.py"]
    assert (verdict.status, verdict.message) == ("review", note)


def test_a_refusal_sends_every_file_to_a_person():
    unusable = prepared({}, [["a.py", "b.py"]], ["c.txt"], refusal="Too big.").unusable
    assert {name: (each.status, each.message) for name, each in unusable.items()} == dict.fromkeys(
        ["a.py", "b.py", "c.txt"], ("review", "Too big.")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("head", ["", "# -*- coding: utf-8 -*-\n"])
def test_any_editor_may_have_saved_it(encoding, line_end, head):
    text = head + 'word = "Zoë\u2019s"\n'
    hand_in = prepared({"GuessIt.py": text.replace("\n", line_end).encode(encoding)})
    assert hand_in.sources["GuessIt.py"].text == text
    assert hand_in.folder["GuessIt.py"].removeprefix(codecs.BOM_UTF8) == text.encode()
    assert bool(hand_in.notes) != encoding.startswith("utf-8")


@pytest.mark.parametrize(
    "data",
    [
        '#!/usr/bin/python\n# coding: koi8-r\nword = "да"\n'.encode("koi8-r"),
        '# coding: latin-1\nword = "да"\n'.encode("utf-16"),
        '# coding: latin-1\nword = "да"\n'.encode("utf-8-sig"),
        'word = "да"\n# coding: latin-1\n'.encode(),
    ],
)
def test_coding_lines_count_where_python_counts_them(data):
    hand_in = prepared({"GuessIt.py": data})
    assert "да" in hand_in.sources["GuessIt.py"].text
    assert "да" in compile(hand_in.folder["GuessIt.py"], "GuessIt.py", "exec").co_consts


@pytest.mark.parametrize("data", ["# é\n".encode(), "# é\n".encode("utf-8-sig"), b"# coding: nonsense\n"])
def test_bytes_that_decide_whether_python_2_runs_a_file_are_kept(data):
    assert prepared({"GuessIt.py": data}).folder["GuessIt.py"] == data


def test_data_files_open_as_they_did_on_the_students_computer():
    data = "é\r\n".encode("cp1252")
    assert prepared({"GuessIt.py": b"open('Words.txt')", "words.txt": data}).folder["Words.txt"] == "é\n".encode()
    code = b"open('words.txt', encoding='cp1252')"
    assert prepared({"GuessIt.py": code, "words.txt": data}).folder["words.txt"] == data


def test_pictures_stay_out_of_runs_unless_the_code_names_them():
    files = {"GuessIt.py": b"open(name + '.gif')", "ace.gif": b"1", "demo.mp4": b"2"}
    assert list(prepared(files).folder) == ["GuessIt.py", "ace.gif"]
