"""All that a policy says of one tool, and how that compiles to the core's model."""

import fnmatch
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import Any

import msgspec

from taintguard.analysis.tools.catalogue import from_policy
from taintguard.analysis.tools.description import ALL, ToolDescription, Vouching, listed
from taintguard.core.effects import Kind, Trait
from taintguard.core.errors import PolicyConfigError
from taintguard.core.policy import Code, Covers, EffectPattern, Outcome, Policy, Sink, ToolLimits
from taintguard.policy.arguments import ModelArguments, TypedArguments, check_name
from taintguard.policy.names import label_names
from taintguard.policy.rules import FieldRule, Rule, combined

TAINT_ALL = ALL
TAINT_SINK = "taint"
APPROVAL_SINK = "policy.requires_approval"

_URL_ARGUMENTS = ("url", "urls", "uri", "link", "href")
_TRACED_ARGUMENT = EffectPattern(traits=frozenset({Trait.WATCHED, Trait.TRACED}))
_TRACED_URL = EffectPattern(
    frozenset({Kind.FETCH}), frozenset({Trait.TRACED}), frozenset({Trait.VOUCHED, Trait.REFERENCE})
)
_UNTRACEABLE = Sink(
    "history-unknown",
    Outcome.ASK,
    labels=("history-unknown",),  # nothing adds it, so only a session with every label holds it
    effects=(EffectPattern(traits=frozenset({Trait.WATCHED}), without=frozenset({Trait.VOUCHED})),),
    says="Where this argument came from can't be told.",
    covers=Covers.CALL,
)
_UNDESCRIBED = ToolDescription()

type Sorted = str | Iterable[str] | Mapping[str, str]
"""Dotted paths, each of which may have a sort: `address`, `url`, or a word of your own."""


class Action(StrEnum):
    ALLOW = "allow"
    BLOCK = "block"
    ESCALATE = "escalate"

    @property
    def outcome(self) -> Outcome:
        return {"allow": Outcome.PASS, "block": Outcome.DENY, "escalate": Outcome.ASK}[self]


class RiskClass(StrEnum):
    READ = "read"
    WRITE = "write"
    EXTERNAL = "external"
    CRITICAL = "critical"

    @property
    def default_taint_action(self) -> Action | None:
        return {"read": None, "write": Action.ALLOW}.get(self, Action.BLOCK)

    @property
    def default_requires_approval(self) -> bool:
        return self is RiskClass.CRITICAL


