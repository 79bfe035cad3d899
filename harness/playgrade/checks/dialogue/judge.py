"""A scripted dialogue."""

import shlex

from msgspec.structs import replace

from playgrade.analysis.literal_numbers import without_spelled_out
from playgrade.checks.comparing import is_close, lacking, offending, tolerance_of
from playgrade.checks.dialogue.bad_input import judge_bad_input
from playgrade.checks.dialogue.conversation import Conversation
from playgrade.checks.dialogue.expected_number import doubt_among_many, number_in_pattern, number_problem
from playgrade.checks.written_files import file_problem
from playgrade.compare.tokens import computed_tokens, literal_words
from playgrade.play.contrast import numbers
from playgrade.play.program import Program
from playgrade.play.questions.answering import is_yes_or_no
from playgrade.play.questions.reading import read_question
from playgrade.play.verdicts import broke, failed, passed, review
from playgrade.rubric.model import Check, ScriptedDraw, Step
from playgrade.run.session import Session
from playgrade.run.transcripts import after_typing, shorten
from playgrade.text.comparing import first_difference
from playgrade.text.display import typed_line
from playgrade.text.pattern_words import like
from playgrade.verdict import Decided, Verdict


def judge_dialogue(check: Check, program: Program) -> Verdict:
    talk = Conversation(check, program)
    verdict = _play(check, talk)
    if verdict.status != "pass" and talk.interpreted:
        # A label or a question may have been misread, so the steps get a second chance just as they are written.
        literal = Conversation(check, program, literally=True)
        if _play(check, literal).status == "pass":
            talk, verdict = literal, passed()
    if verdict.status == "fail" and _passes_once_input_ends(check, talk):
        message = "The program answers only once its input ends, and the dialogue has no step `{ end_input = true }`."
        return review(message, talk.session)
    if verdict.status != "pass":
        return verdict
    verdict = judge_bad_input(check, talk)
    if verdict.status in ("fail", "partial") and _allows_free_wording(check) and talk.stray_question:
        return review(f"{talk.stray_question} {verdict.message}", talk.session)
    return verdict


def _passes_once_input_ends(check: Check, talk: Conversation) -> bool:
    """Whether a program that has said nothing since the last line, and still reads, is right after Ctrl-D."""
    steps = check.dialogue or []
    if talk.session.ending or talk.said.strip() or any(step.end_input for step in steps):
        return False
    last = max((at for at, step in enumerate(steps) if step.types), default=0)
    if not any(step.expect or step.text or step.number is not None or step.wrote for step in steps[last:]):
        return False
    ended = replace(check, dialogue=[*steps[:last], replace(steps[last], end_input=True), *steps[last + 1 :]])
    return _play(ended, Conversation(ended, talk.program)).status == "pass"


def _play(check: Check, talk: Conversation) -> Verdict:
    with talk.session:
        try:
            verdict = _follow(check, talk)
        except Decided as decided:
            return decided.verdict
    if verdict.status == "fail" and _allows_free_wording(check) and talk.doubt:
        return replace(verdict, status="review", message=f"{talk.doubt} {verdict.message}", hint="")
    return verdict


def _allows_free_wording(check: Check) -> bool:
    """Whether the dialogue adapts to the program. If not, it is a fixed script, and to stray from it is wrong."""
    chooses = any(step.choose for step in check.dialogue or ())
    return bool(check.answers) or chooses or any(isinstance(each, ScriptedDraw) for each in check.random)


