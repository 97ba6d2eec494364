"""The variables that a call inherits."""

from __future__ import annotations

import re

from taintguard.analysis.context import Context
from taintguard.analysis.flow import HOLE, OPAQUE, Flow
from taintguard.core.labels import SECRET, Mark

WHOLE_ENVIRONMENT = "the environment"

_SECRET_NAME = re.compile(
    r"(?:^|_)(?:TOKEN|SECRETS?|PASS(?:WORD|WD|PHRASE)?|CREDENTIALS?|PAT|DSN|COOKIE|JWT|MNEMONIC)(?:_|$)"
    r"|(?:TOKEN|SECRET|PASSWORD|APIKEY|_KEY|_PWD|_AUTH)$|(?:API|ACCESS|PRIVATE|SECRET)_KEY"
    r"|(?:DATABASE|DB|POSTGRES|MYSQL|MONGO|MONGODB|REDIS|AMQP|WEBHOOK)_UR[LI]$|CONNECTION_STRING$"
)
_ABOUT_A_SECRET = re.compile(
    r"_(?:FILE|PATH|DIR|NAME|COUNT|LIMIT|LENGTH|TTL|TYPE|ENABLED|EXPIRY|ENDPOINT|HEADER|RATE)$"
    r"|PUBLIC|PUBLISHABLE|^(?:PASS|CACHE_KEY|SORT_KEY|PRIMARY_KEY|ISSUE_KEY|PROJECT_KEY)$"
)
_UNDER_HOME = {
    "HOME": "",
    "XDG_CONFIG_HOME": "/.config",
    "XDG_STATE_HOME": "/.local/state",
    "XDG_DATA_HOME": "/.local/share",
    "XDG_CACHE_HOME": "/.cache",
    "CLAUDE_CONFIG_DIR": "/.claude",
    "CODEX_HOME": "/.codex",
    "ZDOTDIR": "",
}
_NUMBERS = frozenset({"RANDOM", "SECONDS", "UID", "EUID", "PPID", "LINENO", "$", "?", "!", "#"})


def variable(ctx: Context, name: str) -> Flow:
    """The value of a variable that the call did not set."""
    if name in _UNDER_HOME:
        return Flow(ctx.machine.home + _UNDER_HOME[name])
    if name in _NUMBERS:
        return OPAQUE
    known = {
        "PWD": ctx.cwd,
        "TMPDIR": ctx.machine.temporary_folders[0],
        "CLAUDE_PROJECT_DIR": ctx.workspace.root,
        "TAINTGUARD_HOME": ctx.machine.guard_folders[0],
    }.get(name)
    if known:
        return Flow(known)
    marks = frozenset([Mark(SECRET, name)] if is_secret_name(name) else [])
    return Flow(HOLE, marks, read=True)


def whole_environment() -> Flow:
    return Flow(HOLE, frozenset([Mark(SECRET, WHOLE_ENVIRONMENT)]), read=True, settings=True)


def is_secret_name(name: str) -> bool:
    name = name.upper().replace("-", "_")
    return bool(_SECRET_NAME.search(name)) and not _ABOUT_A_SECRET.search(name)
