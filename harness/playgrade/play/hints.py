"""Explains Python's common errors, and the limits, in a beginner's words."""

import re

from playgrade.run.records import Ending

_BY_ENDING = {
    "too-slow": "Check that something inside the loop changes its condition, so that the loop can end.",
    "flooded": "A loop keeps printing. Check that it asks for new input, or changes its condition, each time round.",
    "out-of-memory": "Something keeps growing, most likely a list or a string in a loop that never ends.",
    "stalled": "Read the keyboard with input(), and do not wait for anything else.",
}

# An exception's class, a pattern in its message, and the explanation. The first match wins.
_BY_ERROR = (
    ("TabError", "", "Tabs and spaces are mixed in the indentation. Indent with spaces only."),
    ("IndentationError", "expected an indented", "The lines under a colon must be indented further than it."),
    ("IndentationError", "", "This line's indentation does not match the lines around it."),
    ("SyntaxError", "Missing parentheses", "That is Python 2's print. In Python 3, write print(...)."),
    ("SyntaxError", "expected ':'", "A line that starts with if, else, while, for, def or class ends in a colon."),
    ("SyntaxError", "never closed|unmatched|does not match", "Every opening bracket needs its closing one."),
    ("SyntaxError", "unterminated|EOL while", "A string needs a closing quote of the same kind as its opening one."),
    ("SyntaxError", "invalid character", "A curly quote or the like was pasted in. Type it again by hand."),
    ("SyntaxError", "outside ASCII", "Put `# coding: utf-8` on the first line."),
    ("SyntaxError", "'=='", "One = stores a value. To compare two values, write ==."),
    ("SyntaxError", "", "Look for a missing colon, bracket or quote, on this line or the one before it."),
    ("ValueError", "invalid literal|convert string", "int() and float() fail on other text: test it, or use try."),
    (
        "UnboundLocalError",
        "",
        "The function uses this name before it sets it. To change a global, declare it `global`.",
    ),
    ("NameError", "'raw_input'|'xrange'", "That name is Python 2's. Python 3 has input() and range()."),
    ("NameError", "", "Python does not know this name. Check its spelling, and that it is set before this line runs."),
    (
        "TypeError",
        "'str' and '(int|float)'|'(int|float)' and 'str'",
        "input() gives text. Convert it with int() first.",
    ),
    ("TypeError", "can only concatenate|cannot concatenate", "Text and numbers do not join with +. Use an f-string."),
    ("TypeError", "NoneType", "A value is None here. Does the function that made it lack a `return`?"),
    ("TypeError", "argument", "The call and the function's `def` line disagree about the arguments."),
    ("TypeError", "not callable", "This is not a function. Does a variable have the same name as one?"),
    ("IndexError", "", "That position is not in the list or string. Positions start at 0, and an empty one has none."),
    ("KeyError", "", "The dictionary has no such key. Test with `in` before you look it up."),
    ("AttributeError", "", "This value has no such attribute or method. Check the spelling, and what kind it is."),
    ("ZeroDivisionError", "", "Test that the divisor is not 0 before you divide."),
    ("RecursionError", "", "A function keeps calling itself. It needs a case in which it stops."),
    ("FileNotFoundError", "", "Hand that file in too, and open it by its name alone, with no folder of your own."),
    ("ImportError", "", "Check the name, and that every file you import is handed in."),
)


def hint_for(ending: Ending) -> str:
    for error, pattern, hint in _BY_ERROR:
        if error in ending.errors and re.search(pattern, ending.message):
            return hint
    return _BY_ENDING.get(ending.how, "")
