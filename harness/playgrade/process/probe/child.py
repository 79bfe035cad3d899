"""One run, from the job that the grader sends to the report of how it ended."""

import atexit
import os
import sys
import warnings
from functools import partial

from . import console, extras, fakes, loader, notebook_stubs, refusals
from .draws import RandomHooks
from .errors import describe_error
from .extras.examples import run_examples
from .frames import Frames
from .observer import Observer
from .prepared_file import PreparedFile
from .stand_ins import threads, variables, windows
from .stand_ins.after_import import spare_modules_in
from .stand_ins.clock import Clock
from .stand_ins.paths import ForeignPaths
from .stand_ins.scheduler import Scheduler
from .stand_ins.selecting import Selecting
from .tracer import pause_tracing
from .values import INTEGERS, build, describe, native


class Child(object):
    """Runs one job with the probe's hooks installed.

    Building it installs them, which a fork server does once. A warm parent then calls `load` and `move_to`, and each of
    its children calls `run`.
    """

    def __init__(self, sandbox, channel, timer):
        self.exit = os._exit
        self._sandbox = sandbox
        self._channel = channel
        self._timer = timer
        self._frames = Frames(self._execute)
        self._random = RandomHooks(self._frames, self._consult, partial(channel.send, "draws"))
        self._clock = Clock()
        scheduler = Scheduler(self._clock, channel)
        self._selecting = Selecting(self._clock, scheduler)
        self._error = partial(describe_error, self._frames)
        self._launch = self._file = None
        self._place = self._mode = self._definitions = self._pytest = None
        self._job = self._pid = self._observer = None
        self._random.install()
        self._clock.install()
        threads.install(self._clock, scheduler)
        self._selecting.install()
        variables.install()
        refusals.install(self._frames, self._channel.send)
        fakes.install_screen()
        notebook_stubs.install()
        windows.install()
        console.install(self._ask)
        timer.install(self._out_of_time)
        os._exit = lambda status: self._end("exited", status=status & 0xFF)
        warnings.simplefilter("ignore")

    def load(self, launch):
        """Take on the file that is to run, and import the standard modules that it will."""
        self._launch, self._file = launch, PreparedFile(launch)
        for name in launch["preload"]:
            try:
                __import__(name)
            except ImportError:
                continue

    def move_to(self, place):
        """Prepare for runs in this folder and this mode. Nothing in the folder is run, or made importable."""
        self._place, self._mode = place, place["mode"]
        variables.set_home(place["scratch"])
        self._frames.begin(place["folder"])
        spare_modules_in(self._frames.prefix)
        self._file.move_to(place["folder"], self._mode)
        self._definitions = self._mode in ("call", "pytest", "doctest") and extras.load("definitions")
        self._pytest = self._mode == "pytest" and extras.load("pytest_run")

    def run(self, incoming, outgoing):
        self._channel.incoming, self._channel.descriptor = incoming, outgoing
        self._job = job = self._channel.receive()
        self._channel.marker = job["marker"].encode("ascii")
        try:
            run_tests = self._set_up(job)
        except Exception as error:
            self._channel.send("broken", reason="%s: %s" % (type(error).__name__, error))
            self._channel.linger()
            return
        self._channel.announce_start()
        self._timer.start(self._place["seconds"])
        try:
            self._execute(self._mode, run_tests)
        except SystemExit as leaving:
            self._finish_script(leaving.code)
        except BaseException:
            self._sandbox.release_reserve()
            self._end("crashed", error=self._error(sys.exc_info()))

    def _set_up(self, job):
        """Enter the run's folder, seed it and confine it. Return the function that runs a pytest job's tests."""
        os.chdir(self._frames.prefix + native(job["start_in"]))
        self._clock.begin(job["seed"], self._launch["today"])
        self._random.begin(job["seed"])
        self._random.rigged = job["rigged"]
        if self._mode == "compile":
            self._file.open_bytecode()
        self._sandbox.apply()
        self._pid = os.getpid()
        run_tests = self._pytest and self._pytest.prepare(job["tests"], self._frames)
        if self._launch["cells"]:
            notebook_stubs.add_builtins()
        if self._launch["foreign_paths"]:
            ForeignPaths(self._file.folder).install()
        if self._mode != "compile":
            self._file.import_path.install()
        self._observer = job["observe"] and Observer(job["observe"], self._frames, self._file)
        return run_tests

    def _execute(self, mode, run_tests):
        """Run the file as its mode says, report the ending and exit."""
        file, module = self._file, self._file.module
        if mode == "compile":
            code = file.compile()
            self._timer.stop()  # whether the file compiles must not depend on its helpers
            file.keep_bytecode(code)
            self._finish_script(None)
        loader.register(module, file.name)
        sys.argv = file.argv + native(self._job["arguments"])
        if mode in ("script", "import"):
            code = file.code or file.compile()
            self._begin_observing()
            loader.execute(code, module)
            self._finish_script(None)
        failure = self._definitions.load_definitions(module, self._job["skipped_lines"], self._announce)
        call = native(self._job["call"])
        function = call and self._definitions.find_function(module, call["function"])
        self._report("loaded", found=bool(function), error=failure and self._error(failure))
        self._begin_observing()
        if run_tests:
            self._end("returned", tests=run_tests())
        if mode == "doctest":
            run_examples(dict(module.__dict__), self._ask, self._send_result, self._error)
        if not function:
            self._end("returned")
        module.__dict__.update(call["globals"])
        if call["series"]:
            self._call_each(function, call["series"])
        self._end("returned", value=describe(function(*call["args"], **call["kwargs"]), 50000, 30))

    def _call_each(self, function, series):
        """Call the function with each list of arguments, report each result, and end as the last call did."""
        value = error = None
        for described in series:
            arguments, value, error = [build(each) for each in described], None, None
            try:
                value = describe(function(*arguments), 50000, 30)
            except (MemoryError, SystemExit):
                raise
            except Exception:
                error = self._error(sys.exc_info())
            after = [describe(each, 50000, 30) for each in arguments]
            self._send_result(value=value, error=error, arguments=after)
        self._end("crashed" if error else "returned", value=value, error=error)

    def _send_result(self, **fields):
        self._channel.send("result", **fields)

    def _begin_observing(self):
        self._random.max_consulted = self._job["consult"]
        if self._observer:
            self._random.watching_variables = "variables" in self._job["observe"]
            self._observer.begin()

    def _announce(self, line):
        self._channel.send("statement", line=line)

    def _ask(self, prompt):
        tracer = self._observer and pause_tracing()
        try:
            self._report("wait", prompt=prompt[-10000:], stack=self._frames.stack())
            line = self._channel.receive()["line"]
            self._selecting.await_typing()
        finally:
            if tracer:
                sys.settrace(tracer)
        return line

    def _consult(self, draw):
        """Ask the grader's rig for a draw's outcome."""
        self._channel.send("draw", draw=draw)
        return self._channel.receive()["outcome"]

    def _report(self, event, **fields):
        """Send an event, with all that was observed since the last one."""
        if self._random.unreported:
            fields["draws"], self._random.unreported = self._random.unreported, []
        if self._observer:
            self._observer.collect(fields)
        self._channel.send(event, **fields)

    def _out_of_time(self, _, frame):
        if self._channel.busy:
            self._timer.postpone()  # never cut into a message
            return
        self._sandbox.release_reserve()
        self._end("too-slow", stack=self._frames.stack(frame))

    def _finish_script(self, code):
        """End as the interpreter would: wait for threads, run the exit handlers and set the status."""
        threads.join_all()
        atexit._run_exitfuncs()
        if code is not None and not isinstance(code, INTEGERS):
            sys.stderr.write("%s\n" % (code,))
            code = 1
        self._end("exited", status=(code or 0) & 0xFF)

    def _end(self, how, **fields):
        try:
            self._timer.stop()
            sys.settrace(None)
            if os.getpid() == self._pid:  # and not a process that the program forked
                self._report("end", how=how, **fields)
                self._channel.linger()
            self._channel.flush_output()
        finally:
            self.exit(fields.get("status", 0))
