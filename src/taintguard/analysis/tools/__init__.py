"""What a tool call would do, and what its result brings, read from the tool's description."""

from taintguard.analysis.tools.calls import read_call
from taintguard.analysis.tools.description import ToolDescription
from taintguard.analysis.tools.examples import example_faults
from taintguard.analysis.tools.results import Reading, Vouched, read_result

__all__ = ["Reading", "ToolDescription", "Vouched", "example_faults", "read_call", "read_result"]
