"""Finds the layers of confinement that work here, and applies them before any of the student's code runs."""

import json
import os
import re
import sys

from .sandbox import landlock, libc, namespaces, rlimits, seatbelt, seccomp, users
from .sandbox.paths import ReadablePaths
from .sandbox.rlimits import LINUX

TRIAL_PLACE = {"seconds": 5, "mode": "script", "memory_mb": 64}


class Sandbox(object):
    """The layers of confinement that work here. It is built once, in the fork server.

    A layer counts only if a real child completed its set-up. From then on it is applied to every child, and a failure
    ends that run as the grader's fault.

    Each layer gives its `steps`: calls that are made ready in the parent, so that a child runs little code of ours.
    """

    def __init__(self, settings):
        self.problems = {}  # each layer, and why it cannot be had: empty where it holds
        self.exposed = []  # private paths that the unprivileged user could reach
        self._allowance = settings["allowance"]
        self._files = self._filter = self._capabilities = self._counted_user = self._steps = None
        self._has_own_count = False
        self._trial_folders = settings["folders"]
        readable = ReadablePaths(settings["private"] + settings["always_private"], settings["host"])
        sys.path[:] = [path for path in sys.path if readable.covers(path)]
        self._try("limits", lambda: _in_child(lambda: rlimits.apply(TRIAL_PLACE, self._allowance, None)))
        if LINUX:
            self._find_linux_layers(readable, settings)
        elif sys.platform == "darwin":
            self._try("sandbox-exec", lambda: self._choose_files(seatbelt.Seatbelt(readable)))

    def move_to(self, place):
        """Work out the steps that confine the runs which this process will fork.

        The place also counts the fork server's other runs and its warm parents, which may share a limit on threads.
        """
        if self._files:
            self._files.prepare(place["folders"])
        others = place["open_runs"] + (0 if self._counted_user else 1 + place["parent_count"])  # 1 is the fork server
        max_tasks = self._allowance["threads"] + others if self._has_own_count else None
        self._steps = rlimits.steps(place, self._allowance, max_tasks) + self._steps_of(self._files, self._filter)

    def apply(self):
        """Confine this process, in the child."""
        _take(self._steps)

    def release_reserve(self):
        rlimits.release_reserve()

    def _steps_of(self, files, call_filter):
        """Return the steps that confine a child of this process, with these two among its layers."""
        needs_capabilities = isinstance(files, (namespaces.Mounts, users.UnprivilegedUser))
        is_counted = self._counted_user and not isinstance(files, users.UnprivilegedUser)
        user = users.CountedUser(self._counted_user) if is_counted else None
        layers = [files, self._capabilities] if needs_capabilities else [self._capabilities, files]
        return [step for layer in [user] + layers + [call_filter] if layer for step in layer.steps()]

    def _try(self, layer, set_up):
        """Attempt a layer's set-up, record why it failed if it did, and return whether it holds."""
        try:
            set_up()
        except Exception as error:
            self.problems[layer] = _explain(error)
        else:
            self.problems[layer] = ""
        return not self.problems[layer]

    def _find_linux_layers(self, readable, settings):
        is_root = os.geteuid() == 0
        self._capabilities = users.Capabilities() if libc.is_available() else None
        # Executing a file would make the spare user the effective one too, who cannot read root's files.
        self._counted_user = _spare_user() if is_root and not readable.may_execute else None
        has_namespaces = self._try("namespaces", _enter_namespaces)
        # Since Linux 5.14, each user namespace counts its own threads.
        self._has_own_count = self._counted_user or (has_namespaces and not is_root and _kernel() >= (5, 14))
        newest = settings["newest_landlock"]
        confined = self._try("landlock", lambda: self._choose_files(landlock.Landlock(readable, newest)))
        may_truncate = not confined or self._files.version >= landlock.GUARDS_TRUNCATE
        self._try("seccomp", lambda: self._choose_filter(seccomp.Seccomp(may_truncate, readable.may_execute), confined))
        confined = confined or self._try("mounts", lambda: self._choose_files(namespaces.Mounts(readable)))
        if not confined and is_root:
            self._try("unprivileged-user", lambda: self._choose_unprivileged_user(settings["private"]))

    def _choose_files(self, files):
        def trial():
            os.chdir(self._trial_folders[0])
            _take(steps)
            open("trial", "w").close()
            for folder in libraries:
                os.listdir(folder)
            if _succeeds(open, os.path.join(os.path.dirname(self._trial_folders[0]), "outside"), "w"):
                raise libc.Unavailable("it was set up, but let a program write outside its folder")

        packages = [path for path in sys.path if path.endswith("-packages") and _succeeds(os.listdir, path)]
        libraries = [os.path.dirname(os.__file__)] + packages
        files.prepare(self._trial_folders)
        steps = self._steps_of(files, None)
        _in_child(trial)
        self._files = files

    def _choose_filter(self, filters, has_landlock):
        def trial():
            _take(steps)
            if _succeeds(os.kill, os.getppid(), 0):
                raise libc.Unavailable("the filter was set up, but refused nothing")

        steps = self._steps_of(None, filters.whole)
        _in_child(trial)
        self._filter = filters.whole
        if has_landlock:  # its fallbacks need many more calls in the server
            libc.call("prctl", libc.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
            _take(filters.server_part.steps())
            self._filter = filters.child_part

    def _choose_unprivileged_user(self, private):
        def trial():
            _take(steps)
            return [at for at, path in enumerate(private) if users.is_accessible(path)]

        if not self._counted_user:
            raise libc.Unavailable("this system does not let root become another user")
        unprivileged = users.UnprivilegedUser(self._counted_user)
        unprivileged.prepare(self._trial_folders)
        steps = self._steps_of(unprivileged, None)
        self.exposed = _in_child(trial)
        self._files = unprivileged


def _take(steps):
    for step in steps:
        step()


def _enter_namespaces():
    _in_child(namespaces.enter)  # some systems allow the first step and refuse the rest, and there is no way back
    namespaces.enter()


def _spare_user():
    for user in users.spare_users():
        if _succeeds(_in_child, lambda user=user: os.setresuid(user, -1, -1)):
            return user
    return None


def _kernel():
    return tuple(map(int, re.findall(r"\d+", os.uname()[2])[:2]))


def _succeeds(action, *arguments):
    try:
        action(*arguments)
    except (EnvironmentError, libc.Unavailable):
        return False
    return True


def _explain(error):
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def _in_child(action):
    """Return the action's result from a process that is then thrown away."""
    reading, writing = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            try:
                answer = {"result": action()}
            except Exception as error:
                answer = {"problem": _explain(error)}
            os.write(writing, json.dumps(answer).encode("ascii"))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = json.loads(pipe.read().decode("ascii") or '{"problem": "the system killed the process that tried it"}')
    os.waitpid(pid, 0)
    if "problem" in answer:
        raise libc.Unavailable(answer["problem"])
    return answer["result"]
