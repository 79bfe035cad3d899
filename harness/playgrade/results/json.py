"""Results as JSON, whatever a student's files and output hold."""

from decimal import Decimal
from typing import Any

import msgspec

from playgrade.results.model import SubmissionResult

encode = msgspec.json.Encoder(decimal_format="number").encode
decode = msgspec.json.Decoder(SubmissionResult).decode


def valid_text(text: str) -> str:
    """Spell out lone surrogates, which no UTF-8 file can hold. Bytes that were not UTF-8 become `\\xff`."""
    if text.isascii():
        return text
    try:
        return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    except UnicodeEncodeError:
        return text.encode(errors="backslashreplace").decode()


def encodable(result: SubmissionResult) -> SubmissionResult:
    """The same result, with `valid_text` applied to every string in it."""
    plain = msgspec.to_builtins(result, builtin_types=[Decimal])
    return msgspec.convert(_with_valid_text(plain), SubmissionResult)


def _with_valid_text(value: Any) -> Any:
    if isinstance(value, str):
        return valid_text(value)
    if isinstance(value, dict):
        return {key: _with_valid_text(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_with_valid_text(member) for member in value]
    return value
