"""The resident server: a supervisor that holds the sockets, and a worker that holds the engine."""

STATUS_LINE = "statusline"
"""What the thin client gives in place of an agent's name, to ask for the status line."""
PLUGIN = "claude-plugin"
"""What the plugin gives in place of `claude`, so that it can be told from a project's install."""
