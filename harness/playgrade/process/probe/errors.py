"""Describes a program's exceptions for the grader."""

from .stand_ins.variables import is_missing_variable
from .values import text_of


def describe_error(frames, information):
    """Return the classes, message and student's stack of what `sys.exc_info` gave."""
    kind, error, traceback = information
    stack = frames.of_traceback(traceback)
    try:
        message = text_of(str(error))
    except Exception:
        message = ""
    if isinstance(error, SyntaxError) and str(error.filename).startswith(frames.prefix):
        stack.append([frames.names[error.filename], error.lineno or 1, "<module>"])
        message = text_of(error.msg)
    message = message.replace(text_of(frames.prefix), "")[:1000]
    kinds = [each.__name__ for each in getattr(kind, "__mro__", (kind,))]
    if is_missing_variable(error, traceback):
        message += " is not set in the environment"
    return {"kinds": kinds, "message": message, "stack": stack}
