"""The JSON Schema of rubric.toml, made from the types that the loader uses."""

import json
from pathlib import Path
from typing import Any

import msgspec
import tomli

from playgrade.rubric.model import DERIVED_KEYS, KINDS, Rubric
from playgrade.rubric.validate_check import KINDS_THAT_TAKE
from playgrade.rules import RULES

SCHEMA_FILE = "rubric.schema.json"
Schema = dict[str, Any]


def schema_text() -> str:
    return json.dumps(rubric_schema(), indent=2) + "\n"


def rubric_schema() -> Schema:
    """Build the schema, in draft 7, which is the newest that TOML editors agree on."""
    _, tables = msgspec.json.schema_components([Rubric, *RULES.values()], ref_template="#/definitions/{name}")
    descriptions = tomli.loads(Path(__file__).with_name("descriptions.toml").read_text(encoding="utf-8"))
    for name, table in tables.items():
        table.pop("description", None)  # a docstring, which speaks to programmers
        known = descriptions["every-table"] | descriptions.get(name, {})
        for key, field in table["properties"].items():
            table["properties"][key] = _for_toml(field) | ({"description": known[key]} if key in known else {})
    _add_kinds(tables["Check"])
    top = tables.pop("Rubric")
    top["required"] = [*top["required"], "check"]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **top,
        "title": "playgrade rubric",
        "definitions": tables,
    }


def _add_kinds(check: Schema) -> None:
    """Require a check to have one kind, only the keys of that kind, and the options of its rule."""
    for key in DERIVED_KEYS:
        del check["properties"][key]
    has = {kind: {"required": [kind]} for kind in KINDS}
    has["manual"] |= {"properties": {"manual": {"const": True}}}  # type: ignore[dict-item]
    check["oneOf"] = list(has.values())
    check["dependencies"] = {key: {"anyOf": [has[kind] for kind in kinds]} for key, kinds in KINDS_THAT_TAKE.items()}
    check["dependencies"]["call"] = ["cases"]
    check["dependencies"]["student_tests"] = ["tests_of"]
    check["properties"]["rule"] |= {"enum": list(RULES)}
    check["allOf"] = [
        {
            "if": {"required": ["rule"], "properties": {"rule": {"const": name}}},
            "then": {"properties": {"options": {"$ref": f"#/definitions/{rule.__name__}"}}},
        }
        for name, rule in RULES.items()
    ]


def _for_toml(field: Any) -> Any:
    """Rewrite a field's schema for TOML editors.

    TOML has no null, and draft 7 has its own spelling of tuples and of a reference that has sibling keys.
    """
    if isinstance(field, list):
        return [_for_toml(each) for each in field]
    if not isinstance(field, dict):
        return field
    plain = {
        key: _for_toml(each) for key, each in field.items() if not (key == "default" and each in (None, [], {}, ""))
    }
    if "prefixItems" in plain:
        plain["items"] = plain.pop("prefixItems")
    if "pattern" in plain:
        # Editors' patterns have no \Z, and their \w may stop at ASCII.
        plain["pattern"] = plain["pattern"].replace(r"\Z", "$").replace(r"[\w", r"[\w\u00aa-\uffff")
        plain["pattern"] = plain["pattern"].replace(r"^\w", r"^[\w\u00aa-\uffff]")
    if "anyOf" in plain:
        plain["anyOf"] = [each for each in plain["anyOf"] if each != {"type": "null"}]
        if len(plain["anyOf"]) == 1:
            plain |= plain.pop("anyOf")[0]
    if "$ref" in plain:
        plain["allOf"] = [{"$ref": plain.pop("$ref")}]
    return plain
