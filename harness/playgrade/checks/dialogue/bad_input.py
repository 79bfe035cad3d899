"""Chooses the bad lines that a dialogue's `bad_input` asks for, and where to type them."""

from playgrade.checks.dialogue.conversation import Conversation, Typed
from playgrade.checks.dialogue.recovery import judge_recovery
from playgrade.play.games.bad_input import NUMBER, bad_lines
from playgrade.play.questions.answering import entries_at
from playgrade.play.questions.identity import question_key
from playgrade.play.verdicts import passed, review
from playgrade.rubric.model import BadInput, Check
from playgrade.verdict import Verdict, share_out

_FOR_NUMBERS = ("decimals", "negative", "out-of-range")


def judge_bad_input(check: Check, good: Conversation) -> Verdict:
    """Try each bad input that the check names. `good` has played the dialogue as it is written, and passed."""
    named = [
        bad for owner in (check, *(check.dialogue or ()), *check.answers) for bad in getattr(owner, "bad_input", ())
    ]
    if not named:
        return passed()
    trials: dict[tuple[object, str], tuple[int, str]] = {}
    tried: set[BadInput] = set()
    for typed in good.typed:
        for bad in (*typed.by.bad_input, *(each for each in check.bad_input if _suits(each, typed, good))):
            lines = bad_lines(bad, good.session.turns[: typed.index + 1], good.session.typed[typed.index])
            if not lines and bad in typed.by.bad_input:
                return _untried(bad, good)
            for line in lines:
                # A step that names its own bad input is tried even at a question that was met before.
                place = typed.index if bad in typed.by.bad_input else question_key(good.session.turns[typed.index])
                trials.setdefault((place, line if bad == "out-of-range" else str(bad)), (typed.index, line))
                tried.add(bad)
    if untried := [bad for bad in named if bad not in tried]:
        return _untried(untried[0], good)
    wanted = [step.number for step in check.dialogue or () if step.number is not None]
    verdicts = [judge_recovery(good, index, line, wanted) for index, line in dict.fromkeys(trials.values())]
    if any(verdict.status == "fail" for verdict in verdicts):
        # A plain fault should reach the student at once, so the unclear lines get the benefit of the doubt.
        verdicts = [passed() if verdict.status == "review" else verdict for verdict in verdicts]
    return share_out(verdicts, "bad inputs")


def _untried(bad: BadInput, good: Conversation) -> Verdict:
    cause = "the question shows no range" if bad == "out-of-range" else "no question was found that it suits"
    return review(f"The bad input `{bad}` could not be tried: {cause}.", good.session)


def _suits(bad: BadInput, typed: Typed, good: Conversation) -> bool:
    """Whether this kind of input is bad at this question. Letters are not, for a name, nor is -7 a menu choice."""
    line = good.session.typed[typed.index]
    entries = entries_at(good.program, good.session.turns[typed.index])
    is_choice = typed.by.choose is not None or (len(entries) > 1 and line in entries)
    is_number = NUMBER.fullmatch(line) is not None
    if bad == "invalid-choice":
        return is_choice
    if bad in _FOR_NUMBERS or not isinstance(bad, str):
        return is_number and not is_choice and not (bad == "decimals" and "." in line)
    return line != "" if bad == "empty" else is_number
