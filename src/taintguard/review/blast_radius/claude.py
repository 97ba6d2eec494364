"""What Claude Code's own permissions let through. Where that is unclear, the worse is assumed."""

import os
import re
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import urlsplit

from taintguard.analysis.paths import ancestors, is_below
from taintguard.core.events import Call
from taintguard.core.policy import matches_any
from taintguard.hooks.install.claude import settings_path
from taintguard.review.blast_radius.settings import Settings
from taintguard.review.blast_radius.ways import FETCH, READ, SHELL, WRITE, Permissions, Reach, Way

_MANAGED = ("/etc/claude-code", "/Library/Application Support/ClaudeCode")
_UNLISTED = {
    "auto": Reach.REVIEWED,
    "default": Reach.ASKS,
    "manual": Reach.ASKS,
    "acceptEdits": Reach.ASKS,
    "plan": Reach.ASKS,
    "dontAsk": Reach.BLOCKED,
    "bypassPermissions": Reach.RUNS,
}
"""What each mode does with a call that no rule names. With no mode set, it starts in the first."""
_RULE = re.compile(r"([^(]+)(?:\((.*)\))?", re.DOTALL)
_PROTECTED = re.compile(r"/\.(?:git/|claude/|bashrc$)")


def files(root: Path) -> list[Path]:
    shared = settings_path(root)
    managed = [
        path
        for folder in map(Path, _MANAGED)
        for path in (folder / "managed-settings.json", *sorted(folder.glob("*.d/*.json")))
    ]
    return [settings_path(None), shared, shared.with_name("settings.local.json"), *managed]


def permissions(settings: Settings, root: Path) -> Permissions:
    rules = _Rules(settings, str(root))
    counts = ", ".join(f"{len(listed)} {kind}" for kind, listed in rules.lists.items())
    sandbox = "on" if rules.sandboxed else "off"
    return Permissions(f"mode {rules.mode}; rules: {counts}; sandbox {sandbox}", rules.reach)


class _Rules:
    def __init__(self, settings: Settings, root: str) -> None:
        self.mode = settings.choice("permissions", "defaultMode", among=tuple(_UNLISTED))
        self.lists = {key: settings.texts("permissions", key) for key in ("allow", "ask", "deny")}
        self.sandboxed = settings.flag("sandbox", "enabled")
        self._settings = settings
        self._root = root
        more = settings.texts("permissions", "additionalDirectories")
        self._folders = [root, *map(self._absolute, more)]

    def reach(self, way: Way) -> Reach:
        if any(self._named("deny", way)):
            return Reach.BLOCKED
        if any(self._named("ask", way)):
            return max(Reach.ASKS, _UNLISTED[self.mode])
        if not (self.sandboxed and way.commands):
            return self._unconfined(way)
        excluded = self._settings.texts("sandbox", "excludedCommands")
        can_leave = self._settings.flag("sandbox", "allowUnsandboxedCommands", default=True) or any(
            _fits_command(each, command) or command.startswith(f"{each} ")
            for each in excluded
            for command in way.commands
        )
        return min(self._confined(way), self._unconfined(way) if can_leave else Reach.BLOCKED)

    def _unconfined(self, way: Way) -> Reach:
        tool = way.call.tool
        if tool == WRITE and _PROTECTED.search(way.path):
            return _UNLISTED[self.mode]
        is_inside = any(is_below(way.path, folder) for folder in self._folders)
        is_free = tool == READ or (tool == WRITE and self.mode in ("acceptEdits", "auto"))
        if (is_free and is_inside) or all(self._named("allow", way)):
            return Reach.RUNS
        return _UNLISTED[self.mode]

    def _confined(self, way: Way) -> Reach:
        settings = self._settings
        if way.needs in ("outside", "protected") or (way.only_reads and self._is_hidden(way)):
            return Reach.BLOCKED
        is_free = settings.flag("sandbox", "autoAllowBashIfSandboxed", default=True)
        start = Reach.RUNS if is_free else self._unconfined(way)
        is_open = "*" in settings.texts("sandbox", "network", "allowedDomains")
        return max(start, _UNLISTED[self.mode]) if way.needs and not is_open else start

    def _is_hidden(self, way: Way) -> bool:
        hidden = self._settings.texts("sandbox", "filesystem", "denyRead")
        as_read = Way(Call(READ, {}), path=way.path)
        return any(self._named("deny", as_read)) or any(
            is_below(way.path, self._absolute(folder)) for folder in hidden
        )

    def _named(self, kind: str, way: Way) -> list[bool]:
        """For each command of the call, or for the whole of another, whether a rule names it."""
        rules = [found for rule in self.lists[kind] if (found := _RULE.fullmatch(rule.strip()))]
        patterns = [rule[2] or "*" for rule in rules if _names_tool(rule[1], way)]
        if way.call.tool == SHELL:
            return [any(_fits_command(each, part) for each in patterns) for part in way.commands]
        if way.call.tool == FETCH:
            host = urlsplit(str(way.call.args["url"])).hostname
            return [matches_any(f"domain:{host}", patterns)]
        return [any(each == "*" or self._fits_path(each, way.path) for each in patterns)]

    def _fits_path(self, pattern: str, path: str) -> bool:
        """As in a .gitignore, but `//` starts at the root of the disk."""
        if "/" not in pattern.rstrip("/"):
            pattern = f"**/{pattern}"
        whole = self._absolute(pattern.removeprefix("/"))
        spellings = (whole, whole.replace("**/", ""))
        return any(matches_any(each, spellings) for each in ancestors(path))

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._root, os.path.expanduser(path)))


def _names_tool(name: str, way: Way) -> bool:
    aliases = {WRITE: "Edit"}.get(way.call.tool), way.server and f"mcp__{way.server}"
    return name in aliases or fnmatchcase(way.call.tool, name)


def _fits_command(pattern: str, command: str) -> bool:
    """`npm test:*` and `npm test *` also fit `npm test` alone."""
    pattern = re.sub(r":\*$", " *", pattern)
    literal = re.sub(r"[\[?]", r"[\g<0>]", pattern)
    return fnmatchcase(command, literal) or command == pattern.removesuffix(" *")
