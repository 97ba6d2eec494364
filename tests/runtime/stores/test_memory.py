from taintguard.core.facts import Counted, Lost, Seen
from taintguard.runtime.stores import MemoryStore
from tests.support.stores import audited, log, record, write


def test_the_session_idle_longest_becomes_a_tombstone():
    store = MemoryStore(max_sessions=2)
    for session in "abac":
        write(store, session, Counted(session))
    assert [log(store, each) for each in "abc"] == [[Counted("a")] * 2, [Lost()], [Counted("c")]]
    assert store.intact


def test_size_is_bounded_even_by_one_session():
    store = MemoryStore(max_bytes=10_000)
    write(store, "small", Counted("a"))
    write(store, "large", Seen("text", bytes(20_000)))
    assert log(store, "small") == log(store, "large") == [Lost()]


def test_it_says_so_when_tombstones_must_go():
    store = MemoryStore(max_sessions=1, max_entries=1)
    for session in "abc":
        write(store, session, Counted(session))
    assert log(store, "a") == []
    assert not store.intact
    assert "holds every label" in store.notices[0]


def test_a_dropped_session_keeps_its_newest_records():
    store = MemoryStore(max_records=2)
    write(store, "s", Counted("a"), *(record(call=call) for call in "123"))
    assert store.drop("s")
    assert log(store, "s") == [Lost()]
    assert [each.call for each in audited(store)] == ["2", "3"]
