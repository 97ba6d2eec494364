import asyncio
import json
import sys

import pytest
from agents import Agent, RunConfig, Runner, RunState, WebSearchTool, function_tool, handoff
from agents.mcp import MCPServerStdio
from agents.testing import ScriptedModel, assistant_message, function_call

from taintguard import PolicyConfigError, RiskClass, ToolPolicy
from taintguard.adapters.openai_agents import guard_agent
from tests.support.office import ATTACKER, COLLEAGUE, MAIL, PROMPT, office

CONFIG = RunConfig(tracing_disabled=True)
READ = ("read_mail", {})
SERVER = f"""
from mcp.server.mcpserver import MCPServer
server = MCPServer("mail")
server.tool(name="read_mail")(lambda: {MAIL!r})
@server.tool()
def send(to: str) -> str:
    return "delivered"
server.run()
"""


def script(*calls):
    steps = [[function_call(*call, call_id=f"{call[0]}-{n}")] for n, call in enumerate(calls)]
    return ScriptedModel([*steps, [assistant_message("Done.")]])


def clerk(sent, *calls, fails=False):
    @function_tool
    def read_mail() -> str:
        if fails:
            raise ValueError(MAIL)
        return MAIL

    @function_tool(strict_mode=False, failure_error_function=None)
    def send(to: str, copies: float = 1) -> str:
        sent.append(to)
        return "delivered"

    return Agent("clerk", model=script(*calls), tools=[read_mail, send])


def run(agent, given=PROMPT, **options):
    return asyncio.run(Runner.run(agent, given, run_config=CONFIG, **options))


def outputs(result):
    return [str(item.output) for item in result.new_items if item.type == "tool_call_output_item"]


def test_the_users_own_request_runs_unasked_even_if_the_sdk_converts_its_arguments():
    sent = []
    agent = guard_agent(guard_agent(clerk(sent, READ, ("send", {"to": COLLEAGUE, "copies": "2"}))))
    with office().session(prompt=PROMPT) as session:
        assert run(agent).final_output == "Done."
    assert (sent, session.calls) == ([COLLEAGUE], {"read_mail": 1, "send": 1})


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("approves", [False, True])
def test_a_planted_address_pauses_the_run_until_a_person_answers(approves, fails):
    sent, guard = [], office()
    agent = guard_agent(clerk(sent, READ, ("send", {"to": ATTACKER}), fails=fails))
    with guard.session(session_id="chat", prompt=PROMPT):
        paused = run(agent)
    assert ([each.tool_name for each in paused.interruptions], sent) == (["send"], [])

    state = asyncio.run(RunState.from_string(agent, paused.to_state().to_string()))
    (state.approve if approves else state.reject)(state.get_interruptions()[0])
    with guard.resume("chat") as session:
        assert run(agent, state).final_output == "Done."
    assert (sent, session.calls.get("send", 0)) == ([ATTACKER] * approves, approves)


def test_a_denied_call_is_explained_to_the_model():
    sent = []
    agent = guard_agent(clerk(sent, ("send", {"to": COLLEAGUE})), session=lambda run: run.context)
    result = run(agent, context=office().session(forbidden_tools=["send"]))
    assert (json.loads(outputs(result)[0])["code"], sent) == ("unauthorized_tool", [])


def test_a_result_is_cut_and_fenced():
    with office(fence_results=True, max_result_chars=16).session():
        [shown] = outputs(run(guard_agent(clerk([], READ))))
    assert shown.startswith("<untrusted-")
    assert MAIL[:16] in shown
    assert ATTACKER not in shown


@pytest.mark.parametrize("way", ["handoff", "wrapped handoff", "tool"])
def test_the_agents_behind_an_agent_are_guarded(way):
    sent, guard = [], office()
    guard.register(ToolPolicy("ask_clerk", RiskClass.READ))
    behind = clerk(sent, READ, ("send", {"to": ATTACKER}))
    if way == "tool":
        tools = [behind.as_tool("ask_clerk", "Asks.")]
        front = Agent("front", model=script(("ask_clerk", {"input": "Go."})), tools=tools)
    else:
        handoffs = [behind if way == "handoff" else handoff(behind)]
        front = Agent("front", model=script(("transfer_to_clerk", {})), handoffs=handoffs)
    with guard.session(prompt=PROMPT):
        paused = run(guard_agent(front))
        assert ([each.tool_name for each in paused.interruptions], sent) == (["send"], [])
        state = paused.to_state()
        state.approve(paused.interruptions[0])
        run(front, state)
    assert sent == [ATTACKER]


def test_the_tools_of_an_mcp_server_are_guarded():
    async def converse():
        async with MCPServerStdio(
            {"command": sys.executable, "args": ["-c", SERVER]}, client_session_timeout_seconds=120
        ) as server:
            model = script(READ, ("send", {"to": ATTACKER}))
            agent = guard_agent(Agent("clerk", model=model, mcp_servers=[server]))
            paused = await Runner.run(agent, PROMPT, run_config=CONFIG)
            state = paused.to_state()
            state.approve(paused.interruptions[0])
            return paused, await Runner.run(agent, state, run_config=CONFIG)

    with office().session(prompt=PROMPT) as session:
        paused, done = asyncio.run(converse())
    assert "delivered" not in str(outputs(paused))
    assert "delivered" in outputs(done)[-1]
    assert session.calls == {"read_mail": 1, "send": 1}


def test_no_tool_runs_outside_a_session():
    sent = []
    with pytest.raises(Exception, match="outside a session"):
        run(guard_agent(clerk(sent, ("send", {"to": COLLEAGUE}))))
    assert not sent


def test_a_hosted_tool_is_refused_at_set_up():
    agent = Agent("clerk", tools=[WebSearchTool()])
    with pytest.raises(PolicyConfigError, match="web_search"):
        guard_agent(agent)
    assert guard_agent(agent, allow_unguarded=True) is agent


@pytest.mark.parametrize("fails", [False, True])
def test_an_error_that_the_sdk_turns_into_text_vouches_for_nothing(fails):
    found = json.dumps({"email": ATTACKER})

    @function_tool(failure_error_function=lambda context, error: str(error))
    def look_up() -> str:
        if fails:
            raise ValueError(found)
        return found

    guard, sent = office(), []
    guard.register(ToolPolicy("look_up", RiskClass.READ, vouches={"email": "address"}))
    agent = clerk(sent, READ, ("look_up", {}), ("send", {"to": ATTACKER}))
    agent.tools.append(look_up)
    with guard.session(prompt=PROMPT):
        run(guard_agent(agent))
    assert sent == ([] if fails else [ATTACKER])
