"""Claude Code's `Installer`."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any

from taintguard.core.errors import InputError
from taintguard.hooks import claude, client, wire
from taintguard.hooks.install.command import (
    TIMEOUT_SECONDS,
    is_our_command,
    local_command,
    portable_command,
)
from taintguard.hooks.install.settings import SettingsFile
from taintguard.hooks.server import endpoint, supervisor

Json = dict[str, Any]

FIRST_WITH_ON_FAILURE = (2, 1, 295)
"""Before it, an HTTP hook that can't be reached lets the call run."""

_TOOL_EVENTS = (claude.ATTEMPT, *claude.RESULTS)
_SESSION_EVENTS = ("SessionStart", "UserPromptSubmit", "UserPromptExpansion")
_MATCHERS = {"UserPromptExpansion": "^taintguard(:.*)?$"}


def settings_path(project: Path | None) -> Path:
    if project:
        return project / ".claude" / "settings.json"
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser() / "settings.json"


def install(project: Path | None) -> Path:
    file = SettingsFile(settings_path(project))
    others = _without_ours(file)
    uses_http = not project and client_version() >= FIRST_WITH_ON_FAILURE
    if not project:
        supervisor.stop()  # It may be running another installation's code.
    if uses_http:
        ours = _http_hooks(_start_with_endpoint())
    else:
        ours = _shell_hooks(portable_command("claude") if project else local_command("claude"))
    hooks = dict(others.get("hooks") or {})
    for event, hook in ours.items():
        matcher = {"matcher": _MATCHERS[event]} if event in _MATCHERS else {}
        hooks[event] = [*hooks.get(event, []), matcher | {"hooks": [hook]}]
    file.save(others | {"hooks": hooks}, backup=others == file.settings, private=uses_http)
    return file.path


def uninstall(project: Path | None) -> Path | None:
    file = SettingsFile(settings_path(project))
    others = _without_ours(file)
    file.save(others, backup=False)
    return None if others == file.settings else file.path


def client_version() -> tuple[int, ...]:
    """Empty, and so older than any, if Claude Code is not on the PATH."""
    try:
        answer = subprocess.run(
            ["claude", "--version"], input=b"", capture_output=True, timeout=20
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ()
    version = re.search(rb"(\d+)\.(\d+)\.(\d+)", answer)
    return tuple(map(int, version.groups())) if version else ()


def _start_with_endpoint() -> endpoint.Endpoint:
    """Sessions that are open take up new hooks at once, so the server must be there first."""
    try:
        reserved = endpoint.reserve()
        client.start_server()
    except (OSError, client.UnreachableError) as error:
        raise InputError(f"TaintGuard was not installed: {error}.") from None
    return reserved


def _http_hooks(reserved: endpoint.Endpoint) -> dict[str, Json]:
    program, *args = [*local_command("claude"), f"{wire.PORT_VARIABLE}={reserved.port}"]
    limits = {"timeout": TIMEOUT_SECONDS, "onFailure": "block"}
    command = {"type": "command", "command": program, "args": args, **limits}
    headers = {"Authorization": f"Bearer {reserved.token}"}
    http = {"type": "http", "url": reserved.url, "headers": headers, **limits}
    return dict.fromkeys(_SESSION_EVENTS, command) | dict.fromkeys(_TOOL_EVENTS, http)


def _shell_hooks(words: list[str]) -> dict[str, Json]:
    """For a client of any version: only exit status 2 blocks in all of them."""
    line = f"{shlex.join(words)} || exit {wire.EXIT_BLOCK}"
    command = {"type": "command", "command": line, "timeout": TIMEOUT_SECONDS}
    return dict.fromkeys((*_SESSION_EVENTS, *_TOOL_EVENTS), command)


def _without_ours(file: SettingsFile) -> Json:
    """The settings without our hooks, or the groups and events that held nothing else."""
    try:
        before = file.settings.get("hooks") or {}
        after = {
            event: kept
            for event, groups in before.items()
            if (kept := _others_groups(groups)) or not groups
        }
    except (AttributeError, TypeError):
        raise file.unfit('has a "hooks" that is not a map from events to lists of hooks') from None
    if after == before:
        return file.settings
    if after:
        return file.settings | {"hooks": after}
    return {key: value for key, value in file.settings.items() if key != "hooks"}


def _others_groups(groups: list[Json]) -> list[Json]:
    kept = []
    for group in groups:
        hooks = group.get("hooks", [])
        others = [hook for hook in hooks if not _is_ours(hook)]
        if others == hooks:
            kept.append(group)
        elif others:
            kept.append(group | {"hooks": others})
    return kept


def _is_ours(hook: Json) -> bool:
    line = " ".join([hook.get("command", ""), *hook.get("args", [])])
    return is_our_command(line) or str(hook.get("url", "")).endswith(endpoint.PATH)
