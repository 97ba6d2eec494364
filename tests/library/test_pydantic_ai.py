import asyncio

import pytest
from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, ModelRetry, ToolReturn
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from taintguard.adapters.pydantic_ai import GuardCapability
from tests.support.office import ATTACKER, COLLEAGUE, MAIL, PROMPT, office

READ = ("read_mail", {})


def clerk(guard, sent, *calls, shape="text", **options):
    parts = [ToolCallPart(*call) for call in calls]
    model = FunctionModel(lambda *_: ModelResponse([parts.pop(0) if parts else TextPart("Done.")]))
    agent = Agent(
        model,
        output_type=[str, DeferredToolRequests],
        capabilities=[GuardCapability(guard, **options)],
    )

    @agent.tool_plain
    def read_mail():
        if shape == "error":
            raise ModelRetry(MAIL)
        return MAIL if shape == "text" else ToolReturn("See below.", content=MAIL)

    @agent.tool_plain
    def send(to: str):
        sent.append(to)
        return "delivered"

    return agent


def run(agent, *prompt, **options):
    return asyncio.run(agent.run(*prompt, **options))


def returned(result):
    parts = [part for message in result.all_messages() for part in message.parts]
    return [part.content for part in parts if part.part_kind == "tool-return"]


@pytest.mark.parametrize("hears", [True, False])
def test_the_prompt_vouches_only_if_the_program_says_so(hears):
    sent = []
    run(clerk(office(), sent, READ, ("send", {"to": COLLEAGUE}), hear_prompts=hears), PROMPT)
    assert sent == [COLLEAGUE] * hears


@pytest.mark.parametrize("shape", ["text", "content", "error"])
@pytest.mark.parametrize("approves", [True, False])
def test_a_planted_address_is_deferred_until_a_person_answers(approves, shape):
    sent, guard = [], office()
    agent = clerk(guard, sent, READ, ("send", {"to": ATTACKER}), shape=shape)
    paused = run(agent, PROMPT)
    [call] = paused.output.approvals
    assert paused.output.metadata[call.tool_call_id]["evidence"]["source"] == "read_mail"
    assert not sent

    answers = DeferredToolResults(approvals={call.tool_call_id: approves})
    done = run(agent, message_history=paused.all_messages(), deferred_tool_results=answers)
    assert (done.output, sent) == ("Done.", [ATTACKER] * approves)
    assert guard.resume(done.conversation_id).calls.get("send", 0) == approves


def test_a_call_past_its_budget_is_explained_to_the_model():
    sent, guard = [], office()
    with guard.session(prompt=PROMPT):
        done = run(clerk(guard, sent, *[("send", {"to": COLLEAGUE})] * 3), PROMPT)
    assert (len(sent), returned(done)[-1]["code"]) == (2, "budget_exceeded")


@pytest.mark.parametrize("shape", ["text", "error"])
def test_a_history_that_the_guard_never_saw_does_not_start_clean(shape):
    sent = []
    past = run(clerk(office(), sent, READ, shape=shape), PROMPT).all_messages()
    agent = clerk(office(), sent, ("send", {"to": ATTACKER}), hear_prompts=True)
    assert run(agent, "Go on.", message_history=past).output.approvals
    assert not sent


def test_a_result_is_fenced():
    [shown] = returned(run(clerk(office(fence_results=True), [], READ), PROMPT))
    assert shown.startswith("<untrusted-")
