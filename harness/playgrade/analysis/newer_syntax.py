"""Tells a file written for a newer Python from a file with a mistake in it."""

import ast
import re
import sys
import warnings

from playgrade.analysis.isolated import run_isolated

# mypy's parser reads every Python 3. It is native code that very deep source can crash, hence the process.
_PARSE = """
import ast_serialize
text = sys.stdin.read()
def errors(minor):
    return ast_serialize.parse("program.py", text, python_version=(3, minor))[1]
if not errors(15):
    print("valid", *(error["line"] for error in errors(13)))
"""
_CPU_SECONDS = 5

# That parser does not say which version a file needs, so look for the features, newest first.
_FEATURES = (
    (15, r"^[ \t]*lazy\s+(?:import|from)\s|[\[({]\s*\*[^\n,]*\bfor\b"),
    (14, r"""(?<![\w'"\\%-])(?i:t|rt|tr)(?:"{3}[^"]*|'{3}[^']*|"[^"\n]*|'[^'\n]*)\{"""),
    (13, r"^[ \t]*(?:type|class|(?:async\s+)?def)\s+\w+\[[^\]\n]*="),
    (12, r"^[ \t]*(?:type\s+\w+\s*[=\[]|(?:class|(?:async\s+)?def)\s+\w+\s*\[)"),
    (11, r"^[ \t]*except\s*\*|\w\[\s*\*\w|\*\w+\s*:\s*\*\w"),
)
_F_STRING = r"""\b(?i:f|rf|fr)["']"""
# `except ValueError, error:` parses in 3.14, but whoever wrote it meant `as`.
_OLD_EXCEPT = r"\s*except\b.*,\s*[a-z_]\w*\s*:"


def needs_newer_python(text: str) -> str | None:
    """Return the newer version, such as "3.12", that can parse a file which this one cannot, or None."""
    needed = [minor for minor, pattern in _FEATURES if re.search(pattern, text, re.M)]
    if sys.version_info < (3, 12) and re.search(_F_STRING, text) and _stops_at_f_string(text):
        needed.append(12)
    if not needed and not re.search(r"^[ \t]*except\b.*,", text, re.M):
        return None
    done = run_isolated("ast_serialize", _PARSE, seconds=_CPU_SECONDS, text=text)
    if done is None or not done.stdout.startswith("valid"):
        return None
    lines = text.split("\n")
    new_in_314 = [lines[int(number) - 1] for number in done.stdout.split()[1:] if int(number) <= len(lines)]
    if any(re.match(_OLD_EXCEPT, line) for line in new_in_314):
        return None
    minor = max([*needed, 14 if new_in_314 else 0])
    return f"3.{minor}" if minor > sys.version_info.minor else None


def _stops_at_f_string(text: str) -> bool:
    """Whether this interpreter's complaint is about an f-string, or about a line that holds one."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            ast.parse(text)
        except SyntaxError as error:
            line = "".join(text.split("\n")[(error.lineno or 1) - 1 : error.lineno])
            return "f-string" in error.msg or re.search(_F_STRING, line) is not None
        except (ValueError, RecursionError, MemoryError):
            return False
    return False
