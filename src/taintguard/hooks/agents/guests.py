"""Copilot and Cursor run the hooks in Claude Code's settings too, with payloads of their own."""

from taintguard.analysis.values import select
from taintguard.core.decision import Decision
from taintguard.hooks import claude
from taintguard.hooks.agents.description import described
from taintguard.hooks.agents.fields import refuse_anothers_call
from taintguard.hooks.host import Caller, Hook, Host, Payload, Reply, host_named

_GUESTS = ("cursor", "copilot")


class ClaudeOrGuest:
    """The `Host` behind Claude Code's hook command, whichever agent runs it."""

    failure = staticmethod(claude.failure)
    past = staticmethod(claude.past)
    installer = staticmethod(claude.installer)
    salvage = staticmethod(claude.salvage)

    def translate(self, payload: Payload, caller: Caller) -> Hook | None:
        sender = _sender(payload, caller)
        hook = sender.translate(payload, caller)
        if sender is claude and not (hook and (hook.events or hook.history)):
            refuse_anothers_call(claude.event_name(payload))
        return hook

    def reply(self, payload: Payload, decision: Decision, caller: Caller) -> Reply:
        return _sender(payload, caller).reply(payload, decision, caller)


def _sender(payload: Payload, caller: Caller) -> Host:
    def shows(sign: str) -> bool:
        return sign[1:] in caller.environment if sign[0] == "$" else bool(select(payload, sign))

    for name in _GUESTS:
        if any(all(map(shows, signs)) for signs in described(name).signs):
            return host_named(name)
    return claude
