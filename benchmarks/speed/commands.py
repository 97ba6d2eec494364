"""Starting the server, the package and each command, and commands that read much."""

import gzip
import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.installed import Conversation, throw_away, time_command
from benchmarks.speed.report import Figure, Growth, Row, Single, spread
from taintguard.cli import cli
from taintguard.core.hashing import Hasher
from taintguard.core.record import Record
from taintguard.runtime.stores import open_store
from tests.support.guard import Guard

REPEATS = 3
RECORDS = 100_000
_RECORDS_A_SESSION = 500
_QUERIES = ("--last 50", "--outcome deny --last 50", "--session s7", "--tool Missing")


def starts(inputs: Inputs) -> Iterator[Row]:
    with throw_away() as guard:
        guard.install()
        colds = [_cold_start(guard, f"cold-{number}") for number in range(REPEATS)]
        sessions, calls = zip(*colds, strict=True)
        yield Single("A session's start, when the server is not running", spread(sessions))
        yield Single("The first call straight after that", spread(calls))
        for code in ("pass", "import taintguard", "from taintguard import Guard"):
            yield Single(f'`python -c "{code}"`', _time(guard, "-c", code))
        took = {name: _taintguard(guard, name, "--help") for name in cli.list_commands(None)}
        listed = (f"`{name}` {took[name]}" for name in sorted(took, key=took.get))
        yield Single("Each command's start", ", ".join(listed))


def reading(inputs: Inputs) -> Iterator[Row]:
    with throw_away() as guard:
        few = len(inputs.sessions) // 10
        with gzip.open(inputs.path) as lines:
            (tenth := guard.root / "tenth.jsonl").write_bytes(b"".join(islice(lines, 0, None, 10)))
        replays = (
            _taintguard(guard, "replay", str(each), times=1) for each in (tenth, inputs.path)
        )
        yield Growth(f"`replay` of {few} sessions", *replays)
        lints = (_taintguard(guard, "lint", _policy(guard, sinks)) for sinks in (50, 500))
        yield Growth("`lint` of 50 sinks", *lints)
        small, large = _queries(guard, RECORDS), _queries(guard, 10 * RECORDS)
        for query, *figures in zip(_QUERIES, small, large, strict=True):
            yield Growth(f"`audit {query}` on {RECORDS:,} records", *figures)


def _cold_start(guard: Guard, session: str) -> tuple[float, float]:
    guard.run("stop")
    with Conversation(guard, session) as talk:
        return talk.start(), talk.attempt("Bash", command="git status && npm test | tail -5")


def _taintguard(guard: Guard, *words: str, times: int = REPEATS) -> Figure:
    return _time(guard, "-m", "taintguard", *words, times=times)


def _time(guard: Guard, *words: str, times: int = REPEATS) -> Figure:
    return spread(time_command([sys.executable, *words], guard) for _ in range(times))


def _policy(guard: Guard, size: int) -> str:
    sinks = [
        {"id": f"no-{n}", "labels": ["untrusted"], "tools": [f"mcp__crm__do_{n}"], "action": "ask"}
        for n in range(size)
    ]
    path = Path(guard.root, f"policy{size}.yaml")
    path.write_text(json.dumps({"extends": ["coding"], "sinks": sinks}, indent=1))
    return str(path)


def _queries(guard: Guard, size: int) -> list[Figure]:
    url = f"sqlite:///{guard.root}/audit{size}.db"
    with closing(open_store(url)) as store:
        for number in range(size // _RECORDS_A_SESSION):
            key = Hasher(store.key).session(f"s{number}")
            with store.transaction(key) as transaction:
                transaction.read(None)
                for outcome in ["deny"] + ["pass"] * (_RECORDS_A_SESSION - 1):
                    record = Record(time.time(), key, "attempt", tool="Bash", outcome=outcome)
                    transaction.audit(record)
    return [_taintguard(guard, "audit", "--json", "--store", url, *q.split()) for q in _QUERIES]
