"""What every run may use, whatever the rubric's limits. Each is far above what a console program needs."""

from typing import NamedTuple


class Allowance(NamedTuple):
    """The fixed limits of every run."""

    threads: int = 64
    open_files: int = 128
    file_mb: int = 16
    disk_mb: int = 64  # beyond the hand-in's own size
    files: int = 2000  # and folders, beyond the hand-in's own


ALLOWANCE = Allowance()
