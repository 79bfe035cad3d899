"""Keeps the tests that visible checks run, with their fixtures and helpers, and no others."""

import ast
import re
from collections.abc import Iterator, Sequence

from playgrade.bundling.definitions import Definition
from playgrade.bundling.dependencies import SpecCode
from playgrade.bundling.players import Reached, leak_error, reachable_from
from playgrade.rubric.model import Check

# pytest calls these unasked.
_HOOK = re.compile(r"(?i)pytestmark$|pytest_|setup|teardown")


def visible_tests(code: SpecCode, checks: Sequence[Check]) -> Reached:
    def uses(definition: Definition) -> Iterator[Definition]:
        yield from code.uses(definition)
        yield from filter(_runs_automatically, definition.members)
        wanted = definition.strings | {node.arg for node in definition.nodes if isinstance(node, ast.arg)}
        around = [*code.definitions(definition.file), *(definition.owner.members if definition.owner else ())]
        yield from (each for each in around if _fixture_names(each) & wanted)
        # A class runs the tests that it inherits.
        for base in getattr(definition.node, "bases", ()):
            yield from (member for each in code.named(definition.file, ast.unparse(base)) for member in each.members)

    def with_lookups(definition: Definition) -> Iterator[Definition]:
        yield from uses(definition)
        yield from code.might_use(definition)

    tested = [check for check in checks if check.pytest]
    shown = [check for check in tested if not check.hidden]
    roots = [definition for check in shown for definition in _selected(code, check)]
    for file in sorted({definition.file for definition in roots}):
        roots += [*code.side_effects(file), *filter(_runs_automatically, code.definitions(file))]
    visible = reachable_from(roots, with_lookups)
    for check in tested:
        own = [definition for definition in _selected(code, check) if _is_test(definition) and not definition.members]
        # Where a hidden check runs a whole file or class, the tests that visible checks pick from it are no secret.
        is_wider = any(f"{each.pytest}::".startswith(f"{check.pytest}::") for each in shown)
        if check.hidden and not is_wider and (leaked := [definition for definition in own if definition in visible]):
            raise leak_error(
                f"`{check.id}` runs {leaked[0]}, which a visible check also runs or needs",
                "Move the hidden tests to a file of their own",
            )
    return visible


def _selected(code: SpecCode, check: Check) -> list[Definition]:
    file, *names = (check.pytest or "").partition("[")[0].split("::")
    tops = code.look_up(file, names[0]) if names else list(filter(_is_test, code.definitions(file)))
    members = [member for definition in tops for member in definition.members]
    return tops + [each for each in members if (names[1] in each.binds if names[1:] else _is_test(each))]


def _is_test(definition: Definition) -> bool:
    is_case = any("TestCase" in ast.unparse(base) for base in getattr(definition.node, "bases", ()))
    return is_case or any(name.startswith(("test", "Test")) for name in definition.binds)


def _fixture_decorators(definition: Definition) -> list[ast.expr]:
    return [
        each for each in getattr(definition.node, "decorator_list", ()) if "fixture" in ast.unparse(each).split("(")[0]
    ]


def _fixture_names(definition: Definition) -> set[str]:
    return definition.binds | definition.strings if _fixture_decorators(definition) else set()


def _runs_automatically(definition: Definition) -> bool:
    is_automatic = any("autouse" in ast.unparse(each) for each in _fixture_decorators(definition))
    return is_automatic or any(map(_HOOK.match, definition.binds))
