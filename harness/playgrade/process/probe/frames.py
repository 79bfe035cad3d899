"""Tells the student's frames from everyone else's."""

import os
import sys

from .values import text_of

# Enough to tell one prompt from another, without sending a whole runaway recursion.
MAX_FRAMES = 24


class Frames(object):
    def __init__(self):
        self.prefix = "\0"

    def owns(self, frame):
        return frame.f_code.co_filename.startswith(self.prefix)

    def name(self, path):
        return text_of(path[len(self.prefix) :].replace(os.sep, "/"))

    def site(self, frame, line=None):
        """Return a frame's file, line and function."""
        code = frame.f_code
        return [self.name(code.co_filename), line or frame.f_lineno or 0, text_of(code.co_name)]

    def live(self, frame=None):
        """Return the student's frames that are on the stack, outermost first."""
        frame = frame or sys._getframe()
        found = []
        while frame is not None and len(found) < MAX_FRAMES:
            if frame.f_code.co_filename.startswith(self.prefix):  # a call to `owns` would be traced
                found.append(frame)
            frame = frame.f_back
        return found[::-1]

    def stack(self, frame=None):
        return [self.site(each) for each in self.live(frame)]

    def of_traceback(self, traceback):
        """Return the sites of the student's frames in a traceback."""
        sites = []
        while traceback is not None:
            if self.owns(traceback.tb_frame):
                sites.append(self.site(traceback.tb_frame, traceback.tb_lineno))
            traceback = traceback.tb_next
        return sites[-MAX_FRAMES:]
