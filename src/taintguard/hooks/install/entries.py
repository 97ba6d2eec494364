"""Our entries under `hooks` in an agent's settings. An entry is a hook, or a group of them."""

import shlex
from collections.abc import Mapping
from typing import Any

from taintguard.analysis.values import items, select
from taintguard.hooks.install.command import is_our_command
from taintguard.hooks.install.settings import SettingsFile
from taintguard.hooks.server import endpoint

type Json = dict[str, Any]

_NOT_EVENTS = ("enabled", "disabled", "notifications")
"""Gemini CLI once kept these settings among its events."""


def added(settings: Json, ours: Mapping[str, Json]) -> Json:
    """The settings with one more entry for each of these events."""
    hooks = settings.get("hooks") or {}
    longer = {event: [*hooks.get(event, []), entry] for event, entry in ours.items()}
    return settings | {"hooks": hooks | longer}


def without_ours(file: SettingsFile) -> Json:
    """The settings without our hooks, or the groups and events that held nothing else."""
    try:
        before = file.settings.get("hooks") or {}
        kept = {e: found if e in _NOT_EVENTS else _others(found) for e, found in before.items()}
    except AttributeError, TypeError:
        raise file.unfit('has a "hooks" that is not a map from events to lists of hooks') from None
    after = {event: found for event, found in kept.items() if found or not before[event]}
    if after == before:
        return file.settings
    if after:
        return file.settings | {"hooks": after}
    return {key: value for key, value in file.settings.items() if key != "hooks"}


def our_commands(settings: Mapping[str, object]) -> list[list[str]]:
    """The words of each different command of ours."""
    tables = [table for table in select(settings, "hooks") if isinstance(table, dict)]
    found = items([list(table.values()) for table in tables])
    hooks = [hook for hook in items([found, select(found, "hooks")]) if isinstance(hook, dict)]
    lines = dict.fromkeys(line for line in map(_line, hooks) if is_our_command(line))
    try:
        return [shlex.split(line) for line in lines]
    except ValueError:  # A shell can't run it either.
        return []


def _others(found: list[Json]) -> list[Json]:
    kept = []
    for entry in found:
        hooks = entry.get("hooks", [entry])
        others = [hook for hook in hooks if not is_ours(hook)]
        if others == hooks:
            kept.append(entry)
        elif others:
            kept.append(entry | {"hooks": others})
    return kept


def is_ours(hook: Json) -> bool:
    return is_our_command(_line(hook)) or str(hook.get("url", "")).endswith(endpoint.PATH)


def _line(hook: Json) -> str:
    command = str(hook.get("command") or hook.get("bash") or "")
    return shlex.join([command, *map(str, items(hook["args"]))]) if "args" in hook else command
