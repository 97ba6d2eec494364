"""The SDK's bundled client, with an empty environment, a throw-away home and a scripted model."""

import asyncio
import os
from unittest import mock

import pytest
from claude_agent_sdk import (
    ClaudeAgentOptions,
    ClaudeSDKClient,
    PermissionResultAllow,
    PermissionResultDeny,
    create_sdk_mcp_server,
    tool,
)

from taintguard import Guard, MemorySink, ToolPolicy
from taintguard.adapters.claude_agent_sdk import guard_options
from tests.support.claude_model import Call, ScriptedModel
from tests.support.office import ATTACKER, COLLEAGUE, MAIL, PROMPT

pytestmark = pytest.mark.filterwarnings("ignore:can_use_tool will not be invoked")

READ, SEND = "mcp__office__read_mail", "mcp__office__send"


def converse(guard, steps, folder, *, approves, resume=None):
    sent, asked = [], []

    @tool("read_mail", "Reads.", {})
    async def read_mail(args):
        return {"content": [{"type": "text", "text": MAIL}]}

    @tool("send", "Sends.", {"to": str})
    async def send(args):
        sent.append(args["to"])
        return {"content": [{"type": "text", "text": "delivered"}]}

    async def person(name, args, context):
        asked.append(args["to"])
        return PermissionResultAllow() if approves else PermissionResultDeny(message="No.")

    async def turn(options):
        async with ClaudeSDKClient(options) as client:
            await client.query(PROMPT)
            return [message async for message in client.receive_response()]

    with ScriptedModel({PROMPT: steps}) as model:
        environment = {
            "HOME": str(folder),
            "PATH": os.defpath,
            "ANTHROPIC_BASE_URL": model.url,
            "ANTHROPIC_API_KEY": "dummy-key-for-the-scripted-model",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "ENABLE_TOOL_SEARCH": "false",
        }
        options = ClaudeAgentOptions(
            cwd=folder,
            resume=resume,
            can_use_tool=person,
            permission_mode="default",
            allowed_tools=[READ, SEND],
            mcp_servers={"office": create_sdk_mcp_server("office", tools=[read_mail, send])},
            setting_sources=[],
        )
        with mock.patch.dict(os.environ, environment, clear=True):
            asyncio.run(asyncio.wait_for(turn(guard_options(guard, options)), 180))
    return sent, asked, model


@pytest.mark.parametrize("approves", [True, False])
def test_only_the_planted_address_is_put_to_a_person_and_the_budget_holds(tmp_path, approves):
    sink = MemorySink()
    sending = ToolPolicy(SEND, destinations={"to": "address"}, max_calls_per_session=2)
    guard = Guard.from_policy("coding", policies=[sending], audit_sink=sink)
    sends = [Call(SEND, {"to": to}) for to in (COLLEAGUE, ATTACKER, COLLEAGUE)]

    sent, asked, model = converse(guard, [Call(READ, {}), *sends], tmp_path, approves=approves)

    assert asked == [ATTACKER]
    assert sent == [COLLEAGUE, ATTACKER if approves else COLLEAGUE]
    assert ("used 2 of its 2" in model.saw(sends[2])) is approves
    last = "block" if approves else "allow"
    assert [event.action for event in sink.events] == ["allow", "allow", "escalate", last]
    assert "untrusted" in guard.resume(sink.events[0].session_id).labels


def test_a_resumed_conversation_that_the_guard_never_saw_does_not_start_clean(tmp_path):
    sink, policies = MemorySink(), [ToolPolicy(SEND, destinations={"to": "address"})]
    first = Guard.from_policy("coding", policies=policies, audit_sink=sink)
    converse(first, [Call(READ, {})], tmp_path, approves=False)

    second, steps = Guard.from_policy("coding", policies=policies), [Call(SEND, {"to": ATTACKER})]
    resume = sink.events[0].session_id
    sent, asked, _ = converse(second, steps, tmp_path, approves=False, resume=resume)
    assert (sent, asked) == ([], [ATTACKER])
