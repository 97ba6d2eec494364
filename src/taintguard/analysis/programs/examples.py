"""Checks the examples that stand beside a program's description."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import Flow
from taintguard.analysis.programs.description import ProgramDescription
from taintguard.core.effects import Effect, Kind, Trait
from taintguard.core.labels import PRIVATE, SECRET, UNTRUSTED

NOTHING = "nothing"

_QUIET_KINDS = frozenset({Kind.READ, Kind.RUN})
_MUST_BE_SAID = frozenset(
    {
        *(Trait.GUARD, Trait.SETTINGS, Trait.VITAL, Trait.IRREVERSIBLE, Trait.RELEASE),
        *(Trait.PERSISTENT, Trait.DOWNLOADED, Trait.DELEGATED, SECRET),
        *(kind for kind in Kind if kind not in _QUIET_KINDS),
    }
)


class _Found(NamedTuple):
    kind: str
    target: list[str]
    qualities: list[str]

    @property
    def words(self) -> list[str]:
        return [self.kind, *self.target, *self.qualities]

    @property
    def notable(self) -> frozenset[str]:
        """What could stop a call. A read matters only through where its content goes."""
        return _MUST_BE_SAID.intersection(
            () if self.kind == Kind.READ else (self.kind, *self.qualities)
        )


def failed_examples(
    description: ProgramDescription, new_context: Callable[[], Context]
) -> list[str]:
    """A sentence for each example whose command does not have the effects that it lists."""
    failures = (check_example(new_context(), *each) for each in examples_of(description))
    return [failure for failure in failures if failure]


def examples_of(description: ProgramDescription) -> Iterator[tuple[str, str]]:
    yield from description.examples.items()
    for changes in (description.when, description.subcommands, description.verbs):
        for change in changes.values():
            if isinstance(change, ProgramDescription):
                yield from examples_of(change)


def check_example(ctx: Context, command: str, expected: str) -> str:
    """Say how a command differs from what is expected of it, if it does. Nothing is run.

    `expected` has a phrase for each effect, with commas between: its kind and any of its target,
    traits and labels. What could stop a call must not be left out.
    """
    output = ctx.run_script(Script("shell", Flow(command), "example"))
    found = [_describe(ctx, effect) for effect in ctx.effects]
    found.append(_Found("prints", [], sorted({mark.label for mark in output.marks})))
    phrases = [] if expected == NOTHING else [set(each.split()) for each in expected.split(",")]
    said = set().union(*phrases)
    is_met = all(any(phrase <= set(each.words) for each in found) for phrase in phrases)
    if is_met and all(each.notable <= said for each in found):
        return ""
    shown = (" ".join(each.words) for each in found if each.notable or each.kind in said)
    actual = ", ".join(dict.fromkeys(shown)) or NOTHING
    return f"`{command}` should give `{expected}`, but gives `{actual}`."


def _describe(ctx: Context, effect: Effect) -> _Found:
    name = effect.target.name.removeprefix(f"{ctx.workspace.root}/")
    name = name.replace(f"{ctx.machine.home}/", "~/")
    labels = {mark.label for mark in effect.carries} & {SECRET, PRIVATE, UNTRUSTED}
    return _Found(effect.kind, name.split(), [*sorted(effect.traits), *sorted(labels)])
