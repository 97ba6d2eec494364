"""A finding in words: what the call would do, and why that matters now."""

from __future__ import annotations

from taintguard.core.decision import Finding
from taintguard.core.effects import Effect, Kind, TargetKind, Trait
from taintguard.core.labels import PRIVATE, SECRET, UNTRUSTED, Mark
from taintguard.core.state import State

LONGEST_NAME = 120
MOST_SECRETS_NAMED = 8

_VERBS = {
    Kind.READ: "read",
    Kind.WRITE: "write to",
    Kind.DELETE: "delete",
    Kind.FETCH: "fetch from",
    Kind.RUN: "run",
    Kind.INSTALL: "install",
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
    doing = _doing(effect, state, for_audit) if effect else f"use {printable(tool)}"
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


def _doing(effect: Effect, state: State, for_audit: bool) -> str:
    target = _target(effect, state, for_audit)
    if effect.target.kind is TargetKind.VALUE and not _named(effect, state, SECRET):
        return f"act on {target}"
    if effect.kind is Kind.UNKNOWN:
        return f"run code that can't be read ({printable(effect.via or effect.target.name)})"
    if Trait.SHOWN in effect.traits:
        return f"show the model {target}"
    if Trait.DOWNLOADED in effect.traits:
        return f"run code from {target}"
    if effect.kind in (Kind.SEND, Kind.FETCH) and (secret := _named(effect, state, SECRET)):
        return f"send a secret ({secret}) to {target}"
    if effect.kind is Kind.SEND:
        private = _named(effect, state, PRIVATE)
        return f"send {f'private content ({private})' if private else 'data'} to {target}"
    return f"{_VERBS[effect.kind]} {target}"


def _target(effect: Effect, state: State, for_audit: bool) -> str:
    target = effect.target
    if target.kind is TargetKind.VALUE:
        return f"the value of `{printable(effect.via or target.name)}`"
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
        if mark := state.latest(label):
            seen = f", after the session read {label} content from {_place(mark.origin, state)}"
            unfound = label == UNTRUSTED and effect and _has_chosen_destination(effect)
            return seen + (" (the destination was not found in it)" if unfound else "")
        if effect and (origin := _named(effect, state, label)):
            written = "its code was written after" if Trait.CHANGED in effect.traits else "it holds"
            return f", and {written} {label} content from {origin}"
    return ", in a session whose history is not known" if labels and state.lost else ""


def _has_chosen_destination(effect: Effect) -> bool:
    outward = effect.kind in (Kind.SEND, Kind.FETCH)
    return outward and bool(effect.target.name) and Trait.VOUCHED not in effect.traits


def _named(effect: Effect, state: State, label: str) -> str:
    origins = sorted({_place(m.origin, state) for m in effect.carries if m.label == label})
    return ", ".join(origins[:2]) + (" and more" if origins[2:] else "")


def _place(name: str, state: State) -> str:
    root, home = state.workspace.root, state.workspace.home
    if root and name.startswith(f"{root}/"):
        name = name[len(root) + 1 :]
    elif home and name.startswith(f"{home}/"):
        name = f"~{name[len(home) :]}"
    return printable(name)
