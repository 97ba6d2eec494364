"""Follows every path through a script's branches, loops, chains and pipes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from taintguard.analysis.flow import Flow, join
from taintguard.analysis.shell import tree
from taintguard.analysis.shell.patterns import sample
from taintguard.analysis.shell.state import Snapshot, State, UndecidedError
from taintguard.analysis.shell.streams import STDIN, STDOUT, Descriptors, Pipe, Stream

MAX_UNROLLED = 32

Leaf = tree.Simple | tree.Redirected | tree.For | tree.Test
"""The nodes that have words of their own to expand."""


class Control(ABC):
    def __init__(self, state: State, descriptors: Descriptors) -> None:
        self.ctx, self.state, self.descriptors = state.ctx, state, descriptors
        self.exits: list[Snapshot] = []
        """The states in which a `break`, `return` or `exit` may have skipped what follows."""
        self.failures: list[Snapshot] = []
        """The state that the command at hand leaves if it fails, where that is likely."""
        self.uncalled: dict[str, tree.Node] = {}
        """Functions that a child shell, a hook of the shell or a later script may still call."""

    @abstractmethod
    def run_leaf(self, node: Leaf) -> None: ...

    def run(self, node: tree.Node) -> None:
        if failures := self._attempt(node):
            self.state.merge(failures)

    def _attempt(self, node: tree.Node) -> list[Snapshot]:
        """Read a node as if it succeeds, and return the states that its failure would leave."""
        self.ctx.step()
        if isinstance(node, Leaf):
            try:
                self.run_leaf(node)
            except UndecidedError as undecided:
                self._run_for_each_value(node, undecided.name)
        else:
            self._run_compound(node)
        failures, self.failures = self.failures, []
        return failures

    def _run_compound(self, node: tree.Node) -> None:
        match node:
            case tree.Block(statements):
                for statement in statements:
                    self.run(statement)
            case tree.Pipeline():
                self._pipeline(node)
            case tree.Chain():
                self._chain(node)
            case tree.Subshell(body):
                self.isolated(body, {})
            case tree.Choice(test, branches):
                failures = self._attempt(test)
                self.one_of([partial(self.run, branch) for branch in branches], failures)
            case tree.Loop(test, body):
                self._repeat(partial(self.run, tree.Block((test, body))))
            case tree.Function(name, body):
                self.state.functions[name] = (body,)
                self.uncalled[name] = body

    def _run_for_each_value(self, node: tree.Node, name: str) -> None:
        def run_with(at: int) -> None:
            self.state.variables[name] = values[at : at + 1]
            self.run(node)

        values = self.state.variables[name]
        self.state.readings *= len(values)
        self.one_of([partial(run_with, at) for at in range(len(values))])
        self.state.readings //= len(values)

    def one_of(
        self, branches: Sequence[Callable[[], None]], failures: Sequence[Snapshot] = ()
    ) -> None:
        """Read each branch from the same state. All but the first may also follow a failure."""
        before, ends = self.state.snapshot(), list[Snapshot]()
        self.state.branches += 1
        for branch in branches:
            self.state.restore(before)
            self.state.merge(failures if ends else ())
            branch()
            ends.append(self.state.snapshot())
        self.state.branches -= 1
        self.state.merge([*ends[:-1], ends[-1]._replace(contents=before.contents)])

    def maybe(self, branch: Callable[[], None]) -> None:
        self.one_of([lambda: None, branch])

    def isolated(self, body: tree.Node, descriptors: Descriptors) -> None:
        before, exits, outer = self.state.snapshot(), len(self.exits), self.descriptors
        self.descriptors = outer | descriptors
        self.run(body)
        self.descriptors = outer
        self.state.restore(before)
        del self.exits[exits:]

    def iterate(self, loop: tree.For, items: list[Flow]) -> None:
        def turn(item: Flow) -> None:
            self.state.set(loop.name, item)
            self.run(loop.body)

        if len(items) > MAX_UNROLLED:
            items = [*sample(items, MAX_UNROLLED), join(items[MAX_UNROLLED:]).blurred()]
        for item in items:
            exits = len(self.exits)
            if item.exact:
                turn(item)
                self.state.merge(self.exits[exits:])
            else:
                self._repeat(partial(turn, item))

    def _repeat(self, turn: Callable[[], None]) -> None:
        """Read a loop until a turn changes nothing, or nothing that widening has not covered."""
        exits, start = len(self.exits), self.state.snapshot()
        reach = None
        for turns in count(1):
            before = self.state.snapshot()
            self.maybe(turn)
            self.state.merge(self.exits[exits:])
            if self.state.snapshot() == before:
                return
            if turns > 1:
                reach, earlier = self.state.widen(start), reach
                if reach == earlier:
                    return

    def _pipeline(self, node: tree.Pipeline) -> None:
        source = self.descriptors[STDIN]
        for stage in node.stages[:-1]:
            pipe = Pipe(self.state)
            self.isolated(stage, {STDIN: source, STDOUT: pipe})
            source = Stream(pipe.read())
        # Bash runs the last stage in a subshell, and zsh does not.
        before, outer = self.state.snapshot(), self.descriptors
        self.descriptors = outer | {STDIN: source}
        self.run(node.stages[-1])
        self.descriptors = outer
        self.state.merge([before._replace(contents={})])

    def _chain(self, node: tree.Chain) -> None:
        failures = self._attempt(node.first)
        self.state.branches += 1
        skipped: list[Snapshot] = []
        previous = node.rest[0][0]
        for operator, command in node.rest:
            # At a change of operator, the paths that skipped ahead run again.
            if operator != previous:
                self.state.merge(skipped)
                skipped, previous = [], operator
            skipped.append(self.state.snapshot())
            if operator == "&&":
                skipped += failures
            elif not _exits(command):
                self.state.merge(failures)
            failures = self._attempt(command)
        self.state.branches -= 1
        self.state.merge(skipped + failures)


def _exits(node: tree.Node) -> bool:
    return isinstance(node, tree.Simple) and node.words[:1] == ((tree.Text("exit"),),)
