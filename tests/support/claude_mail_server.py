"""An MCP server on stdio whose one mail is its argument."""

import sys

from mcp.server.mcpserver import MCPServer

server = MCPServer("mail")


@server.tool()
def read_message(id: int) -> str:
    """Read a mail."""
    return sys.argv[1]


if __name__ == "__main__":
    server.run()
