"""Registers the hooks in each agent's settings, and takes them out again."""
