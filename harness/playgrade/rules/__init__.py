"""The static rules, by the names that a rubric uses."""

from playgrade.rules.layout import Formatting, LineLength
from playgrade.rules.rule import Rule

RULES: dict[str, type[Rule]] = {
    "formatting": Formatting,
    "line-length": LineLength,
}
