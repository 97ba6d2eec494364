"""Lays one policy file over another. A layer loosens only in the ways that it is free to."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from glob import has_magic
from pathlib import Path
from typing import Any

from taintguard.core.effects import Trait
from taintguard.core.policy import AllowedCommand, EffectPattern, Mode, Policy
from taintguard.policy.document import Document, Problem, read_document
from taintguard.policy.entries import OUTCOMES, Folders, compile_sink, compile_source
from taintguard.policy.format import Freedom, PolicyFile, Preset, SinkEntry, Trusted
from taintguard.policy.names import suggestion
from taintguard.policy.tool_policy import compile_tool_policies

FREE = frozenset(Freedom)
TIGHTEN_ONLY: frozenset[Freedom] = frozenset()

_PRESETS = Path(__file__).parent / "presets"
_STRICTER: dict[str, Any] = {
    "mode": lambda old, new: new if new is Mode.ENFORCE else old,
    "other_tools": max,
    "trusts_workspace": min,
    "trusts_prompt": min,
    "scans_secrets": max,
    "masks_secrets": max,
    "shows_deny_reason": min,
    "approval_seconds": min,
    "built_in_tools": lambda old, _: old,
}
"""For each setting, which of two values is the stricter."""


@cache
def read_preset(preset: Preset) -> Document[PolicyFile]:
    return read_document(preset, (_PRESETS / f"{preset}.yaml").read_bytes(), PolicyFile)


class Layers:
    def __init__(self, folders: Folders) -> None:
        self.policy = Policy()
        self.problems: list[Problem] = []
        self._folders = folders
        self._presets: set[Preset] = set()

    def extend(self, presets: Iterable[Preset], may: frozenset[Freedom] = FREE) -> None:
        for preset in presets:
            if preset not in self._presets:
                self._presets.add(preset)
                self.add(read_preset(preset), may)

    def add(self, document: Document[PolicyFile], may: frozenset[Freedom] = FREE) -> list[str]:
        """Lay a file on top, and return the keys that were held back because they could loosen."""
        file = document.content
        held = self._allow(tuple(entry.compile() for entry in file.allow), may)
        self.extend(file.extends or (), may)
        held += self._describe(file, may)
        held += self._set(file, may)
        held += self.trust(file.trusted, may)
        sources = (compile_source(entry, self._folders) for entry in file.sources)
        self._change(sources=(*self.policy.sources, *sources))
        for entry in file.sinks:
            held += self._sink(document, entry, may)
        return held

    def trust(self, trusted: Trusted, may: frozenset[Freedom]) -> list[str]:
        if not (trusted.destinations or trusted.packages or trusted.keys):
            return []
        if Freedom.TRUST not in may:
            return ["trusted"]
        policy = self.policy
        keys = {k: (*policy.trusted_keys.get(k, ()), *to) for k, to in trusted.keys.items()}
        self._change(
            trusted_destinations=(*policy.trusted_destinations, *trusted.destinations),
            trusted_packages=(*policy.trusted_packages, *trusted.packages),
            trusted_keys={**policy.trusted_keys, **keys},
        )
        return []

    def forbid_pause(self) -> None:
        """No pause lifts the sinks that are here so far."""
        self._change(sinks=tuple(replace(sink, pausable=False) for sink in self.policy.sinks))

    def _change(self, **changes: Any) -> None:
        self.policy = replace(self.policy, **changes)

    def _set(self, file: PolicyFile, may: frozenset[Freedom]) -> list[str]:
        settings = (
            ("mode", "mode", file.mode),
            ("other_tools", "other_tools", file.other_tools and OUTCOMES[file.other_tools]),
            ("trusted.workspace", "trusts_workspace", file.trusted.workspace),
            ("trusted.prompt", "trusts_prompt", file.trusted.prompt),
            ("secrets.scan", "scans_secrets", file.secrets.scan),
            ("secrets.mask", "masks_secrets", file.secrets.mask),
            ("deny_reason_shown_to_agent", "shows_deny_reason", file.deny_reason_shown_to_agent),
            ("approval_seconds", "approval_seconds", file.approval_seconds),
            ("built_in_tools", "built_in_tools", file.built_in_tools),
        )
        held = []
        for key, name, value in settings:
            if value is None:
                continue
            if Freedom.CHANGE in may or _STRICTER[name](getattr(self.policy, name), value) == value:
                self._change(**{name: value})
            else:
                held.append(key)
        return held

    def _describe(self, file: PolicyFile, may: frozenset[Freedom]) -> list[str]:
        before = self.policy
        names = list(file.tools)
        if before.other_tools and Freedom.CHANGE not in may:
            # An entry takes its tool out from under `other_tools`.
            names = [name for name in names if any(name == each.tool for each in before.limits)]
        held = [f"tools.{name}" for name in file.tools if name not in names]
        self.policy = compile_tool_policies((file.tools[n].policy(n) for n in names), before)
        programs = {name: each for key, each in file.programs.items() for name in key.split()}
        if Freedom.DESCRIBE in may:
            self._change(programs={**before.programs, **programs})
            return held
        tools = self.policy.tools
        # Watching more only tightens. All else, and a pattern over another, hides what is known.
        if any(file.tools[n].describes() or (before.tools and has_magic(n)) for n in names):
            held += (f"tools.{n}" for n in names if tools.get(n) != before.tools.get(n))
            self._change(tools=before.tools)
        return [*held, *(f"programs.{name}" for name in programs)]

    def _sink(
        self, document: Document[PolicyFile], entry: SinkEntry, may: frozenset[Freedom]
    ) -> list[str]:
        sinks = self.policy.sinks
        earlier = next((sink for sink in sinks if sink.id == entry.id), None)
        if earlier is None and entry.action in (None, "off"):
            hint = suggestion(entry.id, (sink.id for sink in sinks))
            cause = f"No earlier sink has the id `{entry.id}`."
            hint = hint or " For a new sink, give an `action`: deny, ask or audit."
            self.problems.append(document.problem(entry, "id", cause + hint))
            return []
        made = () if entry.action == "off" else (compile_sink(entry, earlier, self._folders),)
        if earlier is None:
            self._change(sinks=(*sinks, *made))
        elif Freedom.CHANGE in may:
            at = sinks.index(earlier)
            later = (sink for sink in sinks[at:] if sink.id != entry.id)
            self._change(sinks=(*sinks[:at], *made, *later))
        else:
            # Both stand, and the strictest wins. They share approvals, so they must share a reach.
            self._change(sinks=(*sinks, *(replace(s, covers=earlier.covers) for s in made)))
            if not made or made[0].action < earlier.action:
                return [f"sinks.{entry.id}"]
        return []

    def _allow(self, commands: tuple[AllowedCommand, ...], may: frozenset[Freedom]) -> list[str]:
        """List commands. Without the freedom to, they lift none of the sinks that are here."""
        policy = self.policy
        if not commands:
            return []
        if Freedom.CHANGE in may:
            self._change(allowlist=(*policy.allowlist, *commands))
            return []
        narrows = any(sink.id == Preset.ALLOWLIST for sink in policy.sinks)
        listed = _in_both(policy.allowlist, commands) if narrows else commands
        sinks = tuple(replace(s, effects=_unlisted(s.effects, narrows)) for s in policy.sinks)
        sources = tuple(replace(s, effects=_unlisted(s.effects, narrows)) for s in policy.sources)
        self._change(allowlist=listed, sinks=sinks, sources=sources)
        return ["allow"] if sinks != policy.sinks or set(listed) != set(commands) else []


def _unlisted(patterns: tuple[EffectPattern, ...], narrows: bool) -> tuple[EffectPattern, ...]:
    """Patterns that match no less once the list is another, or only a narrower, one."""
    listed = {Trait.LISTED}
    return tuple(
        replace(p, traits=p.traits - listed, without=p.without if narrows else p.without - listed)
        for p in patterns
    )


def _in_both(
    first: tuple[AllowedCommand, ...], second: tuple[AllowedCommand, ...]
) -> tuple[AllowedCommand, ...]:
    def within(inner: AllowedCommand, others: Iterable[AllowedCommand]) -> bool:
        return any(
            inner == outer or (outer.prefix and inner.words[: len(outer.words)] == outer.words)
            for outer in others
        )

    both = [*(c for c in first if within(c, second)), *(c for c in second if within(c, first))]
    return tuple(dict.fromkeys(both))
