"""Runs mypy on copies of a hand-in's files, with the grader's settings and no others.

The standard library is analysed once into a per-user cache. Each run works on its own copy of that cache and
then throws it away, so nothing that a student wrote can reach another run.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playgrade.analysis.isolated import run_isolated
from playgrade.verdict import Decided, Verdict

# About ten times what a real program takes with no cache.
CPU_SECONDS = 20

_MAIN = "from mypy.main import main; main()"
_PRELOAD = ("mypy.main", "mypy.build", "mypy.plugins.default")  # importing is two thirds of a short run
_USUAL_IMPORTS = "import collections, dataclasses, enum, itertools, math, os, random, re, string, sys, time, typing\n"
# The last two defaults have changed between versions of mypy, so they are stated.
_SETTINGS = """\
[mypy]
no_site_packages = True
ignore_missing_imports = True
explicit_package_bases = True
platform = linux
local_partial_types = False
strict_bytes = False
"""


@dataclass(frozen=True)
class MypyError:
    module: str
    line: int
    message: str
    code: str


def run_mypy(modules: Mapping[str, str], checked: Sequence[str], flags: Sequence[str]) -> list[MypyError]:
    """The errors in the `checked` modules. `modules` gives the text of each dotted name."""
    # The flags go in a section for these modules alone, so that one cache serves every rubric.
    settings = f"{_SETTINGS}[mypy-{','.join(checked)}]\n" + "".join(f"{flag} = True\n" for flag in flags)
    warm = _warm_cache()
    for cache in (warm, None) if warm else (None,):
        with TemporaryDirectory(prefix="playgrade-mypy-", ignore_cleanup_errors=True) as scratch:
            if cache:
                with suppress(OSError):
                    shutil.copytree(cache, Path(scratch, "cache"))
            if (errors := _run(Path(scratch), modules, checked, settings)) is not None:
                if warm and not cache:  # mypy failed with the cache and works without
                    shutil.rmtree(warm, ignore_errors=True)
                return errors
    raise Decided(Verdict("review", "The type checker could not analyse this program."))


def _run(scratch: Path, modules: Mapping[str, str], checked: Sequence[str], settings: str) -> list[MypyError] | None:
    """Run mypy once in this folder, and return its errors. None means that it broke down."""
    paths = {name: name.replace(".", "/") + ".py" for name in modules}
    for name, text in modules.items():
        path = scratch / "code" / paths[name]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
    (scratch / "settings.ini").write_text(settings, encoding="utf-8")
    names = {paths[name]: name for name in checked}
    arguments = ["--config-file=../settings.ini", "--cache-dir=../cache", "--output=json", *names]
    done = run_isolated("mypy", _MAIN, arguments, seconds=CPU_SECONDS, folder=scratch / "code", preload=_PRELOAD)
    if done is None:
        raise Decided(Verdict("review", "The type checker ran out of time or memory on this program."))
    reports = [json.loads(line) for line in done.stdout.split("\n") if line.startswith('{"')]
    errors = [
        MypyError(names[file], report["line"], report["message"], report["code"] or "misc")
        for report in reports
        if report["severity"] == "error" and (file := Path(report["file"]).as_posix()) in names
    ]
    finished = done.returncode == 0 or (done.returncode == 1 and reports) or errors
    return errors if finished and "INTERNAL ERROR" not in done.stdout + done.stderr else None


def _warm_cache() -> Path | None:
    """The cache of the standard library, made on first use. None where it cannot be kept."""
    from mypy import version

    try:
        from platformdirs import user_cache_path

        caches = user_cache_path("playgrade", appauthor=False)
    except ImportError:  # it takes any system but Windows to have Unix's users
        return None
    key = "\n".join((version.__version__, version.__file__, sys.version, _SETTINGS, _USUAL_IMPORTS))
    cache = caches / f"mypy-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    if not cache.is_dir():
        # Of several graders that get here at once, the first to rename wins, and none sees half a cache.
        with suppress(OSError):
            cache.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(dir=cache.parent) as scratch:
                if _run(Path(scratch), {"_usual_imports": _USUAL_IMPORTS}, ["_usual_imports"], _SETTINGS) == []:
                    Path(scratch, "cache").rename(cache)
    return cache if cache.is_dir() else None
