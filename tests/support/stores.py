"""Short ways to write to a store and read it back."""

import time

from taintguard.core import facts
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.labels import Mark
from taintguard.core.record import Record, RecordedEffect
from taintguard.core.workspace import LabelledFile, Workspace
from taintguard.runtime.stores import Query

KEY = "a key for tests, of more than 32 characters"
WEB = Mark("untrusted", "blog.example")
TOKEN = Mark("secret", ".env", "github")

EVERY_FACT = [
    facts.Started(
        Workspace("/shop", "/home/dev", remotes={"origin": "x"}, packages=frozenset({"npm:a"}))
    ),
    facts.Lost(),
    facts.Rebuilt(),
    facts.Labelled(WEB),
    facts.Told("untrusted"),
    facts.Cleared(("secret",)),
    facts.Seen("text", b"\0\xff", WEB),
    facts.Noted("page", "blog.example"),
    facts.Counted("send"),
    facts.Asked("a1", "Bash", "hash", "call-1", ("x",), ("y",), 5.5, True),
    facts.Answered("a1", True, expires=9.0),
    facts.Spent("y"),
    facts.Paused(7.0),
]
FILE = LabelledFile(
    frozenset({TOKEN}),
    (
        Effect(
            Kind.SEND, Target(TargetKind.HOST, "drop.example"), "curl", frozenset({Trait.UPLOAD})
        ),
    ),
    "blog.example",
    steered_by=WEB,
)
DENIAL = Record(
    1_800_000_000.25,
    "s",
    "attempt",
    "/shop",
    "Bash",
    "hash",
    "send",
    "deny",
    "deny",
    "secret-out",
    "forbidden_effect",
    "It would send .env.",
    labels=("untrusted",),
    effects=(RecordedEffect("send", "drop.example", "host", "curl", (), (TOKEN,), "", ("r",)),),
)


def record(session="s", **fields):
    return Record(**{"timestamp": time.time(), "session_key": session, "event": "attempt"} | fields)


def write(store, session, *entries):
    """Keep facts and records in one transaction, and return its cursor."""
    with store.transaction(session) as transaction:
        for entry in entries:
            (transaction.audit if isinstance(entry, Record) else transaction.append)(entry)
        return transaction.cursor


def read(store, session, cursor=None):
    with store.transaction(session) as transaction:
        page = transaction.read(cursor)
    return list(page.facts), page.restart


def log(store, session):
    return read(store, session)[0]


def audited(store, **query):
    return [each for _, each in store.records(Query(**query))]
