"""The door for clients that have no hooks: a relay in front of one MCP server."""
