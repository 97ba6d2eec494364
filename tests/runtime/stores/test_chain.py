import pytest

from taintguard.runtime.stores.retention import Retention
from tests.support.stores import record, write

TAMPERING = {
    "a body": ["UPDATE audit SET body = seal WHERE number = 3"],
    "a column that filters read": ["UPDATE audit SET outcome = 'pass' WHERE number = 3"],
    "a time": ["UPDATE audit SET moment = 1 WHERE number = 5"],
    "a tenant": ["UPDATE audit SET tenant = 'x' WHERE number = 1"],
    "a false erasure": ["UPDATE audit SET tenant = NULL WHERE number = 3"],
    "a gap": ["DELETE FROM audit WHERE number = 3"],
    "a closed gap": [
        "DELETE FROM audit WHERE number = 3",
        "UPDATE audit SET place = place - 1 WHERE number > 3",
        "UPDATE chains SET place = 4 WHERE place = 5",
    ],
    "the order": ["UPDATE audit SET number = 9 WHERE number = 2"],
    "the start": ["DELETE FROM audit WHERE number = 1"],
    "the start, as if pruned": [
        """UPDATE chains SET floor_place = 1, floor_seal = (SELECT seal FROM audit WHERE number = 1)
            WHERE place = 5""",
        "DELETE FROM audit WHERE number = 1",
    ],
    "the tail": ["DELETE FROM audit WHERE number = 5"],
    "the tail and its head": [
        "DELETE FROM audit WHERE number = 5",
        """UPDATE chains SET place = 4, link = (SELECT seal FROM audit WHERE number = 4)
            WHERE place = 5""",
    ],
    "everything": ["DELETE FROM audit", "UPDATE chains SET place = 0"],
}


@pytest.mark.parametrize("statements", TAMPERING.values(), ids=TAMPERING)
def test_tampering_shows_even_after_more_is_written(lasting, statements):
    for _ in range(5):
        write(lasting, "s", record(outcome="deny"))
    assert lasting.verify().problems == []
    for statement in statements:
        lasting.database.run(statement)
    assert lasting.verify().problems
    write(lasting, "s", record())
    assert lasting.verify().problems


def test_a_chain_that_is_gone_shows(lasting):
    lasting.database.run("DELETE FROM chains WHERE lane = 0")
    assert lasting.verify().problems == ["Chain 0 is missing."]


def test_it_verifies_after_erasing_and_pruning(lasting):
    for session in "abcabc":
        write(lasting, session, record(session, timestamp=1))
    for session in "abc":
        write(lasting, session, record(session))
    lasting.erase_session("b")
    assert (lasting.verify().erased, lasting.verify().problems) == (3, [])
    lasting.prune()
    verdict = lasting.verify()
    assert (verdict.checked, verdict.erased, verdict.pruned, verdict.problems) == (5, 1, 6, [])
    lasting.prune(Retention(seconds=0))
    write(lasting, "a", record("a"))
    assert (lasting.verify().checked, lasting.verify().problems) == (2, [])
