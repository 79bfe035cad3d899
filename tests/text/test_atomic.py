import errno

import pytest

from playgrade.errors import UsageError
from playgrade.text.atomic import replace_bytes, replacing


@pytest.mark.parametrize("holds_lock", [False, True])
def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path, holds_lock):
    path = tmp_path / "new/marks.csv"
    replace_bytes(path, b"old")
    with (
        pytest.raises(UsageError, match=r"marks\.csv: No room\. Try again\.$"),
        replacing(path, "Try again.", holds_lock=holds_lock) as draft,
    ):
        draft.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No room")
    assert [(file, file.read_bytes()) for file in path.parent.iterdir()] == [(path, b"old")]


def test_two_writers_without_a_lock_do_not_mix(tmp_path):
    path = tmp_path / "marks.csv"
    with replacing(path) as draft:
        draft.write_bytes(b"slow")
        replace_bytes(path, b"quick")
    assert path.read_bytes() == b"slow"
