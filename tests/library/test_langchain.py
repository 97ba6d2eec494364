import asyncio
import json

import pytest
from langchain.agents import create_agent
from langchain.tools import ToolRuntime, tool
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command

from taintguard import PolicyConfigError
from taintguard.adapters.langchain import GuardMiddleware
from tests.support.office import ATTACKER, COLLEAGUE, MAIL, PROMPT, office

THREAD = {"configurable": {"thread_id": "chat"}}
ASKED = {"messages": [("user", PROMPT)]}
READ = ("read_mail", {})


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def calling(name, args):
    return AIMessage("", tool_calls=[{"name": name, "args": args, "id": name}])


def tools(sent, shape="text"):
    @tool(description="Reads.")
    def read_mail(runtime: ToolRuntime):
        if shape == "error":
            raise ValueError(MAIL)
        message = ToolMessage(MAIL, tool_call_id=runtime.tool_call_id)
        return {
            "text": MAIL,
            "blocks": [{"type": "text", "text": MAIL}],
            "command": Command(update={"messages": [message]}),
        }[shape]

    @tool(description="Sends.")
    def send(to: str):
        sent.append(to)
        return "delivered"

    return [read_mail, send]


def clerk(guard, sent, *calls, shape="text", **options):
    model = Scripted(messages=iter([*(calling(*call) for call in calls), "Done."]))
    middleware = [GuardMiddleware(guard, **options)]
    return create_agent(
        model, tools(sent, shape), middleware=middleware, checkpointer=InMemorySaver()
    )


@pytest.fixture(params=["sync", "async"])
def run(request):
    def run(agent, given):
        if request.param == "sync":
            return agent.invoke(given, THREAD)
        return asyncio.run(agent.ainvoke(given, THREAD))

    return run


@pytest.mark.parametrize("hears", [True, False])
def test_a_human_message_vouches_only_if_the_program_says_so(run, hears):
    sent = []
    run(clerk(office(), sent, READ, ("send", {"to": COLLEAGUE}), hear_prompts=hears), ASKED)
    assert sent == [COLLEAGUE] * hears


def test_the_session_around_the_run_is_used(run):
    sent, guard = [], office()
    with guard.session(prompt=PROMPT) as session:
        run(clerk(guard, sent, READ, ("send", {"to": COLLEAGUE})), ASKED)
    assert (sent, session.calls) == ([COLLEAGUE], {"read_mail": 1, "send": 1})


@pytest.mark.parametrize("shape", ["text", "blocks", "command"])
@pytest.mark.parametrize("answer", [True, False, "no"])
def test_a_planted_address_interrupts_until_a_person_answers(run, answer, shape):
    sent, guard = [], office()
    agent = clerk(guard, sent, READ, ("send", {"to": ATTACKER}), shape=shape)
    [asked] = run(agent, ASKED)["__interrupt__"]
    assert (asked.value["args"], sent) == ({"to": ATTACKER}, [])
    assert asked.value["evidence"]["source"] == "read_mail"

    assert run(agent, Command(resume=answer))["messages"][-1].text == "Done."
    assert sent == [ATTACKER] * (answer is True)
    assert guard.resume("chat").calls.get("send", 0) == len(sent)


def test_a_thread_whose_results_the_guard_never_saw_does_not_start_clean(run):
    sent = []
    past = [("user", PROMPT), calling(*READ), ToolMessage(MAIL, tool_call_id="read_mail")]
    done = run(clerk(office(), sent, ("send", {"to": ATTACKER})), {"messages": past})
    assert "history is not known" in done["__interrupt__"][0].value["reason"]
    assert not sent


def test_a_result_is_fenced(run):
    done = run(clerk(office(fence_results=True), [], READ), ASKED)
    assert done["messages"][2].text.startswith("<untrusted-")


def graph(guard, tools):
    middleware = GuardMiddleware(guard)
    node = ToolNode(
        tools, wrap_tool_call=middleware.wrap_tool_call, awrap_tool_call=middleware.awrap_tool_call
    )
    return StateGraph(MessagesState).add_node(node).add_edge(START, "tools").compile()


def test_a_hand_built_graph_gets_a_denial_as_a_message(run):
    sent, guard = [], office()
    with guard.session(allowed_tools=["read_mail"]):
        done = run(graph(guard, tools(sent)), {"messages": [calling("send", {"to": COLLEAGUE})]})
    assert (json.loads(done["messages"][-1].text)["code"], sent) == ("unauthorized_tool", [])


def test_an_error_is_untrusted_too(run):
    guard = office()
    with pytest.raises(ValueError, match="Invoice"):
        run(graph(guard, tools([], "error")), {"messages": [calling(*READ)]})
    assert guard.resume("chat").ledger.match(ATTACKER).source == "read_mail"


def test_no_tool_runs_without_a_session_or_a_thread():
    sent = []
    with pytest.raises(PolicyConfigError, match="outside a session"):
        graph(office(), tools(sent)).invoke({"messages": [calling("send", {"to": COLLEAGUE})]})
    assert not sent
