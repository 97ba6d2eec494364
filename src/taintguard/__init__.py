"""Stops a hijacked AI agent's tool calls, and leaves its real work alone."""
