from playgrade.text.caching import cache_when_short


def test_only_short_texts_are_remembered():
    calls = []

    @cache_when_short(entries=2, max_length=3)
    def joined(text, ending):
        calls.append(text + ending)
        return text + ending

    asked = [("abc", "!"), ("abc", "!"), ("abc", "?"), ("abcd", "!"), ("abcd", "!")]
    assert [joined(*each) for each in asked] == ["abc!", "abc!", "abc?", "abcd!", "abcd!"]
    assert calls == ["abc!", "abc?", "abcd!", "abcd!"]
