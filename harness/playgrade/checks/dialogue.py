"""A scripted dialogue."""

from playgrade.checks.comparing import DEFAULT_TOLERANCE, first_difference, is_close, matches
from playgrade.play.contrast import numbers
from playgrade.play.program import Program
from playgrade.play.verdicts import broke, failed, passed
from playgrade.rubric.model import Check, Step
from playgrade.run.draws import rig_values
from playgrade.run.session import Session
from playgrade.verdict import Verdict


def judge_dialogue(check: Check, program: Program) -> Verdict:
    with program.start(rig=rig_values(check.random) if check.random else None) as session:
        for step in check.dialogue or ():
            if step.send is not None:
                if session.broke:
                    return broke(session)
                if session.ending:
                    return failed(f"The program ended before it asked for {str(step.send)!r}.", session)
                session.send(step.send)
            if session.broke:
                return broke(session)
            tolerance = next(each for each in (step.tolerance, check.tolerance, DEFAULT_TOLERANCE) if each is not None)
            if problem := _reply_problem(step, session, tolerance) or _state_problem(step, session):
                after = f"After {session.typed[-1][:60]!r} was typed" if session.typed else "At the start"
                return failed(f"{after}, {problem}.", session)
    return passed()


def _reply_problem(step: Step, session: Session, tolerance: float) -> str | None:
    turn = session.last
    if step.expect is not None and not matches(step.expect, turn.reply):
        return f"the program printed nothing that matches `{step.expect}`"
    if step.reject is not None and matches(step.reject, turn.reply):
        return f"the program printed something that matches `{step.reject}`, and should not have"
    if step.text is not None and (difference := first_difference(turn.said, step.text)):
        return f"the reply's {difference}"
    if step.number is not None:
        printed = numbers(turn.said)
        if not any(is_close(number, step.number, tolerance) for number in printed):
            found = ", ".join(f"{number:.12g}" for number in printed[:8]) or "no number"
            return f"the program should have printed {step.number:.12g}, but printed {found}"
    return None


def _state_problem(step: Step, session: Session) -> str | None:
    ending = session.ending
    if step.asks_again and ending:
        return "the program ended instead of asking again"
    if (step.asks_again is False or step.exit is not None) and not ending:
        return "the program is still waiting for input, but should have ended"
    if step.exit is not None and ending and ending.status != step.exit:
        return f"the program ended with exit status {ending.status} instead of {step.exit}"
    return None
