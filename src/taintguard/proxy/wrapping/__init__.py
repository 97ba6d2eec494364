"""Puts the proxy in front of the servers in a client's MCP settings, and takes it out again."""
