"""The global `points`, the `main` idiom and `__author__`."""

import ast
import re
from fractions import Fraction

from playgrade.play import Program, Verdict, failed, partial, passed

from .outline import outline_of

HALF = Fraction(1, 2)
GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


def points_global(program: Program) -> Verdict:
    outline = outline_of(program)
    declarations = [node for node in outline.module.live_nodes(ast.AnnAssign) if ast.unparse(node.target) == "points"]
    main = outline.module.find("main")
    is_assigned = main is not None and bool(main.assignments_to("points", as_global=True))
    if declarations and is_assigned:
        return passed()
    if not declarations:
        message = "Outside the functions, `points` is not declared with a type."
        hint = "Near the top of the file, write `points: int = 0`."
        return partial(HALF, message, hint=hint) if is_assigned else failed(message, hint=hint)
    if local := main.assignments_to("points") if main else []:
        message = "`main` assigns a local variable named `points`, and leaves the global one as it was."
        return partial(HALF, message, lines=[outline.quote(local[0])], hint="Begin `main` with `global points`.")
    lines = [outline.quote(main.node if main else declarations[0])]
    return partial(HALF, "`points` is declared, but `main` never gives it a value.", lines=lines)


def main_idiom(program: Program) -> Verdict:
    outline = outline_of(program)
    main = outline.main
    guards = [node for node in outline.module.live_nodes(ast.If) if ast.unparse(node.test) in GUARDS]
    guarded = {node for guard in guards for statement in guard.body for node in ast.walk(statement)}
    if not any(call in guarded and ast.unparse(call.func) == "main" for call in outline.module.live_nodes(ast.Call)):
        lines = [outline.quote(guards[0] if guards else main.node)]
        return failed('`main()` is not called under `if __name__ == "__main__":`.', lines=lines)
    if main.return_type != "None":
        message = "`main` does not declare that it returns None."
        return partial(HALF, message, lines=[outline.quote(main.node)], hint="Write `def main() -> None:`.")
    return passed()


def author(program: Program, pattern: str = r"\d{9}") -> Verdict:
    outline = outline_of(program)
    given = [(value, node) for target, value, node in outline.module.assignments if target.id == "__author__"]
    if not given:
        return failed("There is no global variable named `__author__`.")
    value, node = given[-1]
    texts = [part.value for part in ast.walk(value) if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    if any(re.search(rf"(?<!\d)(?:{pattern})(?!\d)", text) for text in texts):
        return passed()
    return failed("`__author__` is not a string that holds your student number.", lines=[outline.quote(node)])
