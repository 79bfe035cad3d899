"""Runs the examples of a doctest as Python's prompt does. What each should give stays with the grader."""

import re
import sys

from ..values import builtins, native, text_of

PROMPT = ">>> "


def run_examples(namespace, ask, report, describe_error):
    """Ask for one example after another, and report the value or the error of each. The grader ends the run."""
    shown = []

    def display(value):
        if value is not None:
            namespace["_"] = value
            shown.append(repr(value))
            sys.stdout.write(shown[-1] + "\n")

    sys.displayhook = display
    while True:
        sys.stdout.write(PROMPT)
        source = native(ask(PROMPT))
        for name in re.findall(r"(?<![\w.])(\w+)\(", source):
            if hasattr(builtins, name) and not callable(namespace.get(name, len)):
                del namespace[name]  # a program's `sum = 0` must not hide the function from an example
        del shown[:]
        error = None
        try:
            exec(compile(source + "\n", "<example>", "single"), namespace)
        except MemoryError:
            raise
        except BaseException:
            error = describe_error(sys.exc_info())
        report(value="".join(text_of(each) + "\n" for each in shown), error=error, arguments=[])
        if error:
            sys.stdout.write(native(error["kinds"][0] + (": " + error["message"] if error["message"] else "") + "\n"))
