"""A seccomp filter that allows only the system calls which a console program needs."""

import errno
import os
import struct

from . import libc, syscalls

# A processor's column in the tables, and the kernel's name for it.
PROCESSORS = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
# From here on, calls are so new that callers fall back on older ones when told that there is no such call.
FIRST_RECENT_CALL = 424
OWN_PID = 0x7EADBEEF  # stands for it until there is a child

LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALL_BITS = 0xFFFFFFFF

THREAD = 0x10500  # CLONE_THREAD, CLONE_FILES and CLONE_VM: one set of limits covers it
SHARED_ANONYMOUS = 0x21  # such memory outlives its mapping, and so escapes the limit on address space
UNIX, STREAM = 1, 1  # asyncio's pair of sockets. A datagram socket could send to any address.
# Duplicating, flags and locks. Not F_SETOWN (signals), F_SETLEASE (stalls others) or F_SETPIPE_SZ (memory).
FCNTLS = (0, 1, 2, 3, 4, 5, 6, 7, 1030)
# A terminal's settings and size, and a descriptor's own flags.
IOCTLS = (0x5401, 0x5402, 0x5403, 0x5404, 0x5409, 0x540B, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
IOCTLS += (0x802C542A, 0x402C542B, 0x402C542C, 0x402C542D)
O_TRUNC, O_ACCMODE = 0o1000, 3


def _fail(number):
    return [(RETURN, 0, 0, 0x50000 | number)]


ALLOW = [(RETURN, 0, 0, 0x7FFF0000)]
REFUSE = _fail(errno.EPERM)


class Seccomp(object):
    """The filter for this processor, `whole` or in two parts that together allow the same calls.

    The kernel compiles a filter each time that it is installed. So the fork server takes the large part once, and
    each child adds the small one, which takes away the calls that only the server needs.
    """

    def __init__(self, may_truncate, may_execute=False):
        machine = os.uname()[4]
        if machine not in PROCESSORS or struct.calcsize("P") != 8:
            raise libc.Unavailable("the filter is written for 64-bit Python on x86_64 and aarch64 only")
        libc.function("prctl")
        self.whole = Filter(build(machine, may_truncate, may_execute))
        self.server_part, self.child_part = map(Filter, build_parts(machine, may_truncate, may_execute))


class Filter(object):
    def __init__(self, instructions):
        self._pid_places = [2 * at + 1 for at, each in enumerate(instructions) if each[3] == OWN_PID]
        self._words = (libc.ctypes.c_uint32 * (2 * len(instructions))).from_buffer_copy(assemble(instructions))
        self._program = struct.pack("HP", len(instructions), libc.ctypes.addressof(self._words))

    def steps(self):
        return [self._fill_in_pid, libc.bind("prctl", libc.PR_SET_SECCOMP, 2, self._program, 0, 0)]

    def _fill_in_pid(self):
        for at in self._pid_places:
            self._words[at] = os.getpid()


def assemble(instructions):
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in instructions)


def build(machine, may_truncate, may_execute=False):
    """Return the filter's BPF instructions for this processor."""
    return _program(machine, _answers(machine, may_truncate, may_execute))


def build_parts(machine, may_truncate, may_execute=False):
    """Return the same filter as the fork server's instructions and a child's."""
    answers, childs = _answers(machine, may_truncate, may_execute), [(LOAD, 0, 0, 0)]
    for number in sorted(filter(None, (numbers[PROCESSORS[machine][0]] for numbers in syscalls.SERVING.values()))):
        answer, answers[number] = answers.get(number, _refusal(number)), ALLOW
        childs += [(IF_EQUAL, 0, len(answer), number)] + answer
    return _program(machine, answers), childs + ALLOW


def _answers(machine, may_truncate, may_execute):
    """Return the instructions for each call that is not simply refused, by its number."""
    column = PROCESSORS[machine][0]
    answers = {numbers[column]: ALLOW for numbers in syscalls.EXECUTING.values()} if may_execute else {}
    tables = (syscalls.HARMLESS, ALLOW), (syscalls.IGNORED, _fail(0)), (syscalls.UNSUPPORTED, _fail(errno.EOPNOTSUPP))
    for table, answer in tables:
        answers.update((numbers[column], answer) for numbers in table.values())
    for name, answer in _conditions(may_truncate).items():
        answers[syscalls.CONDITIONAL[name][column]] = answer
    answers.pop(None, None)
    return answers


def _refusal(number):
    return REFUSE if number < FIRST_RECENT_CALL else _fail(errno.ENOSYS)


def _program(machine, answers):
    spans = []
    for number in range(max(answers) + 2):
        answer = answers.get(number, _refusal(number))
        if not spans or spans[-1][1] != answer:
            spans.append((number, answer))
    # A 64-bit process can make 32-bit calls too, which have other numbers.
    checks_processor = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, PROCESSORS[machine][1])] + REFUSE
    return checks_processor + [(LOAD, 0, 0, 0)] + _search(spans)


def _conditions(may_truncate):
    # Early Landlock lets a file be emptied by opening it with O_TRUNC but not for writing.
    emptying = (O_TRUNC, O_TRUNC | O_ACCMODE)
    return {
        "clone": _when(0, [THREAD], ALLOW, REFUSE, THREAD),
        "fcntl": _when(1, FCNTLS, ALLOW, REFUSE),
        "ioctl": _when(1, IOCTLS, ALLOW, _fail(errno.ENOTTY)),
        "kill": _when(0, [0, OWN_PID], ALLOW, REFUSE),
        "mmap": _when(3, [SHARED_ANONYMOUS], REFUSE, ALLOW, SHARED_ANONYMOUS),
        "open": _when(1, emptying, REFUSE, ALLOW, O_TRUNC | O_ACCMODE),
        "openat": _when(2, emptying, REFUSE, ALLOW, O_TRUNC | O_ACCMODE),
        "prlimit64": _when(0, [0], ALLOW, REFUSE),
        "socketpair": _when(0, [UNIX], _when(1, [STREAM], ALLOW, REFUSE, 0xF), REFUSE),
        "tgkill": _when(0, [OWN_PID], ALLOW, REFUSE),
        "truncate": ALLOW if may_truncate else REFUSE,
    }


def _when(argument, values, then, otherwise, mask=ALL_BITS):
    """Return instructions that branch on whether an argument is among these values.

    They compare its low half, which is all that the kernel uses of these.
    """
    load = [(LOAD, 0, 0, 16 + 8 * argument)] + ([(AND, 0, 0, mask)] if mask != ALL_BITS else [])
    tests = [(IF_EQUAL, len(values) - 1 - at + len(otherwise), 0, value) for at, value in enumerate(values)]
    return load + tests + otherwise + then


def _search(spans):
    """Return instructions that find the call's number among (first number, answer) pairs, by binary search."""
    if len(spans) == 1:
        return spans[0][1]
    middle = len(spans) // 2
    below = _search(spans[:middle])
    return [(IF_AT_LEAST, len(below), 0, spans[middle][0])] + below + _search(spans[middle:])
