"""Takes from a Python process what Windows does not have. Every interpreter of a scratch environment loads it."""

import os
import select
import signal
import socket
import subprocess
import sys

# Libraries go by sys.platform, which is still Linux's. So mypy keeps os.sched_getaffinity, and this one loads first.
if "--help" in sys.orig_argv:
    import platformdirs.unix  # noqa: F401

for name in ("fcntl", "termios", "tty", "pty", "resource", "pwd", "grp"):
    sys.modules[name] = None

LACKING = {
    os: """fork forkpty register_at_fork openpty ttyname setsid setpgid getpgid killpg wait4 getuid geteuid getgid
        getegid setresuid chown uname posix_spawn posix_spawnp set_blocking mkfifo
        O_NOFOLLOW O_NONBLOCK O_NOCTTY O_CLOEXEC""",
    signal: "setitimer alarm pthread_kill pthread_sigmask ITIMER_PROF SIGKILL SIGPROF SIGALRM SIGHUP SIGXCPU SIGCHLD",
    select: "poll epoll POLLOUT POLLHUP",
    socket: "AF_UNIX",
}
for module, names in LACKING.items():
    for name in names.split():
        vars(module).pop(name, None)

# Windows has its own way to do this.
subprocess.Popen.kill = lambda process: process.send_signal(9)


def _audit(event, arguments):
    if event in ("open", "os.listdir", "os.scandir") and str(arguments[0]).startswith("/proc"):
        sys.stderr.write(f"read {arguments[0]}")
        os.abort()  # an exception might be caught


sys.addaudithook(_audit)
