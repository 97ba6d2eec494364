"""A session in one short line."""

import time

from taintguard.core.policy import Mode
from taintguard.core.reasons import printable
from taintguard.runtime.monitor import Monitor


def status_line(monitor: Monitor, session: str) -> str:
    state = monitor.state(session)
    if not state.started:
        return "TaintGuard: no event yet"
    policy = monitor.policy_for(state.workspace.root)
    labels = "history not known" if state.lost else ", ".join(map(printable, state.labels))
    parts = [labels or "clean"]
    if state.paused_until > time.time():
        parts.append(time.strftime("paused until %H:%M", time.localtime(state.paused_until)))
    if policy.mode is Mode.OBSERVE:
        parts.append("only observing")
    if policy.problems:
        parts.append("policy problem, see /taintguard status")
    return f"TaintGuard: {' · '.join(parts)}"
