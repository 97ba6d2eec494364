"""Pydantic AI: a capability around each tool call, which asks by deferring the call."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from pydantic_ai import ApprovalRequired, CallDeferred, RunContext, ToolDefinition, ToolReturn
from pydantic_ai.capabilities import AbstractCapability, WrapToolExecuteHandler
from pydantic_ai.messages import BaseToolReturnPart, ToolCallPart

from taintguard.adapters.frameworks import approved, conversation, question
from taintguard.library.guard import Guard
from taintguard.library.session import Session
from taintguard.library.threads import in_thread


@dataclass
class GuardCapability(AbstractCapability[Any]):
    """Give it to `Agent(capabilities=...)`, whose `output_type` has `DeferredToolRequests`.

    With `hear_prompts`, the prompt of each run counts as the user's own words.
    """

    guard: Guard
    _: KW_ONLY
    hear_prompts: bool = False

    async def before_run(self, ctx: RunContext[Any]) -> None:
        if self.hear_prompts and isinstance(ctx.prompt, str):
            await (await self._session(ctx)).ahear(ctx.prompt)

    async def wrap_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        handler: WrapToolExecuteHandler,
    ) -> Any:
        session, tool = await self._session(ctx), call.tool_name
        # A tool with one model as its parameter shows the agent that model's fields.
        named = call.args_as_dict() | args
        decision = await session.acheck(tool, named)
        if decision.ask:
            if not ctx.tool_call_approved:
                raise ApprovalRequired(metadata=question(decision))
            decision = await in_thread(approved, session, decision, named)
        if not decision.allowed:
            return decision.as_tool_error()
        try:
            result = await handler(args)
        except ApprovalRequired, CallDeferred:
            raise
        except Exception as error:
            await session.aobserve(tool, named, error)
            raise
        if not isinstance(result, ToolReturn):
            return await session.aobserve(tool, named, result)
        value = await session.aobserve(tool, named, result.return_value)
        content = result.content and await session.aobserve(tool, named, result.content)
        return replace(result, return_value=value, content=content)

    async def _session(self, ctx: RunContext[Any]) -> Session:
        parts = (part for message in ctx.messages for part in message.parts)
        has_results = any(isinstance(part, BaseToolReturnPart) for part in parts)
        return await in_thread(
            conversation, self.guard, ctx.conversation_id, has_results=has_results
        )
