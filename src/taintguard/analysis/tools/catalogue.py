"""Which descriptions apply to a call: the policy's, the agent's own, a pack's, or a guess."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from taintguard import knowledge
from taintguard.analysis.tools.description import Names, Shape, ToolDescription, listed
from taintguard.analysis.tools.guess import guess
from taintguard.analysis.tools.plan import Plan, plan_of
from taintguard.core.events import Call
from taintguard.core.policy import Policy, matches_any

AGENT_TOOLS = "tools/agent.yaml"
MAX_CACHED_TOOLS = 4096

_MCP_TOOL = re.compile(r"mcp__(.+?)__(.+)", re.DOTALL)
_NOTHING = ToolDescription()


class Entry(ToolDescription, frozen=True, kw_only=True):
    names: Names
    distinctive: bool = False
    """No other server uses these names, though they fit the pack's `generic`."""


class Pack(Shape, frozen=True, kw_only=True):
    """The tools of one well-known server. The first entry that names a tool describes it."""

    servers: Names = ()
    """Patterns for the names that people give this server."""
    generic: Names = ()
    """Tool names that unrelated servers use too."""
    arguments: Names = ()
    """Arguments that together give away a tool of this server, whatever the server is called."""
    every: ToolDescription | None = None
    tools: tuple[Entry, ...]

    def entry(self, tool: str) -> Entry | None:
        return next((each for each in self.tools if matches_any(tool, listed(each.names))), None)


class Tool(NamedTuple):
    name: str
    """Without its server's prefix."""
    service: str
    """Its MCP server, or else its own name."""
    foreign: bool
    """It is an MCP tool, or one that nothing describes."""
    plans: tuple[Plan, ...]
    conditional: bool = False
    guessed: bool = False
    lookalikes: tuple[tuple[frozenset[str], tuple[Plan, ...]], ...] = ()
    """What packs say of a tool of this name on another server, if it has these arguments."""


@cache
def packs() -> Mapping[str, Pack]:
    names = knowledge.names_in("tools/servers")
    return {name: knowledge.load(name, Pack) for name in names}


@cache
def agent_tools() -> Pack:
    return knowledge.load(AGENT_TOOLS, Pack)


def describe(policy: Policy, call: Call) -> tuple[Tool, tuple[Plan, ...]]:
    """A call's tool, and the plans that hold for its arguments."""
    tool = _find(policy, call.tool)
    if not tool.conditional:
        return tool, tool.plans
    plans = list(tool.plans)
    for arguments, lookalike in tool.lookalikes:
        if arguments <= call.args.keys():
            plans += lookalike
    if tool.guessed:
        plans.append(plan_of(guess(tool.service, tool.name, call.args, call.hints or {})))
    return tool, tuple(each for plan in plans for each in plan.applying(call.args))


@lru_cache(MAX_CACHED_TOOLS)
def _find(policy: Policy, name: str) -> Tool:
    own = from_policy(policy.tools, name)
    tool = _built_in(name, own) if policy.built_in_tools else Tool(name, name, False, ())
    plans = (*tool.plans, *_plans(own))
    varies = any(plan.cases or plan.description.when or plan.description.unless for plan in plans)
    return tool._replace(plans=plans, conditional=varies or tool.guessed)


def from_policy(tools: Mapping[str, ToolDescription], name: str) -> ToolDescription | None:
    """The description under a tool's name, or else under the longest pattern that fits it."""
    if name in tools:
        return tools[name]
    fitting = [pattern for pattern in tools if fnmatchcase(name, pattern)]
    return tools[max(fitting, key=len)] if fitting else None


def _built_in(name: str, own: ToolDescription | None) -> Tool:
    # Watching an argument says nothing of what the tool does, so it replaces nothing.
    replaced = own is not None and replace(own, watch=(), examples=()) != _NOTHING
    if parts := _MCP_TOOL.fullmatch(name):
        server, tool = parts.groups()
        return Tool(tool, server, True, ()) if replaced else _on_server(server, tool)
    if entry := agent_tools().entry(name):
        return Tool(name, name, False, _plans(entry))
    return Tool(name, name, not replaced, (), guessed=not replaced)


def _on_server(server: str, tool: str) -> Tool:
    """Only a pack that knows the server may replace the guess. Others can but add to it."""
    theirs = [p for p in packs().values() if matches_any(server.lower(), listed(p.servers))]
    for pack in theirs:
        if entry := pack.entry(tool):
            return Tool(tool, server, True, _plans(pack.every, entry))
    lookalikes = tuple(
        (arguments, _plans(pack.every, entry))
        for pack in packs().values()
        if (entry := pack.entry(tool)) and (arguments := _giveaway(pack, entry, tool)) is not None
    )
    common = _plans(*(pack.every for pack in theirs))
    return Tool(tool, server, True, common, guessed=True, lookalikes=lookalikes)


def _giveaway(pack: Pack, entry: Entry, tool: str) -> frozenset[str] | None:
    """The arguments that show a tool to be this pack's. `None` if nothing could show that."""
    if not entry.distinctive and matches_any(tool, listed(pack.generic)):
        return frozenset(listed(pack.arguments)) or None
    return frozenset()


def _plans(*descriptions: ToolDescription | None) -> tuple[Plan, ...]:
    return tuple(plan_of(each) for each in descriptions if each is not None)
