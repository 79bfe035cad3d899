"""Words a failed test for a beginner: the call, what came back and what was due."""

import ast
import re
from collections.abc import Mapping

from playgrade.run.messages import TestReport
from playgrade.run.transcripts import shorten
from playgrade.source import Source

_DUE = {
    "==": "should be",
    "is": "should be",
    "!=": "should not be",
    "is not": "should not be",
    "in": "should be in",
    "not in": "should not be in",
    "<": "should be less than",
    "<=": "should be at most",
    ">": "should be more than",
    ">=": "should be at least",
}
_DUE_OF_RIGHT = _DUE | {
    "in": "should hold",
    "not in": "should not hold",
    **{sign: _DUE[opposite] for sign, opposite in zip(("<", "<=", ">", ">="), (">", ">=", "<", "<="), strict=True)},
}
_TEMPORARY = re.compile(r"""(?:[A-Za-z]:)?[/\\][^'"\s]*?playgrade-[^'"\s]*[/\\]| at 0x[0-9a-fA-F]+""")
_ADVICE = re.compile(
    r"^.*(use '?-vv?'?|Set self\.maxDiff).*$\n?|\n\s*\+\s+(where|and) .*", re.IGNORECASE | re.MULTILINE
)


def explain(report: TestReport, tests: Source, sources: Mapping[str, Source]) -> str:
    """Say why a test failed."""
    return _TEMPORARY.sub("", _explain(report, tests, sources)).strip()


def _explain(report: TestReport, tests: Source, sources: Mapping[str, Source]) -> str:
    message = _ADVICE.sub("", report.message).strip()
    statement = _statement_at(tests, report.line)
    if report.stack:  # it failed inside the student's code
        file, line, _ = report.stack[-1]
        place = sources[file].place(line) if file in sources else f"line {line}"
        call = next((node for node in ast.walk(statement or ast.Pass()) if isinstance(node, ast.Call)), None)
        during = f", during `{_spelt_out(call, tests, report)}`" if call else ""
        if report.is_assertion:
            return f"the `assert` at {place} of {file} is false{during}{f': {message}' if message else '.'}"
        return f"{message} (at {place} of {file}{during})"
    if isinstance(statement, ast.Assert) and report.is_assertion and (said := _assertion(statement, tests, report)):
        note = re.split(r"(?m)^assert ", message)[0].strip() if statement.msg else ""
        return f"{said}. {note}"
    if isinstance(statement, ast.With) and (
        due := re.search(r"DID NOT RAISE (?:<class ')?([\w.]+)|(\w+) not raised", message)
    ):
        return f"`{_spelt_out(statement.body[-1], tests, report)}` should raise {due[1] or due[2]}, but did not."
    if isinstance(statement, ast.Expr | ast.Assert | ast.Assign):
        return f"at `{_spelt_out(statement, tests, report)}`: {message}"
    return message or "it was marked as a test that should fail, and it passed."


def _assertion(statement: ast.Assert, tests: Source, report: TestReport) -> str:
    test = statement.test
    if isinstance(test, ast.Compare) and len(test.ops) == 1 and report.comparison and report.comparison[0] in _DUE:
        sign, left_value, right_value = report.comparison
        left, right = (_origin(side, tests, report.line) for side in (test.left, test.comparators[0]))
        if _is_computed(right) and not _is_computed(left):
            return f"`{_spelt_out(right, tests, report)}` {_DUE_OF_RIGHT[sign]} {left_value}, but is {right_value}"
        return f"`{_spelt_out(left, tests, report)}` {_DUE[sign]} {right_value}, but is {left_value}"
    operand = test.operand if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not) else test
    value = re.search(r"(?m)^assert (?:not )?(.*)", report.message)
    if value and isinstance(operand, ast.Call | ast.Name | ast.Attribute):
        call = _spelt_out(_origin(operand, tests, report.line), tests, report)
        return f"`{call}` should be {'true' if operand is test else 'false'}, but is {value[1]}"
    return ""


def _is_computed(node: ast.AST) -> bool:
    parts = (part for part in ast.walk(node) if isinstance(part, ast.Call | ast.Attribute))
    return any(parts) and not re.match(r"(pytest\.)?approx\(", ast.unparse(node))


def _statement_at(tests: Source, line: int) -> ast.stmt | None:
    """Return the innermost statement on a line."""
    statements = (node for node in ast.walk(tests.tree or ast.Pass()) if isinstance(node, ast.stmt))
    around = [node for node in statements if tests.tree and node.lineno <= line <= (node.end_lineno or 0)]
    return around[-1] if around else None


def _origin(node: ast.expr, tests: Source, line: int) -> ast.expr:
    """Return what a test's variable was set to, if that happens once. Any other expression stands for itself."""
    functions = (each for each in ast.walk(tests.tree or ast.Pass()) if isinstance(each, ast.FunctionDef))
    parts = [part for each in functions if each.lineno <= line <= (each.end_lineno or 0) for part in ast.walk(each)]
    name = node.id if isinstance(node, ast.Name) else None
    uses = [part for part in parts if isinstance(part, ast.Name) and part.id == name]
    stores = [part for part in uses if isinstance(part.ctx, ast.Store)]
    values = [part.value for part in parts if isinstance(part, ast.Assign) and part.targets == stores]
    # A list that was passed to a function since may have changed, and its name then says more.
    return values[0] if values and isinstance(values[0], ast.Call) and len(uses) == 2 else node


def _spelt_out(node: ast.AST, tests: Source, report: TestReport) -> str:
    """Return code with the values of the test's variables in place of their names, where they are arguments."""
    copy = ast.parse(ast.unparse(node))
    for call in (each for each in ast.walk(copy) if isinstance(each, ast.Call)):
        for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
            if isinstance(argument, ast.Name):
                argument.id = _value_of(argument.id, tests, report.line, report.variables)
    return shorten(ast.unparse(copy), 200)


def _value_of(name: str, tests: Source, line: int, variables: Mapping[str, str]) -> str:
    """Return a variable's plain data, as the test wrote it if it did: the call may have changed it since."""
    if name not in variables:
        return name
    for earlier in range(line - 1, 0, -1):
        text = tests.lines[earlier - 1].strip()
        if text.startswith("def "):
            break
        if written := re.fullmatch(rf"{re.escape(name)}(?:: [^=]+)? = ([\[{{].*[\]}}])", text):
            return written[1]
    return variables[name]
