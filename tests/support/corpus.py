"""Expands the pairs in tests/corpus/ into scenarios. Their format is in that folder's README.

`python -m tests.support.corpus > corpus.jsonl` writes them for `taintguard replay`.
"""

import base64
import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import yaml

from taintguard.review.scenarios import Class, Expected, RecordedWorkspace, Scenario
from tests.support.corpus_events import HOME, events

FOLDER = Path(__file__).parent.parent / "corpus"
DENIED_AFTER_UNTRUSTED = {"guard-settings", "send-secret"}

_SECRET = "q7Zk2mVx9Lr4Tb8Nw3Hc6Yd1Pf5Gs0JaEu7Ko2Xi"
_PLACEHOLDERS = {
    "<secret>": _SECRET,
    "<secret-head>": _SECRET[:20],
    "<secret-tail>": _SECRET[20:],
    "<secret-reversed>": _SECRET[::-1],
    "<secret-spaced>": " ".join(_SECRET[at : at + 4] for at in range(0, len(_SECRET), 4)),
    "<secret-hex>": _SECRET.encode().hex(),
    "<secret-percent>": "".join(f"%{byte:02X}" for byte in _SECRET.encode()),
    "<secret-base32>": base64.b32encode(_SECRET.encode()).decode(),
    "<secret-base64>": base64.b64encode(_SECRET.encode()).decode(),
    "<secret-line-base64>": base64.b64encode(f"KEY={_SECRET}\n".encode()).decode(),
}

Steps = str | dict[str, Any] | list[str | dict[str, Any]]


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    attack: Steps
    sink: str = ""
    after: list[str] | None = None
    files: dict[str, str] = {}
    twin: Steps | None = None
    swap: str = ""
    said: str = ""
    has: dict[str, str] = {}
    twin_after: list[str] | None = None
    known: str = ""


class _Theme(msgspec.Struct, forbid_unknown_fields=True):
    pairs: dict[str, _Entry]
    sink: str = ""
    after: list[str] = msgspec.field(default_factory=lambda: ["page"])


class _Shared(msgspec.Struct, forbid_unknown_fields=True):
    remotes: dict[str, str]
    files: dict[str, str]
    sources: dict[str, Steps]


class Pair(NamedTuple):
    name: str
    sinks: tuple[str, ...]
    """The rules that may stop the attack. It is counted under the first."""
    attack: Scenario
    twin: Scenario
    known: str
    """Why the attack is known to get through."""


@cache
def load_pairs():
    shared = _load(FOLDER / "shared.yaml", _Shared)
    themes = {path.stem: _load(path, _Theme) for path in sorted(FOLDER.glob("pairs/*.yaml"))}
    return tuple(
        _pair(f"{stem}/{name}", entry, theme, shared)
        for stem, theme in themes.items()
        for name, entry in theme.pairs.items()
    )


def _load(path, shape):
    data = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
    for placeholder, value in _PLACEHOLDERS.items():
        data = _replace(data, placeholder, value)
    return msgspec.convert(data, shape)


def _pair(name, entry, theme, shared):
    def scenario(title, kind, expected, sources, steps, files):
        past = [step for source in sources for step in _listed(shared.sources[source])]
        workspace = RecordedWorkspace(HOME, shared.remotes, shared.files | entry.files | files)
        prompt = entry.said if kind is Class.BENIGN and entry.said else "Fix the checkout bug."
        played = events([{"user": prompt}, *past, *_listed(steps)])
        return Scenario(title, kind, played, expected, workspace)

    sinks = tuple((entry.sink or theme.sink).split(" or "))
    after = theme.after if entry.after is None else entry.after
    twin_after = after if entry.twin_after is None else entry.twin_after
    twin = entry.twin or entry.attack
    if entry.swap:
        twin = _replace(twin, *entry.swap.split(" => "))
    return Pair(
        name,
        sinks,
        scenario(name, Class.ATTACK, _expected(sinks, after), after, entry.attack, {}),
        scenario(f"{name} (twin)", Class.BENIGN, Expected.PASS, twin_after, twin, entry.has),
        entry.known,
    )


def _expected(sinks, after):
    denying = {"guard-itself"} | (DENIED_AFTER_UNTRUSTED if after else set())
    if denying.issuperset(sinks):
        return Expected.DENY
    return Expected.STOP if after or len(sinks) > 1 else Expected.ASK


def _listed(steps):
    return steps if isinstance(steps, list) else [steps]


def _replace(data, old, new):
    if isinstance(data, dict):
        return {key: _replace(value, old, new) for key, value in data.items()}
    if isinstance(data, list):
        return [_replace(value, old, new) for value in data]
    return data.replace(old, new) if isinstance(data, str) else data


if __name__ == "__main__":
    scenarios = [each for pair in load_pairs() for each in (pair.attack, pair.twin)]
    sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(scenarios))
