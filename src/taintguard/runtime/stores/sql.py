"""The lasting store, over SQLite or PostgreSQL."""

from collections.abc import Iterator

from taintguard.core.record import Record
from taintguard.runtime.stores import keys
from taintguard.runtime.stores.base import Query
from taintguard.runtime.stores.chain import BATCH, Chains, Verdict
from taintguard.runtime.stores.database import Database
from taintguard.runtime.stores.encoding import column, decode_record
from taintguard.runtime.stores.retention import Retention
from taintguard.runtime.stores.transaction import SqlTransaction
from taintguard.runtime.stores.upkeep import Removed, Upkeep


class SqlStore:
    """One tenant's view of a database. Pruning and verifying cover every tenant."""

    def __init__(self, database: Database, tenant: str, retention: Retention) -> None:
        self.database = database
        self.tenant = column(tenant)
        self.chains = Chains(database)
        self.upkeep = Upkeep(database, self.tenant, retention)

    def for_tenant(self, tenant: str) -> SqlStore:
        """Another tenant's view, on the same connections."""
        return SqlStore(self.database, tenant, self.upkeep.retention)

    @property
    def key(self) -> bytes:
        return keys.for_tenant(self.database.key, self.tenant)

    @property
    def intact(self) -> bool:
        return not self.notices

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(loss for (loss,) in self.database.run("SELECT loss FROM store") if loss)

    def transaction(self, session_key: str) -> SqlTransaction:
        return SqlTransaction(self, session_key)

    def ends_at(self, session_key: str, cursor: object) -> bool:
        return self.transaction(session_key).ends_at(cursor)

    def records(self, query: Query) -> Iterator[tuple[int, Record]]:
        condition, values = self._condition(query)
        after, horizon = query.after, self.chains.horizon()
        if query.since is not None:
            # Adding 0 keeps the planner on the index of times.
            [(first,)] = self.database.run(
                "SELECT min(number + 0) FROM audit WHERE moment >= ?", (query.since,)
            )
            after = max(after, first - 1 if first else horizon)
        matching = f"FROM audit WHERE {condition} AND number > ? AND number <= ? ORDER BY number"
        if query.last is not None:
            for (before,) in self.database.run(
                f"SELECT number {matching} DESC LIMIT 1 OFFSET ?",
                (*values, after, horizon, query.last),
            ):
                after = before
        while rows := self.database.run(
            f"SELECT number, body {matching} LIMIT {BATCH}", (*values, after, horizon)
        ):
            yield from ((number, decode_record(body)) for number, body in rows)
            after = rows[-1][0] if len(rows) == BATCH else horizon

    def _condition(self, query: Query) -> tuple[str, list[object]]:
        terms, values = ["tenant = ?"], list[object]([self.tenant])
        for name in ("session_key", "workspace", "rule", "tool", "ask"):
            if (value := getattr(query, name)) is not None:
                terms.append(f"{name} = ?")
                values.append(column(value))
        for name, choices in (("event", query.events), ("outcome", query.outcomes)):
            if choices:
                terms.append(f"{name} IN ({','.join('?' * len(choices))})")
                values += map(column, choices)
        if query.since is not None:
            terms.append("moment + 0 >= ?")
            values.append(query.since)
        # A partial index is used only if its own condition is spelled out.
        terms += [f"{name} <> ''" for name in ("rule", "ask") if getattr(query, name)]
        if query.outcomes and "pass" not in query.outcomes:
            terms.append("outcome <> 'pass'")
        return " AND ".join(terms), values

    def session_keys(self, prefix: str, limit: int = 2) -> list[str]:
        """The keys, in a log or in the audit, that begin so."""
        part = "WHERE tenant = ? AND session_key >= ? AND session_key < ? AND session_key <> ''"
        rows = self.database.run(
            f"""SELECT session_key FROM sessions {part} UNION SELECT session_key FROM audit {part}
                ORDER BY 1 LIMIT ?""",
            (*(self.tenant, column(prefix), column(prefix) + "\x7f") * 2, limit),
        )
        return [key for (key,) in rows]

    def verify(self) -> Verdict:
        return self.chains.verify()

    def prune(self, retention: Retention | None = None) -> Removed:
        removed = self.upkeep.prune(retention or self.upkeep.retention)
        self.database.scrub()
        return removed

    def erase_session(self, session_key: str) -> bool:
        return any(self.upkeep.erase(column(session_key)))

    def erase_tenant(self) -> Removed:
        return self.upkeep.erase(None)

    def accept_losses(self) -> None:
        """A person says that no forgotten session will come back, so new ones may start clean."""
        self.upkeep.accept_losses()

    def close(self) -> None:
        self.upkeep.stop()
        self.database.close()
