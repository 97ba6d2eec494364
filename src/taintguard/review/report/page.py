"""Puts the data, the style and the script into one file."""

import base64
import hashlib
import time
from collections.abc import Iterable
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from taintguard.core.record import Record
from taintguard.review.report.columns import as_columns

_SCRIPTS = ("elements.js", "records.js", "overview.js", "timeline.js", "main.js")


def render(records: Iterable[Record], *, is_replay: bool = False) -> str:
    """A replay's records have an order, but no times."""
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_asset("page.html")).render(
        data={**as_columns(records), "isReplay": is_replay},
        source="A replay of past sessions" if is_replay else "The audit",
        written=time.strftime("%d %b %Y, %H:%M"),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
