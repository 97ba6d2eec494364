"""Finds what is well formed in a policy, but can't do what its writer meant."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from taintguard.analysis.programs.catalogue import built_in
from taintguard.analysis.tools.catalogue import agent_tools
from taintguard.analysis.tools.description import listed
from taintguard.core.effects import Trait
from taintguard.core.labels import BUILT_IN_LABELS
from taintguard.core.policy import Policy
from taintguard.policy.document import Document, Problem
from taintguard.policy.entries import OUTCOMES
from taintguard.policy.format import EffectEntry, PolicyFile, SinkEntry, SourceEntry
from taintguard.policy.names import label_name, label_names, suggestion
from taintguard.policy.patterns import Pattern

_OPERATORS = frozenset({"&&", "||", "|", ";", "&"})
_MCP = "mcp__"

_Fault = tuple[object, str, str]
"""An entry, its key, and what is wrong there."""


def find_problems(document: Document[PolicyFile], policy: Policy) -> list[Problem]:
    """`policy` is the file together with all that it builds on."""
    checks = (_unknown_labels, _stray_labels, _unknown_tools, _idle_sinks, _idle_effects, _others)
    return [document.problem(*f) for check in checks for f in check(document.content, policy)]


def _unknown_labels(file: PolicyFile, policy: Policy) -> Iterator[_Fault]:
    added = {*BUILT_IN_LABELS, *(label for source in policy.sources for label in source.labels)}
    for tool in policy.tools.values():
        added.update(label for case in (tool, *tool.cases) for label in listed(case.labels))
    for entry, key, label in _labels_used(file):
        if label_name(label) not in added:
            hint = suggestion(label, added) or " Add one under `sources`."
            yield entry, key, f"No source adds the label `{label}`.{hint}"


def _labels_used(file: PolicyFile) -> Iterator[_Fault]:
    for sink in file.sinks:
        for key in ("labels", "any_label", "after"):
            yield from ((sink, key, label) for label in getattr(sink, key) or ())
    yield from ((effect, "carries", effect.carries) for effect in _effects(file) if effect.carries)
    for example in file.examples:
        yield from ((example, "labels", label) for label in example.labels)


def _stray_labels(file: PolicyFile, policy: Policy) -> Iterator[_Fault]:
    read = {*BUILT_IN_LABELS, *(label for _, _, label in _labels_used(file))}
    for entry in (*file.sources, *file.tools.values()):
        for label in label_names(listed(getattr(entry, "labels", ()))):
            if label not in read and (hint := suggestion(label, BUILT_IN_LABELS)):
                yield entry, "labels", f"No sink reads the label `{label}`.{hint}"


def _unknown_tools(file: PolicyFile, policy: Policy) -> Iterator[_Fault]:
    """Any MCP server may be there, and so may any tool of a program that lists none."""
    packed = agent_tools().tools if policy.built_in_tools else ()
    agents = [name for entry in packed for name in listed(entry.names)]
    spelled = {name.lower(): name for name in agents}
    for name, tool in file.tools.items():
        if spelled.get(name.lower(), name) != name:
            yield tool, "", f"`{name}` matches no known tool.{suggestion(name, agents)}"
    known = [*agents, *(each.tool for each in policy.limits)]
    for entry in _rules(file):
        for pattern in entry.tools or ():
            if policy.built_in_tools and _may_be_mcp(pattern):
                continue
            if known and not any(fnmatchcase(n, pattern) or fnmatchcase(pattern, n) for n in known):
                hint = suggestion(pattern, known) or (
                    f" Name an MCP tool as `{_MCP}SERVER__TOOL`, or list your own under `tools`."
                )
                yield entry, "tools", f"`{pattern}` matches no known tool.{hint}"


def _may_be_mcp(pattern: str) -> bool:
    rest = pattern.removeprefix(_MCP)
    return pattern.startswith(("*", "mcp*")) or (rest != pattern and ("__" in rest or "*" in rest))


def _idle_sinks(file: PolicyFile, policy: Policy) -> Iterator[_Fault]:
    compiled = {sink.id: sink for sink in policy.sinks}
    seen: set[str] = set()
    for entry in file.sinks:
        if entry.id in seen:
            yield entry, "id", f"This replaces the `{entry.id}` above it. Give it an id of its own."
        seen.add(entry.id)
        if (sink := compiled.get(entry.id)) is None:
            continue
        if sink.action and not (sink.labels or sink.any_label or sink.tools or sink.effects):
            cause = 'This stops every call. Add `labels`, `effects` or `tools` (`"*"` for all).'
            yield entry, "id", cause
        for label, action in (entry.after or {}).items():
            if OUTCOMES[action] <= sink.action:
                cause = f"`{label}: {action}` never takes effect: `after` can only be stricter."
                yield entry, "after", cause


def _idle_effects(file: PolicyFile, policy: Policy) -> Iterator[_Fault]:
    for effect in _effects(file):
        for trait in set(effect.traits).intersection(effect.without):
            yield effect, "without", f"This never matches: it is both with and without `{trait}`."
        if {Trait.VOUCHED, Trait.TRACED} <= set(effect.traits):
            yield effect, "with", "This never matches: what is vouched is not traced."
        if Trait.LISTED in effect.traits and not policy.allowlist:
            yield effect, "with", "This never matches: no command is listed under `allow`."


def _others(file: PolicyFile, policy: Policy) -> Iterator[_Fault]:
    for rule in (rule for tool in file.tools.values() for rule in tool.require):
        if rule.matches and Pattern(rule.matches).is_slow():
            cause = "The pattern is slow on a near miss. Let no two repeats match the same text."
            yield rule, "matches", cause
    for program in file.programs.values():
        if program.like and not built_in(program.like):
            yield program, "like", f"`{program.like}` is no program that the guard knows."
    for entry in file.allow:
        words = entry.compile().words
        if not _OPERATORS.isdisjoint(words):
            yield entry, "command", "An entry is one command. List each part of this by itself."
        if words[-1] == "*" or words[-1].endswith(":*"):
            yield entry, "command", "`*` is no wildcard here. Drop it, and use the match `prefix`."


def _rules(file: PolicyFile) -> tuple[SourceEntry | SinkEntry, ...]:
    return (*file.sources, *file.sinks)


def _effects(file: PolicyFile) -> Iterator[EffectEntry]:
    return (effect for entry in _rules(file) for effect in entry.effects or ())
