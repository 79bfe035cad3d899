"""Works out what a program may read: the interpreter's libraries, less anything private that lies among them."""

import glob
import os
import sys

SYSTEM = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/mime.types",
    "/usr/share/dict",
    "/usr/share/fonts",
    "/usr/share/locale",
    "/usr/share/terminfo",
    "/usr/share/zoneinfo",
    "/dev/random",
    "/dev/urandom",
]
MACOS = [
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/private/var/db/dyld",
    "/private/var/db/timezone",
    "/etc/apache2/mime.types",
    "/opt/homebrew/Cellar",
    "/usr/local/Cellar",
    "/opt/local/lib",
]
# Any installed copy of playgrade carries specs.
COPIES = ("playgrade", "*-packages/playgrade", "python*/*-packages/playgrade")


class ReadablePaths(object):
    """The paths that a run may read: `roots`, less those `excluded`.

    `names` are the roots before links are resolved.
    """

    def __init__(self, private, host=()):
        self.may_execute = bool(host)
        self.names = [path for path in _candidates() + list(host) if os.path.exists(path)]
        real = set(map(os.path.realpath, self.names))
        copies = [
            found for root in real for pattern in COPIES for found in glob.glob(_glob_escape(root) + "/" + pattern)
        ]
        private = set(map(os.path.realpath, list(private) + copies))
        self.roots = _outermost(real - private)
        self.excluded = _outermost({path for path in private if self.covers(path)})

    def covers(self, path):
        return any(is_within(os.path.realpath(path), root) for root in self.roots)

    def allowed_paths(self):
        """Return the largest files and folders that hold nothing excluded."""
        return [piece for root in self.roots for piece in _paths_avoiding(root, self.excluded)]


def is_within(path, folder):
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def _candidates():
    prefixes = {getattr(sys, name, sys.prefix) for name in ("prefix", "exec_prefix", "base_prefix", "real_prefix")}
    libraries = [os.path.join(prefix, name) for prefix in prefixes for name in ("lib", "lib64")]
    # The rest of the import path comes from editable installs, which may be the course's own repository.
    packages = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    return SYSTEM + (MACOS if sys.platform == "darwin" else []) + libraries + packages + [os.path.dirname(os.__file__)]


def _glob_escape(path):
    return "".join("[%s]" % letter if letter in "*?[" else letter for letter in path)


def _outermost(paths):
    return sorted(path for path in paths if not any(path != other and is_within(path, other) for other in paths))


def _paths_avoiding(path, excluded):
    inside = [private_path for private_path in excluded if is_within(private_path, path)]
    if not inside:
        return [path]
    if path in inside or not os.access(path, os.R_OK):
        return []
    entries = [os.path.join(path, name) for name in os.listdir(path)]
    return [piece for entry in entries if not os.path.islink(entry) for piece in _paths_avoiding(entry, inside)]
