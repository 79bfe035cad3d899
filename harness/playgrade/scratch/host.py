"""The confined Node process that holds one project. Nothing else parses the student's file."""

import json
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import msgspec

from playgrade.process.confinement import Confinement, confined_server
from playgrade.process.folders import Folder
from playgrade.process.launch import Launch, Place
from playgrade.process.limits import Limits
from playgrade.process.portability import is_portable, why_portable
from playgrade.process.transport import HarnessFault, Stalled
from playgrade.process.warm_parent import WarmParent
from playgrade.scratch.installation import NOT_INSTALLED, Engine, find_engine
from playgrade.scratch_project import Project
from playgrade.text.display import plain_text
from playgrade.verdict import Decided, Verdict

SCRIPTS = Path(__file__).with_name("js")
PROJECT = "handed-in.data"  # a name that `require` cannot take for one of the scripts
# For all of a project's runs together. Turns end by a count of blocks, so the time is only a backstop.
LIMITS = Limits(seconds=60, memory_mb=1280)
HEAP_MB = 384
MAX_REPLY_BYTES = 16 * 2**20
REPLY_MARK = b"\x1e"


class Reply(msgspec.Struct):
    """One message from the engine's process."""

    ready: bool = False
    project: Project | None = None
    output: str = ""  # what a Python program's terminal would carry: its words, and the probe's messages
    damage: str = ""
    failure: str = ""


class Host:
    """Starts the engine on one project, and passes lines to and from its runs."""

    def __init__(self, engine: Engine, name: str, data: bytes, confinement: Confinement) -> None:
        from playgrade.process.terminal import Terminal  # which Windows cannot import

        self._name = name
        self._unread = b""
        self._is_ready = False
        self._ended: Verdict | None = None
        server = confined_server(sys.executable, replace(confinement, host=_files_of(engine)))
        # playgrade's own folder is closed to the process, so the scripts go with the project.
        folder = Folder({PROJECT: data, **{path.name: path.read_bytes() for path in SCRIPTS.glob("*.js*")}})
        self._cleanup = ExitStack()
        self._cleanup.callback(folder.remove)
        try:
            parent = self._cleanup.enter_context(closing(WarmParent(server, Launch(PROJECT))))
            self._terminal = self._cleanup.enter_context(closing(Terminal(parent, Place(folder, LIMITS, "host"))))
            self._terminal.write(json.dumps(_job(engine)).encode() + b"\n")
            self._is_ready = self._receive().ready
            self.project = self._receive().project or self._give_up("it sent no project")
        except BaseException:
            self.close()
            raise

    @property
    def has_given_up(self) -> bool:
        return self._ended is not None

    def exchange(self, run: int, line: bytes) -> bytes:
        """Pass a line to one run, and give all that the run says before it next listens."""
        if self._ended:
            raise Decided(self._ended)
        self._terminal.write(b"%d %s" % (run, line))
        return self._receive().output.encode()

    def close(self) -> None:
        self._cleanup.close()

    def _receive(self) -> Reply:
        while b"\n" not in self._unread.partition(REPLY_MARK)[2]:
            try:
                data = self._terminal.read()
            except Stalled:
                self._give_up("it stopped responding")
            if not data and not self._is_ready:
                raise HarnessFault(
                    f"Scratch's engine did not start: {plain_text(self._unread.decode(errors='replace'))[:500]}"
                )
            if not data or len(self._unread) > MAX_REPLY_BYTES:
                self._give_up("it ran out of memory or time")
            self._unread += data
        line, _, self._unread = self._unread.partition(REPLY_MARK)[2].partition(b"\n")
        try:
            reply = msgspec.json.decode(line, type=Reply)
        except (msgspec.DecodeError, UnicodeError):
            self._give_up("its reply could not be read")
        if reply.damage:
            hint = "Open your project in Scratch, save it again, and hand in that file."
            raise Decided(Verdict("fail", f"{self._name} {reply.damage}. Scratch cannot open it.", hint=hint))
        if reply.failure:
            self._give_up(reply.failure)
        return reply

    def _give_up(self, cause: str) -> NoReturn:
        """Stop the engine, and end the check in review.

        The engine is not the Scratch that the student used, so its failure proves nothing.
        """
        message = f"{self._name} may be damaged, or be too much for the grader's engine ({cause}). Open it in Scratch."
        self._ended = Verdict("review", message)
        self.close()
        raise Decided(self._ended)


def _files_of(engine: Engine) -> tuple[str, ...]:
    """Return the paths that the confined process needs to read.

    Some builds of Node keep libraries beside it, and Debian's keeps some of its own modules apart.
    """
    prefix = engine.node.path.parent.parent
    beside = [prefix / "share" / "nodejs", *(prefix / "lib").glob("*.so*"), *(prefix / "lib").glob("*.dylib")]
    return tuple(map(str, [engine.node.path, engine.folder, *sorted(beside)]))


def _job(engine: Engine) -> dict[str, object]:
    options = [f"--max-old-space-size={HEAP_MB}", "--v8-pool-size=1", "--no-warnings"]
    return {
        "command": [str(engine.node.path), *options, "main.js", PROJECT],
        "environment": {"PLAYGRADE_ENGINE": str(engine.folder), "OPENSSL_CONF": "/dev/null"},
    }


def start_host(name: str, data: bytes, confinement: Confinement) -> Host:
    """Open a project in a new engine process. If it cannot be read, the check ends with that verdict."""
    if is_portable():
        raise Decided(Verdict("review", f"{name} needs a person: Scratch is not run here, since {why_portable()}."))
    if not (engine := find_engine()):
        raise Decided(Verdict("review", NOT_INSTALLED))
    return Host(engine, name, data, confinement)
