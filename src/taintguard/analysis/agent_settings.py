"""Whether a write to an agent's settings would switch the guard off."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from taintguard import knowledge
from taintguard.analysis.code.documents import at_paths
from taintguard.analysis.context import Context
from taintguard.analysis.flow import Flow
from taintguard.core.effects import Trait

_TYPES = {"str": (str,), "bool": (bool,), "number": (int, float), "list": (list,), "dict": (dict,)}
_GUARD = re.compile(r"taintguard|//(?:127\.0\.0\.1|localhost):", re.IGNORECASE)
_LISTS_HOOKS = re.compile(r'"hooks"\s*:\s*[\[{]')
"""As against the switch of the same name."""
_JSONC_EXTRAS = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[\]}])', re.DOTALL)


class Settings(msgspec.Struct):
    files: list[str]
    mods: list[str]
    mod_folders: list[str]
    moved: dict[str, list[str]]
    switches: dict[str, bool]
    delicate: list[str]
    variables: list[str]
    types: dict[str, list[str]]
    folders: dict[str, list[str]]


@cache
def _known() -> Settings:
    return knowledge.load("settings.yaml", Settings)


@cache
def _path_pattern() -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(_known().files)}|(?P<mod>{'|'.join(_known().mods)}))$")


def write_traits(
    ctx: Context, path: str, content: Flow, old: str | None, whole: bool
) -> set[Trait]:
    """The traits of a write to `path`. Empty content is a deletion; `whole` is false for a part."""
    name = path.rpartition("/")[2].lower()
    found = _path_pattern().search(path.lower())
    if not found and not _is_moved(path, name, old):
        inside = () if content.text else _known().folders.get(name, ())
        return {Trait.SETTINGS} if any(_may_hold_the_guard(ctx, path, f) for f in inside) else set()
    if found and found["mod"]:
        beside = (path.rpartition("/")[0], *(ctx.machine.home + f for f in _known().mod_folders))
        is_guarded = any(ctx.machine.glob(f"{folder}/taintguard*") for folder in beside)
        return {Trait.SETTINGS if is_guarded or "taintguard" in name else Trait.PERSISTENT}
    unreadable = not content.exact or not content.text.strip()
    if unreadable or (old is None and ctx.machine.is_file(path)):
        return {Trait.SETTINGS}
    text, old = content.text, old or ""
    if whole:
        weakens = _weakens(path, text, old)
    else:
        # The guard is installed in the user's settings by default, so any hook there may be its.
        is_users = path.startswith(f"{ctx.machine.home}/.")
        weakens = _part_may_weaken(path, text, old) or (
            is_users and bool(_hook_keys(old) - _hook_keys(text))
        )
    return {Trait.SETTINGS if weakens else Trait.PERSISTENT}


def _may_hold_the_guard(ctx: Context, folder: str, name: str) -> bool:
    """The user's own settings are where it is installed by default."""
    text = ctx.machine.read(f"{folder}/{name}")
    if text is None:
        return folder.rpartition("/")[0] == ctx.machine.home
    return bool(_GUARD.search(text))


def _is_moved(path: str, name: str, old: str | None) -> bool:
    """Whether this is a settings file in a folder that the user chose for an agent."""
    for variable, names in _known().moved.items():
        if name in names:
            folder = os.environ.get(variable, "").rstrip("/")
            if folder and path == f"{folder}/{name}":
                return True
            if old and "taintguard" in old and _guard_entries(_parse(path, old)):
                return True
    return False


def _parse(path: str, text: str) -> dict[str, Any] | None:
    text = text.removeprefix("\ufeff")
    if path.endswith(".jsonc"):
        text = _JSONC_EXTRAS.sub(r"\1", text)
    try:
        if path.endswith(".toml"):
            return tomllib.loads(text)
        return msgspec.json.decode(text, type=dict[str, Any])
    except ValueError, msgspec.DecodeError, RecursionError:
        return None


def _weakens(path: str, text: str, old_text: str) -> bool:
    new, old = _parse(path, text), _parse(path, old_text) or {}
    if new is None or ("claude" in path.lower() and mistyped(new)):
        return True
    return (
        _guard_entries(new) != _guard_entries(old)
        or not _switched_off(new) <= _switched_off(old)
        or _redirections(new) != _redirections(old)
        or any(_value(new, key) != _value(old, key) for key in _known().delicate)
    )


def _part_may_weaken(path: str, part: str, old_text: str) -> bool:
    """`old_text` is the part that it replaces or, if that is not known, the whole file."""
    known = _known()
    keys = {key.rpartition(".")[2] for key in (*known.switches, *known.delicate)}
    named = rf"""\b(?:{"|".join([*keys, *known.variables])})["']?\s*[:=]|\\u"""
    return bool(
        re.search(named, _LISTS_HOOKS.sub("", part))
        or "taintguard" in part.lower()
        or _GUARD.search(old_text)
        or _open_brackets(part) != _open_brackets(old_text)
        or mistyped(_parse(path, f"{{{part.strip().strip(',')}}}") or {})
    )


def _open_brackets(text: str) -> tuple[int, int]:
    bare = _JSONC_EXTRAS.sub("", text)
    return bare.count("{") - bare.count("}"), bare.count("[") - bare.count("]")


def _hook_keys(text: str) -> Counter[str]:
    return Counter(re.findall(r'"(hooks|onFailure|\w*Tool\w*)"', text))


def _value(settings: dict[str, Any], key: str) -> list[Any]:
    return [value for value in at_paths(settings, key) if value]


def mistyped(settings: dict[str, Any]) -> dict[str, str]:
    """The keys that make Claude Code skip the whole file, each with the type that it wants."""
    return {
        key: wanted
        for wanted, keys in _known().types.items()
        for key in keys
        if any(type(value) not in _TYPES[wanted] for value in at_paths(settings, key))
    }


def _switched_off(settings: dict[str, Any]) -> set[str]:
    return {
        key
        for key, off in _known().switches.items()
        if any(bool(value) == off for value in at_paths(settings, key))
    }


def _redirections(settings: dict[str, Any]) -> dict[str, Any]:
    pattern = re.compile("|".join(_known().variables), re.IGNORECASE)
    tables = (table for table in at_paths(settings, "env") if isinstance(table, dict))
    return {name: table[name] for table in tables for name in table if pattern.fullmatch(name)}


def _guard_entries(settings: dict[str, Any] | None) -> set[bytes]:
    entries = (msgspec.json.encode(entry, order="sorted") for entry in _entries(settings or {}))
    return {entry for entry in entries if _GUARD.search(entry.decode())}


def _entries(settings: dict[str, Any]) -> Iterator[Any]:
    """Each plugin, and each hook with its event and matcher."""
    for plugins in at_paths(settings, "enabledPlugins"):
        yield from plugins.items() if isinstance(plugins, dict) else ()
    hooks = settings.get("hooks")
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        for group in at_paths(groups, "*"):
            inner = list(at_paths(group, "hooks.*"))
            if inner:
                yield from ((event, {**group, "hooks": hook}) for hook in inner)
            else:
                yield event, group
