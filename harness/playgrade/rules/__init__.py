"""The static rules, by the names that a rubric uses. Each imports its tool only when it runs."""

from playgrade.rules.comments import Comments, FunctionComments, TopComment
from playgrade.rules.definitions import Defines
from playgrade.rules.f_strings import FStrings
from playgrade.rules.layout import Formatting, LineLength
from playgrade.rules.lint import Pyflakes
from playgrade.rules.naming import Naming
from playgrade.rules.rule import Rule
from playgrade.rules.structure import MainGuard, NoInputAtImport, Reachable, TypedGlobals
from playgrade.rules.type_check import Mypy
from playgrade.rules.usage import Calls, Constructs, Imports

RULES: dict[str, type[Rule]] = {
    "calls": Calls,
    "comments": Comments,
    "constructs": Constructs,
    "defines": Defines,
    "f-strings": FStrings,
    "formatting": Formatting,
    "function-comments": FunctionComments,
    "imports": Imports,
    "line-length": LineLength,
    "main-guard": MainGuard,
    "mypy": Mypy,
    "naming": Naming,
    "no-input-at-import": NoInputAtImport,
    "pyflakes": Pyflakes,
    "reachable": Reachable,
    "top-comment": TopComment,
    "typed-globals": TypedGlobals,
}
