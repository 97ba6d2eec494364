"""The monitor of this machine's `TAINTGUARD_HOME`."""

from taintguard.policy import PolicyFinder
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import open_store


def open_monitor(guard_port: int | None = None) -> Monitor:
    return Monitor(open_store(), PolicyFinder(keeps_copies=True), RealMachine(guard_port))
