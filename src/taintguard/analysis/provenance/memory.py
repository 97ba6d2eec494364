"""One session's provenance. Only `apply` changes it: the other methods return facts to append."""

from collections.abc import Iterable
from dataclasses import replace

from taintguard.analysis.machine import Machine
from taintguard.analysis.provenance import vouching
from taintguard.analysis.provenance.assessment import Assessment, followed_links, needs_assessing
from taintguard.analysis.provenance.prompts import Role
from taintguard.analysis.provenance.traces import Traces
from taintguard.analysis.provenance.trust import Trust
from taintguard.analysis.secrets import Secret
from taintguard.core.effects import Effect, Kind
from taintguard.core.facts import Cleared, Fact, Seen
from taintguard.core.hashing import Hasher
from taintguard.core.labels import Mark
from taintguard.core.policy import Policy
from taintguard.core.state import State


class Provenance:
    __slots__ = ("_traces", "_vouching")

    def __init__(self, hasher: Hasher) -> None:
        self._traces = Traces(hasher)
        self._vouching = vouching.Vouching(hasher)

    def apply(self, fact: Seen | Cleared) -> None:
        if isinstance(fact, Cleared):
            self._traces.forget(fact.labels)
        elif fact.index in vouching.INDEXES:
            self._vouching.apply(fact)
        else:
            self._traces.apply(fact)

    def see(self, text: str, marks: Iterable[Mark], *, own: str = "", url: str = "") -> list[Seen]:
        """Take in a result, which is the page at `url` if one is given.

        `own` is the text of the call, whose URLs the result may only echo.
        """
        return self._traces.see(text, marks, own, url)

    def wrote(self, text: str) -> list[Seen]:
        """Take in the agent's own text, so that no later echo makes a link of a URL in it."""
        return self._traces.wrote(text)

    def see_secrets(self, secrets: Iterable[Secret]) -> list[Seen]:
        return [fact for secret in secrets for fact in self._traces.secrets.see(secret)]

    def hear(self, prompt: str) -> list[Seen]:
        """Take in what the user typed."""
        return self._vouching.hear(prompt)

    def vouch(
        self, value: str, sort: str = "", *, named: bool = True, withdrawn: bool = False
    ) -> list[Seen]:
        """Vouch for a value, or take that back. With no sort, it fits any."""
        return self._vouching.vouch(value, sort, named=named, withdrawn=withdrawn)

    def said(self, value: str) -> bool:
        """Whether the user typed this as a whole value or phrase."""
        return self._vouching.said(value) or self._vouching.has_role(Role.ID, value.lower())

    def secrets_in(self, text: str) -> set[Mark]:
        return self._traces.secrets.found_in(text)

    def assess(
        self, effects: tuple[Effect, ...], state: State, policy: Policy, machine: Machine
    ) -> tuple[Effect, ...]:
        if self._traces.secrets:
            effects = tuple(map(self._with_written_secrets, effects))
        if not any(map(needs_assessing, effects)):
            return effects
        assessment = Assessment(self._traces, Trust(self._vouching, state, policy, machine))
        assessed = tuple(assessment.of(each) if needs_assessing(each) else each for each in effects)
        return _renamed_alike(effects, assessed) if self._traces.secrets else assessed

    def passed(self, effects: tuple[Effect, ...], state: State) -> list[Fact]:
        """What to remember of a call that goes ahead."""
        return [*followed_links(effects, state)]

    def _with_written_secrets(self, effect: Effect) -> Effect:
        found = self.secrets_in(effect.text) if effect.kind is Kind.WRITE else None
        return replace(effect, carries=effect.carries | found) if found else effect


def _renamed_alike(effects: tuple[Effect, ...], assessed: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """A place whose name was cut for holding a secret is also the origin of its reply."""
    pairs = zip(effects, assessed, strict=True)
    cut = {a.target.name: b.target.name for a, b in pairs if a.target.name != b.target.name}
    if not cut:
        return assessed
    return tuple(
        replace(
            each,
            target=replace(each.target, name=cut.get(each.target.name, each.target.name)),
            carries=frozenset(m._replace(origin=cut.get(m.origin, m.origin)) for m in each.carries),
        )
        for each in assessed
    )
