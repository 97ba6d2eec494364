"""What the lasting stores add: workers, tenants, keys, formats and retention."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import apsw
import pytest

from taintguard.core.errors import StoreError
from taintguard.core.facts import Counted, Labelled, Lost, Seen
from taintguard.core.workspace import LabelledFile
from taintguard.runtime.stores import Query, StaleStoreError, schema, upkeep
from taintguard.runtime.stores.retention import DAY, Retention
from tests.support.stores import (
    DENIAL,
    EVERY_FACT,
    FILE,
    KEY,
    TOKEN,
    WEB,
    audited,
    log,
    read,
    record,
    write,
)


def test_another_worker_catches_up(url, lasting, opener):
    other = opener(url, key=KEY)
    cursor = write(lasting, "s", Counted("a"))
    write(other, "s", Counted("b"))
    assert read(lasting, "s", cursor) == ([Counted("b")], False)
    assert other.key == lasting.key


def test_a_cursor_from_a_failed_transaction_starts_over(lasting):
    write(lasting, "s", Counted("a"))
    with pytest.raises(ZeroDivisionError), lasting.transaction("s") as transaction:
        transaction.append(Counted("never"))
        cursor = transaction.cursor
        raise ZeroDivisionError
    write(lasting, "s", Labelled(WEB))
    assert read(lasting, "s", cursor) == ([Counted("a"), Labelled(WEB)], True)


def test_a_forked_worker_has_its_own_connection(lasting):
    write(lasting, "s", Counted("before"))
    if (child := os.fork()) == 0:
        try:
            write(lasting, "s", Counted("child"))
            lasting.close()
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    write(lasting, "s", Counted("parent"))
    assert log(lasting, "s") == [Counted("before"), Counted("child"), Counted("parent")]


@pytest.mark.parametrize(
    "damage", ["DELETE FROM facts WHERE place = 2", "UPDATE facts SET body = 'x' WHERE place = 2"]
)
def test_a_hole_in_a_log_reads_as_lost(lasting, damage):
    for name in "abc":
        write(lasting, "s", Counted(name))
    lasting.database.run(damage)
    assert log(lasting, "s") == [Counted("a"), Lost(), Counted("c")]


def test_tenants_are_kept_apart(url, opener):
    acme = opener(url, tenant="acme", key=KEY)
    other = acme.for_tenant("other")
    for store in (acme, other):
        assert log(store, "s") == audited(store) == []
        with store.transaction("s") as transaction:
            assert not transaction.under("/") and transaction.recall("k") is None
            transaction.label_file("/a", FILE)
            transaction.keep("k", "v")
        write(store, "s", Labelled(WEB), DENIAL)
    assert acme.key != other.key

    assert acme.erase_tenant() == (1, 1)
    assert [each.event for each in audited(acme)] == ["erase"]
    assert (log(acme, "s"), log(other, "s")) == ([Lost()], [Labelled(WEB)])
    assert audited(other) == [DENIAL]
    for store, files, value in ((acme, {}, None), (other, {"/a": FILE}, "v")):
        with store.transaction("s") as transaction:
            assert (transaction.under("/"), transaction.recall("k")) == (files, value)


def test_a_wrong_key_is_refused_and_harms_nothing(url, lasting, opener):
    write(lasting, "s", Labelled(WEB))
    with pytest.raises(StoreError, match="another key"):
        opener(url, key=KEY + "x")
    with pytest.raises(StoreError, match="TAINTGUARD_KEY"):
        opener(url)
    assert log(opener(url, key=KEY), "s") == [Labelled(WEB)]


def test_a_key_file_gives_the_same_key(url, lasting, opener, tmp_path, monkeypatch):
    (tmp_path / "key").write_text(f"\ufeff{KEY}\r\n", "utf-8")
    monkeypatch.setenv("TAINTGUARD_STORE", url)
    monkeypatch.setenv("TAINTGUARD_KEY_FILE", str(tmp_path / "key"))
    assert opener().key == lasting.key


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("STORE", "mysql://me:hunter2@db/x", "must be `memory:`"),
        ("STORE", "sqlite://store.db", "must be `memory:`"),
        ("STORE", "postgresql://me:hunter2%zz@/x", "can't be read"),
        ("KEY", "hunter2", "at least 32"),
        ("KEEP_DAYS", "soon", "TAINTGUARD_KEEP_DAYS"),
        ("KEEP_MB", "-1", "TAINTGUARD_KEEP_MB"),
    ],
)
def test_bad_settings_are_named(opener, monkeypatch, variable, value, message):
    monkeypatch.setenv("TAINTGUARD_KEY", KEY)
    monkeypatch.setenv(f"TAINTGUARD_{variable}", value)
    with pytest.raises(StoreError, match=message) as refusal:
        opener()
    assert "hunter2" not in str(refusal.value)


def test_an_upgrade_migrates_and_the_old_version_then_refuses(url, lasting, opener, monkeypatch):
    write(lasting, "s", Labelled(WEB), DENIAL)
    with monkeypatch.context() as newer:
        step = ("ALTER TABLE store ADD COLUMN note TEXT", "UPDATE store SET note = 'moved'")
        newer.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
        upgraded = opener(url, key=KEY)
        assert upgraded.database.run("SELECT note FROM store") == [("moved",)]
        assert (log(upgraded, "s"), audited(upgraded)) == ([Labelled(WEB)], [DENIAL])
    with pytest.raises(StaleStoreError, match="Upgrade TaintGuard"):
        log(lasting, "s")
    with pytest.raises(StaleStoreError, match="Upgrade TaintGuard"):
        opener(url, key=KEY)


def test_a_failed_migration_changes_nothing(url, lasting, opener, monkeypatch):
    write(lasting, "s", Labelled(WEB))
    with monkeypatch.context() as newer, pytest.raises(StoreError):
        newer.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DROP TABLE facts", "NONSENSE")])
        opener(url, key=KEY)
    assert log(opener(url, key=KEY), "s") == [Labelled(WEB)]


def test_the_stored_sample_still_reads(tmp_path, opener):
    connection = apsw.Connection(str(tmp_path / "sample.db"))
    connection.execute((Path(__file__).parent / "samples/format-1.sql").read_text())
    connection.close()
    store = opener(f"sqlite://{tmp_path}/sample.db", key=KEY)
    assert log(store, "s") == EVERY_FACT[:13]
    assert log(store, "erased") == [Lost()]
    assert audited(store, session_key="s") == [DENIAL]
    with store.transaction("s") as transaction:
        assert (transaction.under("/shop"), transaction.recall("k")) == ({"/shop/a": FILE}, "v")
    write(store, "s", record())
    assert (store.verify().checked, store.verify().problems) == (4, [])


def test_pruning_by_age(lasting):
    old = time.time() - 100 * DAY
    cursor = write(lasting, "old", Labelled(WEB), record("old", timestamp=old))
    write(lasting, "woken", Labelled(WEB))
    lasting.database.run("UPDATE sessions SET touched = ?", (old,))
    write(lasting, "woken", record("woken"))
    assert lasting.prune() == (1, 1)
    assert read(lasting, "old", cursor) == ([Lost()], True)
    assert log(lasting, "woken") == [Labelled(WEB)]
    assert [each.event for each in audited(lasting)] == ["attempt", "prune"]
    assert lasting.prune() == (0, 0)
    assert lasting.intact


def test_size_is_bounded_with_nobody_pruning(url, opener, monkeypatch):
    monkeypatch.setenv("TAINTGUARD_KEEP_MB", "0.04")
    monkeypatch.setattr(upkeep, "RECORDS_BETWEEN_SWEEPS", 2)
    store = opener(url, key=KEY)
    for n in range(60):
        write(store, str(n), Seen("text", bytes(1000)), record(str(n)), record(str(n)))
        store.upkeep.wait()
    assert log(store, "0") == [Lost()]
    assert log(store, "59") == [Seen("text", bytes(1000))]
    assert audited(store, session_key="0") == []
    for table in ("facts", "audit"):
        assert store.database.run(f"SELECT sum(length(body)) FROM {table}")[0][0] < 20_000
    assert store.verify().problems == []


def test_it_is_not_intact_once_tombstones_go(lasting):
    for session in "abc":
        write(lasting, session, Labelled(WEB))
    lasting.prune(Retention(seconds=0, entries=2))
    assert [log(lasting, session) for session in "abc"] == [[], [Lost()], [Lost()]]
    assert not lasting.intact
    assert "--accept-losses" in lasting.notices[0]
    lasting.accept_losses()
    assert lasting.intact
    assert "accepted" in audited(lasting)[-1].reason


def test_postgres_runs_sessions_side_by_side_and_keeps_both_labels(postgres, opener):
    store = opener(postgres.new_database(), key=KEY)

    def label(transaction, mark):
        assert not transaction.at(["/f"])
        transaction.label_file("/f", LabelledFile(frozenset({mark})))

    def other_session():
        with store.transaction("b") as transaction:
            label(transaction, TOKEN)

    with store.transaction("a") as transaction, ThreadPoolExecutor() as threads:
        label(transaction, WEB)
        threads.submit(other_session).result(timeout=30)
    with store.transaction("c") as transaction:
        assert transaction.at(["/f"])["/f"].marks == {WEB, TOKEN}


def test_a_reader_that_resumes_by_number_misses_nothing(lasting):
    seen, after = [], 0
    with ThreadPoolExecutor(6) as threads:
        writes = [threads.submit(write, lasting, str(n), record(str(n))) for n in range(300)]
        finished = False
        while not finished:
            finished = all(each.done() for each in writes)
            for after, each in lasting.records(Query(after=after)):  # noqa: B007, B020
                seen.append(int(each.session_key))
    assert sorted(seen) == list(range(300))
