"""Sessions across threads, requests and workers, and the approvals that wait in them."""

import asyncio
import pickle
import threading
import time
from contextlib import closing

import pytest

from taintguard import (
    ApprovalRequired,
    Guard,
    InputError,
    Predicate,
    RiskClass,
    ToolPolicy,
    current_session,
)
from taintguard.library import keeping
from tests.support.office import ATTACKER, COLLEAGUE, MAIL, PROMPT, office
from tests.support.postgres import postgres, running  # noqa: F401
from tests.support.stores import KEY

PLANTED = {"to": ATTACKER}


@pytest.fixture(params=["sqlite", "postgres"])
def worker(request, tmp_path):
    """Makes guards that share nothing but a database."""
    is_file, guards = request.param == "sqlite", []
    url = (
        f"sqlite://{tmp_path}/db" if is_file else request.getfixturevalue("postgres").new_database()
    )

    def worker(**options):
        guards.append(office(store=url, key=KEY, **options))
        return guards[-1]

    yield worker
    for guard in guards:
        guard.close()


def after_mail(guard, **options):
    session = guard.session(prompt=PROMPT, **options)
    session.observe("read_mail", {}, MAIL)
    return session


def asked(session):
    with pytest.raises(ApprovalRequired) as request:
        session.check("send", PLANTED).raise_for_action()
    return request.value


def test_an_approval_passes_that_very_call_once_and_counts():
    session = after_mail(office())
    request = asked(session)
    request.approve()
    assert (request.tool_args, request.resolved, request.approved) == (PLANTED, True, True)
    assert not session.check("send", PLANTED | {"body": "more"}).allowed
    assert session.check("send", PLANTED).allowed
    assert not session.check("send", PLANTED).allowed
    request.approve()  # a second click
    asked(session).approve()
    assert session.check("send", PLANTED).allowed
    assert session.check("send", {"to": COLLEAGUE}).code == "budget_exceeded"


def test_neither_a_refusal_nor_a_result_approves():
    session = after_mail(office())
    request = asked(session)
    session.observe("send", PLANTED, "It was not sent.")
    request.deny()
    with pytest.raises(InputError, match="answered already"):
        request.approve()
    assert (session.check("send", PLANTED).action, session.calls) == ("escalate", {})


def test_an_approval_is_for_its_own_session():
    guard = office()
    one, other = after_mail(guard), after_mail(guard)
    asked(one).approve()
    assert not other.check("send", PLANTED).allowed


def test_asks_and_approvals_expire(monkeypatch):
    guard = office(approval_seconds=60)
    late, unused = asked(after_mail(guard)), after_mail(guard)
    asked(unused).approve()
    monkeypatch.setattr(guard.monitor, "_clock", lambda: time.time() + 61)
    with pytest.raises(InputError, match="expired"):
        late.approve()
    assert not unused.check("send", PLANTED).allowed


@pytest.mark.parametrize("approval_id", ["", "nonsense", "abc.def", None])
def test_a_wrong_approval_id_is_an_error(approval_id):
    with pytest.raises(InputError):
        office().approve(approval_id)


def test_an_ask_outlives_the_request_that_raised_it():
    guard = office()
    request = pickle.loads(pickle.dumps(asked(after_mail(guard))))
    guard.session()
    with pytest.raises(InputError, match="approval_id"):
        request.approve()
    guard.approve(request.approval_id)
    assert guard.resume(request.session_id).check(request.tool, request.tool_args).allowed


def test_any_worker_goes_on_with_a_conversation(worker):
    request = asked(after_mail(worker(), session_id="chat"))
    worker().approve(request.approval_id)
    assert worker().resume("chat").check("send", PLANTED).allowed
    last = worker().resume("chat")
    assert last.check("send", PLANTED).evidence["source"] == "read_mail"
    assert last.check("send", {"to": COLLEAGUE}).allowed
    assert worker().session(session_id="chat").calls == {"send": 2}


def test_a_budget_is_exact_across_async_workers(worker):
    async def race():
        first = await worker().asession(session_id="chat")
        await first.ahear(PROMPT)
        await first.ataint(MAIL, source="mail")
        sessions = [await worker().aresume("chat") for _ in range(4)] * 2
        return await asyncio.gather(*(s.acheck("send", {"to": COLLEAGUE}) for s in sessions))

    assert sum(decision.allowed for decision in asyncio.run(race())) == 2


def test_an_async_worker_answers_and_vouches(worker):
    async def outcomes():
        guard = worker()
        session = after_mail(guard, session_id="chat")
        await guard.adeny(asked(session).approval_id)
        await guard.aapprove(asked(session).approval_id)
        approved, repeated = [await session.acheck("send", PLANTED) for _ in range(2)]
        await session.avouch(PLANTED["to"])
        return approved, repeated, await session.acheck("send", PLANTED)

    assert [decision.allowed for decision in asyncio.run(outcomes())] == [True, False, True]


def test_tenants_are_apart(worker):
    request = asked(after_mail(worker(tenant="acme"), session_id="chat"))
    other = worker(tenant="zeta")
    assert other.session(session_id="chat").labels == set()
    with pytest.raises(InputError):
        other.approve(request.approval_id)


def test_a_database_is_not_used_from_the_event_loop(tmp_path):
    off_loop = Predicate(lambda *_: threading.current_thread() is not threading.main_thread())
    with closing(
        Guard([ToolPolicy("t", require=[off_loop])], store=f"sqlite://{tmp_path}/db")
    ) as g:
        assert asyncio.run(g.session().acheck("t")).allowed


def test_a_store_that_is_down_blocks():
    with running() as server, closing(office(store=server.new_database(), key=KEY)) as guard:
        session = guard.session()
        server.crash()
        decision = session.check("read_mail")
        server.start()
    assert (decision.action, decision.code) == ("block", "guard_failure")


@pytest.mark.parametrize(
    ("risk", "action"), [("external", "escalate"), ("write", "allow"), ("read", "allow")]
)
def test_an_unknown_conversation_asks_wherever_a_trace_could_have_stopped_it(risk, action):
    guard = Guard([ToolPolicy("act", risk)])
    session = guard.resume("unknown", prompt=PROMPT)
    assert (session.labels, session.check("act", PLANTED).action) == ({"*"}, action)
    assert session.check("act", {"to": COLLEAGUE}).allowed
    assert guard.session(session_id="new").check("act", PLANTED).allowed


def test_dropped_sessions_are_freed_and_live_ones_never(monkeypatch):
    monkeypatch.setattr(keeping, "IDLE_SESSIONS", 3)
    guard = office()
    live, dropped = after_mail(guard), after_mail(guard).session_id
    for number in range(300):
        after_mail(guard, session_id=f"chat {number}")
    assert len(guard.store._logs) <= 6
    assert live.check("send", PLANTED).evidence["source"] == "read_mail"
    assert guard.resume("chat 298").labels == {"untrusted"}
    assert guard.resume(dropped).labels == guard.session(session_id="chat 0").labels == {"*"}


def test_tasks_do_not_see_each_others_sessions():
    guard = Guard([ToolPolicy("look", RiskClass.READ)])

    async def inside(session):
        async with session:
            await asyncio.sleep(0)
            return current_session() is session

    async def all_at_once():
        shared = guard.session()
        return await asyncio.gather(*map(inside, [shared, guard.session(), shared]))

    with guard.session() as outer:
        assert all(asyncio.run(all_at_once()))
        assert current_session() is outer
    assert current_session() is None
