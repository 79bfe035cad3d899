"""Keeps the tests that visible checks run, with their fixtures and helpers, and no others."""

import ast
import re
from collections.abc import Iterator, Sequence

from playgrade.bundling.definitions import Piece
from playgrade.bundling.dependencies import Code
from playgrade.bundling.players import Reached, inseparable, reach
from playgrade.rubric.model import Check

# pytest calls these unasked.
_HOOK = re.compile(r"(?i)pytestmark$|pytest_|setup|teardown")


def visible_tests(code: Code, checks: Sequence[Check]) -> Reached:
    def uses(piece: Piece) -> Iterator[Piece]:
        yield from code.uses(piece)
        yield from filter(_runs_unasked, piece.members)
        wanted = piece.strings | {node.arg for node in piece.nodes if isinstance(node, ast.arg)}
        around = [*code.pieces(piece.file), *(piece.owner.members if piece.owner else ())]
        yield from (each for each in around if _fixture_names(each) & wanted)
        # A class runs the tests that it inherits.
        for base in getattr(piece.node, "bases", ()):
            yield from (member for each in code.named(piece.file, ast.unparse(base)) for member in each.members)

    def with_lookups(piece: Piece) -> Iterator[Piece]:
        yield from uses(piece)
        yield from code.might_use(piece)

    tested = [check for check in checks if check.pytest]
    shown = [check for check in tested if not check.hidden]
    roots = [piece for check in shown for piece in _selected(code, check)]
    for file in sorted({piece.file for piece in roots}):
        roots += [*code.side_effects(file), *filter(_runs_unasked, code.pieces(file))]
    visible = reach(roots, with_lookups)
    for check in tested:
        own = [piece for piece in _selected(code, check) if _is_test(piece) and not piece.members]
        # Where a hidden check runs a whole file or class, the tests that visible checks pick from it are no secret.
        is_wider = any(f"{each.pytest}::".startswith(f"{check.pytest}::") for each in shown)
        if check.hidden and not is_wider and (leaked := [piece for piece in own if piece in visible]):
            raise inseparable(
                f"`{check.id}` runs {leaked[0]}, which a visible check also runs or needs",
                "Move the hidden tests to a file of their own",
            )
    return visible


def _selected(code: Code, check: Check) -> list[Piece]:
    file, *names = (check.pytest or "").partition("[")[0].split("::")
    tops = code.look_up(file, names[0]) if names else list(filter(_is_test, code.pieces(file)))
    members = [member for piece in tops for member in piece.members]
    return tops + [each for each in members if (names[1] in each.binds if names[1:] else _is_test(each))]


def _is_test(piece: Piece) -> bool:
    is_case = any("TestCase" in ast.unparse(base) for base in getattr(piece.node, "bases", ()))
    return is_case or any(name.startswith(("test", "Test")) for name in piece.binds)


def _fixture_decorators(piece: Piece) -> list[ast.expr]:
    return [each for each in getattr(piece.node, "decorator_list", ()) if "fixture" in ast.unparse(each).split("(")[0]]


def _fixture_names(piece: Piece) -> set[str]:
    return piece.binds | piece.strings if _fixture_decorators(piece) else set()


def _runs_unasked(piece: Piece) -> bool:
    is_automatic = any("autouse" in ast.unparse(each) for each in _fixture_decorators(piece))
    return is_automatic or any(map(_HOOK.match, piece.binds))
