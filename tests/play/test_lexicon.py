import pytest

from playgrade.play import Lexicon

WORDS = Lexicon({"hot": ["hot", "hot enough", "🔥"], "cold": ["not hot", "isn't hot"], "none": []})


@pytest.mark.parametrize(("text", "says"), [("HOT!", True), ("photo", False), ("so🔥now", True), ("", False)])
def test_only_whole_words_count_but_a_sign_may_touch_one(text, says):
    assert WORDS.says("hot", text) is says
    assert not WORDS.says("none", text)


def test_the_longer_of_two_mentions_counts():
    text = "not hot, hot enough, isn\N{RIGHT SINGLE QUOTATION MARK}t hot"
    assert WORDS.mentions(text, "hot", "cold") == [("cold", 0, 7), ("hot", 9, 19), ("cold", 21, 30)]


@pytest.mark.parametrize("content", ["hot = 'hot'", "hot = ['']", "hot = ['(']", "hot = ["])
def test_a_bad_file_is_named(tmp_path, content):
    (tmp_path / "words.toml").write_text(content)
    with pytest.raises(ValueError, match=r"^words\.toml: "):
        Lexicon.load(tmp_path / "words.toml")


def test_a_file_adds_to_its_base_and_leaves_it_as_it_was(tmp_path):
    base = Lexicon({"yes": ["yes"]})
    (tmp_path / "more.toml").write_text("yes = ['oui']\nno = ['non']", encoding="utf-8")
    words = Lexicon.load(tmp_path / "more.toml", base)
    assert words.replace("Yes, oui et non", "yes", by="#") == "#, # et non"
    assert words.says_only("Oui, non! 2", "yes", "no")
    assert not words.says_only("Oui, non", "yes")
    assert not base.says("yes", "oui")
