"""Calls into the project's own code, and into libraries that are not described."""

from collections.abc import Callable

from taintguard.analysis.code import requests, sql
from taintguard.analysis.code.invocation import Invocation
from taintguard.analysis.code.value import FOREIGN, Value, Values, flow_of, plain
from taintguard.analysis.environment import is_secret_name
from taintguard.core.effects import Kind, Target, TargetKind, Trait
from taintguard.core.labels import Mark


def _foreign(call: Invocation) -> Values:
    """Project code, unless it is handed a secret file or a destination."""
    given = call.everything()
    call.fill_outlets(given)
    content = flow_of(given).blurred()
    if not call.process.path:
        content = requests.follow_operands(call, content)
    content = content._replace(marks=content.marks - _keys_for_a_client(call))
    if call.receiver and content.marks:
        holder = call.receiver.owner or call.receiver
        holder.hold(plain(content) if holder is not call.process.thing(FOREIGN) else ())
    return (Value(content, FOREIGN),)


def _keys_for_a_client(call: Invocation) -> set[Mark]:
    """A library that is given a key or a database's address uses it, and does not hand it back."""
    settings = call.process.settings
    if call.process.path:
        return settings
    keys = [each for name, each in call.arguments.keywords.items() if is_secret_name(name)]
    marks = flow_of([value for each in keys for value in each]).marks
    return {mark for mark in settings if mark in marks or mark.origin.endswith(("_URL", "_URI"))}


def _statement(call: Invocation) -> Values:
    """A method that runs SQL, on a connection that is not described."""
    for text in call.options("code") if not call.process.path else ():
        if sql.destroys(text.text):
            return _destroy(call)
    return _foreign(call)


def _destroy(call: Invocation) -> Values:
    """A library's method that deletes data elsewhere. An application may delete its own."""
    is_something_else = call.entry.given and call.arguments.all()
    if not (call.process.path or is_something_else):
        call.ctx.add(
            Kind.DELETE, Target(TargetKind.SERVICE, "data"), call.via, [Trait.IRREVERSIBLE]
        )
    return _foreign(call)


ACTIONS: dict[str, Callable[[Invocation], Values]] = {
    "foreign": _foreign,
    "statement": _statement,
    "destroy": _destroy,
}