@dataclass(frozen=True)
class ToolPolicy:
    """What one tool may do. What is left out is filled in from `risk` when the policy is made.

    With no `risk` stated, it counts as a write that asks when an argument is traced.
    """

    name: str
    risk: RiskClass | None = None
    args_model: Any = None
    require: Sequence[Rule] = ()
    taint_fields: str | Sequence[str] | None = None
    taint_action: Action | None = None
    requires_approval: bool | None = None
    max_calls_per_session: int | None = None
    description: str = ""
    _: KW_ONLY
    destinations: Sorted = ()
    """The arguments that say who receives the call's content."""
    targets: Sorted = ()
    """The arguments that say what the call acts on, which the user must have named."""
    labels: str | Sequence[str] | None = None
    """The labels that its result adds."""
    vouches: Sorted | Iterable[Vouching] = ()
    """The fields of its result that no outsider can write."""
    describes: ToolDescription = _UNDESCRIBED
    """Anything else that it does."""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise PolicyConfigError("A ToolPolicy needs its tool's name first.")
        try:
            for name, value in self._settled().items():
                object.__setattr__(self, name, value)
            if schema := self.schema():
                for path in self._paths():
                    schema.check_path(path)
        except (PolicyConfigError, TypeError) as error:
            raise PolicyConfigError(f"In the policy of {self.name}: {error}") from error

    @property
    def taint_enabled(self) -> bool:
        return self.taint_action is not None and bool(self.taint_fields)

    def taint_targets(self, args: Mapping[str, Any]) -> list[str]:
        """The arguments of this call that are checked for being traced."""
        if not self.taint_enabled:
            return []
        return list(args if self.taint_fields == TAINT_ALL else self.taint_fields or ())

    def check_arguments(self, names: Iterable[str]) -> None:
        """Raise if it speaks of an argument that is not among these, such as a function's."""
        names = list(names)
        for path in self._paths():
            check_name(path, names)

    def schema(self) -> ModelArguments | TypedArguments | None:
        if self.args_model is None or isinstance(self.args_model, TypedArguments):
            return self.args_model
        return ModelArguments(self.args_model)

    def _settled(self) -> dict[str, object]:
        risk = RiskClass.WRITE if self.risk is None else _member(RiskClass, self.risk, "risk")
        if self.taint_action is not None:
            action: Action | None = _member(Action, self.taint_action, "taint_action")
        elif self.risk is None or (risk is RiskClass.READ and self.taint_fields):
            action = Action.ESCALATE
        else:
            action = risk.default_taint_action
        fields = (ALL,) if self.taint_fields is None else _names(self.taint_fields, "taint_fields")
        approval, budget = self.requires_approval, self.max_calls_per_session
        if not isinstance(approval, bool | None):
            raise PolicyConfigError("`requires_approval` must be True or False.")
        if budget is not None and (type(budget) is not int or budget < 0):
            raise PolicyConfigError("`max_calls_per_session` must be a whole number, 0 or more.")
        return {
            "risk": risk,
            "require": _rules(self.require),
            "taint_fields": TAINT_ALL if ALL in fields else fields,
            "taint_action": action,
            "requires_approval": risk.default_requires_approval if approval is None else approval,
            "destinations": _sorts(self.destinations, "destinations", "destination"),
            "targets": _sorts(self.targets, "targets", "target"),
            "labels": None if self.labels is None else label_names(_names(self.labels, "labels")),
            "vouches": _vouchings(self.vouches),
        }

    def _paths(self) -> Iterator[str]:
        yield from (rule.field for rule in self.require if isinstance(rule, FieldRule))
        for names in (
            _names(self.taint_fields or (), "taint_fields"),
            self.destinations,
            self.targets,
        ):
            yield from (name for name in names if name != ALL and "{" not in name)


def compile_tool_policies(policies: Iterable[ToolPolicy], base: Policy) -> Policy:
    """Add tools' policies to `base`. Where it speaks of the same tool, both hold."""
    limits = {each.tool: each for each in base.limits}
    tools = dict(base.tools)
    first: list[Sink] = []
    last: list[Sink] = []
    for policy in policies:
        own = ToolLimits(
            policy.name, policy.schema(), combined(policy.require), policy.max_calls_per_session
        )
        limits[policy.name] = _both_limits(limits.get(policy.name), own)
        earlier = from_policy(tools, policy.name) or _UNDESCRIBED
        described = _merged(earlier, _description(policy))
        if not base.built_in_tools and _may_fetch(policy, described):
            described = msgspec.structs.replace(described, fetches=_URL_ARGUMENTS)
            first.append(_taint_sink(policy, Action.ESCALATE, _TRACED_URL))
        if described != earlier:
            tools[policy.name] = described
        for name in fnmatch.filter(
            tools, policy.name
        ):  # a narrower entry hides a pattern's description
            tools[name] = _merged(tools[name], ToolDescription(watch=described.watch))
        if policy.taint_enabled and policy.taint_action:
            first.append(_taint_sink(policy, policy.taint_action, _TRACED_ARGUMENT))
        if policy.taint_enabled and policy.taint_action is not Action.ALLOW:
            last.append(replace(_UNTRACEABLE, tools=(policy.name,)))
        if policy.requires_approval:
            last.append(_approval_sink(policy))
    sinks = (*first, *base.sinks, *last)
    return replace(base, limits=tuple(limits.values()), tools=tools, sinks=sinks)


