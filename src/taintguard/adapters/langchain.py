"""LangChain and LangGraph: middleware around each tool call, which asks by `interrupt`."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import BaseMessage, HumanMessage, ToolMessage
from langgraph.config import get_config
from langgraph.errors import GraphBubbleUp
from langgraph.types import Command, interrupt

from taintguard.adapters.frameworks import approved, conversation, question, refusal
from taintguard.analysis.values import items, select
from taintguard.library.decision import Decision
from taintguard.library.guard import Guard
from taintguard.library.session import Session
from taintguard.library.threads import in_thread

type Reply = ToolMessage | Command[Any]


class GuardMiddleware(AgentMiddleware[Any, Any]):
    """Give it to `create_agent`, or give its two wrappers to a `ToolNode`.

    With `hear_prompts`, the human message that starts a run counts as the user's own words.
    """

    def __init__(self, guard: Guard, *, hear_prompts: bool = False) -> None:
        super().__init__()
        self._guard = guard
        self._hear_prompts = hear_prompts

    def before_agent(self, state: Any, runtime: Any) -> None:
        last = _messages(state)[-1:]
        if self._hear_prompts and last and isinstance(last[0], HumanMessage):
            self._session(state).hear(str(last[0].text))

    async def abefore_agent(self, state: Any, runtime: Any) -> None:
        await in_thread(self.before_agent, state, runtime)

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Reply]
    ) -> Reply:
        call = self._call(request)
        if not (decision := call.decide()).allowed:
            return call.refuse(decision)
        try:
            reply = handler(request)
        except Exception as error:
            call.observe_error(error)
            raise
        return call.observe(reply)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Reply]]
    ) -> Reply:
        call = await in_thread(self._call, request)
        if not (decision := await in_thread(call.decide)).allowed:
            return call.refuse(decision)
        try:
            reply = await handler(request)
        except Exception as error:
            await in_thread(call.observe_error, error)
            raise
        return await in_thread(call.observe, reply)

    def _call(self, request: ToolCallRequest) -> _Call:
        call = request.tool_call
        return _Call(self._session(request.state), call["name"], call["args"], call["id"])

    def _session(self, state: object) -> Session:
        thread = get_config().get("configurable", {}).get("thread_id")
        has_results = any(isinstance(message, ToolMessage) for message in _messages(state))
        return conversation(self._guard, thread, has_results=has_results)


@dataclass(frozen=True, slots=True)
class _Call:
    session: Session
    tool: str
    args: dict[str, Any]
    id: str | None

    def decide(self) -> Decision:
        """On resume this runs again from the top, and `interrupt` then returns the answer."""
        decision = self.session.check(self.tool, self.args)
        if decision.ask and interrupt(question(decision) | {"args": self.args}) is True:
            return approved(self.session, decision, self.args)
        return decision

    def refuse(self, decision: Decision) -> ToolMessage:
        return ToolMessage(refusal(decision), tool_call_id=self.id, name=self.tool, status="error")

    def observe_error(self, error: Exception) -> None:
        if not isinstance(error, GraphBubbleUp):
            self.session.observe(self.tool, self.args, error)

    def observe(self, reply: Reply) -> Reply:
        for part in _parts(reply):
            if not isinstance(part, BaseMessage):
                self.session.observe(self.tool, self.args, part)
                continue
            failed = isinstance(part, ToolMessage) and part.status == "error"
            if isinstance(part.content, str):
                part.content = self._shown(part.content, failed)
            else:
                part.content = [self._block(block, failed) for block in part.content]
        return reply

    def _block(self, block: Any, failed: bool) -> Any:
        if isinstance(block, str):
            return self._shown(block, failed)
        if "text" in block:
            return block | {"text": self._shown(block["text"], failed)}
        self._shown(block, failed)
        return block

    def _shown(self, content: object, failed: bool) -> Any:
        return self.session.observe(self.tool, self.args, content, failed=failed)


def _messages(state: object) -> list[object]:
    return state if isinstance(state, list) else items(select(state, "messages"))


def _parts(reply: object) -> Iterator[object]:
    """Its messages, and whatever else it puts in the graph's state."""
    for each in items(reply):
        update = each.update if isinstance(each, Command) else each
        yield from items(list(update.values()) if isinstance(update, dict) else update)
