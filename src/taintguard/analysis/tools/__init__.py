"""What a tool call would do, and what its result brings, read from the tool's description."""

from taintguard.analysis.tools.description import ToolDescription

__all__ = ["ToolDescription"]
