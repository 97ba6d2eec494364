"""A subagent with a session id of its own still shares its parent's session."""

from dataclasses import replace

from taintguard.hooks.host import Hook
from taintguard.runtime.monitor import Monitor, SessionKey

_LINKS = "subagents"
"""The links are kept through a session that has no log, so none has to be read."""


def adopted(monitor: Monitor, hook: Hook) -> Hook:
    """The hook as one of the session at the top. Links are stored, to outlast the server."""
    if hook.parent is None or not hook.session:
        return hook
    own = monitor.session_key(hook.session)
    parent = hook.parent and monitor.session_key(hook.parent)
    with monitor.store.transaction(monitor.session_key(_LINKS)) as transaction:
        transaction.read(None)
        top = transaction.recall(f"parent:{own}")
        if parent and not top:
            top = transaction.recall(f"parent:{parent}") or str(parent)
            transaction.keep(f"parent:{own}", top)
    if not top:
        return hook
    session = SessionKey(top)
    events = [replace(event, session=session) for event in hook.events]
    return hook._replace(session=session, events=events)
