"""The JSON Schema that editors check a policy file against."""

import json
from pathlib import Path
from typing import Any

import msgspec

from taintguard.policy.format import PolicyFile

SCHEMA_FILE = Path(__file__).with_name("policy.schema.json")


def schema_text() -> str:
    schema = _as_read(msgspec.json.schema(PolicyFile))
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=1) + "\n"


def _as_read(part: Any) -> Any:
    """Wherever a list is expected, one item of it will do."""
    if isinstance(part, list):
        return [_as_read(each) for each in part]
    if not isinstance(part, dict):
        return part
    part = {key: _as_read(value) for key, value in part.items() if key != "default"}
    if part.get("type") == "array" and "items" in part:
        return {"anyOf": [part, part["items"]]}
    return part
