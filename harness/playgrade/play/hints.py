"""Explains Python's common errors, and the limits, in a beginner's words."""

import re
from collections.abc import Mapping

from playgrade.run.endings import IS_TOO_SLOW
from playgrade.run.records import Ending
from playgrade.source import Source

_BY_ENDING = {
    "too-slow": "If a loop can never end, make something inside it change its condition. If it does end, find a way "
    "that takes fewer steps.",
    "flooded": "A loop keeps printing. Check that it asks for new input, or changes its condition, each time round.",
    "out-of-memory": "Something keeps growing, most likely a list or a string in a loop that never ends.",
    "stalled": "Read the keyboard with input(), and do not wait for anything else.",
}

_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: .*)?$", re.MULTILINE)
_MISSING_FILE = "Hand that file in too, and open it by its name alone, with no folder of your own."

# For each class of exception: a pattern in its message, and the explanation. The first match wins.
_BY_ERROR = {
    "TabError": {"": "Tabs and spaces are mixed in the indentation. Indent with spaces only."},
    "IndentationError": {
        "expected an indented": "The lines under a colon must be indented further than it.",
        "unexpected indent": "This line starts further right than the one before it, which does not end in a colon.",
        "": "This line's indentation does not match the lines around it.",
    },
    "SyntaxError": {
        "<string>": "eval(), and Python 2's input(), run what is typed as code. Read it as text, and use int().",
        "Missing parentheses": "That is Python 2's print. In Python 3, write print(...).",
        "expected ':'": "A line that starts with if, else, while, for, def or class ends in a colon.",
        "never closed|unmatched|does not match": "Every opening bracket needs its closing one.",
        "unterminated|EOL while": "A string needs a closing quote of the same kind as its opening one.",
        "invalid character '[\u2018\u2019\u201c\u201d]": "A curly quote was pasted in. Type a straight one.",
        "invalid non-printable": "An invisible character was pasted into this line. Type the line again by hand.",
        "invalid character": "That character is not Python. If it is part of a note, start the line with #.",
        "outside ASCII": "Put `# coding: utf-8` on the first line.",
        "'=='": "One = stores a value. To compare two values, write ==.",
        "'return' outside": "`return` works only inside a function. Check how far this line is indented.",
        "outside loop|not properly in loop": "`break` and `continue` work only inside a loop. Check the indentation.",
        "global declaration": "Put the `global` line first in the function, before the name is used.",
        "unicodeescape": "A backslash in a string starts a special code. For a real one, write two.",
        "": "Look for a missing colon, bracket or quote, on this line or the one before it.",
    },
    "ValueError": {
        r"(base 10|float): ''$": "An empty line is not a number. Catch that with try and except ValueError.",
        r"base 10: '-?\d*\.\d+'": "int() cannot read a decimal point. Use float(), or catch the ValueError.",
        "invalid literal|convert string": "That text is not a number, so int() or float() fails. Catch the ValueError.",
        "empty range": "There is no number in this range to draw. The lower bound goes first, and must be the smaller.",
        "not in list|substring not found": "The value is not there. Test with `in` first.",
        "to unpack": "The number of names on the left is not the number of values that they are given.",
    },
    "UnboundLocalError": {
        "": "The function uses this name before it sets it. Set it on every path, or declare it `global` if it is one."
    },
    "NameError": {
        "'raw_input'|'xrange'": "That name is Python 2's. Python 3 has input() and range().",
        "'(random|time|math|sys|os)'": "That is a module. Import it at the top of the file before you use it.",
        "'(true|false|none)'": "True, False and None start with a capital letter.",
        "": "Python does not know this name. Check its spelling, that it is set by now, and that text is in quotes.",
    },
    "TypeError": {
        "can only concatenate str|cannot concatenate": "Text and numbers do not join with +. Use str() on the number.",
        "'str' and '(int|float|str)'|'(int|float)' and 'str'|multiply sequence|'str' object cannot be interpreted"
        "|not all arguments converted": "This is text, as input() always gives. Convert it with int() or float().",
        "NoneType": "A value is None here. Does the function that made it lack a `return`?",
        "'(function|method|builtin_function_or_method)'": "A function is named here but not called. Put () after it.",
        "indices must be": "A position in a list or a string must be a whole number. Convert it with int().",
        "'float' object cannot be interpreted": "This needs a whole number. Divide with //, or use int().",
        "input expected at most": "input() takes one string. Join the parts of the question into one first.",
        "(positional|keyword) argument|takes .* argument": "The call's arguments do not match the `def`.",
        "not callable": "This is not a function. Does a variable have the same name as one?",
        "not subscriptable|not iterable|has no len": "This needs a list or a string, and got a single value.",
    },
    "IndexError": {
        "string index": "The text is too short for that position. Just pressing Enter gives text with no [0].",
        "empty": "The list has run out. Test that it still holds something, or fill it again.",
        "": "That position is not in the list. Positions start at 0, so the last is one less than the length.",
    },
    "KeyError": {"": "The dictionary has no such key. Test with `in` before you look it up."},
    "AttributeError": {
        "NoneType": "A value is None here. A function with no `return` gives None, as do print, shuffle and append.",
        "": "This value has no such attribute or method. Check the spelling, and what kind it is.",
    },
    "AssertionError": {"": "An `assert` in the program is false here. Check that it allows every valid input."},
    "ZeroDivisionError": {"": "Test that the divisor is not 0 before you divide."},
    "RuntimeError": {"recursion depth": "A function keeps calling itself. It needs a case in which it stops."},
    "OSError": {"No such file": _MISSING_FILE},
    "IOError": {"No such file": _MISSING_FILE},  # Python 2
    "ImportError": {"": "Check the name, and that every file you import is handed in."},
}


def hint_for(ending: Ending, sources: Mapping[str, Source] | None = None) -> str:
    """Explain how a run ended. With the hand-in's sources, a syntax error is also traced to a merge conflict."""
    source = sources.get(ending.stack[-1].file) if sources and ending.stack else None
    if source and "SyntaxError" in ending.errors and (marker := _CONFLICT_MARKER.search(source.text)):
        place = source.place(source.text.count("\n", 0, marker.start()) + 1)
        return (
            f"A git merge conflict was left in {source.name}, at {place}. Keep the version that you want, "
            "and delete the lines that start with <<<<<<<, ======= and >>>>>>>."
        )
    for error in ending.errors:
        for pattern, hint in _BY_ERROR.get(error, {}).items():
            if re.search(pattern, ending.message):
                return hint
    if ending.description.startswith(IS_TOO_SLOW):
        return "This loop does end, but it takes too many steps. Find a way that takes fewer."
    return _BY_ENDING.get(ending.how, "")