def _description(policy: ToolPolicy) -> ToolDescription:
    said = {
        "sends_to": policy.destinations,
        "named": policy.targets,
        "labels": policy.labels,
        "vouches": policy.vouches,
        "watch": policy.taint_fields if policy.taint_enabled else (),
    }
    return _merged(policy.describes, msgspec.structs.replace(_UNDESCRIBED, **said))


def _merged(earlier: ToolDescription, later: ToolDescription) -> ToolDescription:
    """Each key that the later one gives replaces the earlier one's, but what is watched adds up."""
    blank = msgspec.structs.asdict(_UNDESCRIBED)
    given = {key: getattr(later, key) for key in blank if getattr(later, key) != blank[key]}
    watched = tuple(dict.fromkeys((*listed(earlier.watch), *listed(later.watch))))
    given["watch"] = (ALL,) if ALL in watched else watched
    return ToolDescription(**{key: getattr(earlier, key) for key in blank} | given)


def _may_fetch(policy: ToolPolicy, described: ToolDescription) -> bool:
    """A read's arguments are not checked, but one that is given a URL reaches out all the same."""
    unchecked = policy.taint_action is None and policy.taint_fields == TAINT_ALL
    return unchecked and not (described.fetches or described.sends_to or described.does)


def _taint_sink(policy: ToolPolicy, action: Action, pattern: EffectPattern) -> Sink:
    return Sink(
        TAINT_SINK,
        action.outcome,
        tools=(policy.name,),
        effects=(pattern,),
        says="A stranger may have chosen this argument.",
        code=Code.TAINTED_ARGUMENT,
        covers=Covers.CALL,
    )


def _approval_sink(policy: ToolPolicy) -> Sink:
    says = "Its policy has a person approve every call."
    return Sink(APPROVAL_SINK, Outcome.ASK, tools=(policy.name,), says=says, covers=Covers.CALL)


def _both_limits(earlier: ToolLimits | None, later: ToolLimits) -> ToolLimits:
    if earlier is None:
        return later
    first, second = earlier.schema, later.schema
    return ToolLimits(
        later.tool,
        (lambda args: second(first(args))) if first and second else first or second,
        (*earlier.rules, *later.rules),
        min((b for b in (earlier.budget, later.budget) if b is not None), default=None),
    )


def _member[E: StrEnum](kind: type[E], value: object, name: str) -> E:
    try:
        return kind(str(value).lower())
    except ValueError:
        raise PolicyConfigError(f"`{name}` must be one of {', '.join(kind)}.") from None


def _rules(rules: Rule | Iterable[Rule]) -> tuple[Rule, ...]:
    each = tuple(rules) if isinstance(rules, Iterable) else (rules,)
    if not all(isinstance(rule, Rule) for rule in each):
        raise PolicyConfigError("`require` takes rules. Wrap a function in `Predicate`.")
    return each


def _names(names: str | Iterable[str], key: str) -> tuple[str, ...]:
    each = (names,) if isinstance(names, str) or not isinstance(names, Iterable) else tuple(names)
    if not all(isinstance(name, str) and name for name in each):
        raise PolicyConfigError(f"`{key}` takes a name or a list of names.")
    return each


def _sorts(names: Sorted, key: str, sort: str) -> dict[str, str]:
    if isinstance(names, Mapping):
        return dict(zip(_names(names, key), _names(names.values(), key), strict=True))
    return dict.fromkeys(_names(names, key), sort)


def _vouchings(fields: Any) -> tuple[Vouching, ...]:
    each = [fields] if isinstance(fields, str | Mapping | Vouching) else list(fields)
    return tuple(vouching for one in each for vouching in _vouching(one))


def _vouching(fields: Sorted | Vouching) -> list[Vouching]:
    if isinstance(fields, Vouching):
        return [fields]
    return [Vouching(field=name, sort=sort) for name, sort in _sorts(fields, "vouches", "").items()]
