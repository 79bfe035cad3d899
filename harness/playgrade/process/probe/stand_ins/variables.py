"""The environment variables that programs read on Windows, and who the user is."""

import os

FOLDERS = ("HOME", "TMPDIR", "USERPROFILE", "HOMEPATH", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP")
USER = "student"


def install():
    os.environ.update(USERNAME=USER, LOGNAME=USER, COMPUTERNAME="computer", HOMEDRIVE="")
    os.getlogin = lambda: USER


def set_home(folder):
    for name in FOLDERS:
        os.environ[name] = folder


def is_missing_variable(error, traceback):
    """Whether an exception comes from asking `os.environ` for a variable that is not set."""
    while traceback is not None and traceback.tb_next is not None:
        traceback = traceback.tb_next
    return isinstance(error, KeyError) and bool(traceback) and traceback.tb_frame.f_locals.get("self") is os.environ
