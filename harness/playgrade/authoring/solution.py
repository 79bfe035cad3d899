"""Gathers a solution's files: the program, the modules beside it that it imports, and the data that it names."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from playgrade.authoring.data_files import files_beside, is_for_writing, made_up_files, opens_given_file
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


@dataclass(frozen=True)
class Solution:
    code: dict[str, bytes]  # the program comes first
    data: dict[str, bytes] = field(default_factory=dict)  # the files that the code names
    samples: dict[str, bytes] = field(default_factory=dict)  # for one that opens whichever file it is told to
    is_made_up: bool = False  # whether the samples are


def read_solution(path: Path | None, examples: Sequence[str]) -> Solution:
    """Gather a solution's files. Without a path, it is a small one to start from."""
    if path is None:
        return Solution({"main.py": STARTER.encode()})
    files = _named_files(path)
    code = {name: data for name, data in files.items() if name == path.name or name.endswith(".py")}
    source = Source(path.name, "\n".join(to_text(data) for name, data in code.items() if name.endswith(".py")))
    data = {name: content for name, content in files.items() if name not in code}
    if is_test_file(path.name) or not opens_given_file(source):
        return Solution(code, data)
    words = [word for example in examples for word in re.findall(r"[\w./-]+", example) if word not in files]
    named = {word: (path.parent / word).read_bytes() for word in words if _lies_beside(word, path)}
    beside = {name: content for name, content in files_beside(path, source).items() if name not in files}
    if samples := named or beside:
        return Solution(code, data, samples)
    return Solution(code, data) if data else Solution(code, data, made_up_files(source), is_made_up=True)


def is_test_file(name: str) -> bool:
    return re.fullmatch(r"test_.*\.py|.*_tests?\.py", name) is not None


def _named_files(path: Path) -> dict[str, bytes]:
    if path.suffix.lower() not in (".py", ".ipynb") or not is_safe_path(path.name):
        raise UsageError(f"{path} is not a solution that playgrade can play. Give a .py file or a notebook.")
    files: dict[str, bytes] = {}
    waiting = [path.name]
    while waiting:
        name = waiting.pop(0)
        if name not in files:
            files[name] = (path.parent / name).read_bytes()
            mentioned = _mentions(to_text(files[name])) if name.endswith(".py") else ()
            waiting += [each for each in mentioned if _lies_beside(each, path)]
    return files


def _lies_beside(name: str, solution: Path) -> bool:
    return is_safe_path(name) and (solution.parent / name).is_file()


def _mentions(text: str) -> Iterator[str]:
    for package, members, modules in _IMPORTED.findall(text):
        names = [f"{package}.{member}" for member in re.findall(r"\w+", members)] + re.findall(r"[\w.]+", modules)
        for parts in (name.split(".") for name in (package, *names)):
            for stem in ("/".join(parts[:depth]) for depth in range(1, len(parts) + 1)):
                yield from (f"{stem}.py", f"{stem}/__init__.py")
    tree = Source("", text).tree
    nodes = list(ast.walk(tree)) if tree else []
    outputs = {node.args[0] for node in nodes if isinstance(node, ast.Call) and node.args and is_for_writing(node)}
    for node in nodes:
        if (
            isinstance(node, ast.Constant)
            and node not in outputs
            and isinstance(node.value, str)
            and re.fullmatch(r"[\w/ -]+\.\w+", node.value)
        ):
            yield node.value
