"""macOS's sandbox. The child gives its profile to `sandbox_init`, as `sandbox-exec` does."""

import os

from . import libc

PROFILE = """(version 1)
(deny default)
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
    (sysctl-name "kern.version" "kern.hostname" "kern.usrstack64" "kern.maxfilesperproc"))
(allow signal (target self))
(allow process-info* (target self))
(allow file-read-metadata)
(allow file-read* file-map-executable %(roots)s)
(deny file-read-data file-map-executable %(excluded)s)
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))
(allow file-read* file-read-data file-write* %(own)s)
(deny file-write-flags file-write-acl)
(deny file-write-create (vnode-type SYMLINK))
"""


class Seatbelt(object):
    def __init__(self, readable):
        self._readable = readable
        self._profile = None

    def prepare(self, folders):
        self._profile = profile(self._readable.roots, self._readable.excluded, folders)
        if self._readable.may_execute:
            self._profile += "(allow process-exec %s)\n" % _subpaths(self._readable.roots)

    def steps(self):
        return [self._enter]

    def _enter(self):
        start = libc.function("sandbox_init")
        complaint = libc.ctypes.c_char_p()
        if start(libc.encoded(self._profile), libc.ctypes.c_uint64(0), libc.ctypes.byref(complaint)):
            raise libc.Unavailable("macOS refused the profile: %r" % complaint.value)


def profile(roots, excluded, folders):
    # A rule with no path at all would apply to every path.
    excluded = excluded or [os.path.join(os.devnull, "nothing")]
    return PROFILE % {"roots": _subpaths(roots), "excluded": _subpaths(excluded), "own": _subpaths(folders)}


def _subpaths(paths):
    return " ".join('(subpath "%s")' % path.replace("\\", "\\\\").replace('"', '\\"') for path in paths)
