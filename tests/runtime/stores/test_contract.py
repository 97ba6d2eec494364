"""What every store promises, on memory, SQLite and PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from taintguard.core.facts import Counted, Fact, Labelled, Lost, Rebuilt
from taintguard.core.workspace import LabelledFile
from taintguard.runtime.stores import Query
from tests.support.stores import (
    DENIAL,
    EVERY_FACT,
    FILE,
    WEB,
    audited,
    log,
    read,
    record,
    write,
)

ODD_NAMES = [
    "/a\0b",
    "/a\udc80",
    "/a\\udc80",
    "/é/ü",
    "/%_?'{x}",
    "/" + "x" * 9000,
    "/" + "x" * 9001,
]


def test_every_fact_and_record_comes_back_as_it_went_in(store):
    assert {type(fact) for fact in EVERY_FACT} == set(get_args(Fact))
    write(store, "s", *EVERY_FACT, DENIAL)
    assert log(store, "s") == EVERY_FACT
    assert audited(store) == [DENIAL]
    assert log(store, "other") == []
    assert store.intact
    assert store.notices == ()


def test_a_cursor_reads_only_what_is_new(store):
    empty = write(store, "s")
    first = write(store, "s", Counted("a"), Counted("b"))
    assert read(store, "s", first) == ([], False)
    assert write(store, "s", record()) == first
    second = write(store, "s", Counted("c"))
    assert read(store, "s", first) == ([Counted("c")], False)
    assert read(store, "s", second) == ([], False)
    assert read(store, "s", empty)[0] == [Counted("a"), Counted("b"), Counted("c")]


def test_a_failed_transaction_keeps_nothing(store):
    with pytest.raises(ZeroDivisionError), store.transaction("s") as transaction:
        transaction.append(Labelled(WEB))
        transaction.audit(record())
        transaction.label_file("/a", FILE)
        transaction.keep("k", "v")
        raise ZeroDivisionError
    with store.transaction("s") as transaction:
        assert not transaction.read(None).facts
        assert not transaction.at(["/a"])
        assert transaction.recall("k") is None
    assert audited(store) == []


def test_files_and_values_are_shared_by_sessions(store):
    with store.transaction("a") as transaction:
        for path in ("/p/a", "/p/d/b", "/p", "/p2/c", "/p/gone"):
            transaction.label_file(path, FILE)
        transaction.keep("k", "v")
        assert transaction.at(["/p/a", "/nowhere"]) == {"/p/a": FILE}
        assert transaction.recall("k") == "v"
    with store.transaction("b") as transaction:
        transaction.label_file("/p/gone", None)
        transaction.label_file("/p/new", LabelledFile())
        assert set(transaction.under("/p")) == {"/p/a", "/p/d/b", "/p/new"}
        assert transaction.recall("k") == "v"
        transaction.keep("k", "w")
    with store.transaction("c") as transaction:
        assert set(transaction.under("/")) == {"/p/a", "/p/d/b", "/p", "/p2/c", "/p/new"}
        assert transaction.at(f"/p{n}/c" for n in range(1000)) == {"/p2/c": FILE}
        assert transaction.recall("k") == "w"


def test_odd_names_are_kept_apart(store):
    for number, name in enumerate(ODD_NAMES):
        with store.transaction(name) as transaction:
            transaction.append(Counted(name))
            transaction.audit(record(name, tool=name, ask=str(number)))
            transaction.label_file(f"{name}/f", LabelledFile(download=str(number)))
            transaction.keep(name, name)
    for number, name in enumerate(ODD_NAMES):
        with store.transaction(name) as transaction:
            assert len(transaction.read(None).facts) == 1
            assert transaction.under(name) == {f"{name}/f": LabelledFile(download=str(number))}
            assert transaction.recall(name) == name
        assert [each.ask for each in audited(store, tool=name)] == [str(number)]


def test_queries(store):
    write(store, "a", record("a", timestamp=30, tool="Bash", workspace="/w", call="1"))
    write(store, "b", record("b", timestamp=10, outcome="ask", rule="r", ask="x", call="2"))
    write(store, "a", record("a", timestamp=40, event="result", tool="Bash", call="3"))
    write(store, "b", record("b", timestamp=20, outcome="deny", rule="r", call="4"))
    numbers = [number for number, _ in store.records(Query())]
    for query, calls in [
        ({}, "1234"),
        ({"session_key": "a"}, "13"),
        ({"workspace": "/w"}, "1"),
        ({"events": ("result",)}, "3"),
        ({"outcomes": ("ask", "deny")}, "24"),
        ({"outcomes": ("pass", "deny")}, "134"),
        ({"rule": "r"}, "24"),
        ({"rule": ""}, "13"),
        ({"tool": "Bash", "last": 1}, "3"),
        ({"ask": "x"}, "2"),
        ({"since": 20}, "134"),
        ({"since": 41}, ""),
        ({"after": numbers[1]}, "34"),
        ({"last": 3}, "234"),
        ({"last": 9}, "1234"),
        ({"last": 0}, ""),
    ]:
        assert "".join(each.call for each in audited(store, **query)) == calls, query


def test_a_long_audit_is_read_whole(store):
    write(store, "s", *(record(call=str(n)) for n in range(1000)))
    assert [each.call for each in audited(store)] == [str(n) for n in range(1000)]
    assert len(audited(store, last=501)) == 501


def test_threads_take_turns_in_a_session(store):
    def count(_):
        with store.transaction("s") as transaction:
            transaction.append(Counted(str(len(transaction.read(None).facts))))
            assert store.intact

    with ThreadPoolExecutor(12) as threads:
        list(threads.map(count, range(60)))
    assert log(store, "s") == [Counted(str(n)) for n in range(60)]


def test_an_erased_session_never_comes_back_clean(store):
    cursor = write(store, "s", Labelled(WEB), record("s"))
    write(store, "t", Labelled(WEB), record("t"))
    assert store.erase_session("s")
    assert not store.erase_session("never seen")
    assert read(store, "s", cursor) == ([Lost()], True)
    assert audited(store, session_key="s") == []
    write(store, "s", Rebuilt())
    write(store, "s", Counted("a"))
    assert read(store, "s", cursor) == ([Lost(), Rebuilt(), Counted("a")], True)
    assert log(store, "t") == [Labelled(WEB)]
    assert len(audited(store, session_key="t")) == 1
    assert store.intact


def test_a_log_ends_at_a_cursor_until_it_grows_or_is_erased(store):
    first = write(store, "s", Counted("a"))
    assert store.ends_at("s", first)
    assert not store.ends_at("other", first)
    second = write(store, "s", Counted("b"))
    assert (store.ends_at("s", first), store.ends_at("s", second)) == (False, True)
    store.erase_session("s")
    assert not store.ends_at("s", second)
