"""Compiles a file's sources and sinks to the core's model."""

import glob
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec.structs import asdict

from taintguard.core.policy import EffectPattern, Outcome, Sink, Source
from taintguard.policy.format import EffectEntry, SinkEntry, SourceEntry
from taintguard.policy.names import label_name, label_names

OUTCOMES = {"pass": Outcome.PASS, "audit": Outcome.PASS, "ask": Outcome.ASK, "deny": Outcome.DENY}


class Folders(NamedTuple):
    """What path patterns are relative to."""

    home: str
    root: str = ""
    """The workspace. Where it is not known, a relative pattern matches under any folder."""


def compile_source(entry: SourceEntry, folders: Folders) -> Source:
    effects = _patterns(entry.effects, folders)
    return Source(label_names(entry.labels), entry.tools, effects, entry.at == "attempt")


def compile_sink(entry: SinkEntry, earlier: Sink | None, folders: Folders) -> Sink:
    """The sink that an entry makes, or makes of an earlier one."""
    given: dict[str, Any] = {k: v for k, v in asdict(entry).items() if v is not None}
    given.update({k: label_names(given[k]) for k in ("labels", "any_label") if k in given})
    if entry.action:
        # A new action is the whole answer: it does not inherit a stricter one for later.
        given.update(action=OUTCOMES[entry.action], after=())
    if entry.after is not None:
        given["after"] = tuple((label_name(k), OUTCOMES[v]) for k, v in entry.after.items())
    if entry.effects is not None:
        given["effects"] = _patterns(entry.effects, folders)
    return replace(earlier, **given) if earlier else Sink(**given)


def _patterns(entries: Iterable[EffectEntry], folders: Folders) -> tuple[EffectPattern, ...]:
    return tuple(
        EffectPattern(
            frozenset(entry.kinds),
            frozenset(entry.traits),
            frozenset(entry.without),
            label_name(entry.carries),
            tuple(dict.fromkeys(p for target in entry.targets for p in _targets(target, folders))),
            entry.via,
        )
        for entry in entries
    )


def _targets(pattern: str, folders: Folders) -> Iterator[str]:
    """A pattern may name a destination or a path, so a relative one is tried as both."""
    if pattern.endswith("/"):
        pattern += "**"
    if pattern == "~" or pattern.startswith("~/"):
        pattern = glob.escape(folders.home.rstrip("/")) + pattern[1:]
    elif not pattern.startswith("/"):
        yield from (pattern, pattern.lower(), pattern.lower().removesuffix("/**"))
        root = glob.escape(folders.root.rstrip("/")) if folders.root else "/*"
        pattern = root if pattern == "." else f"{root}/{pattern.removeprefix('./')}"
    for spelling in (pattern, pattern.replace("/**/", "/")):
        yield spelling
        yield spelling.removesuffix("/**") or "/"
