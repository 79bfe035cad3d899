"""Writes the regular expressions that inferred entries are made of."""

import re
from collections.abc import Iterable

from playgrade.text.patterns import Pattern

CLOCK = "(1?[0-9]|2[0-3]):[0-5][0-9]"
DATE_FIELDS = {"Y": (1950, 2019), "m": (1, 12), "d": (1, 28)}
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_DIRECTIVES = {
    "Y": "(19[5-9]|20[01])[0-9]",
    "y": "[0-9]{2}",
    "m": "(0[1-9]|1[0-2])",
    "d": "(0[1-9]|[12][0-9]|3[01])",
    "H": "([01][0-9]|2[0-3])",
    "I": "([1-9]|1[0-2])",
    "M": "[0-5][0-9]",
    "S": "[0-5][0-9]",
    "p": "[AP]M",
    "B": f"({_MONTHS})",
    "b": f"({'|'.join(month[:3] for month in _MONTHS.split('|'))})",
}
_TOKEN = re.compile(r"(\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<\w+>|\(\?[aiLmsux]+\)|.)([*+]\??)?", re.DOTALL)


def literal(text: str) -> str:
    """Escape only what must be, so that an instructor can read the result."""
    return re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text)


def either(alternatives: Iterable[str]) -> str:
    """Return an expression for any one of these, which can stand beside others."""
    unique = list(dict.fromkeys(alternatives))
    return unique[0] if len(unique) == 1 else f"({'|'.join(unique)})"


def optional(expression: str) -> str:
    return f"{expression}?" if len(expression) == 1 or _is_group(expression) else f"({expression})?"


def unwrapped(expression: str) -> str:
    """Drop the brackets around a whole expression."""
    return expression[1:-1] if _is_group(expression) and not expression.startswith("(?") else expression


def _is_group(expression: str) -> bool:
    depth = 0
    for token in _TOKEN.finditer(expression):
        depth += token[1].startswith("(") - token[1].endswith(")") * (token[1] != r"\)")
        if not depth:
            return token[0] == ")" and token.end() == len(expression)
    return False


def any_letter(letters: Iterable[str]) -> str:
    """Return the inside of a character class."""
    return "".join("\\" * (letter in "\\[]^-") + letter for letter in sorted(set(letters)))


def whole_numbers(least: int, greatest: int) -> str:
    """Return an expression for exactly these numbers, none below 0, without leading zeros."""
    spans = []
    while least <= greatest:
        size = 1
        while least and least % (size * 10) == 0 and least + size * 10 - 1 <= greatest:
            size *= 10
        head, first = divmod(least // size, 10)
        last = min(9, (greatest + 1) // size - 1 - head * 10)
        free = len(str(size)) - 1
        digit = str(first) if first == last else f"[{first}-{last}]"
        spans.append(f"{head or ''}{digit}" + ("[0-9]" * free if free < 2 else f"[0-9]{{{free}}}"))
        least = (head * 10 + last + 1) * size
    if spans[:2] == ["[0-9]", "[1-9][0-9]"]:
        spans[:2] = ["[1-9]?[0-9]"]
    elif spans[:2] == ["[1-9]", "[1-9][0-9]"]:
        spans[:2] = ["[1-9][0-9]?"]
    return either(spans)


def date_format(text: str) -> str:
    """Return an expression for what `strptime` reads with this format."""
    return "".join(
        _DIRECTIVES.get(piece[1], "1") if len(piece) == 2 else literal(piece) for piece in re.findall("%.|.", text)
    )


def tamed(pattern: str) -> str | None:
    """Return a solution's own expression with its open repeats made short and readable, if lines can be drawn."""

    def tame(token: re.Match[str]) -> str:
        atom, repeat = token[1], token[2] or ""
        least = int(repeat.startswith("+"))
        if atom in ("^", "$", r"\A", r"\Z", r"\b") or re.fullmatch(r"\(\?\w+\)", atom):
            return ""
        if atom.startswith("(?P<"):
            return "("
        if atom in (r"\s", " "):
            return " ?" if repeat.startswith("*") else " "
        if atom in (".", r"\w", r"\S") or (atom.startswith("[^") and _admits(atom, "a")):
            atom = "[a-z]"
        if atom in (r"\d", "[0-9]") and least:
            return "[1-9][0-9]{0,2}"
        most = 3 if atom in (r"\d", "[0-9]", ")") else 6
        return f"{atom}{{{least},{most}}}" if repeat else atom

    for text in (_TOKEN.sub(tame, pattern), pattern):
        if _admits(text, None):
            return f"({text})" if "|" in text else text
    return None


def _admits(pattern: str, line: str | None) -> bool:
    try:
        compiled = Pattern(pattern)
    except ValueError:
        return False
    return line is None or compiled.matches(line)


def shape_of(line: str) -> str:
    """Return an expression for lines like this one: the same marks, with other letters and digits between them."""

    def widen(run: re.Match[str]) -> str:
        size = len(run[0])
        if not run.lastgroup:
            return literal(run[0])
        letters = {"lower": "[a-z]", "upper": "[A-Z]", "digits": "[0-9]"}[run.lastgroup]
        if run.lastgroup == "lower":
            return f"{letters}{{{min(size, 2)},{max(size, 6)}}}"
        return letters if size == 1 else f"{letters}{{{size}}}"

    return re.sub(r"(?P<lower>[a-z]+)|(?P<upper>[A-Z]+)|(?P<digits>[0-9]+)|.", widen, line)
