"""The rules of the source tree that neither ruff nor import-linter holds."""

import ast
from collections import Counter
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "harness" / "playgrade"
MAX_MODULES = 20


def test_no_package_has_too_many_modules():
    sizes = Counter(path.parent for path in SOURCE.rglob("*.py") if path.stem != "__init__")
    assert sizes
    assert {str(package): size for package, size in sizes.items() if size > MAX_MODULES} == {}


def test_no_module_imports_a_private_name_of_another():
    imports = [
        (str(path.relative_to(SOURCE)), alias.name)
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    ]
    assert imports
    assert [(module, name) for module, name in imports if name.startswith("_") and not name.endswith("__")] == []
