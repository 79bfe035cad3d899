import pytest

from playgrade.errors import UsageError
from playgrade.rubric import locate
from playgrade.rubric.locate import assignment_names, find_assignment


def write_spec(folder, title):
    folder.mkdir(parents=True)
    text = f'format = 1\ntitle = "{title}"\nfiles = ["a.py"]\n[[check]]\nid = "a"\npoints = 1\nmanual = true\n'
    (folder / "rubric.toml").write_text(text)


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    write_spec(tmp_path / "package/specs/tip", "built in")
    write_spec(tmp_path / "package/specs/quiz", "built in")
    monkeypatch.setattr(locate, "_PACKAGE", tmp_path / "package")
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


@pytest.mark.parametrize("text", ["tip", "specs/tip", "./specs/tip/", "specs/tip/rubric.toml", "../course/specs/tip"])
def test_every_spelling_gives_the_same_absolute_folders(course, text):
    write_spec(course / "specs/tip", "own")
    found = find_assignment(text)
    assert (found.name, found.title) == ("tip", "own")
    assert [found.folder, found.reference, found.samples] == [
        course / top / "tip" for top in ("specs", "reference", "submissions")
    ]


def test_a_folder_of_hand_ins_does_not_hide_the_built_in_assignment(course):
    (course / "tip").mkdir()
    assert find_assignment("tip").title == "built in"


def test_the_current_folder_may_be_the_assignment(course, monkeypatch):
    write_spec(course / "lab", "own")
    monkeypatch.chdir(course / "lab")
    assert find_assignment(".").name == "lab"


def test_an_editable_install_reads_the_checkout(tmp_path, monkeypatch):
    write_spec(tmp_path / "checkout/specs/maze", "checked out")
    monkeypatch.setattr(locate, "_PACKAGE", tmp_path / "checkout/harness/playgrade")
    assert find_assignment("maze").reference == tmp_path / "checkout/reference/maze"


def test_own_specs_replace_the_built_in_names(course):
    assert assignment_names() == ["quiz", "tip"]
    write_spec(course / "specs/lab", "own")
    assert assignment_names() == ["lab"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("QUIZZ", 'There is no assignment "QUIZZ". Did you mean "quiz"?'),
        ("", "Choose from: quiz, tip."),
        (".", "has no rubric.toml"),
        ("x" * 5000, "There is no assignment"),
        ("a\0b", "There is no assignment"),
    ],
    ids=range(5),
)
def test_an_unknown_assignment_gets_help(text, message):
    with pytest.raises(UsageError) as raised:
        find_assignment(text)
    assert message in str(raised.value)
