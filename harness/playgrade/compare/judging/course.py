"""Judges a program's course: that it asks again, goes on and ends where the reference does, and does not break."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from playgrade.compare.expected import ENDED, Solution
from playgrade.compare.judging.findings import Finding, Played, listed, quoted
from playgrade.compare.tokens import read_tokens
from playgrade.play.questions.reading import WORDS, read_question
from playgrade.run.run_spec import END_OF_INPUT

SMALL_NUMBER = 20  # no method is too slow for inputs up to this, so a time-out there is an endless loop


def course_findings(solution: Solution, plays: Sequence[Played]) -> Iterator[Finding]:
    repeats = any(
        one.next_question == other.next_question for case in solution.cases for one, other in pairwise(case.replies)
    )
    for played in plays:
        ending, reached = played.session.ending, len(played.turns) - 1
        given, due = played.given(reached), played.case.replies[reached]
        if ending and not ending.normal:
            what = f"{given}, the program {ending.description.rstrip('.')}."
            if ending.how == "too-slow" and not _must_be_endless(played, plays):
                what += " It finishes with smaller inputs, so it may be right and only slow."
                yield Finding(played, what, is_proven=False, position=reached)
            else:
                yield Finding(played, what, position=reached)
        elif (ending or played.is_over) and due.next_question != ENDED:
            yield Finding(played, f"{given}, the program {_ends_early(played, solution)}.", position=reached)
        elif played.starts_again and (due.typed == END_OF_INPUT or (repeats and not _offers_to_stop(played))):
            yield Finding(played, f"{given}, the program should end, but it asks again.", position=reached)


def misunderstanding(plays: Sequence[Played]) -> str:
    """Say why nothing can be proved of a program that got no case right, if it may only want other input."""
    sessions = [played.session for played in plays if played.case.typed]
    endings = [each.ending for each in sessions if each.ending and each.typed]
    if endings and len(endings) == len(sessions) and all("ValueError" in each.errors for each in endings):
        return "The program crashes with ValueError on every input, so it may expect its input in another form."
    if all(map(_misses_a_menu, plays)):
        return "The program has a menu of its own, and what the rubric types is not on it."
    waits = [played for played in plays if played.session.prompt and not played.starts_again]
    if len(waits) == len(plays) and len({played.session.last.said for played in waits}) <= 1 + _echoes(waits):
        question = read_question(plays[0].session.last)
        if plays[0].case.replies[-1].next_question == ENDED and not question.asks_yes_or_no:
            return f"The program goes on to ask {quoted(question.text)}, and the rubric has no answer for that."
    return ""


def _misses_a_menu(played: Played) -> bool:
    """Whether a word was typed at a menu with numbered entries, where the reference has no menu to match it with."""
    for turns, reply in zip(played.turns, played.case.replies[1:], strict=False):
        keys = [key for key in read_question(turns[-1]).offers if key.isdecimal()]
        if len(keys) > 1 and (reply.typed or "").isalpha() and not reply.choice:
            return played.approach.follows_menus
    return False


def _echoes(plays: Sequence[Played]) -> int:
    """Count the runs whose last words hold a typed line, and so differ for that reason alone."""
    return sum(any(line in each.session.last.said for line in each.case.typed) for each in plays)


def _ends_early(played: Played, solution: Solution) -> str:
    replies, reached = played.case.replies, len(played.turns) - 1
    if not played.session.typed:
        return "ends without asking for anything"
    if reached and replies[reached].next_question == replies[reached - 1].next_question:
        return "ends, but it should ask again"
    upcoming = played.case.typed[reached : reached + 1]
    prompt = solution.prompts[replies[reached].next_question]
    return f"ends, but it should go on to ask for more ({quoted(prompt) if prompt else listed(upcoming)})"


def _offers_to_stop(played: Played) -> bool:
    """Whether the question itself says how to stop, which makes it an offer of another go."""
    return WORDS.says("leave", read_question(played.session.last).text)


def _must_be_endless(slow: Played, plays: Sequence[Played]) -> bool:
    """Whether the input is small, or the program finishes with one that is larger in every number."""
    numbers = _magnitudes(slow)
    finished = [_magnitudes(played) for played in plays if not played.session.broke]
    larger = (each for each in finished if len(each) == len(numbers) and all(map(Decimal.__ge__, each, numbers)))
    return not finished or all(each <= SMALL_NUMBER for each in numbers) or sum(1 for _ in larger) > len(finished) / 2


def _magnitudes(played: Played) -> list[Decimal]:
    return [abs(each.number) for line in played.case.typed for each in read_tokens(line) if each.number is not None]
