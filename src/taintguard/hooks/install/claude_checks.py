"""Each way in which Claude Code comes to skip the guard's hooks, or to overrule them."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from taintguard.analysis.agent_settings import mistyped
from taintguard.analysis.code.documents import at_paths
from taintguard.core.errors import InputError
from taintguard.hooks.install import checks, claude, claude_skill
from taintguard.hooks.install.claude import Json
from taintguard.hooks.install.settings import SettingsFile
from taintguard.hooks.server import endpoint

MANAGED_FOLDER = Path(
    "/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code"
)

_NO_HOOKS_VARIABLES = ("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE")
_START_UP_FILES = (".bashrc", ".bash_aliases", ".zshrc", ".profile", ".config/fish/config.fish")
_NO_HOOKS_FLAG = re.compile(
    r"^[^#\n]*\bclaude\b[^#\n]*?(--bare\b|--safe-mode|--setting-sources[ =](?!\S*user)[\w,]*)",
    re.MULTILINE,
)


def problems(project: Path | None) -> list[str]:
    """Of the user's install as it works in this folder, or of a project's."""
    if claude.is_installed(None) and not claude.is_installed(project):
        own, installed_for = claude.settings_path(None), None  # The user's hooks serve the project.
    else:
        own, installed_for = claude.settings_path(project), project
    user, shared = claude.settings_path(None), claude.settings_path(project or Path.cwd())
    managed = [MANAGED_FOLDER / "managed-settings.json"]
    managed += sorted(MANAGED_FOLDER.glob("managed-settings.d/*.json"))
    found: list[str] = []
    for path in dict.fromkeys([user, shared, shared.with_name("settings.local.json"), *managed]):
        try:
            settings = SettingsFile(path).settings
        except InputError:
            if path == own:
                found.append(f"Claude Code skips {path}, as it is not a JSON object. Mend it.")
            continue
        if path == own:
            found += _mistyped(path, settings)
            found += _incomplete(path, settings, installed_for)
        found += _switches(path, settings, is_managed=path in managed)
    found += _mods(user.parent, shared.parent)
    found += _ways_of_starting()
    return found


def _mistyped(path: Path, settings: Json) -> Iterator[str]:
    for key, wanted in mistyped(settings).items():
        yield (
            f"Claude Code skips all of {path}, hooks included, since `{key}` has the "
            f"wrong type. Make it a {wanted}."
        )


def _incomplete(path: Path, settings: Json, project: Path | None) -> Iterator[str]:
    hooks = claude.our_hooks(settings)
    if not hooks and claude.has_plugin(settings):
        if not shutil.which("taintguard"):
            yield "The plugin runs `taintguard`, which is not on the PATH. Add its folder."
        return
    commands = [words for hook in hooks.values() if (words := _words(hook))]
    yield from dict.fromkeys(checks.of_commands("claude", commands, project))
    faults = [fault for hook in hooks.values() if "url" in hook for fault in _http_faults(hook)]
    if missing := [event for event in claude.EVENTS if event not in hooks]:
        faults.append(f"has no hook of TaintGuard's for {', '.join(missing)}")
    elif not claude_skill.path(path.parent).is_file():
        faults.append("has no skill beside it, so `/taintguard` does not work")
    for fault in dict.fromkeys(faults) if commands else ():
        yield f"{path} {fault}. Run `taintguard install claude{' --project' if project else ''}`."


def _words(hook: Json) -> list[str]:
    line = str(hook.get("command", ""))
    if "args" in hook:
        return [line, *map(str, at_paths(hook, "args.*"))]
    try:
        return shlex.split(line)
    except ValueError:
        return [line]


def _http_faults(hook: Json) -> Iterator[str]:
    saved = endpoint.saved()
    sent = (hook["url"], next(at_paths(hook, "headers.Authorization"), None))
    if not saved or sent != (saved.url, f"Bearer {saved.token}"):
        yield "sends calls to a port, or with a token, that the server does not have"
    if hook.get("onFailure") != "block":
        yield "lets a call run when the server can't be reached"


def _switches(path: Path, settings: Json, *, is_managed: bool) -> Iterator[str]:
    mend = "Ask your administrator." if is_managed else "Remove it."
    if settings.get("disableAllHooks") is True:
        yield f"{path} sets disableAllHooks, so no hook runs. {mend}"
    if is_managed and settings.get("allowManagedHooksOnly") and not claude.our_hooks(settings):
        yield f"{path} sets allowManagedHooksOnly, so your own hooks do not run. {mend}"
    for name in _NO_HOOKS_VARIABLES:
        if any(at_paths(settings, f"env.{name}")):
            yield f"{path} sets {name}, which starts Claude Code without hooks. {mend}"
    if any(at_paths(settings, "hooks.PermissionRequest.*.hooks.*")):
        yield (
            f"{path} has a PermissionRequest hook, which can approve the guard's asks unseen. "
            "Check that it never answers `allow`."
        )


def _mods(*folders: Path) -> Iterator[str]:
    patterns = (
        "skills/*/hooks/hooks.json",
        "skills/*/hooks.json",
        "plugins/cache/*/*/*/hooks/*.json",
    )
    for file in sorted({f for folder in folders for each in patterns for f in folder.glob(each)}):
        with suppress(InputError):
            if SettingsFile(file).settings.get("modules"):
                yield (
                    f"{file} loads a mod, which can overrule the guard's asks and denials. "
                    "Remove it unless you trust its code."
                )


def _ways_of_starting() -> Iterator[str]:
    for name in _NO_HOOKS_VARIABLES:
        if os.environ.get(name, "0").lower() not in ("", "0", "false"):
            yield f"{name} is set, which starts Claude Code without hooks. Unset it."
    for name in _START_UP_FILES:
        file = Path.home() / name
        with suppress(OSError):
            if flag := _NO_HOOKS_FLAG.search(file.read_text(errors="replace")):
                yield f"{file} starts `claude` with {flag[1]}, which skips your hooks. Remove that."
