"""What a shell remembers, with every value that it may have after a branch."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from taintguard.analysis import environment
from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.shell.tree import Node

MAX_ALTERNATIVES = 16
MAX_READINGS = 64
"""How many times one command is read, for the combinations of its variables' values."""

# Kept among the variables, under names that no script can spell.
FOLDER = " folder"
PUSHED_FOLDERS = " pushed"
ARGUMENTS = " arguments"

type Value = tuple[Flow, ...]
"""An array's items. A plain variable has one, and an unset variable has none."""
type Table[T] = dict[str, tuple[T | None, ...]]
"""Each name's alternatives, where None is whatever it was before this call."""

_ENTRIES_PER_STEP = 16


class UndecidedError(Exception):
    """A variable has several values, so the command at hand must be read once for each."""

    def __init__(self, name: str) -> None:
        self.name = name


class Snapshot(NamedTuple):
    variables: Table[Value]
    functions: Table[Node]
    contents: dict[str, Flow]


class State:
    def __init__(self, ctx: Context, script: Script) -> None:
        self.ctx = ctx
        self.variables: Table[Value] = {k: ((v,),) for k, v in (script.env or {}).items()}
        self.variables[FOLDER] = ((Flow(ctx.cwd),),)
        self.variables[ARGUMENTS] = (tuple(script.args),)
        self.functions: Table[Node] = {}
        self.references: dict[str, str] = {}
        """The names that `declare -n` made stand for others."""
        self.loaded = EMPTY
        """Content that has set variables whose names are not known, such as a sourced `.env`."""
        self.locals: list[Table[Value]] = []
        """For each function in progress, what its local variables hide."""
        self.last_argument = OPAQUE
        self.readings = 1
        self.branches = 0
        """How many branches deep the command at hand is."""

    def own(self, name: str) -> Value | None:
        """A variable that this call has set."""
        alternatives = self.variables.get(name, (None,))
        if len(alternatives) == 1:
            return alternatives[0]
        if self.readings * len(alternatives) <= MAX_READINGS:
            raise UndecidedError(name)
        return (self.summary(name),)

    def suppose(self, claim: str) -> bool | None:
        """Have the command at hand read with a claim both true and false, if there is room."""
        name = f" {claim}"
        if len(self.variables.get(name, ())) != 1:
            if self.readings * 2 > MAX_READINGS:
                return None
            self.variables[name] = ((), (EMPTY,))
        return bool(self.own(name))

    def get(self, name: str) -> Value:
        name = self.references.get(name, name)
        value = self.own(name)
        return (self._inherited(name),) if value is None else value

    def scalar(self, name: str) -> Flow:
        return join(self.get(name)[:1])

    def set(self, name: str, *items: Flow) -> None:
        self.variables[self.references.get(name, name)] = (items,)

    def _inherited(self, name: str) -> Flow:
        value = environment.variable(self.ctx, name)
        return value if value.exact else join((value, self.loaded)).with_text(value.text)

    def load(self, content: Flow) -> None:
        self.loaded = join((self.loaded, content)).blurred()

    def summary(self, name: str) -> Flow:
        """One flow for all of a variable's alternatives."""
        values = self.variables[name]
        if len(values) == 1 and values[0]:
            return join(values[0], " ")
        return either(self._inherited(name) if v is None else join(v, " ") for v in values)

    def environment(self) -> dict[str, Flow]:
        self._charge()
        return {name: self.summary(name) for name in self.variables if name[:1] != " "}

    def snapshot(self) -> Snapshot:
        self._charge()
        return Snapshot(dict(self.variables), dict(self.functions), dict(self.ctx.contents))

    def restore(self, snapshot: Snapshot) -> None:
        self.variables, self.functions = dict(snapshot.variables), dict(snapshot.functions)

    def merge(self, others: Sequence[Snapshot]) -> None:
        """Allow for the shell being in any of these states too."""
        for other in others:
            self.ctx.step()
            self._charge()
            for name in _merge(self.variables, other.variables):
                if len(self.variables[name]) > MAX_ALTERNATIVES:
                    self.set(name, self.summary(name))
            _merge(self.functions, other.functions)
            for path, earlier in other.contents.items():
                latest = self.ctx.contents.get(path, earlier)
                if latest is not earlier and not _covers(latest, earlier):
                    self.ctx.contents[path] = join((earlier, latest), "\n")

    def widen(self, before: Snapshot) -> tuple[list[str], Flow]:
        """Allow for more turns of a loop, in which anything changed may reach any other.

        Returns the variables that have changed, and what they may now hold.
        """
        changed = [
            name
            for name, values in self.variables.items()
            if name[:1] != " " and values != before.variables.get(name)
        ]
        anything = join(map(self.summary, changed)).blurred()
        for name in changed:
            self.variables[name] = tuple(dict.fromkeys((*self.variables[name], (anything,))))
        return changed, anything

    @contextmanager
    def temporarily(self, names: Iterable[str]) -> Iterator[None]:
        hidden = {name: self.variables.get(name, (None,)) for name in names}
        try:
            yield
        finally:
            self.reveal(hidden)

    def reveal(self, hidden: Table[Value]) -> None:
        for name, values in hidden.items():
            self.variables[name] = values
            if values == (None,):
                del self.variables[name]

    def _charge(self) -> None:
        entries = len(self.variables) + len(self.functions) + len(self.ctx.contents)
        self.ctx.steps += entries // _ENTRIES_PER_STEP


def either(flows: Iterable[Flow]) -> Flow:
    """One of several values: not known as a whole, though each of its words is still there."""
    distinct = tuple(dict.fromkeys(flows))
    if len(distinct) <= 1:
        return join(distinct)
    whole = join((OPAQUE, *distinct), "\n")
    return whole.with_text("\n".join(dict.fromkeys(whole.text.split("\n"))))


def _covers(latest: Flow, earlier: Flow) -> bool:
    return earlier.text.strip(HOLE) in latest.text and earlier.marks <= latest.marks


def _merge[T](table: Table[T], other: Table[T]) -> list[str]:
    """Add another table's alternatives, and return the names that differed."""
    if table == other:
        return []
    differing = [name for name in table | other if table.get(name) != other.get(name)]
    for name in differing:
        kept = list(other.get(name, (None,)))
        table[name] = (*kept, *(value for value in table.get(name, (None,)) if value not in kept))
    return differing
