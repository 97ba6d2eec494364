"""Claude Code's `Installer`."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from taintguard.analysis.code.documents import at_paths
from taintguard.core.errors import InputError
from taintguard.hooks import claude, client, wire
from taintguard.hooks.install import claude_skill, entries
from taintguard.hooks.install.command import TIMEOUT_SECONDS, local_command, portable_command
from taintguard.hooks.install.settings import SettingsFile
from taintguard.hooks.server import PLUGIN, STATUS_LINE, endpoint, supervisor

type Json = dict[str, Any]

FIRST_WITH_ON_FAILURE = (2, 1, 295)
"""Before it, an HTTP hook that can't be reached lets the call run."""

_STATUS_LINE_SECONDS = 3
_TOOL_EVENTS = (claude.ATTEMPT, *claude.RESULTS)
_SESSION_EVENTS = ("SessionStart", "UserPromptSubmit", claude.EXPANSION)
EVENTS = (*_SESSION_EVENTS, *_TOOL_EVENTS)
_MATCHERS = {claude.EXPANSION: claude.SKILLS}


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
    settings = _added(others, ours)
    if not project:  # In shared settings, it would replace everyone's own status line.
        settings.setdefault("statusLine", _status_line())
    file.save(settings, backup=others == file.settings, private=uses_http)
    claude_skill.write(file.path.parent)
    return file.path


def uninstall(project: Path | None) -> Path | None:
    file = SettingsFile(settings_path(project))
    others = _without_ours(file)
    file.save(others, backup=False)
    claude_skill.remove(file.path.parent)
    return None if others == file.settings else file.path


def is_present() -> bool:
    return bool(shutil.which("claude")) or settings_path(None).parent.is_dir()


def is_installed(project: Path | None) -> bool:
    try:
        settings = SettingsFile(settings_path(project)).settings
    except InputError:
        return False
    return bool(our_hooks(settings)) or has_plugin(settings)


def problems(project: Path | None) -> list[str]:
    from taintguard.hooks.install import claude_checks

    return claude_checks.problems(project)


def our_hooks(settings: Json) -> dict[str, Json]:
    """By event, from settings of any shape."""
    events = settings.get("hooks")
    return {
        event: hook
        for event, groups in (events.items() if isinstance(events, dict) else ())
        for hook in at_paths(groups, "*.hooks.*")
        if isinstance(hook, dict) and entries.is_ours(hook)
    }


def has_plugin(settings: Json) -> bool:
    plugins = settings.get("enabledPlugins")
    enabled = plugins.items() if isinstance(plugins, dict) else ()
    return any(name.startswith("taintguard@") and is_on for name, is_on in enabled)


def plugin_hooks() -> Json:
    """What the plugin's `hooks.json` holds."""
    return _added({}, _shell_hooks(portable_command(PLUGIN)))


def client_version() -> tuple[int, ...]:
    """Empty, and so older than any, if Claude Code is not on the PATH."""
    try:
        answer = subprocess.run(
            ["claude", "--version"], input=b"", capture_output=True, timeout=20
        ).stdout
    except OSError, subprocess.TimeoutExpired:
        return ()
    version = re.search(rb"(\d+)\.(\d+)\.(\d+)", answer)
    return tuple(map(int, version.groups())) if version else ()


def _added(settings: Json, ours: dict[str, Json]) -> Json:
    groups = {event: {"hooks": [hook]} for event, hook in ours.items()}
    matched = {event: {"matcher": each} | groups[event] for event, each in _MATCHERS.items()}
    return entries.added(settings, groups | matched)


def _status_line() -> Json:
    """Claude Code would not run it again after `/taintguard …`, or when a pause ends."""
    line = shlex.join(local_command(STATUS_LINE))
    return {"type": "command", "command": line, "refreshInterval": _STATUS_LINE_SECONDS}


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
    return dict.fromkeys(EVENTS, command)


def _without_ours(file: SettingsFile) -> Json:
    settings = entries.without_ours(file)
    status_line = settings.get("statusLine")
    if isinstance(status_line, dict) and entries.is_ours(status_line):
        return {key: value for key, value in settings.items() if key != "statusLine"}
    return settings
