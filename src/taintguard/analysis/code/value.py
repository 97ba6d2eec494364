"""What an expression may be, as far as that can be known without running it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from taintguard.analysis.code import tree
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join

FOREIGN = "<foreign>"
"""Anything from the project's own code, or from a library that is not described."""
MAX_OPTIONS = 48
MAX_TEXT = 200_000


@dataclass(slots=True, eq=False)
class Value:
    """Changed in place, so that every name for a container sees what is put into it."""

    flow: Flow = OPAQUE
    name: str = ""
    """The library's thing that it is: `os.path.join`, `<path>`."""
    owner: Value | None = None
    """What it is a member of."""
    function: tuple[tree.Function, Scope] | None = None
    items: list[Values] | None = None
    fields: dict[str, Values] | None = None
    held: Values = ()
    """What it holds at places that are not known."""

    @property
    def is_plain(self) -> bool:
        return not (self.name or self.function or self.is_container)

    @property
    def is_container(self) -> bool:
        return self.items is not None or self.fields is not None or bool(self.held)

    def contents(self) -> list[Value]:
        groups = [*(self.items or ()), *(self.fields or {}).values(), self.held]
        return [value for group in groups for value in group]

    def hold(self, values: Iterable[Value]) -> None:
        self.held = merge([*self.held, *(value for value in values if value is not self)])


type Values = tuple[Value, ...]
"""Each thing that an expression may be."""


@dataclass(slots=True, eq=False)
class Scope:
    parent: Scope | None = None
    names: dict[str, Values] = field(default_factory=dict)
    outer_names: set[str] = field(default_factory=set)
    returned: Values = ()
    uncertain: int = 0
    """How many branches and loops the present step is inside."""

    def holder_of(self, name: str) -> Scope:
        scope = self
        while name not in scope.names and scope.parent:
            scope = scope.parent
        return scope


def plain(flow: Flow = OPAQUE) -> Values:
    return (Value(flow),)


def _identity(value: Value) -> object:
    if value.is_container or value.function or (value.name and value.name != FOREIGN):
        return id(value)
    # Unknown text that was put together from more unknown text says nothing new.
    flow = value.flow
    return value.name, flow if flow.text.strip(HOLE) or not flow.text else flow[1:]


def merge(values: Iterable[Value]) -> Values:
    """Drop repeats. Of too many options, the later ones become one value that holds their marks."""
    found = list({_identity(value): value for value in values}.values())
    if len(found) <= MAX_OPTIONS:
        return tuple(found)
    kept, rest = found[: MAX_OPTIONS // 2], found[MAX_OPTIONS // 2 :]
    active = {value.name or value.function: value for value in rest}
    active.pop(None, None)
    return (*kept, *active.values(), Value(flow_of(rest).blurred()))


def reachable(values: Iterable[Value]) -> Iterator[Value]:
    """The values, and all that is inside them."""
    waiting = list(values)[::-1]
    seen = set()
    while waiting:
        value = waiting.pop()
        if value not in seen:
            seen.add(value)
            yield value
            if value.is_container:
                waiting += value.contents()[::-1]


def flow_of(values: Sequence[Value]) -> Flow:
    """All the content of some values. The text is exact only for a single string."""
    if len(values) == 1 and not values[0].is_container:
        return values[0].flow
    flows = [value.flow for value in reachable(values)]
    return bounded(join([*flows, OPAQUE], "\n")) if flows else Flow()


def bounded(flow: Flow) -> Flow:
    return flow if len(flow.text) <= MAX_TEXT else flow.with_text(flow.text[:MAX_TEXT] + HOLE)


def flows_of(values: Values) -> list[Flow]:
    """Each option as text. A library's object reads as its path or address."""
    return list(
        dict.fromkeys(
            value.flow if value.name or not value.is_container else flow_of([value]).blurred()
            for value in values
        )
    )


def combinations(parts: Sequence[Values]) -> list[Sequence[Flow]]:
    """Ways to choose one text for each part. Where they are too many, each text is still in one."""
    options = [flows_of(part) or [OPAQUE] for part in parts]
    chosen: list[Sequence[Flow]] = list(islice(product(*options), MAX_OPTIONS + 1))
    if len(chosen) <= MAX_OPTIONS:
        return chosen
    return [[each[n % len(each)] for each in options] for n in range(max(map(len, options)))]


def elements(values: Values) -> Values:
    """What a loop over the values would meet."""
    found: list[Value] = []
    for value in values:
        if value.name or not value.is_container or value.flow is not OPAQUE:
            found.append(value)
        found += [Value(Flow(key)) for key in value.fields or () if not value.name]
        found += value.contents() if not value.name else ()
    return merge(found) or plain()


def derived(values: Sequence[Value]) -> Values:
    """What a harmless function may make of its arguments: any mix of them, or one of them."""
    inside = [inner for value in values if not value.name for inner in value.contents()]
    active = [value for value in (*values, *inside) if value.name not in ("", FOREIGN)]
    active += [value for value in values if value.function]
    result = Value(flow_of(values).blurred(), held=merge(inside))
    return merge([result, *active])
