"""A description, worked out once into the form that each call of its tool needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from taintguard.analysis.tools.arguments import Arguments, is_template, names_in, tested
from taintguard.analysis.tools.description import Names, Shape, ToolDescription, listed
from taintguard.core.effects import Trait

_WITH_STEPS = (
    *("reads", "searches", "writes", "edits", "patches", "moves", "deletes"),
    *("runs", "prompts", "fetches", "page", "within", "watch"),
)


class Recipient(NamedTuple):
    """An argument, or a template, that says where a call goes or what it acts on."""

    source: str
    sort: str
    via: str
    traits: frozenset[Trait]


class Step(NamedTuple):
    """One entry of a description: `writes: {path: content}` is `writes, path, content`."""

    key: str
    argument: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Plan:
    description: ToolDescription
    steps: tuple[Step, ...]
    recipients: tuple[Recipient, ...]
    addressing: frozenset[str]
    """The arguments that are no part of what is sent."""
    traits: frozenset[Trait]
    sends: bool
    labelling: bool
    cases: tuple[Plan, ...]

    def applying(self, args: Arguments) -> Iterator[Plan]:
        """This plan and its cases, as far as they hold for a call."""
        when, unless = self.description.when, self.description.unless
        if all(tested(when, args)) and not any(tested(unless, args)):
            yield self
            for case in self.cases:
                yield from case.applying(args)


def plan_of(description: ToolDescription) -> Plan:
    traits = frozenset(map(Trait, listed(description.traits)))
    recipients = (
        *_recipients(description.sends_to, traits),
        *_recipients(description.named, traits | {Trait.NAMED}),
    )
    return Plan(
        description,
        steps=tuple(step for key in _WITH_STEPS for step in _steps(key, getattr(description, key))),
        recipients=recipients,
        addressing=frozenset(each.source for each in recipients),
        traits=traits,
        sends=bool(
            recipients or description.links or description.does or description.page == "acts"
        ),
        labelling=description.labels is not None or bool(description.private or description.origin),
        cases=tuple(map(plan_of, description.cases)),
    )


def _recipients(sorts: dict[str, str], traits: frozenset[Trait]) -> Iterator[Recipient]:
    for source, sort in sorts.items():
        via = "/".join(names_in(source)) if is_template(source) else source
        yield Recipient(source, sort, via, traits)


def _steps(key: str, entry: Names | dict[str, str] | Shape | None) -> list[Step]:
    if not entry:
        return []
    if isinstance(entry, dict):
        return [Step(key, argument, detail) for argument, detail in entry.items()]
    if isinstance(entry, Shape):
        return [Step(key, "")]
    return [Step(key, argument) for argument in listed(entry)]
