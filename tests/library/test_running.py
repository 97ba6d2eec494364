"""`protect` and the dispatcher adapters."""

import asyncio
import inspect
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

import pytest
from openai.types.chat import ChatCompletionMessageFunctionToolCall
from pydantic import BaseModel

from taintguard import ApprovalRequired, Blocked, Guard, Max, PolicyConfigError, ToolPolicy
from taintguard.adapters import aguarded_tool_result, guarded_tool_result, wrap_dispatcher
from tests.support.office import ATTACKER, COLLEAGUE, MAIL, office

if TYPE_CHECKING:
    from decimal import Decimal


class Count(BaseModel):
    count: int


@pytest.mark.parametrize(
    ("fn", "args", "kwargs"),
    [
        (lambda to: None, [ATTACKER], {}),
        (lambda to=ATTACKER: None, [], {}),
        (lambda *to: None, [COLLEAGUE, ATTACKER], {}),
        (lambda **more: None, [], {"to": ATTACKER}),
        (lambda to, /, **more: None, [ATTACKER], {"to": COLLEAGUE}),
        (lambda to, /, **more: None, [COLLEAGUE], {"to": ATTACKER}),
    ],
)
def test_every_way_of_passing_an_argument_is_checked(fn, args, kwargs):
    guard = Guard()
    send = guard.protect(fn, name="send", risk="external")
    with guard.session() as session:
        send(*args, **kwargs)
        session.taint(MAIL, source="mail")
        with pytest.raises(Blocked):
            send(*args, **kwargs)


def test_a_method_gets_the_checked_values_and_its_object_is_no_argument():
    guard = Guard()

    class Printer:
        owner = ATTACKER

        @guard.protect(risk="external", args_model=Count, require=[Max("count", 3)])
        def copies(self, count):
            return count

    printer = Printer()
    printer.owner = ATTACKER
    with guard.session() as session:
        session.taint(MAIL, source="mail")
        assert printer.copies("3") == 3


def test_a_worker_thread_needs_the_session_and_gets_it_from_bind():
    guard = Guard()
    ping = guard.protect(lambda n: n, name="ping", max_calls_per_session=3, on_block="return")
    with guard.session() as session, ThreadPoolExecutor(4) as pool:
        with pytest.raises(PolicyConfigError, match=r"session\.bind"):
            pool.submit(ping, 0).result()
        assert asyncio.run(asyncio.to_thread(ping, 1)) == 1
        assert list(pool.map(session.bind(ping), [2] * 8)).count(2) == 2


def test_a_function_keeps_its_own_policy_in_another_guards_session():
    strict = Guard()
    pay = strict.protect(lambda to: "paid", name="pay", risk="critical")
    with Guard(default_action="warn", mode="observe").session() as session:
        session.taint(MAIL, source="mail")
        with pytest.raises(Blocked):
            pay(ATTACKER)
        with pytest.raises(ApprovalRequired) as request:
            pay(COLLEAGUE)
        request.value.approve()
        assert pay(COLLEAGUE) == "paid"


def returns(*_):
    return MAIL


def raises(*_):
    raise LookupError(MAIL)


async def returns_later(*_):
    return MAIL


async def raises_later(*_):
    raise LookupError(MAIL)


def yields(*_):
    yield MAIL


async def yields_later(*_):
    yield MAIL


async def finish(result):
    if hasattr(result, "__aiter__"):
        return [part async for part in result]
    return await result if inspect.iscoroutine(result) else list(result)


@pytest.mark.parametrize(
    "tool",
    [
        returns,
        raises,
        returns_later,
        raises_later,
        yields,
        yields_later,
        lambda *_: returns_later(),
    ],
)
@pytest.mark.parametrize("way", ["protect", "dispatcher"])
def test_results_and_errors_are_fed_back(way, tool):
    guard = office()
    run = guard.protect(tool, name="read_mail") if way == "protect" else wrap_dispatcher(tool)
    with guard.session() as session, suppress(LookupError):
        asyncio.run(finish(run("read_mail")))
    assert session.ledger.match(ATTACKER).source == "read_mail"


@pytest.mark.parametrize(
    ("fields", "options", "labels"),
    [
        ({}, {}, set()),
        ({"labels": "untrusted"}, {}, {"untrusted"}),
        ({"labels": []}, {"observe_all": True}, set()),
        ({}, {"observe_all": True}, {"untrusted"}),
        ({"destinations": "to"}, {}, {"untrusted"}),
        ({"destinations": "to"}, {"observe_all": False}, set()),
    ],
)
def test_a_guard_that_only_traces_is_fed_back_what_it_declares(fields, options, labels):
    session = Guard([ToolPolicy("look", **fields)], **options).session()
    assert wrap_dispatcher(returns, session=session)("look", {}) == MAIL
    assert session.labels == labels


def test_only_what_goes_to_the_model_is_fenced():
    guard = office(fence_results=True)
    with guard.session():
        assert guard.protect(returns, name="read_mail")() == MAIL
        assert wrap_dispatcher(returns)("read_mail").startswith("<untrusted-")


@pytest.mark.parametrize(
    ("name", "arguments", "content"),
    [
        ("read_mail", "", {"ok": True}),
        ("wipe", "{}", {"error": "blocked_by_policy", "code": "unauthorized_tool"}),
        ("read_mail", "{oops", {"error": "invalid_tool_arguments"}),
        ("read_mail", "[" * 100_000, {"error": "invalid_tool_arguments"}),
    ],
    ids=["allowed", "blocked", "broken", "deep"],
)
def test_a_tool_call_becomes_a_tool_message(name, arguments, content):
    async def dispatch_later(tool, args):
        return {"ok": True}

    given = {"id": "7", "type": "function", "function": {"name": name, "arguments": arguments}}
    typed = ChatCompletionMessageFunctionToolCall(**given)
    with office().session():
        message = guarded_tool_result(typed, dispatch=lambda tool, args: {"ok": True})
        assert asyncio.run(aguarded_tool_result(given, dispatch=dispatch_later)) == message
    assert (message["role"], message["tool_call_id"]) == ("tool", "7")
    assert content.items() <= json.loads(message["content"]).items()


def test_an_annotation_need_not_be_defined_at_run_time():
    guard = Guard()

    @guard.protect(require=[Max("amount", 10)])
    def pay(amount: Decimal) -> Decimal:
        return amount

    with guard.session():
        assert pay(5) == 5
        with pytest.raises(Blocked):
            pay(11)
