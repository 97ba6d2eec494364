"""What each `does` of a library entry means. Those here only pass values on."""

import re
from collections.abc import Callable

from taintguard.analysis.code import foreign, requests, storage, strings, subprocesses
from taintguard.analysis.code.invocation import Invocation
from taintguard.analysis.code.library import Arguments
from taintguard.analysis.code.strings import scrambled
from taintguard.analysis.code.value import FOREIGN, Value, Values, derived, flow_of, merge, plain
from taintguard.analysis.flow import HOLE, Flow, join

_VARIABLE = re.compile(r"\$\{?(\w+)\}?")


def _derive(call: Invocation) -> Values:
    """A harmless function. Handed a stream, it may write its other arguments there."""
    given = call.everything()
    call.fill_outlets(given)
    receiver = call.receiver
    if receiver in given and receiver and len(given) > 1:
        added = flow_of(given[1:]).blurred()
        if added.marks and not receiver.flow.exact:
            _keep_in(receiver, plain(added))
    return derived(given)


def _keep_in(container: Value | None, values: Values) -> None:
    while container and container.name != FOREIGN:
        container.hold(values)
        container = container.owner


def _keep(call: Invocation) -> Values:
    """Put the arguments into a container."""
    added = [value for value in call.everything() if value not in call.roles["container"]]
    for container in call.roles["container"]:
        in_order = call.entry.given and not call.scope.uncertain
        if container.items is not None and in_order:
            container.items += call.arguments.positional
            container.hold(call.arguments.loose)
        else:
            inside = [inner for value in added if not value.name for inner in value.contents()]
            _keep_in(container, (*added, *inside))
            _keep_in(container.owner, tuple(added))
    return merge([*call.roles["container"], *added])


def _same(call: Invocation) -> Values:
    return merge(call.roles["value"]) or (Value(items=[]),)


def _get(call: Invocation) -> Values:
    evaluator = call.process.evaluator
    found = [
        value
        for owner in call.roles["container"]
        for key in call.options("key")
        for value in evaluator.member(owner, key)
    ]
    return merge([*found, *call.roles["other"]])


def _set(call: Invocation) -> Values:
    for owner in call.roles["container"]:
        for key in call.options("key"):
            call.process.evaluator.store(owner, key, merge(call.roles["value"]))
    return _get(call)


def _record(call: Invocation) -> Values:
    """An object that only holds its arguments until another call uses them."""
    named = {role: merge(values) for role, values in call.roles.items() if values}
    if call.entry.takes:
        return (Value(fields=named),)
    return (Value(fields=dict(call.arguments.keywords), held=derived(call.everything())),)


def _buffer(call: Invocation) -> Values:
    return (Value(name="<buffer>", held=merge(call.arguments.all())),)


def _promise(call: Invocation) -> Values:
    promise = Value(items=[])
    settle = Arguments(loose=(Value(name="<buffer>.write", owner=promise),))
    for executor in call.arguments.at(0):
        call.process.evaluator.call(executor, settle, call.scope)
    return (promise, *promise.held)


def _print(call: Invocation) -> Values:
    given = call.arguments.all()
    if not (call.arguments.keywords and call.fill_outlets(given)):
        call.process.printed.append(flow_of(given))
    return plain()


def _variable(call: Invocation) -> Values:
    values = [Value(call.process.variable(name)) for name in call.options("key")]
    return merge([*values, *call.roles["other"]])


def _decode(call: Invocation) -> Values:
    return plain(flow_of(call.everything())._replace(text=HOLE, decoded=True))


def _scramble(call: Invocation) -> Values:
    """Reorder or cut: a list keeps its items, and a literal's text is hidden."""
    values = call.roles["value"]
    lists = [value for value in values if not value.is_plain]
    pieces = [Value(scrambled(value.flow)) for value in values if value.is_plain]
    spelled = [Value(scrambled(v.flow)) for each in lists for v in each.contents() if _is_letter(v)]
    return merge([*pieces, *spelled[:1], *(derived(lists) if lists else ())])


def _is_letter(value: Value) -> bool:
    return value.is_plain and len(value.flow.text) == 1


def _bytes(call: Invocation) -> Values:
    """`Buffer.from`, which decodes if it is given an encoding or a list of numbers."""
    encoding = call.content("ignored").text
    is_text = not any(value.items for value in call.roles["value"])
    return _same(call) if is_text and encoding in ("", "utf8", "utf-8") else _decode(call)


def _keys(call: Invocation) -> Values:
    records = [value for value in call.arguments.all() if value.name != "<environment>"]
    return derived(records)


def _expand(call: Invocation) -> Values:
    def expanded(text: Flow) -> Flow:
        parts = _VARIABLE.split(text.text)
        return join(
            call.process.variable(Flow(part)) if index % 2 else text.with_text(part)
            for index, part in enumerate(parts)
        )

    return merge(Value(expanded(text)) for text in call.options("value"))


def _global(call: Invocation) -> Values:
    call.scope.outer_names.update(value.flow.text for value in call.arguments.all())
    return plain()


def _unknown(call: Invocation) -> Values:
    call.process.unknown()
    return (Value(flow_of(call.everything()).blurred(), FOREIGN),)


ACTIONS: dict[str, Callable[[Invocation], Values]] = {
    "derive": _derive,
    "same": _same,
    "members": lambda call: _same(call) if call.roles["value"] else _unknown(call),
    "clean": lambda call: plain(),
    "keep": _keep,
    "get": _get,
    "set": _set,
    "record": _record,
    "buffer": _buffer,
    "promise": _promise,
    "print": _print,
    "variable": _variable,
    "input": lambda call: plain(call.process.script.stdin.blurred()),
    "arguments": lambda call: derived([call.process.thing("<argv>")]),
    "decode": _decode,
    "scramble": _scramble,
    "bytes": _bytes,
    "keys": _keys,
    "expand": _expand,
    "global": _global,
    "unknown": _unknown,
    "text": strings.transform,
    **foreign.ACTIONS,
    **storage.ACTIONS,
    **requests.ACTIONS,
    **subprocesses.ACTIONS,
}
WITHOUT_CALLBACKS = frozenset({"keep", "get", "set", "print", "promise", "same", "record"})
