"""Finds, or makes up, the files for a solution that opens whichever one it is told to."""

import ast
import re
from pathlib import Path

from playgrade.rubric.paths import is_safe_path
from playgrade.source import Source

MAX_FILES = 3
MAX_BYTES = 2**20
_DATA_ENDINGS = ("txt", "csv", "tsv", "json", "dat", "log")
_READERS = ("open", "Path", "read_csv", "FileType")
_SAMPLES = {
    "txt": [
        "The ferry leaves at nine.\n\nBring the map, and the red boots.\n",
        "one\ntwo words\n  Three more words\n# not much\nthe end, the end\n",
    ],
    "py": [
        "# Greets.\nname = 'Zadie'\n\nprint(name)  # aloud\n",
        'def half(n):\n    """Halves.\n\n    Rounds down.\n    """\n    # floor\n    return n // 2\n   \n\nhalf(9)\n',
    ],
    "numbers": ["14\n3\n27\n", "8\n41\n8\n19\n6\n"],
}
_CELLS = ("Okafor", "Lind", "Marsh", "Baptiste", "Quill")


def opens_given_file(source: Source) -> bool:
    """Whether a solution reads a file whose name it is given, and does not spell out."""
    nodes = list(ast.walk(source.tree or ast.Pass()))
    assigned = (node for node in nodes if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant))
    constants = {ast.unparse(target) for node in assigned for target in node.targets}
    calls = (node for node in nodes if isinstance(node, ast.Call) and node.args and not is_for_writing(node))
    names = (call.args[0] for call in calls if ast.unparse(call.func).rpartition(".")[2] in _READERS)
    return any(
        not isinstance(name, ast.Constant) and ast.unparse(name) not in {"__file__", *constants} for name in names
    )


def is_for_writing(call: ast.Call) -> bool:
    modes = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "mode")]
    return any(isinstance(mode, ast.Constant) and str(mode.value).startswith(("w", "x")) for mode in modes)


def files_beside(solution: Path, source: Source) -> dict[str, bytes]:
    """Return the small data files in a solution's folder, of the kind that it names if it names one."""
    endings = [each for each in _named_endings(source) if each != "py"] or _DATA_ENDINGS
    if _named_endings(source) == ["py"]:  # the programs beside it are likely other solutions
        return {}
    paths = (path for path in sorted(solution.parent.iterdir()) if path.suffix[1:].lower() in endings)
    usable = (path for path in paths if is_safe_path(path.name) and path.name[0] != "." and path.is_file())
    small = [path for path in usable if path.stat().st_size <= MAX_BYTES and path.name != "requirements.txt"]
    return {path.name: path.read_bytes() for path in small[:MAX_FILES]}


def made_up_files(source: Source) -> dict[str, bytes]:
    """Return two samples of the kind that a solution seems to read."""
    ending = next(iter(_named_endings(source)), "csv" if re.search(r"\bcsv\b", source.text) else "txt")
    reads_numbers = re.search(r"\b(int|float)\((?!sys\.argv|input)", source.text)
    if ending == "csv":
        texts = [_table(source, rows) for rows in (2, 5)]
    else:
        texts = _SAMPLES["py" if ending == "py" else "numbers" if reads_numbers else "txt"]
    return {f"sample-{letter}.{ending}": text.encode() for letter, text in zip("ab", texts, strict=True)}


def _named_endings(source: Source) -> list[str]:
    return list(dict.fromkeys(re.findall(rf"""["']\.?(py|{"|".join(_DATA_ENDINGS)})["']""", source.text)))


def _table(source: Source, rows: int) -> str:
    """Make a CSV file with the columns that the solution looks up, each in the form that it is used in."""
    columns = list(dict.fromkeys(re.findall(r"""\w\[["']([\w ]+)["']\]""", source.text))) or ["name", "count"]

    def cell(column: str, at: int) -> str:
        lookup = rf"""\w+\[["']{column}["']\]"""
        if column == "count" or re.search(rf"(int|float)\({lookup}", source.text):
            return str(at * 37 % 90 + 5)
        word = _CELLS[at % len(_CELLS)]
        return f'"{word}, {_CELLS[(at + 2) % len(_CELLS)]}"' if re.search(rf"{lookup}\.split", source.text) else word

    lines = [columns, *([cell(name, row * 3 + at) for at, name in enumerate(columns)] for row in range(rows))]
    return "".join(",".join(line) + "\n" for line in lines)
