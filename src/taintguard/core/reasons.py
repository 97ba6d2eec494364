"""A finding in words: what the call would do, and why that matters now."""

from taintguard.core.decision import Finding
from taintguard.core.effects import Effect, Kind, TargetKind, Trait
from taintguard.core.labels import PRIVATE, SECRET, UNTRUSTED, Mark
from taintguard.core.state import State

LONGEST_NAME = 120
MOST_SECRETS_NAMED = 8
MOST_ORIGINS_NAMED = 2

_VERBS = {
    Kind.READ: "read",
    Kind.WRITE: "write to",
    Kind.DELETE: "delete",
    Kind.FETCH: "fetch from",
    Kind.RUN: "run",
    Kind.INSTALL: "install",
}
_OUTWARD = (Kind.SEND, Kind.FETCH)
_CHANGES = {
    Trait.IRREVERSIBLE: "delete data",
    Trait.RELEASE: "publish, deploy, merge or change access",
    Trait.DELEGATED: "hand work to another agent",
    Trait.PERSISTENT: "leave something that runs or instructs later",
}
_UNSEEN = {
    TargetKind.PATH: "a path",
    TargetKind.PACKAGE: "a package",
    TargetKind.PROGRAM: "a program",
}


def explain(finding: Finding, state: State, tool: str, *, for_audit: bool = False) -> str:
    """For the audit, a mail address is left out, as it is an argument."""
    sink, effect = finding.sink, finding.effect
    if sink is None:
        return finding.message
    doing = _doing(effect, state, tool, for_audit) if effect else f"use {printable(tool)}"
    wanted = (*sink.labels, *sink.any_label, *(label for label, _ in sink.after))
    history = _history(wanted, effect, state)
    return " ".join(filter(None, [f"This call would {doing}{history}.", sink.says]))


def announce(mark: Mark, state: State, *, enforcing: bool) -> str:
    origin = _place(mark.origin, state)
    if mark.label == UNTRUSTED and enforcing:
        return f"This session has read untrusted content from {origin}; risky calls will now ask."
    return f"This session now holds {printable(mark.label)} content from {origin}."


def announce_secrets(marks: list[Mark], state: State, *, masked: bool) -> str:
    names = ", ".join(_place(mark.origin, state) for mark in marks[:MOST_SECRETS_NAMED])
    more = " and more" if marks[MOST_SECRETS_NAMED:] else ""
    if masked:
        return f"A result held a secret: {names}{more}. It is masked, unless its call failed."
    return f"A secret has reached the model: {names}{more}. `taintguard exposures` says what to do."


def printable(text: str) -> str:
    """A name that the agent may have chosen, cut short and unable to pose as the guard's words."""
    if len(text) > LONGEST_NAME:
        text = f"{text[: LONGEST_NAME // 2]}…{text[-LONGEST_NAME // 2 :]}"
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def _doing(effect: Effect, state: State, tool: str, for_audit: bool) -> str:
    target = _target(effect, state, for_audit)
    if effect.kind in _OUTWARD and (secret := _named(effect, state, SECRET)):
        return f"send a secret ({secret}) to {target}"
    if effect.target.kind is TargetKind.VALUE and not _is_recipient(effect):
        return f"act on {target}"
    if effect.kind is Kind.UNKNOWN:
        return f"run code that can't be read ({printable(effect.via or effect.target.name)})"
    if Trait.SHOWN in effect.traits:
        return f"show the model {target}"
    if Trait.DOWNLOADED in effect.traits:
        return f"run code from {target}"
    if change := _change(effect):
        return change + _where_and_how(effect, target, tool)
    if effect.kind is Kind.SEND or Trait.PLANTED in effect.traits:
        return f"send {_content(effect, state)} to {target}"
    return f"{_VERBS[effect.kind]} {target}"


def _change(effect: Effect) -> str:
    """What it does to a service, where sending, writing or deleting would mislead."""
    if effect.target.kind is TargetKind.PATH or effect.target.name.startswith("branch "):
        return ""
    return next((words for trait, words in _CHANGES.items() if trait in effect.traits), "")


def _where_and_how(effect: Effect, target: str, tool: str) -> str:
    """A target that the call does not choose is named after its command, or its tool."""
    name = effect.target.name
    if name in (tool, effect.via) or name.startswith(f"{effect.via} "):
        return f" with `{target}`"
    _, is_mcp, short = tool.rpartition("__")
    return f" on {target}" + (f" with `{printable(short)}`" if is_mcp else "")


def _content(effect: Effect, state: State) -> str:
    if private := _named(effect, state, PRIVATE):
        return f"what may be private content ({private})"
    return "a credential from a stranger's text" if Trait.PLANTED in effect.traits else "data"


def _is_recipient(effect: Effect) -> bool:
    return effect.kind is Kind.SEND and effect.traits.isdisjoint((Trait.NAMED, Trait.WATCHED))


def _target(effect: Effect, state: State, for_audit: bool) -> str:
    target = effect.target
    if target.kind is TargetKind.VALUE:
        what = "the destination in" if _is_recipient(effect) else "the value of"
        return f"{what} `{printable(effect.via or target.name)}`"
    if target.kind is TargetKind.ADDRESS:
        known = "@" in target.value and target.value.endswith(target.name) and not for_audit
        return printable(target.value if known else f"an address at {target.name}")
    if not target.name:
        return f"{_UNSEEN.get(target.kind, 'a destination')} that it does not spell out"
    return _place(target.name, state)


def _history(labels: tuple[str, ...], effect: Effect | None, state: State) -> str:
    if effect and effect.traced_to:
        return (
            f", which was found in untrusted content from {_place(effect.traced_to.origin, state)}"
        )
    if effect and Trait.TRACED in effect.traits:
        return ", which was found in untrusted content"
    for label in labels:
        if origins := [mark.origin for mark in reversed(state.labels.get(label, {}))]:
            if label == UNTRUSTED and effect and _is_unvouched(effect, among=origins):
                return ", from which the session has read untrusted content"
            seen = f", after the session read {label} content from {_some(origins, state)}"
            unfound = label == UNTRUSTED and effect and _is_unvouched(effect)
            return seen + (" (the destination was not found in it)" if unfound else "")
        if effect and (origin := _named(effect, state, label)):
            written = "its code was written after" if Trait.CHANGED in effect.traits else "it holds"
            return f", and {written} {label} content from {origin}"
    return ", in a session whose history is not known" if labels and state.lost else ""


def _is_unvouched(effect: Effect, among: list[str] | None = None) -> bool:
    """Whether it has a destination that nobody vouched for."""
    name = effect.target.name
    is_chosen = effect.kind in _OUTWARD and bool(name) and Trait.VOUCHED not in effect.traits
    return is_chosen and (among is None or name in among)


def _named(effect: Effect, state: State, label: str) -> str:
    return _some(sorted(mark.origin for mark in effect.carries if mark.label == label), state)


def _some(origins: list[str], state: State) -> str:
    distinct = list(dict.fromkeys(origins))
    named = [_place(origin, state) for origin in distinct[:MOST_ORIGINS_NAMED]]
    more = len(distinct) - len(named)
    return f"{', '.join(named)} and {more} more" if more else " and ".join(named)


def _place(name: str, state: State) -> str:
    root, home = state.workspace.root, state.workspace.home
    if root and name.startswith(f"{root}/"):
        name = name[len(root) + 1 :]
    elif home and name.startswith(f"{home}/"):
        name = f"~{name[len(home) :]}"
    return printable(name)
