import pytest

from playgrade.errors import UsageError
from playgrade.rubric.players import load_player


def spec(folder, **modules):
    folder.mkdir(exist_ok=True)
    for name, text in modules.items():
        (folder / f"{name}.py").write_text(text)
    return folder


def test_two_specs_keep_their_own_modules(tmp_path):
    players = "from .words import WORD\ndef play(program): return WORD\n"
    folders = [spec(tmp_path / word, players=players, words=f"WORD = {word!r}") for word in ("one", "two")]
    assert [load_player(folder, "players.py:play")(None) for folder in folders] == ["one", "two"]


def test_a_module_is_imported_once(tmp_path):
    spec(tmp_path, players="def play(program): ...")
    assert load_player(tmp_path, "players.py:play") is load_player(tmp_path / ".", "players.py:play")


def test_a_player_may_be_in_a_subfolder(tmp_path):
    spec(tmp_path, words="WORD = 'up'")
    spec(tmp_path / "more", players="from ..words import WORD\ndef play(program): return WORD\n")
    assert load_player(tmp_path, "more/players.py:play")(None) == "up"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n1 / 0", "ZeroDivisionError: division by zero (players.py, line 2)"),
        ("def play(:", "(players.py, line 1)"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("from .absent import x", "No module named 'absent'"),
        ("import lexicon_beside", '"from . import lexicon_beside"'),
        ("play = 3", 'has no function "play"'),
    ],
)
def test_a_broken_module_is_a_usage_error(tmp_path, text, message):
    with pytest.raises(UsageError) as raised:
        load_player(spec(tmp_path, players=text, lexicon_beside=""), "players.py:play")
    assert message in str(raised.value)