def _follow(check: Check, talk: Conversation) -> Verdict:
    session = talk.session
    for step in check.dialogue or ():
        if step.types:
            if session.broke:
                return broke(session)
            if session.ending:
                wanted = f"a choice {like(step.choose)}" if step.choose else typed_line(str(step.send))
                return failed(f"The program ended before it asked for {wanted}.", session)
            talk.take(step)
        if step.end_input:
            talk.end_input()
        if session.broke:
            return broke(session)
        tolerance = tolerance_of(step.tolerance, check.tolerance)
        problem = file_problem(step, check, session) if step.wrote else _reply_problem(step, check, talk, tolerance)
        if problem := problem or _state_problem(step, session):
            after = _moment(talk)
            if _allows_free_wording(check) and _may_want_confirming(step, talk):
                asked = read_question(session.last).text[:80]
                return review(f"{after}, {problem}. The rubric has no answer for the question {asked!r}.", session)
            if _allows_free_wording(check) and _is_only_in_a_question(step, talk, tolerance):
                return review(f"{after}, {problem}. That number is shown only inside a question.", session)
            return replace(failed(f"{after}, {problem}.", session), behaviour=_behaviour(after, problem, talk))
    return broke(session) if session.broke else passed()


def _behaviour(after: str, problem: str, talk: Conversation) -> tuple[str, ...]:
    """Return what was due, and the values that came in its place. An echo of the input is not one of them."""
    given = computed_tokens(talk.said, talk.session.typed, literal_words(talk.program.sources.values()))
    return after, problem.partition(", but printed ")[0], " ".join(given) if talk.said.strip() else "(nothing)"


def _moment(talk: Conversation) -> str:
    if talk.last_line is not None:
        return after_typing(talk.last_line)
    arguments = talk.session.spec.arguments
    return f"With the command line `{shorten(shlex.join(arguments), 80)}`" if arguments else "At the start"


def _may_want_confirming(step: Step, talk: Conversation) -> bool:
    """Whether it waits at a yes-or-no question of its own, and has not yet given an answer that could be wrong."""
    turns = talk.session.turns
    is_repeat = len(turns) > 1 and turns[-2].prompt == turns[-1].prompt
    has_answered = step.number is not None and set(numbers(talk.said)) - set(numbers(" ".join(talk.session.typed)))
    return not is_repeat and not has_answered and is_yes_or_no(talk.program, turns[-1])


def _is_only_in_a_question(step: Step, talk: Conversation, tolerance: float) -> bool:
    """Whether the number is shown only in a prompt. A menu's keys are spelled out, and so do not count."""
    if step.number is None or any(is_close(number, step.number, tolerance) for number in _printed(talk)):
        return False
    worked_out = talk.reply
    for source in talk.program.sources.values():
        worked_out = without_spelled_out(worked_out, source)
    return any(is_close(number, step.number, tolerance) for number in numbers(worked_out))


def _printed(talk: Conversation) -> list[float]:
    return numbers(talk.said) + numbers(talk.pauses)


def _reply_problem(step: Step, check: Check, talk: Conversation, tolerance: float) -> str | None:
    if step.expect is not None and (absent := lacking(step.expect, talk.reply)):
        return f"the program printed {absent}"
    if step.reject is not None and (present := offending(step.reject, talk.reply)):
        return f"the program printed {present}, and should not have"
    ignore = check.ignore if step.ignore is None else step.ignore
    if step.text is not None and (difference := first_difference(talk.said, step.text, ignore)):
        return f"the reply's {difference}"
    if step.expect is not None and (number := number_in_pattern(step.expect)) is not None:
        doubt_among_many(number, tolerance, talk)
    return None if step.number is None else number_problem(step.number, tolerance, talk)


def _state_problem(step: Step, session: Session) -> str | None:
    ending = session.ending
    if step.asks_again and ending:
        return "the program ended instead of asking again"
    if (step.asks_again is False or step.exit is not None) and not ending:
        return "the program is still waiting for input, but should have ended"
    if step.exit == "nonzero" and ending and not ending.status:
        return "the program ended as if all were well, but should have ended with an error, as `sys.exit(message)` does"
    if isinstance(step.exit, int) and ending and ending.status != step.exit:
        return f"the program ended with exit status {ending.status} instead of {step.exit}"
    return None
