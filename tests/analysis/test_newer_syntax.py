import sys

import pytest

from playgrade.analysis.newer_syntax import needs_newer_python


@pytest.mark.parametrize(
    ("code", "minor"),
    [
        ("try: pass\nexcept* OSError: pass", 11),
        ('print(f"{row["name"]}")', 12),
        ("print(f'{\"\\n\".join(rows)}')", 12),
        ('print(f"{1 +\n2}")', 12),
        ("type Row = list[int]", 12),
        ("def first[T](items: list[T]) -> T: ...", 12),
        ("class Box[T = int]: pass", 13),
        ("text = t'{name}'", 14),
        ("try: pass\nexcept OSError, ValueError: pass", 14),
        ("lazy import json", 15),
    ],
)
def test_newer_syntax_is_named(code, minor):
    assert needs_newer_python(code + "\n") == (f"3.{minor}" if minor > sys.version_info.minor else None)


@pytest.mark.parametrize(
    "code",
    [
        "if x = 1: pass",
        "print 'hello'",
        'print(f"hello {name")',
        'print(f"she said "hello" to {name}")',
        'print(f"hello {}")',
        'print(f"hello {name}}")',
        'print(f"{first name}")',
        'print(t"hello")',
        "try: pass\nexcept ValueError, error: pass",
        'print(f"{row["name"]}")\nif x\n    pass',
        "type Row = int\n  x = 1",
        pytest.param("type Row = " + "1 + " * 200_000 + "(", id="very deep"),
    ],
)
def test_a_mistake_is_not_excused(code):
    assert needs_newer_python(code + "\n") is None
