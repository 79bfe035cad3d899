from textwrap import dedent

import msgspec
import pytest

from playgrade.rules import RULES
from playgrade.rules.rule import Subject
from playgrade.source import Source


@pytest.fixture
def judge():
    """Apply a rule, with its options as a rubric gives them, to a text, a Source or a list of them."""

    def run(rule, code, /, helpers=None, **options):
        files = code if isinstance(code, list) else [code]
        sources = [each if isinstance(each, Source) else Source("program.py", dedent(each)) for each in files]
        others = [Source(name, dedent(text)) for name, text in (helpers or {}).items()]
        return msgspec.convert(options, RULES[rule]).findings(Subject(sources, others, lambda source: None))

    return run


@pytest.fixture
def lines(judge):
    """The line of each finding, or None where something is absent."""
    return lambda *args, **options: [each.line and each.line.line for each in judge(*args, **options)]
