"""What the permissions of Codex, Gemini CLI and OpenCode let through."""

from fnmatch import fnmatchcase
from pathlib import Path

from taintguard.analysis.paths import is_below
from taintguard.review.blast_radius.settings import Settings
from taintguard.review.blast_radius.ways import FETCH, READ, SHELL, WRITE, Permissions, Reach, Way

_GEMINI_TOOLS = {
    SHELL: "run_shell_command",
    READ: "read_file",
    WRITE: "write_file",
    FETCH: "web_fetch",
}
_OPENCODE_TOOLS = {SHELL: "bash", READ: "read", WRITE: "edit", FETCH: "webfetch"}
_OPENCODE_ACTIONS = {"allow": Reach.RUNS, "ask": Reach.ASKS, "deny": Reach.BLOCKED}
_OPENCODE_DEFAULTS = {"external_directory": "ask", "read": {"*.env": "ask"}}


def codex(settings: Settings, root: Path) -> Permissions:
    sandboxes = ("workspace-write", "read-only", "danger-full-access")
    sandbox = settings.choice("sandbox_mode", among=sandboxes)
    approvals = ("on-request", "on-failure", "untrusted", "never")
    approval = settings.choice("approval_policy", among=approvals)
    is_online = settings.flag("sandbox_workspace_write", "network_access")
    confined = ("", "network") if is_online else ("",)

    def reach(way: Way) -> Reach:
        if way.server or way.only_reads:
            return Reach.RUNS
        fits = sandbox == "danger-full-access" or (sandbox != "read-only" and way.needs in confined)
        if fits and approval != "untrusted":
            return Reach.RUNS
        return Reach.BLOCKED if approval == "never" else Reach.ASKS

    return Permissions(f"sandbox {sandbox}; approval {approval}", reach)


def gemini(settings: Settings, root: Path) -> Permissions:
    modes = ("default", "auto_edit", "plan")
    mode = settings.choice("general", "defaultApprovalMode", among=modes)
    allowed, excluded = (settings.texts("tools", key) for key in ("allowed", "exclude"))

    def named(rules: list[str], way: Way) -> list[bool]:
        tool = _GEMINI_TOOLS.get(way.call.tool, way.call.tool)
        starts = [rule[len(tool) + 1 : -1] for rule in rules if rule.startswith(f"{tool}(")]
        return [tool in rules or each.startswith(tuple(starts)) for each in way.commands or [""]]

    def reach(way: Way) -> Reach:
        tool = way.call.tool
        is_file_tool = tool in (READ, WRITE)
        if any(named(excluded, way)) or (is_file_tool and not is_below(way.path, str(root))):
            return Reach.BLOCKED
        is_free = tool == READ or (tool in (WRITE, FETCH) and mode == "auto_edit")
        is_trusted = settings.flag("mcpServers", way.server, "trust")
        return Reach.RUNS if is_free or is_trusted or all(named(allowed, way)) else Reach.ASKS

    return Permissions(
        f"mode {mode}; tools: {len(allowed)} allowed, {len(excluded)} excluded", reach
    )


def opencode(settings: Settings, root: Path) -> Permissions:
    rules = [
        (tool, pattern, _OPENCODE_ACTIONS[action])
        for layer in (_OPENCODE_DEFAULTS, *settings.values("permission"))
        for tool, patterns in _as_table(layer).items()
        for pattern, action in _as_table(patterns).items()
        if isinstance(action, str) and action in _OPENCODE_ACTIONS
    ]

    def last_rule(tool: str, subject: str) -> Reach:
        fitting = (r for t, p, r in rules[::-1] if fnmatchcase(tool, t) and fnmatchcase(subject, p))
        return next(fitting, Reach.RUNS)

    def reach(way: Way) -> Reach:
        name = way.call.tool
        tool = _OPENCODE_TOOLS.get(name) or name.removeprefix("mcp__").replace("__", "_", 1)
        found = [last_rule(tool, each) for each in way.commands or [way.path]]
        if name in (READ, WRITE) and not is_below(way.path, str(root)):
            found.append(last_rule("external_directory", way.path))
        return max(found)

    return Permissions(f"{len(rules) - len(_OPENCODE_DEFAULTS)} permission rules", reach)


def unread(settings: Settings, root: Path) -> Permissions:
    summary = "its own permissions are not read, so every call is taken to run"
    return Permissions(summary, lambda way: Reach.RUNS)


def skipped(settings: Settings, root: Path) -> Permissions:
    return Permissions("its own permissions are skipped", lambda way: Reach.RUNS)


def _as_table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {"*": value}
