"""The audit's keyed chains.

A record's seal covers its row and the link from the record before it. A chain's head holds the
next link, which only the key gives, so a cut tail can't be hidden by moving the head back.
Pruning leaves a sealed floor, and erasing a sealed stub. Sessions are spread over lanes, each
its own chain, so that they do not all wait for one row.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

from taintguard.core.errors import StoreError
from taintguard.core.record import Record
from taintguard.runtime.stores.database import Database, Row, holding
from taintguard.runtime.stores.encoding import column, encode, exact

ROW_BYTES = 200
"""Roughly what a row and its index entries take, besides its body."""
BATCH = 500
MAX_PROBLEMS = 100

_SEALED = "tenant, moment, session_key, event, workspace, tool, outcome, rule, ask, body"
_INSERT = f"""INSERT INTO audit (number, lane, place, seal, {_SEALED})
    VALUES ({{next_number}}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_VERIFY_ATTEMPTS = 3


@dataclass(slots=True)
class Verdict:
    checked: int = 0
    erased: int = 0
    pruned: int = 0
    problems: list[str] = field(default_factory=list)

    def report(self, problem: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(problem)


class _Lane(NamedTuple):
    lane: int
    place: int
    link: bytes
    floor_place: int
    floor_seal: bytes
    floor_proof: bytes


class Chains:
    """Methods that write do so in the caller's transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self) -> None:
        for lane in range(self._database.lanes):
            self._database.run(
                "INSERT INTO chains VALUES (?, 0, ?, 0, ?, ?, 0, 0)",
                (lane, self._mac("link", lane, 0, b""), b"", self._mac("floor", lane, 0, b"")),
            )

    def lane_of(self, session_key: str) -> int:
        return crc32(exact(session_key)) % self._database.lanes

    def extend(self, lane: int, tenant: str, records: Sequence[Record], log_growth: int) -> int:
        """Add records, count the bytes that logs grew by, and return the chain's length."""
        run = self._database.run
        head = run("SELECT place, link FROM chains WHERE lane = ? {for_update}", (lane,))
        if not head:
            raise StoreError("A chain of the audit is missing. Restore the store from a backup.")
        place: int = head[0][0]
        link = head[0][1]
        for record in records:
            place += 1
            body = encode(record)
            row = (
                tenant,
                float(record.timestamp),
                column(record.session_key),
                column(record.event),
                column(record.workspace),
                column(record.tool),
                column(record.outcome),
                column(record.rule),
                column(record.ask),
                body,
            )
            seal = self._mac("record", link, row)
            link = self._mac("link", lane, place, seal)
            run(_INSERT, (lane, place, seal, *row))
            run(
                """UPDATE chains SET place = ?, link = ?, audit_size = audit_size + ?,
                    log_size = log_size + ? WHERE lane = ?""",
                (place, link, len(body) + ROW_BYTES, log_growth, lane),
            )
            log_growth = 0
        if log_growth:
            run("UPDATE chains SET log_size = log_size + ? WHERE lane = ?", (log_growth, lane))
        return place

    def cut(self, lane: int, number: int) -> int:
        """Remove a lane's records up to a number, and return how many went."""
        run = self._database.run
        gone = run(
            "DELETE FROM audit WHERE lane = ? AND number <= ? RETURNING place, seal, length(body)",
            (lane, number),
        )
        if gone:
            place, seal, _ = max(gone)
            size = sum(length + ROW_BYTES for *_, length in gone)
            run(
                """UPDATE chains SET floor_place = ?, floor_seal = ?, floor_proof = ?,
                    audit_size = audit_size - ? WHERE lane = ?""",
                (place, seal, self._mac("floor", lane, place, seal), size, lane),
            )
        return len(gone)

    def blank(self, numbers: Sequence[int]) -> None:
        """Replace records by stubs, which keep only their time and their place in the chain."""
        run, freed = self._database.run, dict[int, int]()
        for number in numbers:
            for lane, place, seal, length in run(
                "SELECT lane, place, seal, length(body) FROM audit WHERE number = ?", (number,)
            ):
                proof = self._mac("erased", lane, place, seal)
                run(
                    """UPDATE audit SET tenant = NULL, session_key = '', event = '', workspace = '',
                        tool = '', outcome = 'pass', rule = '', ask = '', body = ?
                        WHERE number = ?""",
                    (proof, number),
                )
                freed[lane] = freed.get(lane, 0) + length - len(proof)
        for lane, size in sorted(freed.items()):
            run("UPDATE chains SET audit_size = audit_size - ? WHERE lane = ?", (size, lane))

    def horizon(self) -> int:
        """A number below which no further record will appear."""
        if self._database.lanes == 1:
            return self._highest()
        return self._settle()[1]

    def verify(self) -> Verdict:
        for _ in range(_VERIFY_ATTEMPTS):
            lanes, horizon = self._settle()
            verdict = self._walk(lanes, horizon)
            # Pruning at the same time can look like a gap.
            if not verdict.problems or verdict.pruned == _pruned(self._settle()[0]):
                break
        return verdict

    def _settle(self) -> tuple[list[_Lane], int]:
        """Lanes commit out of order, so wait for those that have taken a number."""
        with holding(self._database, "horizon"):
            rows = self._database.run(
                f"SELECT {', '.join(_Lane._fields)} FROM chains ORDER BY lane {{for_update}}"
            )
            return [_Lane(*row) for row in rows], self._highest()

    def _highest(self) -> int:
        return int(self._database.run("SELECT coalesce(max(number), 0) FROM audit")[0][0])

    def _walk(self, lanes: list[_Lane], horizon: int) -> Verdict:
        verdict = Verdict(pruned=_pruned(lanes))
        ends = {each.lane: (each.floor_place, each.floor_seal) for each in lanes}
        for lane in set(range(self._database.lanes)) - set(ends):
            verdict.report(f"Chain {lane} is missing.")
        for number, lane, place, seal, *row in self._rows(horizon):
            last_place, last_seal = ends.get(lane, (0, b""))
            ends[lane] = (place, seal)
            erased = row[0] is None
            verdict.checked += 1
            verdict.erased += erased
            if not isinstance(place, int) or place <= last_place:
                ends[lane] = (last_place, last_seal)
                verdict.report(f"Record {number} was added or moved.")
            elif place > last_place + 1:
                verdict.report(f"{place - last_place - 1} missing before record {number}.")
            elif erased and row[-1] != self._mac("erased", lane, place, seal):
                verdict.report(f"Record {number} was blanked, and not by `taintguard erase`.")
            elif not erased and seal != self._mac(
                "record", self._mac("link", lane, last_place, last_seal), row
            ):
                verdict.report(f"Record {number} was edited, or records before it were cut.")
        for each in lanes:
            if each.floor_proof != self._mac("floor", each.lane, each.floor_place, each.floor_seal):
                verdict.report(f"The oldest records of chain {each.lane} were cut.")
            place, seal = ends[each.lane]
            if (each.place, each.link) != (place, self._mac("link", each.lane, place, seal)):
                verdict.report(f"The newest records of chain {each.lane} were cut or changed.")
        return verdict

    def _rows(self, horizon: int) -> Iterator[Row]:
        after = 0
        while rows := self._database.run(
            f"""SELECT number, lane, place, seal, {_SEALED} FROM audit
                WHERE number > ? AND number <= ? ORDER BY number LIMIT {BATCH}""",
            (after, horizon),
        ):
            yield from rows
            after = rows[-1][0]

    def _mac(self, *parts: object) -> bytes:
        key = self._database.key
        return blake2b(encode(parts), key=key, digest_size=16, person=b"audit chain").digest()


def _pruned(lanes: list[_Lane]) -> int:
    return sum(each.floor_place for each in lanes)
