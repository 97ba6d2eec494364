"""Guards for a program's own tool loop. Each framework has a module below this one."""

from taintguard.adapters.dispatcher import wrap_dispatcher
from taintguard.adapters.tool_calls import (
    aguarded_tool_result,
    guarded_tool_result,
    parse_tool_call,
)

__all__ = ["aguarded_tool_result", "guarded_tool_result", "parse_tool_call", "wrap_dispatcher"]
