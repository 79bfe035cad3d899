"""The exceptions that cross package boundaries."""


class UsageError(Exception):
    """A command, rubric or source that cannot be used. The message names the cause, and the exit status is 2."""
