"""Reading one tool call, or its result, under some descriptions."""

import msgspec
import yaml

from taintguard.analysis.tools import ToolDescription, read_call, read_result
from taintguard.core.events import Call
from taintguard.core.policy import Policy
from tests.support.analysis import context


def described(text, *, built_in_tools=False):
    tools = msgspec.convert(yaml.safe_load(text), dict[str, ToolDescription])
    return Policy(tools=tools, built_in_tools=built_in_tools)


def called(tool, args, ctx=None, hints=None):
    ctx = ctx or context()
    read_call(ctx, Call(tool, args, hints=hints))
    return ctx


def reading(tool, output, args=None, ctx=None, said=()):
    return read_result(ctx or context(), Call(tool, args or {}), output, set(said).__contains__)
