"""Tells the student's frames from everyone else's."""

import os
import sys

from .values import text_of

# Enough to tell one prompt from another, without sending a whole runaway recursion.
MAX_FRAMES = 24


class FileNames(dict):
    """Gives each path its name within the hand-in, or None for a file that is not the student's.

    A look-up calls no Python function once the path is known, and so costs a traced program nothing more.
    """

    prefix = "\0"

    def __missing__(self, path):
        is_own = path.startswith(self.prefix)
        self[path] = text_of(path[len(self.prefix) :].replace(os.sep, "/")) if is_own else None
        return self[path]


class Frames(object):
    def __init__(self, runner):
        """`runner` is the function that runs the student's code. No frame below it is looked at."""
        self.prefix = FileNames.prefix
        self.names = FileNames()
        self._floor = runner.__code__

    def begin(self, folder):
        """Take the files in this folder for the student's."""
        self.names.clear()
        self.prefix = self.names.prefix = folder + os.sep

    def owns(self, frame):
        return frame.f_code.co_filename.startswith(self.prefix)

    def live(self, frame=None):
        """Return the student's frames that are on the stack, outermost first."""
        frame, prefix, found = frame or sys._getframe(1), self.prefix, []
        while frame is not None and len(found) < MAX_FRAMES:
            code = frame.f_code
            if code is self._floor:
                break
            if code.co_filename.startswith(prefix):
                found.append(frame)
            frame = frame.f_back
        return found[::-1]

    def stack(self, frame=None):
        """Return the file, line and function of each of those frames."""
        names = self.names
        return [(names[each.f_code.co_filename], each.f_lineno or 0, each.f_code.co_name) for each in self.live(frame)]

    def of_traceback(self, traceback):
        """Return the same of the student's frames in a traceback."""
        sites = []
        while traceback is not None:
            frame = traceback.tb_frame
            if self.owns(frame):
                line = traceback.tb_lineno or frame.f_lineno or 0
                sites.append([self.names[frame.f_code.co_filename], line, frame.f_code.co_name])
            traceback = traceback.tb_next
        return sites[-MAX_FRAMES:]
