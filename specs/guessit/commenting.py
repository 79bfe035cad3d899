"""Does a comment say which errors the program checks for?"""

import tokenize

from playgrade.play import Program, Verdict, failed, passed, remarks, review

from .wording import WORDS

CHECKING = frozenset({"try", "except", "isdigit", "isnumeric", "isdecimal", "isalpha", "isinstance", "is_integer"})
NEARBY_LINES = 3


def error_comments(program: Program) -> Verdict:
    source = program.source
    checks = [token.start[0] for token in source.tokens if token.type == tokenize.NAME and token.string in CHECKING]
    comments = remarks(source)
    naming = [each for each in comments if WORDS.says("bad-input", each.text)]
    nearby = [
        each for each in comments if any(each.first - NEARBY_LINES <= at <= each.last + NEARBY_LINES for at in checks)
    ]
    if any(each in nearby for each in naming):
        return passed("A comment at the error checking says what it is for.")
    if unsure := nearby or naming:
        message = "Is this comment at the error checking, and does it say which errors are checked for?"
        return review(message, lines=[source.quote(unsure[0].first)])
    if checks:
        return failed("The error checking has no comment beside it.", lines=[source.quote(checks[0])])
    if comments and _may_check_otherwise(program):
        return review("No error checking was recognised in the source, so its comments could not be found.")
    return failed("No comment describes any error checking.")


def _may_check_otherwise(program: Program) -> bool:
    """Whether a loop over the characters, a regular expression or a list of valid answers may do the checking."""
    words = [token.string for token in program.source.tokens]
    return words.count("in") > words.count("for") or not {"re", "type"}.isdisjoint(words)
