"""The JSON that a description spells out, with values in place of its `$names`."""

import json
from string import Template
from typing import Any


def filled(template: str, **values: object) -> dict[str, Any]:
    encoded = {name: json.dumps(value) for name, value in values.items()}
    document: dict[str, Any] = json.loads(Template(template).substitute(encoded))
    return document
