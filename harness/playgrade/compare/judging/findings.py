"""What the parts of the judge are given, and what they report."""

import shlex
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from playgrade.compare.expected import Case, Reply
from playgrade.compare.tokens import Line, Notation, Token, read_lines, read_tokens
from playgrade.run.session import Session
from playgrade.run.transcripts import as_shown, shorten
from playgrade.run.turn import Turn
from playgrade.text.display import typed_line

MAX_QUOTE_LENGTH = 120
MAX_LINES_NAMED = 8


@dataclass(frozen=True)
class Approach:
    """How a program's own questions are told from the handout's."""

    reads_questions: bool = True  # whether their words may mark them as a name, a pause or an offer
    opening: tuple[str, ...] = ()  # answers to its first questions, where the words do not tell
    order: tuple[int, ...] = ()  # which of the case's lines each question gets, where it asks in another order
    follows_menus: bool = True


@dataclass(eq=False)
class Played:
    """One case, as the student's program played it."""

    case: Case
    approach: Approach
    session: Session
    turns: list[list[Turn]]  # for each of the case's replies that was reached: its turn, and those passed by after it
    doubt: str = ""  # why a fault may be the grader's misunderstanding
    starts_again: bool = False  # after the last line it is back at a question, with no offer in between
    is_over: bool = False  # it offers another game while the reference's goes on

    @cached_property
    def answers(self) -> list["Answer"]:
        """The replies that were given in full."""
        complete = self.turns[:-1] if self.session.broke else self.turns
        return [Answer(self, at, turns) for at, turns in enumerate(complete)]

    def given(self, upto: int | None = None) -> str:
        """Name the lines that were typed, as the start of a sentence."""
        lines = self.case.typed[:upto]
        secret = f"the secret {listed([self.case.luck.secret])} and " * bool(self.case.luck.secret)
        arguments = shlex.join(self.session.spec.arguments)
        start = f"With the command line `{shorten(arguments, 80)}`" if arguments else "From the start"
        return f"With {secret}{listed(lines)} typed" if lines else start


@dataclass(eq=False)
class Answer:
    """What the student's program printed where the reference gives one reply."""

    played: Played
    position: int
    turns: Sequence[Turn]
    _lines: dict[Notation, list[Line]] = field(default_factory=dict)

    @property
    def due(self) -> Reply:
        return self.played.case.replies[self.position]

    @cached_property
    def text(self) -> str:
        """All that was printed, prompts included, since a student may put the answer in one."""
        return "\n".join(turn.reply for turn in self.turns)

    @cached_property
    def said(self) -> str:
        return "".join(turn.said for turn in self.turns)

    @cached_property
    def typed(self) -> list[list[Token]]:
        """The tokens of each line of the case so far."""
        return [read_tokens(line) for line in self.played.case.typed[: self.position]]

    def lines(self, notation: Notation = "grouped") -> list[Line]:
        if notation not in self._lines:
            prints = ([((each.file, each.line), each.text) for each in turn.prints] for turn in self.turns)
            self._lines[notation] = [line for pieces in prints for line in read_lines(pieces, notation)]
        return self._lines[notation]

    def fault(
        self, what: str, sites: Iterable[Hashable] = (), *, contrast: "Answer | None" = None, gave: str = ""
    ) -> "Finding":
        """Report a proven fault. `what` completes "With 5 typed, "."""
        message = f"{self.played.given(self.position)}, {what}"
        return Finding(
            self.played, message, tuple(sites), contrast.played if contrast else None, position=self.position, gave=gave
        )

    def doubt(self, why: str, *, gave: str = "") -> "Finding":
        return Finding(self.played, why, is_proven=False, position=self.position, gave=gave)


@dataclass(frozen=True)
class Finding:
    """Something wrong in one case, or something there that a person must look at."""

    played: Played
    message: str
    sites: tuple[Hashable, ...] = ()  # the file and line of what printed it
    contrast: Played | None = None
    is_proven: bool = True
    position: int = 0
    gave: str = ""  # the answer that the program gave, free of its wording, where that could be read

    @property
    def fact(self) -> str:
        """What two programs share when they go wrong here in the same way."""
        case = self.played.case
        return f"{case.typed!a} {case.luck.secret!a} {self.position}: {self.gave or self.message}"


def quoted(text: str) -> str:
    """Return printed text on one short line, in quotes."""
    return f'"{on_one_line(text)}"' if text.strip() else "nothing"


def on_one_line(text: str) -> str:
    return shorten(" / ".join(" ".join(line.split()) for line in text.splitlines() if line.strip()), MAX_QUOTE_LENGTH)


def listed(lines: Sequence[str]) -> str:
    """Name typed lines. Text goes in quotes, so that its spaces show."""
    names = [_named(line) for line in lines]
    if len(names) > MAX_LINES_NAMED:
        names[2 : 3 - MAX_LINES_NAMED] = ["..."]
    return ", ".join(names)


def _named(line: str) -> str:
    if not line.strip():
        return typed_line(line)
    return shown if (shown := as_shown(line)) != line or _is_number(line) else f'"{line}"'


def _is_number(line: str) -> bool:
    return line.removeprefix("-").replace(".", "", 1).isdecimal()
