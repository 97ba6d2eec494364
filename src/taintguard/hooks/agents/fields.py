"""Reading a payload by the paths in its agent's description."""

import re
from dataclasses import dataclass

from taintguard.analysis.tools.arguments import decoded, tested
from taintguard.analysis.tools.description import listed
from taintguard.analysis.values import items, select
from taintguard.core.errors import InputError
from taintguard.hooks import claude
from taintguard.hooks.agents.description import AgentDescription, Event, described
from taintguard.hooks.host import HOSTS, Payload


@dataclass(frozen=True, slots=True)
class Message:
    """A payload whose event is known."""

    agent: AgentDescription
    event: Event
    payload: Payload

    def value(self, field: str) -> object:
        for path in self._paths(field):
            if found := select(self.payload, path):
                return found[0] if len(found) == 1 else found
        return None

    def texts(self, field: str) -> list[str]:
        found = items(self.value(field))
        texts = [each for each in found if isinstance(each, str)]
        if len(texts) < len(found):
            raise InputError(f"The event's {self._paths(field)[0]} must be text.")
        return texts

    def text(self, field: str) -> str:
        return next(iter(self.texts(field)), "")

    def output(self) -> object:
        """What the model gets from a call."""
        output = self.value("error" if self.event.means == "failure" else "output")
        if self.agent.json_output:
            return decoded(output)
        return [*map(self._opened, output)] if isinstance(output, list) else self._opened(output)

    def _opened(self, part: object) -> object:
        if not isinstance(part, str):
            return part
        if self.agent.saved_to and (notice := re.search(self.agent.saved_to, part)):
            return f"<persisted-output> saved to: {notice[1]}\n{part}"  # Claude Code's notice
        return part.removeprefix(self.agent.envelope[0]).removesuffix(self.agent.envelope[1])

    def _paths(self, field: str) -> tuple[str, ...]:
        return listed(self.event.fields.get(field) or getattr(self.agent.fields, field))


def message_of(agent: AgentDescription, payload: Payload) -> Message | None:
    """None for an event of no interest."""
    named = [payload[key] for key in listed(agent.fields.event) if payload.get(key)]
    for event in agent.events:
        if named[0] in (event.name, *listed(event.also)) if named else event.has in payload:
            is_excepted = any(tested(dict(event.unless), payload))
            return None if is_excepted else Message(agent, event, payload)
    if not named and not any(key in payload for key in listed(agent.fields.session)):
        raise InputError(f"This is not one of the events that {agent.title} sends.")
    if not named and any(key in payload for key in listed(agent.fields.tool)):
        raise InputError(f"The event has no {listed(agent.fields.event)[0]}.")
    if named:
        refuse_anothers_call(named[0])
    return None


def refuse_anothers_call(event: object) -> None:
    """A hook that was given the wrong agent's name would otherwise let every call pass."""
    for name in HOSTS:
        if name == "claude":
            calls = [claude.ATTEMPT]
        else:
            calls = [each.name for each in described(name).events if each.means == "attempt"]
        if event in calls:
            raise InputError(f"{event} is another agent's event. Use `taintguard hook {name}`.")
