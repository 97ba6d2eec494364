"""The library inside a program: on each store, and behind each adapter."""

import asyncio
import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.report import Figure, Growth, Row, Single, spread, timed
from taintguard import Guard, RiskClass, ToolPolicy
from taintguard.adapters import guarded_tool_result, wrap_dispatcher

CALLS = 200
_POLICY = ToolPolicy("look_up", risk=RiskClass.WRITE, labels="untrusted")

Tool = Callable[[str], str]


def stores(inputs: Inputs) -> Iterator[Row]:
    from tests.support.postgres import running

    with tempfile.TemporaryDirectory() as folder, running(durable=True) as postgres:
        urls = {"SQLite": f"sqlite:///{folder}/store.db", "PostgreSQL": postgres.new_database()}
        for name, url in urls.items():
            with closing(Guard([_POLICY], store=url, key="0" * 32)) as guard:
                figures = [_checks(guard, inputs.prose(size)) for size in (100_000, 1_000_000)]
            yield Growth(f"`check` on {name}, 100 KB tainted", *figures)


def _checks(guard: Guard, text: str) -> Figure:
    session = guard.session()
    session.taint(text, source="mail")
    return spread(timed(session.check, "look_up", _args(number)) for number in range(5 * CALLS))


def adapters(inputs: Inputs) -> Iterator[Row]:
    for name, loop in _LOOPS.items():
        bare, *guarded = (
            _between_calls(loop, guard, [inputs.prose(size) for _ in range(CALLS)])
            for guard, size in ((None, 1000), (Guard([_POLICY]), 1000), (Guard([_POLICY]), 10_000))
        )
        added = (Figure(each.value - bare.value) for each in guarded)
        yield Growth(f"Added to a call with a result of 1 KB: {name}", *added)
    yield Single("A call's two hooks in the Claude Agent SDK", asyncio.run(_agent_sdk(inputs)))


def _between_calls(
    loop: Callable[[Guard | None, Tool], None], guard: Guard | None, results: list[str]
) -> Figure:
    """The time from one run of the tool to the next, with a model that answers at once."""
    moments = []

    def look_up(order: str) -> str:
        """Finds an order."""
        moments.append(time.perf_counter())
        return results.pop()

    with (guard or Guard()).session():
        loop(guard, look_up)
    if results:
        raise RuntimeError("The guard stopped a call.")
    return spread(later - earlier for earlier, later in pairwise(moments))


def _args(number: int) -> dict[str, str]:
    return {"order": f"crate-{7_000_000 + number}"}


def _protect(guard: Guard | None, tool: Tool) -> None:
    run = guard.protect(tool) if guard else tool
    for number in range(CALLS):
        run(**_args(number))


def _dispatcher(guard: Guard | None, tool: Tool) -> None:
    def dispatch(name: str, args: dict) -> str:
        return tool(**args)

    run = wrap_dispatcher(dispatch) if guard else dispatch
    for number in range(CALLS):
        run("look_up", _args(number))


def _tool_calls(guard: Guard | None, tool: Tool) -> None:
    for number in range(CALLS):
        function = {"name": "look_up", "arguments": json.dumps(_args(number))}
        if guard:
            guarded_tool_result({"function": function}, dispatch=lambda _, args: tool(**args))
        else:
            tool(**json.loads(function["arguments"]))


def _langchain(guard: Guard | None, tool: Tool) -> None:
    from langchain.agents import create_agent
    from langchain_core.language_models import FakeMessagesListChatModel
    from langchain_core.messages import AIMessage

    from taintguard.adapters.langchain import GuardMiddleware

    class Model(FakeMessagesListChatModel):
        def bind_tools(self, *_: object, **__: object) -> Model:
            return self

    model = Model(responses=[])
    agent = create_agent(model, [tool], middleware=[GuardMiddleware(guard)] if guard else [])
    for number in range(CALLS):
        call = {"name": "look_up", "args": _args(number), "id": str(number)}
        model.responses = [AIMessage("", tool_calls=[call]), AIMessage("Done.")]
        agent.invoke({"messages": ["Go on."]})


def _pydantic_ai(guard: Guard | None, tool: Tool) -> None:
    from pydantic_ai import Agent
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    from taintguard.adapters.pydantic_ai import GuardCapability

    parts = []
    model = FunctionModel(lambda *_: ModelResponse([parts.pop(0)]))
    agent = Agent(model, tools=[tool], capabilities=[GuardCapability(guard)] if guard else [])
    for number in range(CALLS):
        parts += [ToolCallPart("look_up", _args(number)), TextPart("Done.")]
        agent.run_sync("Go on.")


def _openai_agents(guard: Guard | None, tool: Tool) -> None:
    from agents import Agent, Model, ModelResponse, RunConfig, Runner, Usage, function_tool
    from openai.types.responses import ResponseFunctionToolCall

    from taintguard.adapters.openai_agents import guard_agent

    numbers = iter(range(CALLS))

    class Scripted(Model):
        stream_response = None

        async def get_response(self, *_: object, **__: object) -> ModelResponse:
            arguments = json.dumps(_args(next(numbers)))
            call = ResponseFunctionToolCall(
                type="function_call", call_id="call", name="look_up", arguments=arguments
            )
            return ModelResponse([call], Usage(), None)

    tools = [function_tool(tool)]
    agent = Agent("clerk", model=Scripted(), tools=tools, tool_use_behavior="stop_on_first_tool")
    if guard:
        guard_agent(agent)
    for _ in range(CALLS):
        Runner.run_sync(agent, "Go on.", run_config=RunConfig(tracing_disabled=True))


async def _agent_sdk(inputs: Inputs) -> Figure:
    from claude_agent_sdk import ClaudeAgentOptions

    from taintguard.adapters.claude_agent_sdk import guard_options

    hooks, took = guard_options(Guard([_POLICY]), ClaudeAgentOptions()).hooks, []

    async def tell(name: str, **fields: object) -> None:
        await hooks[name][0].hooks[0]({"session_id": "s", "hook_event_name": name, **fields})

    await tell("UserPromptSubmit", prompt="Go on.")
    for number in range(CALLS):
        call, text = {"tool_name": "look_up", "tool_input": _args(number)}, inputs.prose(1000)
        began = time.perf_counter()
        await tell("PreToolUse", **call)
        await tell("PostToolUse", **call, tool_response=text)
        took.append(time.perf_counter() - began)
    return spread(took)


_LOOPS = {
    "`protect`": _protect,
    "`wrap_dispatcher`": _dispatcher,
    "`guarded_tool_result`": _tool_calls,
    "LangChain": _langchain,
    "Pydantic AI": _pydantic_ai,
    "OpenAI Agents": _openai_agents,
}
