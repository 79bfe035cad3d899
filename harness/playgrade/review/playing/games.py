"""The games that markers have open, and the few worker processes that they share."""

import threading
import time
from collections import OrderedDict
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass, field

from msgspec.structs import replace

from playgrade.process.confinement import Confinement
from playgrade.review.editing import Refusal
from playgrade.review.playing import worker
from playgrade.review.playing.worker import Run, Screen
from playgrade.workers.pool import LocalPool

MAX_RUNNING = 4  # each may use the rubric's limit on memory
MAX_GAMES = 100
IDLE_SECONDS = 600.0
PATIENCE_SECONDS = 0.5  # a request waits no longer, so that an endless loop holds none of the server's threads


@dataclass
class _Worker:
    pool: LocalPool = field(default_factory=lambda: LocalPool(1))
    game: str = ""  # the id of the game that it has open
    used_at: float = 0
    answer: Future[Screen] | None = None

    @property
    def is_busy(self) -> bool:
        return self.answer is not None and not self.answer.done()

    def end(self) -> None:
        if not (is_busy := self.is_busy):
            self.pool.submit(worker.close)
        self.pool.shutdown(cancel_futures=is_busy)


@dataclass(frozen=True)
class Game:
    student: str  # the key
    run: Run
    answer: Future[Screen]

    def screen(self) -> Screen | None:
        """Return the screen, or None while the program is still at work."""
        if not wait([self.answer], PATIENCE_SECONDS).done:
            return None
        if self.answer.cancelled() or isinstance(self.answer.exception(), BrokenExecutor):
            return Screen(ending="The process that ran the program was stopped.")
        return self.answer.result()


class Games:
    """Open games, by an id that the page chooses. Any thread may use it.

    A game that is idle, or whose worker another needs, loses only its process. Its next line replays it.
    """

    def __init__(self, confinement: Confinement = Confinement.REQUIRED) -> None:
        self.confinement = confinement
        self._games: OrderedDict[str, Game] = OrderedDict()  # the latest last
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def find(self, id: str) -> Game:
        if game := self._games.get(id):
            return game
        raise Refusal("This game is no longer open. Start a new one.")

    def play(self, id: str, student: str, run: Run) -> Game:
        """Set a game on its way to the end of this run's typed lines."""
        with self._lock:
            chosen = self._worker_for(id)
            chosen.game, chosen.used_at = id, time.monotonic()
            chosen.answer = chosen.pool.submit(worker.reach, run)
            self._games[id] = game = Game(student, run, chosen.answer)
            self._games.move_to_end(id)
            if len(self._games) > MAX_GAMES:
                self._games.popitem(last=False)
            self._watch()
            return game

    def type(self, id: str, after: int, lines: list[str]) -> Game:
        """Type these lines after the game's first `after`. A request that is sent twice therefore types them once."""
        game = self.find(id)
        spec = game.run.spec
        typed = (*spec.typed[:after], *lines)
        if typed == spec.typed and not game.answer.done():
            return game
        return self.play(id, game.student, replace(game.run, spec=replace(spec, typed=typed)))

    def end(self, id: str) -> None:
        """End a game. Its worker stays for the next, unless the program is still at work."""
        with self._lock:
            self._games.pop(id, None)
            for each in [each for each in self._workers if each.game == id]:
                if each.is_busy:
                    self._remove(each)
                else:
                    each.game = ""
                    each.pool.submit(worker.close)

    def end_idle(self, seconds: float = IDLE_SECONDS) -> None:
        """End the workers that nobody has used for this long."""
        with self._lock:
            for each in [each for each in self._workers if time.monotonic() - each.used_at >= seconds]:
                self._remove(each)
            if self._timer:
                self._timer.cancel()
            self._timer = None
            self._watch()

    def close(self) -> None:
        self.end_idle(0)

    def _worker_for(self, id: str) -> _Worker:
        if own := next((each for each in self._workers if each.game == id), None):
            if not own.is_busy:
                return own
            self._remove(own)
        free = min((each for each in self._workers if not each.is_busy), key=_need, default=None)
        if len(self._workers) < MAX_RUNNING and (free is None or free.game):
            self._workers.append(free := _Worker())
        if free is None:
            raise Refusal(f"{MAX_RUNNING} programs are at work already. Try again when one of them has finished.")
        return free

    def _remove(self, each: _Worker) -> None:
        self._workers.remove(each)
        each.end()

    def _watch(self) -> None:
        if self._workers and not self._timer:
            self._timer = threading.Timer(IDLE_SECONDS / 10, self.end_idle)
            self._timer.daemon = True
            self._timer.start()


def _need(each: _Worker) -> tuple[bool, float]:
    return bool(each.game), each.used_at
