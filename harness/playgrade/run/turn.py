"""One step of a dialogue."""

from functools import cached_property
from typing import Any

from playgrade.run.draws import Draw
from playgrade.run.messages import Observations
from playgrade.run.records import Call, Ending, Print, Prompt
from playgrade.run.values import rebuild
from playgrade.source import Frame
from playgrade.text.display import plain_text


class Turn:
    """A typed line (None at the start), and all that happened up to the next wait or the end."""

    def __init__(
        self, typed: str | None, reply: str, outcome: Prompt | Ending, draws: tuple[Draw, ...], observed: Observations
    ) -> None:
        self.typed = typed
        self.reply = reply  # everything printed, the next prompt included
        self.prompt = outcome if isinstance(outcome, Prompt) else None
        self.ending = outcome if isinstance(outcome, Ending) else None
        self.draws = draws
        self._observed = observed

    @property
    def said(self) -> str:
        """The reply, less the next prompt: the text given to `input`, or else the unfinished last line."""
        if self.prompt is None:
            return self.reply
        if self.prompt.text:
            return self.reply.removesuffix(self.prompt.text)
        return self.reply[: self.reply.rfind("\n") + 1]

    @property
    def lines(self) -> frozenset[tuple[str, int]]:
        """The files and lines that ran, when observing "lines" or "calls"."""
        return self._observed.distinct_lines

    @cached_property
    def prints(self) -> tuple[Print, ...]:
        """The reply in pieces, each with the line that printed it, when observing "prints".

        Where the program wrote past `sys.stdout`, the whole reply is one piece from no known line.
        """
        pieces = tuple(Print(file, line, plain_text(text)) for file, line, text in self._observed.prints)
        return pieces if "".join(piece.text for piece in pieces) == self.reply else (Print("", 0, self.reply),)

    @cached_property
    def files(self) -> dict[str, bytes | None]:
        """The files that the run has written so far, when observing "files". One too large to read is None."""
        return dict(self._observed.files)

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        """The calls that returned, in that order, when observing "calls"."""
        return tuple(
            Call(
                function=call.stack[-1][2],
                caller=Frame(*call.stack[-2]) if len(call.stack) > 1 else None,
                arguments=tuple(map(rebuild, call.arguments)),
                returned=rebuild(call.returned),
            )
            for call in self._observed.calls
        )

    @cached_property
    def globals(self) -> dict[str, Any]:
        """The file's variables as the turn ends, when observing "variables"."""
        return _rebuild_all(self._observed.globals)

    @cached_property
    def locals(self) -> dict[str, dict[str, Any]]:
        """The variables of each function that is waiting, by its name, when observing "variables"."""
        return {function: _rebuild_all(variables) for function, variables in self._observed.locals.items()}


def _rebuild_all(variables: dict[str, Any]) -> dict[str, Any]:
    return {name: rebuild(description) for name, description in variables.items()}
