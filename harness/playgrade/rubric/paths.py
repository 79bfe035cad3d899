"""Which file names a rubric may use."""

from pathlib import PureWindowsPath

MAX_NAME_LENGTH = 200  # bytes; file systems allow 255
MAX_PATH_LENGTH = 700  # bytes; macOS allows 1,024, with the working folder's own path
PATH_ADVICE = 'Use a relative name with forward slashes and no "..", such as "game.py" or "data/words.txt".'


def is_safe_path(name: str) -> bool:
    """Whether this names a file inside a folder, on every platform."""
    return (
        name.isprintable()
        and len(name.encode()) <= MAX_PATH_LENGTH
        and "\\" not in name
        and not PureWindowsPath(name).drive
        and all(part not in ("", ".", "..") and len(part.encode()) <= MAX_NAME_LENGTH for part in name.split("/"))
    )
