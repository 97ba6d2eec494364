"""One call of a described library function, with its arguments sorted by role."""

from collections import defaultdict
from typing import TYPE_CHECKING

from taintguard.analysis.code.library import Arguments, Entry
from taintguard.analysis.code.value import Scope, Value, Values, flow_of, flows_of, merge, plain
from taintguard.analysis.context import Context
from taintguard.analysis.flow import OPAQUE, Flow

if TYPE_CHECKING:
    from taintguard.analysis.code.process import Process

OTHER = "other"
_OUTLETS = ("<writer>", "<connection>", "<buffer>", "<stdout>", "<process>")
_RECORD_ROLES = ("options", "url")


class Invocation:
    def __init__(
        self,
        process: Process,
        entry: Entry,
        receiver: Value | None,
        arguments: Arguments,
        scope: Scope,
    ) -> None:
        self.process = process
        self.ctx: Context = process.ctx
        self.via: str = process.script.via
        self.entry: Entry = entry
        self.receiver, self.arguments, self.scope = receiver, arguments, scope
        self.roles: defaultdict[str, Values] = defaultdict(tuple)
        roles = entry.takes.split()
        if roles and roles[0].startswith("("):
            self.give(roles.pop(0).strip("()"), (receiver,) if receiver else ())
        for index, role in enumerate(roles):
            self.give(role, arguments.at(index))
        for values in (*arguments.positional[len(roles) :], arguments.loose):
            self.give(OTHER, values)
        self._give_keywords(arguments.keywords)
        for role, text in entry.given.items():
            self.roles[role] = self.roles[role] or plain(Flow(text))

    def give(self, role: str, values: Values) -> None:
        for value in values:
            if role in _RECORD_ROLES and value.fields is not None and not value.name:
                self._give_keywords(value.fields)
                self.roles[OTHER] += value.held
            elif not value.function:
                self.roles[role] += (value,)

    def _give_keywords(self, keywords: dict[str, Values]) -> None:
        for keyword, values in keywords.items():
            self.roles[self.process.library.roles.get(keyword, OTHER)] += values

    def options(self, role: str) -> list[Flow]:
        """Each text that a role may have. One that is not given is not known."""
        return flows_of(merge(self.roles[role])) or [OPAQUE]

    def content(self, *roles: str) -> Flow:
        return flow_of([value for role in roles for value in self.roles[role]])

    def everything(self) -> list[Value]:
        """The arguments, and the receiver unless it is only a module."""
        receiver = self.receiver
        is_object = receiver and (not receiver.name or receiver.name.startswith("<"))
        return [*([receiver] if receiver and is_object else ()), *self.arguments.all()]

    def made(self, flow: Flow) -> Value:
        return Value(flow, self.entry.returns)

    def fill_outlets(self, given: list[Value]) -> bool:
        """Write the other values to each stream among them, and say whether there was one."""
        outlets = [
            value for value in given if value.name in _OUTLETS and value is not self.receiver
        ]
        content = [value for value in given if value not in outlets]
        for outlet in outlets if content else ():
            written = Arguments([plain(flow_of(content).blurred())])
            self.process.call_method(outlet, Flow("write"), written, self.scope)
        return bool(outlets)
