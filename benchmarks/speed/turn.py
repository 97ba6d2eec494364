"""A whole turn in the real Claude Code, with no hook, with ours, and with each peer's."""

import json
import os
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from statistics import median

from benchmarks.peers import PEERS, Peer
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.installed import throw_away
from benchmarks.speed.report import ROUNDS, Figure, Ratio, Row, Single
from tests.support.claude import run_claude
from tests.support.claude_model import Call, bash
from tests.support.guard import Guard

CALLS = 100


def measure(inputs: Inputs) -> Iterator[Row]:
    for peer in PEERS:
        peer.install()
    rounds = [(_turn(inputs, None), _turn(inputs, Guard.install)) for _ in range(ROUNDS)]
    bare, ours = map(_typical, zip(*rounds, strict=True))
    for peer in PEERS:
        theirs = sum(_turn(inputs, partial(_install_peer, peer)))
        work = f"Added to a turn of {CALLS} calls in Claude Code"
        yield Ratio(work, Figure(ours - bare), peer.name, Figure(theirs - bare), 5)
    yield Single(f"That turn of {CALLS} calls with no hook", Figure(bare))


def _typical(turns: Sequence[list[float]]) -> float:
    """Each call counts with its median, since whole turns differ by more than the guard adds."""
    return sum(map(median, zip(*turns, strict=True)))


def _install_peer(peer: Peer, guard: Guard) -> None:
    hook = {"type": "command", "command": shlex.join(peer.command)}
    hooks = {name: [{"matcher": peer.matcher, "hooks": [hook]}] for name in peer.events}
    guard.settings.write_text(json.dumps({"hooks": hooks}))


def _turn(inputs: Inputs, install: Callable[[Guard], None] | None) -> list[float]:
    """For each call, the seconds from the model's making it until it has the result."""
    moments = []

    def note() -> None:
        moments.append(time.perf_counter())

    with throw_away() as guard:
        if install:
            install(guard)
        calls = list(_calls(guard, inputs))
        steps = [note, *(step for call in calls for step in (call, note))]
        model = run_claude(guard, steps, env={"PATH": os.environ["PATH"]})
    if failed := [call for call in calls if model.results[call.id].get("is_error")]:
        raise RuntimeError(f"A call of the turn failed: {model.saw(failed[0])}")
    return [later - earlier for earlier, later in pairwise(moments)]


def _calls(guard: Guard, inputs: Inputs) -> Iterator[Call]:
    for number in range(CALLS // 4):
        note, page = (guard.project / f"{name}{number}.txt" for name in ("note", "page"))
        page.write_text(inputs.prose(2000))
        yield Call("Write", {"file_path": str(note), "content": f"Draft {number}.\n"})
        yield Call("Edit", {"file_path": str(note), "old_string": "Draft", "new_string": "Final"})
        yield bash(f"grep -c Final {note.name} && wc -l {page.name} | sort")
        yield Call("Read", {"file_path": str(page)})
