"""Splits what a child sends into the program's output and the probe's messages, within the limits."""

import json
import os
from typing import Any

from playgrade.process.limits import Limits
from playgrade.process.transport import POLL_SECONDS, HarnessFault, ProcessExit, Stalled, Transport
from playgrade.run import messages
from playgrade.run.environment_faults import NEEDS_NETWORK, NEEDS_PROCESS
from playgrade.text.display import plain_text

MAX_MESSAGE_BYTES = 16 * 2**20
MAX_TOTAL_MESSAGE_BYTES = 128 * 2**20
MAX_MESSAGES = 50_000
_REFUSALS = {b'{"event":"refused-network"}': NEEDS_NETWORK, b'{"event":"refused-process"}': NEEDS_PROCESS}
# The portable way cannot see a process's state from outside, so its probe says how long the program has idled.
_HEARTBEATS = {b'{"event":"idle"}': POLL_SECONDS, b'{"event":"busy"}': 0}
_encode = json.JSONEncoder(default=str, separators=(",", ":")).encode


class Flooded(Exception):
    """The program has printed more than its limit."""


class Connection:
    """The grader's end of one run: it sends the job and typed lines, and receives messages and output."""

    def __init__(self, transport: Transport, job: dict[str, Any], limits: Limits) -> None:
        self.limits = limits
        self.refusal: str | None = None
        # New for each run, so that no output is mistaken for a message.
        self._marker = f"\x1b_{os.urandom(8).hex()}".encode()
        self._unread = bytearray()
        self._output = bytearray()
        self._output_left = limits.output_kb * 1024
        self._idle = 0.0  # over the whole run, so that no output renews it
        self._message_bytes = self._messages = 0
        self._exit: ProcessExit | None = None
        self._transport = transport
        try:
            self._handshake(job)
        except BaseException:
            self.close()
            raise

    def _handshake(self, job: dict[str, Any]) -> None:
        try:
            self.send(**job, marker=self._marker.decode())
            greeting = self.receive()
        except (Stalled, Flooded, messages.Garbled) as error:
            raise HarnessFault(f"a run could not be set up: {error!r}") from error
        if not isinstance(greeting, messages.Started):
            reason = greeting.reason if isinstance(greeting, messages.Broken) else self.take_output()[-500:]
            raise HarnessFault(f"a run could not be set up: {reason}")

    @property
    def closed(self) -> bool:
        return self._exit is not None

    def send(self, **fields: object) -> None:
        self._transport.write(_encode(fields).encode() + b"\n")

    def receive(self) -> messages.Message | None:
        """Return the next message, or None if the process has gone. Output on the way is kept for `take_output`."""
        while (data := self._next_message()) in _REFUSALS or data in _HEARTBEATS:
            self.refusal = self.refusal or _REFUSALS.get(data)
            self._idle += _HEARTBEATS.get(data, 0)
            if self._idle >= self.limits.idle_seconds:
                raise Stalled
            if self._transport.exceeds_limits():
                return None
        message = None if data is None else messages.decode(data)
        may_have_written = message is None or isinstance(message, messages.Observations)
        return None if may_have_written and self._transport.exceeds_limits() else message

    def _next_message(self) -> bytes | None:
        """Return the next message's bytes, keeping the output before it. None means that the process has gone."""
        while (start := self._unread.find(self._marker)) < 0:
            self._keep_output(len(self._unread) - len(self._marker))
            if not self._read():
                self._keep_output(len(self._unread))
                return None
        self._keep_output(start)
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            if searched > MAX_MESSAGE_BYTES:
                raise messages.Garbled("a message without end")
            if not self._read():
                self._unread.clear()
                return None
        data = bytes(self._unread[len(self._marker) : end])
        del self._unread[: end + 1]
        self._message_bytes += end
        self._messages += 1
        if self._message_bytes > MAX_TOTAL_MESSAGE_BYTES or self._messages > MAX_MESSAGES:
            raise messages.Garbled("messages without end")
        return data

    def take_output(self) -> str:
        """Return what the program has printed since the last call."""
        text = self._output.decode(errors="replace")
        self._output.clear()
        return plain_text(text)

    def close(self) -> ProcessExit:
        """End the run, and return how its process exited."""
        if self._exit is None:
            self._exit = ProcessExit(0, 0.0)  # stays if the run's parent has gone
            self._exit = self._transport.close()
        return self._exit

    def _read(self) -> bool:
        try:
            data = self._transport.read()
        except Stalled:
            self._keep_output(len(self._unread))
            raise
        self._unread += data
        return bool(data)

    def _keep_output(self, count: int) -> None:
        """Move this many unread bytes to the output, and raise `Flooded` past its limit."""
        if count > 0:
            self._output += self._unread[: min(count, max(self._output_left, 0))]
            del self._unread[:count]
            self._output_left -= count
            if self._output_left < 0:
                raise Flooded
