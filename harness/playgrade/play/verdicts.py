"""The verdicts that a player can give."""

from collections.abc import Iterable
from fractions import Fraction

from playgrade.play.hints import hint_for
from playgrade.run.session import Session
from playgrade.run.transcripts import after_typing
from playgrade.verdict import DOCKED, Cause, SourceLine, Status, Verdict


def passed(message: str = "") -> Verdict:
    return Verdict("pass", message, Fraction(1))


def failed(
    message: str, session: Session | None = None, *, lines: Iterable[SourceLine] = (), hint: str = ""
) -> Verdict:
    """A verdict of no points. Give the evidence: a session, source lines or both."""
    return _verdict("fail", Fraction(0), message, session, lines, hint)


def partial(
    share: Fraction, message: str, session: Session | None = None, *, lines: Iterable[SourceLine] = (), hint: str = ""
) -> Verdict:
    """A verdict of this share of the points, strictly between 0 and 1."""
    if not 0 < share < 1:
        raise ValueError(f"a partial share lies between 0 and 1, not {share}")
    return _verdict("partial", Fraction(share), message, session, lines, hint)


def review(message: str, session: Session | None = None, *, lines: Iterable[SourceLine] = ()) -> Verdict:
    """A verdict that leaves the check to a person. Say what could not be understood."""
    return _verdict("review", Fraction(0), message, session, lines, "")


def blocked(message: str, session: Session | None = None) -> Verdict:
    """A verdict of no points, because of a fault that another check charges for. Say which."""
    return _verdict("blocked", Fraction(0), message, session, (), "")


def broke(session: Session) -> Verdict:
    """Fail a run that crashed or hit a limit, saying how, where and after what."""
    if not session.ending:
        raise ValueError("this run has not ended")
    after = f"{after_typing(session.typed[-1])}, the" if session.typed else "The"
    return failed(f"{after} program {session.ending.description.rstrip('.')}.", session)


def worst(verdicts: Iterable[Verdict | None], otherwise: Verdict | None = None) -> Verdict:
    """The first verdict that costs points, else the first that is in doubt, else `otherwise` or a plain pass.

    Nothing after the first that costs points is looked at, so a generator saves the remaining runs.
    """
    doubt = None
    for verdict in filter(None, verdicts):
        if verdict.status in DOCKED:
            return verdict
        if verdict.status != "pass":
            doubt = doubt or verdict
    return doubt or otherwise or passed()


def _verdict(
    status: Status, share: Fraction, message: str, session: Session | None, lines: Iterable[SourceLine], hint: str
) -> Verdict:
    quoted = tuple(lines)
    cause: Cause = ""
    if session and session.ending and session.broke:
        cause = "crash"
        if any(f"directory: '{word}'" in session.ending.message for word in (*session.spec.arguments, *session.typed)):
            hint = hint or "The file that the user names may not exist. Catch the FileNotFoundError."
        hint = hint or hint_for(session.ending, session.runner.sources)
        sources = session.runner.sources
        frames = session.ending.stack[-1:]
        quoted += tuple(sources[frame.file].quote(frame.line) for frame in frames if frame.file in sources)
    return Verdict(status, message, share, hint, session.transcript() if session else None, quoted, cause)
