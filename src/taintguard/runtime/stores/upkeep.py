"""Pruning and erasure, in transactions so small that no call waits long for one."""

import logging
import math
import time
from threading import Event, Lock, Thread
from typing import NamedTuple

from taintguard.core.errors import StoreError
from taintguard.core.record import Record
from taintguard.runtime.stores.chain import BATCH, ROW_BYTES, Chains
from taintguard.runtime.stores.database import Database, holding
from taintguard.runtime.stores.retention import Retention
from taintguard.runtime.stores.transaction import random_id, session_lock

RECORDS_BETWEEN_SWEEPS = 1024
AFTER_A_LOSS = (
    "A session that it does not know holds every label, unless its host says that it is new. "
    "Once no older session can resume, run `taintguard prune --accept-losses`."
)

_SECONDS_BETWEEN_COUNTS = 3600
_LOCK = "upkeep"
_ENTRIES = {
    "tombstones": "sessions WHERE size = 0",
    "labelled files": "files WHERE TRUE",
    "shared values": "shared WHERE TRUE",
}


class Removed(NamedTuple):
    sessions: int
    records: int

    def __str__(self) -> str:
        return f"Sessions removed: {self.sessions:,}. Records removed: {self.records:,}."


class Upkeep:
    def __init__(self, database: Database, tenant: str, retention: Retention) -> None:
        self.retention = retention
        self._database = database
        self._run = database.run
        self._tenant = tenant
        self._chains = Chains(database)
        self._starting = Lock()
        self._stopping = Event()
        self._sweeper: Thread | None = None
        self._counted_at = -math.inf

    def nudge(self, chain_length: int, added: int) -> None:
        """Sweep now and then. The chain keeps the count, so short-lived processes add up."""
        if chain_length % RECORDS_BETWEEN_SWEEPS >= added:
            return
        with self._starting:
            if not (self._sweeper and self._sweeper.is_alive()):
                self._sweeper = Thread(target=self._sweep, name="taintguard-sweep", daemon=True)
                self._sweeper.start()

    def wait(self) -> None:
        with self._starting:
            if self._sweeper:
                self._sweeper.join()

    def stop(self) -> None:
        self._stopping.set()
        self.wait()

    def _sweep(self) -> None:
        count = time.monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS
        try:
            self.prune(self.retention, count=count)
        except StoreError as error:
            logging.getLogger("taintguard").warning("The store was not pruned. %s", error)

    def prune(self, retention: Retention, *, count: bool = True) -> Removed:
        cutoff = time.time() - retention.seconds
        share = (retention.size or self._database.default_bytes) / 2
        removed = Removed(self._prune_sessions(cutoff, share), self._prune_records(cutoff, share))
        if count:
            self._counted_at = time.monotonic()
            for name, rows in _ENTRIES.items():
                self._trim(name, rows, retention.entries)
        self._note("prune", removed)
        return removed

    def _excess(self, size: str, share: float) -> float:
        return float(self._run(f"SELECT coalesce(sum({size}), 0) FROM chains")[0][0]) - share

    def _prune_sessions(self, cutoff: float, share: float) -> int:
        buried = 0
        while not self._stopping.is_set():
            oldest = self._run(
                """SELECT tenant, session_key, touched FROM sessions WHERE size > 0
                    ORDER BY touched LIMIT 1"""
            )
            if not oldest or (oldest[0][2] >= cutoff and self._excess("log_size", share) <= 0):
                break
            buried += self._bury(*oldest[0])
        return buried

    def _bury(self, tenant: str, session_key: str, idle_since: float = math.inf) -> bool:
        """Replace a log by a tombstone, unless the session has woken up."""
        session = "tenant = ? AND session_key = ?"
        with holding(self._database, session_lock(tenant, session_key)):
            found = self._run(
                f"SELECT log, size FROM sessions WHERE {session} AND size > 0 AND touched <= ?",
                (tenant, session_key, idle_since),
            )
            for log, size in found:
                self._run("DELETE FROM facts WHERE log = ?", (log,))
                self._run(
                    f"UPDATE sessions SET length = 1, stamp = ?, size = 0 WHERE {session}",
                    (random_id(), tenant, session_key),
                )
                self._chains.extend(self._chains.lane_of(session_key), tenant, (), -size)
        return bool(found)

    def _prune_records(self, cutoff: float, share: float) -> int:
        removed = 0
        while not self._stopping.is_set() and (ends := self._oldest_to_go(cutoff, share)):
            with holding(self._database, _LOCK):
                removed += sum(self._chains.cut(*end) for end in sorted(ends.items()))
        return removed

    def _oldest_to_go(self, cutoff: float, share: float) -> dict[int, int]:
        """For each lane, the last number of the next batch."""
        oldest = self._run(
            f"SELECT lane, number, moment, length(body) FROM audit ORDER BY number LIMIT {BATCH}"
        )
        excess, ends = self._excess("audit_size", share), {}
        for lane, number, moment, length in oldest:
            if moment >= cutoff and excess <= 0:
                break
            ends[lane] = number
            excess -= length + ROW_BYTES
        return ends

    def _trim(self, name: str, rows: str, limit: int) -> None:
        for (touched,) in self._run(
            f"SELECT touched FROM {rows} ORDER BY touched DESC LIMIT 1 OFFSET ?", (limit,)
        ):
            with holding(self._database, _LOCK):
                self._run(f"DELETE FROM {rows} AND touched <= ?", (touched,))
                loss = f"The store forgot its oldest {name}, past {limit:,}. {AFTER_A_LOSS}"
                self._run("UPDATE store SET loss = ?", (loss,))

    def erase(self, session_key: str | None) -> Removed:
        """Erase one session or, given none, the whole tenant. Tombstones stay."""
        condition, values = "tenant = ?", [self._tenant]
        if session_key is not None:
            condition, values = "tenant = ? AND session_key = ?", [self._tenant, session_key]
        live = self._run(f"SELECT session_key FROM sessions WHERE {condition} AND size > 0", values)
        sessions = sum(self._bury(self._tenant, key) for (key,) in live)
        records = after = 0
        while found := self._run(
            f"""SELECT number FROM audit WHERE {condition} AND number > ?
                ORDER BY number LIMIT {BATCH}""",
            (*values, after),
        ):
            with holding(self._database, _LOCK):
                self._chains.blank([number for (number,) in found])
            records, after = records + len(found), found[-1][0]
        if session_key is None:
            with holding(self._database, _LOCK):
                self._run("DELETE FROM files WHERE tenant = ?", values)
                self._run("DELETE FROM shared WHERE tenant = ?", values)
        removed = Removed(sessions, records)
        self._note("erase", removed)
        self._database.scrub()
        return removed

    def accept_losses(self) -> None:
        with holding(self._database, _LOCK):
            if self._run("UPDATE store SET loss = '' WHERE loss <> '' RETURNING format"):
                self._audit("prune", "A person accepted what the store had lost.")

    def _note(self, event: str, removed: Removed) -> None:
        if any(removed):
            with holding(self._database, _LOCK):
                self._audit(event, str(removed))

    def _audit(self, event: str, reason: str) -> None:
        self._chains.extend(0, self._tenant, [Record(time.time(), "", event, reason=reason)], 0)
