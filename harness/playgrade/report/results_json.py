"""results.json, written one student at a time."""

import json
import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from playgrade.results.json import encode, valid_text
from playgrade.results.model import Results, SubmissionResult

# JSON is printed to terminals and CI logs too. As escapes, these mean the same to a parser and nothing to those.
_ACTIVE = re.compile(r"[^\x00-\x7e]+|#(?=#\w*\[)")


def results_json(header: Results, submissions: Iterable[SubmissionResult]) -> Iterator[str]:
    """The pieces of a JSON document in ASCII, with one line for each student. `header` has no submissions."""
    before, after = json_frame(header)
    yield before
    for number, result in enumerate(submissions):
        yield json_entry(result, is_first=number == 0)
    yield after


def json_frame(header: Results) -> tuple[str, str]:
    """What comes before the first student, and after the last."""
    header = replace(header, assignment=valid_text(header.assignment), title=valid_text(header.title))
    before, _, after = _escaped_json(header).partition('"submissions":[]')
    return f'{before}"submissions":[', f"\n]{after}\n"


def json_entry(result: SubmissionResult, *, is_first: bool) -> str:
    return ("\n" if is_first else ",\n") + _escaped_json(result)


def _escaped_json(value: Results | SubmissionResult) -> str:
    return _ACTIVE.sub(_escape, encode(value).decode())


def _escape(match: re.Match[str]) -> str:
    return "\\u0023" if match[0] == "#" else json.dumps(match[0])[1:-1]
