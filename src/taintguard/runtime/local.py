"""The monitor of this machine's `TAINTGUARD_HOME`."""

from taintguard.policy import PolicyFinder
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import open_store

_CACHED_SESSIONS = 32
"""More than one person has at work at once. Any other is read from the store again."""


def open_monitor(guard_port: int | None = None) -> Monitor:
    policy, machine = PolicyFinder(keeps_copies=True), RealMachine(guard_port)
    return Monitor(open_store(), policy, machine, cached_sessions=_CACHED_SESSIONS)
