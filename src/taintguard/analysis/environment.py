"""The variables that a call inherits."""

import re
from functools import cache

import msgspec

from taintguard import knowledge
from taintguard.analysis.context import Context
from taintguard.analysis.flow import HOLE, OPAQUE, Flow
from taintguard.core.labels import SECRET, Mark

WHOLE_ENVIRONMENT = "the environment"


class Variables(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    secret: str
    about_a_secret: str
    harmless: str
    numbers: frozenset[str]
    usual: dict[str, str]


@cache
def _variables() -> Variables:
    return knowledge.load("variables.yaml", Variables)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace(" ", ""))


def variable(ctx: Context, name: str) -> Flow:
    """The value of a variable that the call did not set."""
    if usual := _variables().usual.get(name):
        return Flow(usual.replace("~", ctx.machine.home))
    if name in _variables().numbers:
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
    secret, about = _compiled(_variables().secret), _compiled(_variables().about_a_secret)
    return bool(secret.search(name)) and not about.search(name)


def is_harmless_name(name: str) -> bool:
    return bool(_compiled(_variables().harmless).fullmatch(name.upper()))
