"""What confinement must leave alone."""

import pytest

from support import grade, needs_python2, program_of, statuses, write_files

EITHER_VERSION = {
    "threads": """
        import threading
        seen, go = [], threading.Event()
        threads = [threading.Thread(target=lambda: seen.append(go.wait())) for _ in range(20)]
        for thread in threads: thread.start()
        threading.Timer(0.01, go.set).start()
        for thread in threads: thread.join()
        assert len(seen) == 20
    """,
    "temporary files": """
        import shutil, tempfile
        with tempfile.TemporaryFile() as file: file.write(b"x")
        with tempfile.NamedTemporaryFile() as file: file.write(b"x")
        shutil.rmtree(tempfile.mkdtemp())
    """,
    "a score file": """
        import os, shutil
        with open("scores.txt", "w") as file: file.write("7")
        assert os.access("scores.txt", os.W_OK) and not os.access("absent.txt", os.R_OK)
        os.mkdir("saves")
        shutil.copy2("scores.txt", "saves/old.txt")
        shutil.move("scores.txt", os.path.expanduser("~/scores.txt"))
        assert open("saves/old.txt").read() == open(os.path.expanduser("~/scores.txt")).read() == "7"
    """,
    "a database": """
        import sqlite3
        with sqlite3.connect("scores.db") as database: database.execute("create table scores (points)")
    """,
    "the standard library": """
        import csv, decimal, getpass, hashlib, logging, mimetypes, os, platform, ssl, uuid, zlib
        uuid.uuid4(), platform.system(), mimetypes.guess_type("a.txt"), os.urandom(4), open(os.devnull, "w").write("x")
        assert getpass.getuser() == "student"
    """,
    "the screen": """
        import os, sys, termios
        assert os.system("cls") == os.system("clear") == 0 and sys.stdout.isatty() and termios.tcgetattr(0)
    """,
    "its own signals": """
        import os, signal
        seen = []
        signal.signal(signal.SIGUSR1, lambda *_: seen.append(1))
        os.kill(os.getpid(), signal.SIGUSR1)
        assert seen
    """,
}
PYTHON3_ONLY = {
    "asyncio": """
        import asyncio
        async def main(): return await asyncio.gather(asyncio.sleep(0, 1), asyncio.to_thread(int, "2"))
        assert asyncio.run(main()) == [1, 2]
    """,
    "installed libraries": "import msgspec, jinja2.sandbox, regex",
    "pathlib": "from pathlib import Path\nPath('a').touch()\nPath('a').touch()\nPath('a').replace('b')",
}
PROGRAMS = [
    *(pytest.param(source, "3", id=name) for name, source in (EITHER_VERSION | PYTHON3_ONLY).items()),
    *(pytest.param(source, "2.7", id=f"{name} 2.7", marks=needs_python2) for name, source in EITHER_VERSION.items()),
]


@pytest.mark.parametrize(("source", "python"), PROGRAMS)
def test_it_runs_and_nothing_is_refused(source, python):
    with program_of(source, python=[python], seconds=10) as program:
        assert program.start().ending.description == "ended"
        assert program.runner.refusal is None


def test_a_pytest_check_can_use_its_usual_fixtures(tmp_path):
    rubric = "format = 1\nfiles = ['main.py']\n[[check]]\nid = 'saves'\npoints = 1\npytest = 'checks.py'"
    checks = """
        from main import save
        def test_saves(tmp_path, capsys):
            save(tmp_path / "score")
            assert (tmp_path / "score").read_text() == "7" and capsys.readouterr().out == "saved\\n"
    """
    spec = write_files(tmp_path, {"rubric.toml": rubric, "checks.py": checks})
    result = grade(spec, {"main.py": "def save(path):\n    path.write_text('7')\n    print('saved')"})
    assert statuses(result) == {"saves": "pass"}, result.checks[0].message
