"""Every way of reading the clock agrees, and waiting is free and keeps its order."""

import pytest

from support import needs_python2, program_of

PYTHONS = ["3", pytest.param("2.7", marks=needs_python2)]
PRELUDE = """\
import os, select, sys, threading, time
def say(word): sys.stdout.write(word + " ")
def later(seconds, word): time.sleep(seconds); say(word)
def start(*args):
    thread = threading.Thread(target=later, args=args)
    thread.start()
    return thread
"""


def output(code, python="3", typed=()):
    with program_of(PRELUDE + code, python=[python]) as program:
        session = program.play(typed)
    assert session.ending and session.ending.normal, session.transcript()
    return session.output.split()


@pytest.mark.parametrize("python", PYTHONS)
def test_every_clock_shows_the_same_day(python):
    code = """\
from datetime import date, datetime
for moment in (datetime.now(), datetime.today(), datetime.utcnow(), date.today(), date.fromtimestamp(time.time())):
    say(moment.strftime("%d%b%Y"))
say(time.strftime("%d%b%Y"))
for text in (time.asctime(), time.ctime()):
    say(text[8:10] + text[4:7] + text[-4:])
assert repr(datetime.now()).startswith("datetime.datetime(2023, 11, 15, 9, 20")
"""
    assert output(code, python) == ["15Nov2023"] * 8


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    "code",
    [
        "start(300, 'c'); start(100, 'b'); later(50, 'a')",
        "threading.Timer(60, say, ['b']).start(); threading.Event().wait(30); say('a'); later(100, 'c')",
        "thread = start(100, 'b'); thread.join(10); say('a'); thread.join(); say('c')",
        "start(100, 'b'); select.select([], [], [], 50); say('a'); select.select([], [], [], 99); say('c')",
        "lock = threading.RLock()\ndef hold():\n with lock: later(9, 'a'); later(9, 'b')\n"
        "threading.Thread(target=hold).start()\nwith lock: say('c')",
        "thread = start(3, 'b'); say('a')\nwhile thread.is_alive(): pass\nsay('c')",
        "start(1, 'a'); start(9, 'c'); end = time.time() + 2\nwhile time.time() < end: pass\nsay('b')",
    ],
)
def test_threads_wake_in_the_order_of_their_waits(code, python):
    assert output(code, python) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "code",
    [
        "async def after(seconds, word): await asyncio.sleep(seconds); say(word)\n"
        "async def main(): await asyncio.gather(after(300, 'c'), asyncio.to_thread(later, 200, 'b'), after(1, 'a'))\n"
        "asyncio.run(main())",
        "async def main():\n try: await asyncio.wait_for(asyncio.sleep(60), 5)\n"
        " except asyncio.TimeoutError: say('a')\n"
        " await asyncio.wait_for(asyncio.to_thread(later, 1, 'b'), 5)\nasyncio.run(main()); say('c')",
        "pool = concurrent.futures.ThreadPoolExecutor(); pool.submit(later, 90, 'c')\n"
        "pool.submit(later, 5, 'a').result()\n"
        "try: queue.Queue().get(timeout=30)\nexcept queue.Empty: say('b')",
        "start(5, 'a'); start(70, 'c'); select.poll().poll(60_000); say('b')",
    ],
)
def test_asyncio_pools_and_queues_share_that_clock(code):
    assert output("import asyncio, concurrent.futures, queue\n" + code) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "code",
    [
        "timer = threading.Timer(300, os._exit, [1]); timer.daemon = True; timer.start(); say(input())",
        "say(input() if select.select([sys.stdin], [], [], 10)[0] else 'late')",
        "while not select.select([sys.stdin], [], [], 0)[0]: time.sleep(0.1)\nsay(input())",
        "thread = threading.Thread(target=lambda: say(input()), daemon=True); thread.start(); thread.join(10)",
    ],
)
def test_a_line_is_typed_long_before_a_time_limit(code):
    assert output(code, typed=["quick"]) == ["quick"]


@pytest.mark.parametrize("python", PYTHONS)
def test_a_class_may_hold_the_clocks_functions_as_logging_does(python):
    code = """\
import logging
logging.basicConfig(format="%(asctime)s %(message)s")
logging.warning("noted")
class Dates: show = time.strftime
say(Dates().show("%Y"))
"""
    day, moment, *rest = output(code, python)
    assert (day, moment[:5], rest) == ("2023-11-15", "09:20", ["noted", "2023"])
