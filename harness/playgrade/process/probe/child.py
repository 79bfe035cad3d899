"""One run, from the job that the grader sends to the report of how it ended."""

import atexit
import os
import sys
import warnings

from . import console, extras, fakes, loader, notebook_stubs, refusals
from .bytecode import Bytecode
from .draws import RandomHooks
from .extras.examples import run_examples
from .extras.written_files import WrittenFiles
from .frames import Frames
from .stand_ins import threads, variables, windows
from .stand_ins.after_import import spare_modules_in
from .stand_ins.clock import Clock
from .stand_ins.paths import ForeignPaths
from .stand_ins.scheduler import Scheduler
from .stand_ins.selecting import Selecting
from .tracer import Tracer
from .values import INTEGERS, build, describe, describe_namespace, native, text_of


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
        self._random = RandomHooks(self._frames, self._consult)
        self._clock = Clock()
        scheduler = Scheduler(self._clock, channel)
        self._selecting = Selecting(self._clock, scheduler)
        self._launch = self._file = self._bytecode = self._cells = None
        self._place = self._folder = self._mode = self._path = self._argv = None
        self._module = self._import_path = self._code = self._definitions = self._pytest = None
        self._job = self._pid = None
        self._prints = self._files = self._tracer = None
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
        self._launch, self._file = launch, launch["file"]
        self._bytecode = Bytecode(launch["bytecode"])
        self._cells = any(launch["cells"]) and extras.load("cells")
        for name in launch["preload"]:
            try:
                __import__(name)
            except ImportError:
                continue

    def move_to(self, place):
        """Prepare for runs in this folder and this mode. Nothing in the folder is run, or made importable."""
        self._place, self._folder, self._mode = place, place["folder"], place["mode"]
        variables.set_home(place["scratch"])
        self._frames.begin(self._folder)
        spare_modules_in(self._frames.prefix)
        self._path = self._frames.prefix + self._file.replace("/", os.sep)
        self._argv = [os.path.basename(self._path)]
        self._module = loader.new_module(self._path, "__main__" if self._mode == "script" else None)
        self._import_path = loader.ImportPath(self._folder, self._file)
        self._code = self._bytecode.load(self._path) if self._mode in ("script", "import") else None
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
            self._bytecode.open_for_writing()
        self._sandbox.apply()
        self._pid = os.getpid()
        run_tests = self._pytest and self._pytest.prepare(job["tests"], self._frames)
        if self._launch["cells"]:
            notebook_stubs.add_builtins()
        if self._launch["foreign_paths"]:
            ForeignPaths(self._folder).install()
        if self._mode != "compile":
            self._import_path.install()
        return run_tests

    def _execute(self, mode, run_tests):
        """Run the file as its mode says, report the ending and exit."""
        if mode == "compile":
            self._bytecode.keep(self._compile())
            self._finish_script(None)
        loader.register(self._module, self._file)
        sys.argv = self._argv + native(self._job["arguments"])
        if mode in ("script", "import"):
            code = self._code or self._compile()
            self._begin_observing()
            loader.execute(code, self._module)
            self._finish_script(None)
        failure = self._definitions.load_definitions(self._module, self._job["skipped_lines"], self._announce)
        call = native(self._job["call"])
        function = call and self._definitions.find_function(self._module, call["function"])
        self._report("loaded", found=bool(function), error=failure and self._error(failure))
        self._begin_observing()
        if run_tests:
            self._end("returned", tests=run_tests())
        if mode == "doctest":
            run_examples(dict(self._module.__dict__), self._ask, self._send_result, self._error)
        if not function:
            self._end("returned")
        self._module.__dict__.update(call["globals"])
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

    def _compile(self):
        cells = self._launch["cells"]
        return self._cells.compile_notebook(self._path, cells) if self._cells else loader.compile_file(self._path)

    def _begin_observing(self):
        self._random.consulting = self._job["consult"]
        observe = self._job["observe"]
        if not observe:
            return
        self._random.watching_variables = "variables" in observe
        if "prints" in observe:
            sys.stdout = sys.stderr = self._prints = console.PrintRecorder(sys.stdout, self._frames)
        if "files" in observe:
            self._files = WrittenFiles(self._folder)
        if "lines" in observe or "calls" in observe:
            self._tracer = Tracer(self._frames, "calls" in observe)

    def _announce(self, line):
        self._channel.send("statement", line=line)

    def _ask(self, prompt):
        self._report("wait", prompt=prompt[-10000:], stack=self._frames.stack())
        line = self._channel.receive()["line"]
        self._selecting.await_typing()
        return line

    def _consult(self, draw):
        """Ask the grader's rig for a draw's outcome."""
        self._channel.send("draw", draw=draw)
        return self._channel.receive()["outcome"]

    def _report(self, event, **fields):
        """Send an event, with all that was observed since the last one."""
        if self._random.unreported:
            fields["draws"], self._random.unreported = self._random.unreported, []
        if self._tracer:
            self._tracer.collect(fields)
        if self._prints:
            fields["prints"] = self._prints.collect()
        if self._files and fields.get("how") != "too-slow":
            fields["files"] = self._files.collect()
        if "variables" in self._job["observe"]:
            fields["globals"] = describe_namespace(self._module.__dict__)
            functions = [frame for frame in self._frames.live() if frame.f_code.co_name != "<module>"]
            fields["locals"] = {frame.f_code.co_name: describe_namespace(frame.f_locals) for frame in functions}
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

    def _error(self, information):
        """Describe an exception for the grader."""
        kind, error, traceback = information
        stack = self._frames.of_traceback(traceback)
        try:
            message = text_of(str(error))
        except Exception:
            message = ""
        if isinstance(error, SyntaxError) and str(error.filename).startswith(self._frames.prefix):
            stack.append([self._frames.names[error.filename], error.lineno or 1, "<module>"])
            message = text_of(error.msg)
        message = message.replace(text_of(self._frames.prefix), "")[:1000]
        kinds = [each.__name__ for each in getattr(kind, "__mro__", (kind,))]
        if variables.is_missing_variable(error, traceback):
            message += " is not set in the environment"
        return {"kinds": kinds, "message": message, "stack": stack}
