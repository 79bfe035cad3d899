import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from playgrade.rules import RULES
from playgrade.rules.constructs import CONSTRUCTS


@pytest.mark.parametrize(
    ("rule", "options", "message"),
    [
        ("calls", {}, "give `required` or `forbidden`"),
        ("calls", {"required": ["f"], "directly": True}, "needs `within`"),
        ("constructs", {"required": ["fstring"]}, "did you mean 'f-string'"),
        ("imports", {}, "give `required`"),
        ("defines", {}, "give `functions`"),
        ("defines", {"functions": ["f.*"]}, "regex = true"),
        ("defines", {"functions": ["("], "regex": True}, "not a regular expression"),
        ("defines", {"classes": ["A"], "parameters": 0}, "a signature needs"),
        ("defines", {"functions": ["f"], "returns": "list["}, "not a type"),
        ("typed-globals", {"types": {"a": "an int"}}, "not a type"),
        ("top-comment", {"pattern": "["}, "not a regular expression"),
        ("pyflakes", {"ignore": ["unused-imports"]}, "did you mean 'unused-import'"),
        ("mypy", {"ignore": ["no-redefine"]}, "did you mean 'no-redef'"),
        ("formatting", {"select": ["tabs"]}, "select"),
    ],
)
def test_bad_options_are_refused(rule, options, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        msgspec.convert(options, RULES[rule])


def test_the_registry_loads_no_tool():
    code = "import sys, playgrade.rules; print(*{'mypy', 'pyflakes', 'pycodestyle', 'regex'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_the_manual_names_every_rule_option_and_construct():
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    options = {option for rule in RULES.values() for option in rule.__struct_fields__}
    assert [name for name in (*RULES, *options, *CONSTRUCTS) if f"`{name}`" not in manual] == []
