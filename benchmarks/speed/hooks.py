"""The hooks on the real sessions' calls, beside the peers and beside `cat`."""

import json
import os
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.peers import PEERS
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.installed import (
    Conversation,
    client_command,
    make_repository,
    throw_away,
    time_command,
)
from benchmarks.speed.report import Figure, Ratio, Row, Single, memory, spread, timed
from taintguard.review.scenarios import Scenario
from tests.support.guard import Guard

CALLS_FOR_EACH_CAT = 5
IDLE_SECONDS = 5

_RECORDED_HOME = re.compile(r"/(?:Users|home)/dev\b")
_CAT = shutil.which("cat")
_ATTEMPT, _RESULT = "PreToolUse", "PostToolUse"


def measure(inputs: Inputs) -> Iterator[Row]:
    for peer in PEERS:
        peer.install()
    with throw_away() as guard:
        guard.install()
        took = defaultdict(list)
        for number, session in enumerate(inputs.sessions):
            _play(guard, _moved_in(session, guard, number), took)
        yield from _ratios({name: spread(seconds) for name, seconds in took.items()})
        yield from _at_rest(guard)


def _moved_in(session: Scenario, guard: Guard, number: int) -> list[dict]:
    """Its events, in a real repository in the throw-away home."""
    events = json.loads(_RECORDED_HOME.sub(str(guard.home), json.dumps(session.events)))
    root = Path(events[0]["cwd"]).resolve()
    if not root.is_relative_to(guard.home):
        root = guard.project
    make_repository(root)
    return [event | {"cwd": str(root), "session_id": f"real-{number}"} for event in events]


def _play(guard: Guard, events: list[dict], took: dict[str, list[float]]) -> None:
    """Each contender takes its turn in every session, so that a busy moment slows them alike."""
    calls = [event for event in events if event["hook_event_name"] == _ATTEMPT]
    # A peer takes a hundred times as long, so each command is tried on one call a session.
    sampled = [call for call in calls[len(calls) // 2 :] if all(p.hears(call) for p in PEERS)][:1]
    with Conversation(guard, events[0]["session_id"]) as conversation:
        for event in events:
            if event in sampled:
                took["client"].append(_time_on(client_command(guard), guard, event))
            else:
                took[event["hook_event_name"]].append(conversation.send(event))
    took["cat"] += [timed(_cat, json.dumps(call).encode()) for call in calls[::CALLS_FOR_EACH_CAT]]
    for peer in PEERS:
        took[peer.name] += [_time_on(peer.command, guard, call) for call in sampled]


def _time_on(command: list[str], guard: Guard, event: dict) -> float:
    return time_command(command, guard, json.dumps(event).encode())


def _cat(payload: bytes) -> None:
    """Started by the bare system calls, since `subprocess` would raise this floor."""
    reading, writing = os.pipe()
    streams = [
        (os.POSIX_SPAWN_DUP2, reading, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
    ]
    pid = os.posix_spawn(_CAT, [_CAT], {}, file_actions=streams)
    os.close(reading)
    os.write(writing, payload)
    os.close(writing)
    os.waitpid(pid, 0)


def _ratios(took: dict[str, Figure]) -> Iterator[Row]:
    http = took[_ATTEMPT]
    for peer in PEERS:
        yield Ratio("HTTP hook", http, peer.name, took[peer.name], 50)
    faster = min((peer.name for peer in PEERS), key=lambda name: took[name].value)
    slowest_calls, usual = Figure(http.p99), Figure(took[faster].value)
    yield Ratio("HTTP hook, 99th percentile", slowest_calls, f"{faster}, median", usual, 10)
    yield Ratio("HTTP hook", http, "starting `cat`", took["cat"], 2)
    yield Ratio("Command client", took["client"], faster, took[faster], 3)
    yield Single("HTTP hook, a real result", took[_RESULT])


def _at_rest(guard: Guard) -> Iterator[Row]:
    processes = (guard.supervisor(), guard.worker())
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(IDLE_SECONDS)
    used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
    yield Single(f"The server's CPU time in {IDLE_SECONDS} idle seconds", Figure(used))
    sizes = [process.memory_full_info() for process in processes]
    resident, own = memory(sum(each.rss for each in sizes)), memory(sum(each.uss for each in sizes))
    yield Single("The idle server after all the sessions", f"{resident} resident, {own} private")
