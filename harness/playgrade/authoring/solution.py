"""Gathers a solution's files: the program, the modules beside it that it imports, and the data that it names."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.rubric.paths import is_safe_path
from playgrade.source import Source
from playgrade.text.encoding import to_text

STARTER = '''"""Doubles a whole number. Replace this with your own solution."""


def double(number):
    return 2 * number


def main():
    answer = input("A whole number? ")
    while not answer.isdecimal():
        answer = input("Digits only, please: ")
    print("Twice that is", double(int(answer)))


if __name__ == "__main__":
    main()
'''
_IMPORTED = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +import +\(?([\w, ]*)|import +([\w., ]+))")


def solution_files(path: Path | None) -> dict[str, bytes]:
    """The program comes first. Without a path, it is a small one to start from."""
    if path is None:
        return {"main.py": STARTER.encode()}
    if path.suffix.lower() not in (".py", ".ipynb") or not is_safe_path(path.name):
        raise UsageError(f"{path} is not a solution that playgrade can play. Give a .py file or a notebook.")
    files: dict[str, bytes] = {}
    waiting = [path.name]
    while waiting:
        name = waiting.pop(0)
        if name not in files:
            files[name] = (path.parent / name).read_bytes()
            mentioned = _mentions(to_text(files[name])) if name.endswith(".py") else ()
            waiting += [each for each in mentioned if is_safe_path(each) and (path.parent / each).is_file()]
    return files


def _mentions(text: str) -> Iterator[str]:
    for package, members, modules in _IMPORTED.findall(text):
        names = [f"{package}.{member}" for member in re.findall(r"\w+", members)] + re.findall(r"[\w.]+", modules)
        for parts in (name.split(".") for name in (package, *names)):
            for stem in ("/".join(parts[:depth]) for depth in range(1, len(parts) + 1)):
                yield from (f"{stem}.py", f"{stem}/__init__.py")
    tree = Source("", text).tree
    for node in ast.walk(tree) if tree else ():
        if (
            isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and re.fullmatch(r"[\w/ -]+\.\w+", node.value)
        ):
            yield node.value
