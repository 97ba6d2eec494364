"""The agents other than Claude Code: one translator, and a file each in `knowledge/agents`."""
