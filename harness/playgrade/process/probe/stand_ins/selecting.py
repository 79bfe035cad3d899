"""Routes waiting for files through the scheduler: `select`, `poll`, and the selectors that asyncio runs on."""

import select

from ..values import PYTHON2

TYPING_SECONDS = 1  # a person takes a moment to type


class Selecting(object):
    """Waits by the run's clock. The keyboard is ready a moment after it is first watched, as if someone had typed."""

    def __init__(self, clock, scheduler):
        self._clock = clock
        self._scheduler = scheduler
        self._typed_at = None

    def await_typing(self):
        """Let the time pass that typing a line takes, less any that was spent in watching the keyboard."""
        typed_at, self._typed_at = self._typed_at, None
        self._scheduler.sleep(TYPING_SECONDS if typed_at is None else max(0, typed_at - self._clock.now))

    def install(self):
        if not PYTHON2:
            self._replace_selectors()
        real_select = select.select

        def select_files(readers, writers, others, timeout=None):
            lists = list(readers), list(writers), list(others)
            keyboards = [each for each in lists[0] if _is_keyboard(each)]
            lists[0][:] = [each for each in lists[0] if each not in keyboards]

            def look():
                return real_select(*(lists + (0,))) if any(lists) else ([], [], [])

            typed = self._wait(lambda: any(look()), timeout, keyboards)
            found = look()
            return found[0] + typed, found[1], found[2]

        select.select = select_files
        if hasattr(select, "poll"):
            select.poll = self._poll_class(select.poll)

    def _wait(self, is_ready, timeout, keyboards):
        """Wait for a file, for the keyboard or for the time-out. Return `keyboards` if a line is typed by then."""
        if keyboards:
            self._typed_at = self._typed_at or self._clock.now + TYPING_SECONDS
            left = max(0, self._typed_at - self._clock.now)
            timeout = left if timeout is None else min(timeout, left)
        self._scheduler.wait(lambda: _ready_or_broken(is_ready), None if timeout is None else max(timeout, 0))
        return keyboards if keyboards and self._clock.read() >= self._typed_at else []

    def _replace_selectors(self):
        import selectors

        def waiting(real):
            def select_keys(selector, timeout=None):
                keyboard = selector.get_map().get(0)
                typed = self._wait(lambda: real(selector, 0), timeout, [keyboard] if keyboard else [])
                return real(selector, 0) + [(key, selectors.EVENT_READ) for key in typed]

            return select_keys

        names = ("SelectSelector", "PollSelector", "EpollSelector", "KqueueSelector")
        for kind in [getattr(selectors, name) for name in names if hasattr(selectors, name)]:
            kind.select = waiting(kind.select)

    def _poll_class(self, real_poll):
        wait = self._wait

        class Poll(object):
            def __init__(self):
                self._real, self._keyboards = real_poll(), []
                self.modify = self._real.modify

            def register(self, file, *mask):
                self._keyboards = [(0, select.POLLIN)] if _is_keyboard(file) else self._keyboards
                self._real.register(file, *mask)

            def unregister(self, file):
                self._keyboards = [] if _is_keyboard(file) else self._keyboards
                self._real.unregister(file)

            def poll(self, timeout=None):
                seconds = None if timeout is None or timeout < 0 else timeout / 1000.0
                return wait(lambda: self._real.poll(0), seconds, self._keyboards) + self._real.poll(0)

        return Poll


def _is_keyboard(file):
    return (file.fileno() if hasattr(file, "fileno") else file) == 0


def _ready_or_broken(is_ready):
    """Another thread may be the one that asks, so an error only ends the wait. The waiter then meets it itself."""
    try:
        return bool(is_ready())
    except Exception:
        return True
