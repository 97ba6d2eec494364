"""The ways past a stop, narrowest first."""

import shlex
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from taintguard.cli.steering import short
from taintguard.cli.steering.desk import Desk
from taintguard.core.effects import Kind, TargetKind, Trait
from taintguard.core.labels import UNTRUSTED
from taintguard.core.policy import Sink
from taintguard.core.record import Record, RecordedEffect
from taintguard.core.state import State
from taintguard.runtime.monitor import SessionKey

_MOST_OF_A_KIND = 3


class Way(NamedTuple):
    command: str
    does: str


def ways_forward(desk: Desk, stop: Record) -> list[Way]:
    state = desk.monitor.state(SessionKey(stop.session_key))
    sinks = {sink.id: sink for sink in desk.monitor.policy_for(stop.workspace).sinks}
    where = "" if stop.session_key == desk.current else f" --session {short(stop.session_key)}"
    ways = []
    if (ask := state.asks.get(stop.ask)) and time.time() < ask.expires:
        ways.append(Way(f"approve {ask.id}", "Allow this call."))
    if sink := sinks.get(stop.rule):
        for place in list(dict.fromkeys(_trustable(stop, sinks)))[:_MOST_OF_A_KIND]:
            does = "Trust it for this session. Add --project or --always to keep that."
            ways.append(Way(f"trust {shlex.quote(place)}{where}", does))
        for path in _labelled_paths(desk, stop)[:_MOST_OF_A_KIND]:
            does = "Forget that file's labels, once you have read it."
            ways.append(Way(f"clear --files {shlex.quote(path)}{where}", does))
        if labels := _clearable(sink, state):
            named = "" if state.lost else f" {shlex.join(labels)}"
            does = "Take the label off, once you have checked what the agent read."
            ways.append(Way(f"clear{named}{where}", does))
        if sink.pausable:
            ways.append(Way(f"pause 10m{where}", "Let calls through for ten minutes."))
    return [Way(f"taintguard {way.command}", way.does) for way in ways]


def _trustable(stop: Record, sinks: Mapping[str, Sink]) -> Iterator[str]:
    for effect in stop.effects:
        objecting = [sinks.get(rule) for rule in effect.rules]
        if effect.target and objecting and all(_yields_to_trust(s, effect) for s in objecting):
            if effect.target_kind in (TargetKind.HOST.value, TargetKind.PACKAGE.value):
                yield effect.target
            elif effect.target_kind == TargetKind.ADDRESS.value:
                yield f"NAME@{effect.target}"  # The audit holds only an address's domain.


def _yields_to_trust(sink: Sink | None, effect: RecordedEffect) -> bool:
    if sink is None or Trait.IRREVERSIBLE.value in effect.traits:
        return False
    return any(
        Trait.VOUCHED in each.without and (not each.kinds or Kind(effect.kind) in each.kinds)
        for each in sink.effects
    )


def _labelled_paths(desk: Desk, stop: Record) -> list[str]:
    """The files of this call whose remembered labels may be why it was stopped."""
    files = desk.labelled_files()
    paths = dict.fromkeys(e.target for e in stop.effects if e.kind != Kind.WRITE.value)
    return [
        path
        for path in paths
        if (file := files.get(path)) and (file.marks or file.download or file.steered_by)
    ]


def _clearable(sink: Sink, state: State) -> list[str]:
    """The held labels that the rule looks at. Where `untrusted` is one, it is enough."""
    wanted = (*sink.labels, *sink.any_label, *(label for label, _ in sink.after))
    held = [label for label in dict.fromkeys(wanted) if state.holds(label)]
    return [UNTRUSTED] if UNTRUSTED in held and UNTRUSTED in sink.labels else held
