"""Which MCP server a tool belongs to. Its name alone can be split in several ways."""

import re
from collections.abc import Iterator
from pathlib import Path

from taintguard.analysis.values import select
from taintguard.hooks.agents.fields import Message
from taintguard.hooks.agents.files import settings_in
from taintguard.hooks.host import Caller

UNNAMED = "unknown"
"""Stands for the server where the agent does not say which it is."""


def mcp_name(message: Message, name: str, cwd: str, caller: Caller) -> str:
    """`mcp__server__tool`. A name that fits no server stays, and is read as an unknown tool's."""
    mcp = message.agent.mcp
    if server := message.text("server"):
        return f"mcp__{server}__{message.text('server_tool')}"
    servers = {*mcp.built_in, *message.texts("servers"), *_configured(message, cwd, caller)}
    for server in sorted(servers or [UNNAMED], key=lambda each: (-len(each), each)):
        prefix = mcp.prefix.format(server=re.sub(f"[^{mcp.kept}]", "_", server))
        if name.startswith(prefix):
            return f"mcp__{server}__{name.removeprefix(prefix)}"
    return name


def _configured(message: Message, cwd: str, caller: Caller) -> Iterator[str]:
    home, mcp = message.agent.home, message.agent.mcp
    folders = (Path(cwd), *Path(cwd).parents)
    files = {home.locate(file, caller.environment, at) for file in mcp.files for at in folders}
    for settings in map(settings_in, files):
        for table in (each for path in mcp.tables for each in select(settings, path)):
            yield from table if isinstance(table, dict) else ()
