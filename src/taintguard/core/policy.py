"""The policy model, which YAML and the library's `ToolPolicy` both compile to."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Protocol

from taintguard.core.effects import Effect, Kind, Trait


class Outcome(IntEnum):
    """The strictest wins. A sink whose action is `audit` has the outcome `pass`."""

    PASS = 0
    ASK = 1
    DENY = 2

    def __str__(self) -> str:
        return self.name.lower()


class Mode(StrEnum):
    ENFORCE = "enforce"
    OBSERVE = "observe"


class Code(StrEnum):
    """Why a call was stopped, for machines. These never change."""

    UNAUTHORIZED_TOOL = "unauthorized_tool"
    INVALID_ARGUMENTS = "invalid_arguments"
    BUDGET_EXCEEDED = "budget_exceeded"
    INVARIANT_BREACH = "invariant_breach"
    TAINTED_ARGUMENT = "tainted_argument"
    APPROVAL_REQUIRED = "approval_required"
    FORBIDDEN_EFFECT = "forbidden_effect"
    GUARD_FAILURE = "guard_failure"


class Covers(StrEnum):
    """How far an approval of a sink's ask reaches."""

    TARGET = "target"
    FOLDER = "folder"
    CALL = "call"


def matches_any(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


@dataclass(frozen=True, slots=True)
class EffectPattern:
    """Every part that is given must hold."""

    kinds: frozenset[Kind] = frozenset()
    traits: frozenset[Trait] = frozenset()
    without: frozenset[Trait] = frozenset()
    carries: str = ""
    targets: tuple[str, ...] = ()
    via: tuple[str, ...] = ()

    def fits(self, kind: Kind, traits: frozenset[Trait]) -> bool:
        """Whether an effect of this shape can match."""
        return (
            (not self.kinds or kind in self.kinds)
            and self.traits <= traits
            and self.without.isdisjoint(traits)
        )

    def matches(self, effect: Effect) -> bool:
        return (
            self.fits(effect.kind, effect.traits)
            and (not self.carries or any(mark.label == self.carries for mark in effect.carries))
            and (not self.targets or matches_any(effect.target.identity, self.targets))
            and (not self.via or matches_any(effect.via, self.via))
        )


@dataclass(frozen=True, slots=True)
class Source:
    labels: tuple[str, ...]
    tools: tuple[str, ...] = ()
    effects: tuple[EffectPattern, ...] = ()
    at_attempt: bool = False


@dataclass(frozen=True, slots=True)
class Sink:
    id: str
    action: Outcome
    labels: tuple[str, ...] = ()
    """All of these are held by the session, or flow into the effect."""
    any_label: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    effects: tuple[EffectPattern, ...] = ()
    """Any of these matches. With none, the sink is about the call as a whole."""
    after: tuple[tuple[str, Outcome], ...] = ()
    """A stricter action for when a further label is held."""
    says: str = ""
    """A sentence that tells a person why this matters."""
    code: Code | None = None
    covers: Covers = Covers.TARGET
    pausable: bool = True


class ArgumentRule(Protocol):
    @property
    def name(self) -> str: ...

    def check(self, args: Mapping[str, Any], context: Mapping[str, Any]) -> str | None:
        """Say what is wrong, without repeating a value."""


class SchemaError(Exception):
    """Arguments do not fit their tool's schema. Each error has a `loc` and a `type`."""

    def __init__(self, errors: list[dict[str, object]]) -> None:
        super().__init__(errors)
        self.errors = errors


@dataclass(frozen=True, slots=True)
class ToolLimits:
    tool: str
    """A name or a pattern. A budget is shared by all the tools that it matches."""
    schema: Callable[[Mapping[str, object]], Mapping[str, object]] | None = None
    """Returns the arguments as the tool will get them, or raises `SchemaError`."""
    rules: tuple[ArgumentRule, ...] = ()
    budget: int | None = None


class AllowedCommand(NamedTuple):
    words: tuple[str, ...]
    prefix: bool


class ToolPlan(NamedTuple):
    """The parts of a policy that concern one tool."""

    sources: tuple[Source, ...]
    sinks: tuple[Sink, ...]
    limits: tuple[ToolLimits, ...]
    rules: tuple[ArgumentRule, ...]
    budgets: tuple[str, ...]
    """The names that its calls are counted under."""


MAX_CACHED_PLANS = 4096
MIN_MATCH_CHARS = 4
NGRAM_K = 3


@dataclass(frozen=True, slots=True, eq=False)
class Policy:
    mode: Mode = Mode.ENFORCE
    sources: tuple[Source, ...] = ()
    sinks: tuple[Sink, ...] = ()
    limits: tuple[ToolLimits, ...] = ()
    other_tools: Outcome = Outcome.PASS
    """The outcome for a tool that has no limits of its own."""
    trusted_destinations: tuple[str, ...] = ()
    trusted_packages: tuple[str, ...] = ()
    trusted_keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The destinations that a secret, by its variable or file name, may authenticate to."""
    trusts_workspace: bool = True
    trusts_prompt: bool = True
    allowlist: tuple[AllowedCommand, ...] = ()
    tools: Mapping[str, Any] = field(default_factory=dict)
    """Descriptions of tools by name or pattern, which only analysis reads."""
    programs: Mapping[str, Any] = field(default_factory=dict)
    """Descriptions of programs, which only analysis reads."""
    built_in_tools: bool = True
    """Whether a tool named like an agent's own, or like an MCP tool, is taken to be one."""
    scans_secrets: bool = True
    masks_secrets: bool = False
    shows_deny_reason: bool = True
    approval_seconds: float = 3600.0
    min_match_chars: int = MIN_MATCH_CHARS
    """The shortest word that is traced."""
    ngram_k: int = NGRAM_K
    """How many words in a row make a copied phrase."""
    problems: tuple[str, ...] = ()
    """What is wrong with the files that this was loaded from, and how to mend it."""
    _plans: dict[str, ToolPlan] = field(default_factory=dict, init=False, repr=False)

    def plan(self, tool: str) -> ToolPlan:
        plan = self._plans.get(tool)
        if plan is None:
            if len(self._plans) >= MAX_CACHED_PLANS:
                self._plans.clear()
            limits = tuple(each for each in self.limits if fnmatchcase(tool, each.tool))
            plan = self._plans[tool] = ToolPlan(
                tuple(s for s in self.sources if not s.tools or matches_any(tool, s.tools)),
                tuple(s for s in self.sinks if not s.tools or matches_any(tool, s.tools)),
                limits,
                tuple(rule for each in limits for rule in each.rules),
                tuple(dict.fromkeys(each.tool for each in limits if each.budget is not None)),
            )
        return plan
