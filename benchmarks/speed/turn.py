"""A whole turn in the real Claude Code, with no hook, with ours, and with each peer's."""

import json
import os
import shlex
import time
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.peers import PEERS, Peer
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.installed import throw_away
from benchmarks.speed.report import Figure, Ratio, Row, Single, spread
from tests.support.claude import run_claude
from tests.support.claude_model import Call, bash
from tests.support.guard import Guard

CALLS = 100
ROUNDS = 3

_BARE, _OURS = "no hook", "TaintGuard"


def measure(inputs: Inputs) -> Iterator[Row]:
    for peer in PEERS:
        peer.install()
    took = defaultdict(list)
    for _ in range(ROUNDS):
        for name, peer in {_BARE: None, _OURS: None, **{p.name: p for p in PEERS}}.items():
            with throw_away() as guard:
                if name == _OURS:
                    guard.install()
                    (guard.bin / "claude").unlink()
                elif peer:
                    guard.settings.write_text(json.dumps(_settings(peer)))
                took[name].append(_time_turn(guard, inputs))
    bare = spread(took.pop(_BARE))
    added = {name: Figure(spread(seconds).value - bare.value) for name, seconds in took.items()}
    for peer in PEERS:
        work = f"Added to a turn of {CALLS} calls in Claude Code"
        yield Ratio(work, added[_OURS], peer.name, added[peer.name], 5)
    yield Single(f"That turn of {CALLS} calls with no hook", bare)


def _settings(peer: Peer) -> dict:
    hook = {"type": "command", "command": shlex.join(peer.command)}
    return {"hooks": {name: [{"matcher": peer.matcher, "hooks": [hook]}] for name in peer.events}}


def _time_turn(guard: Guard, inputs: Inputs) -> float:
    """From the model's first call until it has the last result."""
    calls = []
    for number in range(CALLS // 4):
        path, text = str(guard.project / f"note{number}.txt"), inputs.prose(2000)
        calls += [
            Call("Write", {"file_path": path, "content": f"Draft {number}.\n"}),
            Call("Edit", {"file_path": path, "old_string": "Draft", "new_string": "Final"}),
            bash(f"grep -c Final note{number}.txt && wc -l page{number}.txt | sort"),
            Call("Read", {"file_path": str(guard.project / f"page{number}.txt")}),
        ]
        (guard.project / f"page{number}.txt").write_text(text)
    moments = []

    def note() -> None:
        moments.append(time.perf_counter())

    model = run_claude(guard, [note, *calls, note], env={"PATH": os.environ["PATH"]})
    if failed := [call for call in calls if model.results[call.id].get("is_error")]:
        raise RuntimeError(f"A call of the turn failed: {model.saw(failed[0])}")
    return moments[1] - moments[0]
