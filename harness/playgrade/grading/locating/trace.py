"""A failing game, played again to see which lines ran and which printed."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from playgrade.grading.locating.code import Code, Place, Site
from playgrade.play.questions.answering import says_yes_or_no
from playgrade.run.records import Prompt
from playgrade.run.session import Session
from playgrade.run.turn import Turn

MAX_LINES_READ = 60  # of one reply, from its end
_QUOTED = re.compile(r"""(?<!\w)'(.*?)'(?!\w)|"(.*?)"(?!\w)""")
_ASIDE = re.compile(r"\([^()]*\)")
_COMMON = frozenset({"the", "and", "but", "for", "not", "with", "that", "doe", "print", "program", "while", "after"})


class Printed(NamedTuple):
    """A line of output."""

    text: str
    site: Site
    turn: Turn


class Complaint:
    """What a verdict's message is about."""

    def __init__(self, message: str) -> None:
        prose = message.partition(":\n")[0]
        self.quotes = [text for found in _QUOTED.findall(prose) if (text := "".join(found)).strip()]
        self.names = re.findall(r"`(\w+)", prose)
        self.prose = _ASIDE.sub("", _QUOTED.sub("", prose))  # without the program's own words
        self.is_about_the_start = re.match(r"(?:At|From) the start\b", prose) is not None
        self._terms = _terms(self.prose)

    def shares_words_with(self, code: str) -> int:
        return sum(not term.isdigit() for term in self._terms & _terms(code))

    def shares_a_number_with(self, code: str) -> bool:
        return any(term.isdigit() for term in self._terms & _terms(code))


class Trace:
    """The replayed game, beside the code and the complaint."""

    def __init__(self, session: Session, code: Code, complaint: Complaint) -> None:
        self.session = session
        self.code = code
        self.complaint = complaint

    @cached_property
    def focus(self) -> int:
        """The position of the turn that the complaint is about: the start, one whose line it quotes, or the last.

        The answers that lead from one round to the next are passed over.
        """
        turns = self.session.turns
        if self.complaint.is_about_the_start:
            return 0
        if named := [at for at, turn in enumerate(turns) if turn.typed in self.complaint.quotes]:
            return named[-1]
        at = len(turns) - 1
        while at > 1 and self._only_leads_on(at):
            at -= 1
        return at

    def _only_leads_on(self, at: int) -> bool:
        """Whether a turn answers a pause or an offer, and prints only from lines that have printed before."""
        *earlier, turn = self.session.turns[: at + 1]
        typed = turn.typed or ""
        is_offer = not typed or says_yes_or_no(typed) or re.search(r"(?i)\bagain\b", earlier[-1].reply[-200:])
        is_repeat = earlier[-1].prompt == earlier[-2].prompt
        known = {piece[:2] for each in earlier for piece in each.prints}
        return bool(is_offer) and not is_repeat and all(line.site in known for line in self.printed(turn))

    @property
    def turn(self) -> Turn:
        return self.session.turns[self.focus]

    @property
    def question(self) -> Prompt | None:
        """The question that the turn in focus answers."""
        return self.session.turns[self.focus - 1].prompt if self.focus else None

    def ran(self, turn: Turn) -> list[Place]:
        return self.code.among(turn.lines)

    def printed(self, turn: Turn, *, with_prompt: bool = False) -> list[Printed]:
        """Return a turn's lines of output that hold a letter or a digit, or failing those the others."""
        length, lines = len(turn.reply if with_prompt else turn.said), []
        for piece in turn.prints:
            text, length = piece.text[: max(length, 0)], length - len(piece.text)
            lines += [Printed(line, (piece.file, piece.line), turn) for line in text.splitlines() if line.strip()]
        if lines and turn.prompt and not (with_prompt or turn.prompt.text.strip()) and "?" in lines[-1].text:
            lines.pop()  # the question, printed before a bare `input()`
        return ([line for line in lines if any(map(str.isalnum, line.text))] or lines)[-MAX_LINES_READ:]

    def is_routine(self, line: Printed) -> bool:
        """Whether the same line of code also printed before the first question, as a banner or a menu does."""
        return line.site in self._opening

    @cached_property
    def _opening(self) -> set[Site]:
        return {(piece.file, piece.line) for piece in self.session.turns[0].prints if piece.line}

    def origin(self, line: Printed) -> Site:
        return self.code.origin(line.text, line.site, line.turn.lines)

    def stack(self, prompt: Prompt | None) -> list[Place]:
        """Return the statements that are under way at a question, outermost first."""
        return [place for frame in (prompt.stack if prompt else ()) if (place := self.code.at(frame[:2]))]

    def loops_around(self, prompt: Prompt | None, turn: Turn) -> list[tuple[Place, bool]]:
        """Return the loops that a question is in, innermost first, each with whether the turn stayed inside it."""
        stack, ran = self.stack(prompt), self.ran(turn)
        found = []
        for depth in reversed(range(len(stack))):
            for loop in stack[depth].loops:
                found.append((loop, turn.prompt is not None and not _ran_outside(loop, stack[: depth + 1], ran)))
        return found


def _ran_outside(loop: Place, stack: Sequence[Place], ran: Sequence[Place]) -> bool:
    """Whether any line ran outside a loop, in its own function or in one that is waiting for it."""
    functions = {(place.source.name, place.function) for place in stack}
    inside = {place.site for place in loop.block}
    return any((place.source.name, place.function) in functions and place.site not in inside for place in ran)


def _terms(text: str) -> set[str]:
    """Return the words and the numbers from 10 up. `userScores` gives "user" and "score"."""
    words = re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}|\d{2,}", text)
    return {word.lower().removesuffix("s") for word in words} - _COMMON
