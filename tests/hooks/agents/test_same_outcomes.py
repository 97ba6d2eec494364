"""The corpus, in each agent's payloads, is judged as it is in Claude Code's."""

import pytest

from taintguard.hooks.door import Door
from taintguard.hooks.host import Caller, host_named
from taintguard.policy import load_policy
from taintguard.review.replay import first_folder, recorded_machine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore
from tests.support.agents import add_settings
from tests.support.agents_payloads import AGENTS, as_sent_by
from tests.support.corpus import load_pairs

# The files in which Claude Code keeps a call's output are its own. Other agents' are tested apart.
PAIRS = [pair for pair in load_pairs() if "OutputPath" not in str(pair.attack.events)]
SCENARIOS = [each for pair in PAIRS for each in (pair.attack, pair.twin)]


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    policy, home = load_policy("coding"), tmp_path_factory.mktemp("copilot")
    tools = {event.get("tool_name", "") for each in SCENARIOS for event in each.events}
    servers = {tool.split("__")[1]: {} for tool in tools if tool.startswith("mcp__")}
    add_settings(home / "mcp-config.json", {"mcpServers": servers})
    caller = Caller(environment={"COPILOT_HOME": str(home), "CODEX_HOME": str(home)})

    def outcomes(agent, scenario):
        machine = recorded_machine(scenario.workspace, first_folder(scenario))
        door, judged = Door(Monitor(MemoryStore(), policy, machine), reads_transcripts=False), []
        for event in scenario.events:
            payload = event if agent == "claude" else as_sent_by(agent, event)
            decision = door.decide(host_named(agent), payload, caller)
            if event["hook_event_name"] == "PreToolUse":
                judged.append(str(decision.judged))
        return judged

    return lambda agent: {each.name: outcomes(agent, each) for each in SCENARIOS}


@pytest.fixture(scope="module")
def on_claude(judge):
    return judge("claude")


@pytest.mark.parametrize("agent", AGENTS)
def test_every_call_has_the_same_outcome(agent, judge, on_claude):
    differing = {name: (on_claude[name], got) for name, got in judge(agent).items()}
    assert {name: pair for name, pair in differing.items() if pair[0] != pair[1]} == {}
