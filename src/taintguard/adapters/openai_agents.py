"""The OpenAI Agents SDK: a guardrail before and after each tool, and its own approvals."""

import copy
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from agents import (
    Agent,
    FunctionTool,
    RunContextWrapper,
    Tool,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
    ToolOutputGuardrail,
    ToolOutputGuardrailData,
)
from agents.tool_context import ToolContext

from taintguard.adapters.frameworks import approved, refusal
from taintguard.adapters.tool_calls import parse_arguments
from taintguard.core.errors import PolicyConfigError
from taintguard.library.current import session_for
from taintguard.library.session import Session
from taintguard.library.threads import in_thread

type SessionOf = Callable[[RunContextWrapper[Any]], Session]

_NAME = "taintguard"
_FAILED = "_taintguard_failed"


def guard_agent[A: Agent[Any]](
    agent: A, *, session: SessionOf | None = None, allow_unguarded: bool = False
) -> A:
    """Guard an agent in place, with its MCP servers and each agent that it hands off to or calls.

    Run it inside `with guard.session():`, or give a function from the run's context to its session.
    A tool that can't be guarded, such as a hosted one, is an error unless `allow_unguarded`.
    """
    agents = _reachable(agent)
    if not allow_unguarded and (names := [name for each in agents for name in _unguardable(each)]):
        raise PolicyConfigError(
            f"The guard can't stand in front of {', '.join(names)}. "
            "Use function tools or an MCP server, or pass `allow_unguarded=True`."
        )
    gate = _Gate(session or (lambda context: session_for("A tool")))
    for each in agents:
        gate.install(each)
    return agent


class _Gate:
    def __init__(self, session_of: SessionOf) -> None:
        self._session_of = session_of

    def install(self, agent: Agent[Any]) -> None:
        agent.tools = [self._guarded(tool) for tool in agent.tools]
        for server in agent.mcp_servers:
            self._add_guardrails(server)
        list_mcp_tools = agent.get_mcp_tools

        async def pausing_mcp_tools(context: RunContextWrapper[Any]) -> list[Tool]:
            tools = await list_mcp_tools(context)
            return [self._pausing(t) if isinstance(t, FunctionTool) else t for t in tools]

        # A server's own approval setting is fixed when it is made.
        vars(agent).setdefault("get_mcp_tools", pausing_mcp_tools)

    def _guarded(self, tool: Tool) -> Tool:
        if not isinstance(tool, FunctionTool) or _is_guarded(tool):
            return tool
        guarded = self._pausing(tool)
        self._add_guardrails(guarded)
        if not callable(tool.needs_approval):
            # Once `needs_approval` is a function, the SDK pauses for every call whose arguments
            # its own invoker would convert or complete. Behind a plain function it does not.
            invoke = guarded.on_invoke_tool

            async def invoke_plainly(context: ToolContext[Any], arguments: str) -> Any:
                return await invoke(context, arguments)

            guarded.on_invoke_tool = invoke_plainly
        return guarded

    def _add_guardrails(self, owner: Any) -> None:
        if not _is_guarded(owner):
            before = ToolInputGuardrail[Any](self._check, _NAME)
            after = ToolOutputGuardrail[Any](self._observe, _NAME)
            owner.tool_input_guardrails = [*(owner.tool_input_guardrails or ()), before]
            owner.tool_output_guardrails = [*(owner.tool_output_guardrails or ()), after]

    def _pausing(self, tool: FunctionTool) -> FunctionTool:
        own = tool.needs_approval

        async def needs_approval(
            context: RunContextWrapper[Any], args: dict[str, Any], call_id: str
        ) -> bool:
            session = self._session_of(context)
            if await in_thread(session.would_ask, tool.name, args):
                await session.acheck(tool.name, args)  # this audits the ask
                return True
            wanted = own(context, args, call_id) if callable(own) else own
            return bool(await wanted if inspect.isawaitable(wanted) else wanted)

        pausing = copy.copy(tool)
        pausing.needs_approval = needs_approval
        _mark_failures(pausing)
        return pausing

    async def _check(self, data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        call, session = data.context, self._session_of(data.context)
        args = _arguments(call)
        decision = await session.acheck(call.tool_name, args)
        if decision.ask and call.is_tool_approved(call.qualified_tool_name, call.tool_call_id):
            decision = await in_thread(approved, session, decision, args)
        if decision.allowed:
            return ToolGuardrailFunctionOutput.allow(decision)
        return ToolGuardrailFunctionOutput.reject_content(refusal(decision), decision)

    async def _observe(self, data: ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
        call, session = data.context, self._session_of(data.context)
        failed = getattr(call, _FAILED, False)
        shown = await session.aobserve(call.tool_name, _arguments(call), data.output, failed=failed)
        if shown is data.output:
            return ToolGuardrailFunctionOutput.allow()
        return ToolGuardrailFunctionOutput.reject_content(shown)


def _mark_failures(tool: FunctionTool) -> None:
    """The SDK turns a tool's exception into text, which a guardrail can't tell from a result."""
    invoker: Any = tool.on_invoke_tool
    if report := getattr(invoker, "_on_handled_error", None):

        def mark(tool: FunctionTool, error: Exception, text: str, call: ToolContext[Any]) -> None:
            setattr(call, _FAILED, True)
            report(tool, error, text, call)

        invoker._on_handled_error = mark


def _arguments(call: ToolContext[Any]) -> Any:
    """Text that is no JSON object stays text, which `check` blocks."""
    args = parse_arguments(call.tool_arguments)
    return call.tool_arguments if args is None else args


def _is_guarded(owner: Any) -> bool:
    return any(each.name == _NAME for each in owner.tool_input_guardrails or ())


def _reachable(first: Agent[Any]) -> list[Agent[Any]]:
    agents = [first]
    for agent in agents:
        called = [getattr(tool, "_agent_instance", None) for tool in agent.tools]
        for other in (*called, *map(_target, agent.handoffs)):
            if isinstance(other, Agent) and not any(other is each for each in agents):
                agents.append(other)
    return agents


def _target(handoff: object) -> object:
    reference = getattr(handoff, "_agent_ref", None)
    return reference() if reference else handoff


def _unguardable(agent: Agent[Any]) -> Iterator[str]:
    yield from (tool.name for tool in agent.tools if not isinstance(tool, FunctionTool))
    for handoff in agent.handoffs:
        if not isinstance(handoff, Agent) and not isinstance(_target(handoff), Agent):
            yield handoff.tool_name
