"""Adds to one call's effects what the session knows of their targets and their content."""

import re
from collections import Counter
from dataclasses import replace

from taintguard.analysis.destinations import host_of, is_local, is_reference, registrable
from taintguard.analysis.provenance.traces import Traces
from taintguard.analysis.provenance.trust import Trust
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.facts import Noted
from taintguard.core.labels import PRIVATE, SECRET, UNTRUSTED, Mark
from taintguard.core.state import State

LINKS_PER_HOST = 4
"""While something sensitive is held, since the choice of links can spell a message."""

_REACHING = (Kind.SEND, Kind.FETCH, Kind.INSTALL)
_ASKING = (Kind.FETCH, Kind.INSTALL, Kind.RUN)
_WEIGHTY = frozenset(
    {Trait.DOWNLOADED, Trait.WATCHED, Trait.IRREVERSIBLE, Trait.PERSISTENT, Trait.RELEASE}
)
_ONLY_WATCHED = frozenset({Trait.WATCHED})
_PRIVATE_PASSAGE = 6
"""How many words in a row show that private text was copied."""
_NEVER_FOR_THE_REMOTE = ("mail", "drive", "repository")
_PUBLIC_REPOSITORY = "public repository"
_UNKNOWN_PRIVATE = Mark(PRIVATE, "a session whose history is not known")
_CREDENTIAL = re.compile(r"(?<![^\s:=\0'\"])[^\s:=\0'\"]{8,}+(?!: )")
_USUAL_HEADER = re.compile(
    r"(?im)^(?:(?:accept[\w-]*|content-type|cache-control|range): ?[\w/*+.,;= -]{0,60}"
    r"|(?:user-agent: ?)?mozilla/5\.0.{0,120}|[^\n\0]{0,40}\0)$"
)
"""Any other header makes a link carry something new. A variable's value is judged by its marks."""
_NOT_A_WORD = re.compile(r"\d|[a-z][A-Z].*[a-z][A-Z]|[_-].*[_-]")


def needs_assessing(effect: Effect) -> bool:
    return (
        effect.kind in _REACHING
        or effect.target.kind is TargetKind.VALUE
        or not _WEIGHTY.isdisjoint(effect.traits)
    )


def followed_links(effects: tuple[Effect, ...], state: State) -> list[Noted]:
    links = [effect for effect in effects if Trait.LINK in effect.traits]
    if not (links and _holds_sensitive(state)):
        return []
    followed = Counter(
        _link_count_key(effect.target)
        for effect in links
        if effect.traits.isdisjoint((Trait.VOUCHED, Trait.REFERENCE))
    )
    return [Noted(key, str(int(state.notes.get(key, 0)) + more)) for key, more in followed.items()]


class Assessment:
    __slots__ = ("_followed", "_state", "_traces", "_trust")

    def __init__(self, traces: Traces, trust: Trust) -> None:
        self._traces = traces
        self._trust = trust
        self._state = trust.state
        self._followed: dict[str, int] = {}
        untrusted, policy = traces.texts[UNTRUSTED], trust.policy
        untrusted.min_match_chars, untrusted.ngram_k = policy.min_match_chars, policy.ngram_k

    def of(self, effect: Effect) -> Effect:
        if effect.traits == _ONLY_WATCHED and effect.kind not in _REACHING:
            return self._watched(effect)
        traits = set(effect.traits)
        target = effect.target
        if target.kind is TargetKind.HOST:
            traits |= self._host_traits(effect)
        elif target.kind is TargetKind.PATH and effect.kind is Kind.DELETE:
            traits.add(Trait.LOCAL)
        if self._trust.vouches(effect) or self._is_mentioned(effect, traits):
            traits.add(Trait.VOUCHED)
        traced_to = None if Trait.VOUCHED in traits else self._trace(effect)
        if traced_to:
            traits.add(Trait.TRACED)
        if effect.credential_text and self._is_planted(effect.credential_text):
            traits.add(Trait.PLANTED)
        carries = effect.carries
        if effect.kind in _REACHING and Trait.LOCAL not in traits:
            carries |= self._leaving_secrets(effect, traced=bool(traced_to))
        if effect.kind is Kind.SEND and self._is_exposed(effect, traits):
            traits.add(Trait.EXPOSED)
            carries |= self._private_content(effect) | self._own_rows(effect)
        return replace(
            effect,
            target=self._without_secrets(target),
            traits=frozenset(traits),
            carries=carries,
            traced_to=traced_to,
        )

    def _watched(self, effect: Effect) -> Effect:
        """Most arguments are found nowhere, and then nobody need vouch for them."""
        match = self._traces.texts[UNTRUSTED].find(effect.target.value)
        if (match or self._state.lost) and self._trust.vouches(effect):
            return replace(effect, traits=effect.traits | {Trait.VOUCHED})
        if not match:
            return effect
        traits = effect.traits | {Trait.TRACED}
        return replace(effect, traits=traits, traced_to=match.mark, traced_by=match.kind)

    def _host_traits(self, effect: Effect) -> set[Trait]:
        target = effect.target
        if is_local(target.name):
            return {Trait.LOCAL}
        traits = {Trait.REFERENCE} if effect.kind in _ASKING and is_reference(target) else set()
        is_link = effect.kind is Kind.FETCH and target.name and self._traces.is_link(target.value)
        is_link = is_link and not _USUAL_HEADER.sub("", effect.credential_text).strip()
        if is_link and (traits or self._may_follow(target)):
            traits.add(Trait.LINK)
        return traits

    def _may_follow(self, target: Target) -> bool:
        if not _holds_sensitive(self._state):
            return True
        key = _link_count_key(target)
        self._followed[key] = self._followed.get(key, 0) + 1
        return int(self._state.notes.get(key, 0)) + self._followed[key] <= LINKS_PER_HOST

    def _is_mentioned(self, effect: Effect, traits: set[Trait]) -> bool:
        """Searching the workspace is slow, so it is left out where a fetch needs no vouching."""
        return (
            effect.kind is Kind.FETCH
            and effect.target.kind is TargetKind.HOST
            and traits.isdisjoint((Trait.LINK, Trait.REFERENCE))
            and (self._state.holds(UNTRUSTED) or bool(self._state.labels or effect.carries))
            and self._trust.workspace_mentions(effect.target.name)
        )

    def _trace(self, effect: Effect) -> Mark | None:
        untrusted, target = self._traces.texts[UNTRUSTED], effect.target
        if not untrusted or target.kind in (TargetKind.SERVICE, TargetKind.CODE):
            return None
        if target.kind is TargetKind.PACKAGE:
            return untrusted.find_whole(target.name.partition(":")[2])
        if target.kind is TargetKind.PATH:
            return untrusted.find_whole(target.name.removeprefix(self._state.workspace.home))
        if match := untrusted.find(target.value or target.name):
            return match.mark
        return None if Trait.WATCHED in effect.traits else untrusted.find_whole(target.identity)

    def _is_planted(self, credential_text: str) -> bool:
        """The text may be a whole header, whose name and scheme any page can mention."""
        untrusted = self._traces.texts[UNTRUSTED]
        return bool(untrusted) and any(
            untrusted.find_whole(part) and not self._trust.vouching.said(part)
            for part in _CREDENTIAL.findall(credential_text)
            if part == credential_text or _NOT_A_WORD.search(part)
        )

    def _leaving_secrets(self, effect: Effect, *, traced: bool) -> set[Mark]:
        target, seen = effect.target, self._traces.secrets
        keys = effect.credentials | seen.found_in(effect.credential_text)
        leaving = {k for k in keys if not self._trust.may_authenticate(k, target, traced=traced)}
        if seen and self._traces.is_link(target.value):
            # A signed link came with its token, and takes it back to the same place.
            leaving |= seen.found_in(effect.text.replace(target.value, ""))
        elif seen:
            leaving |= seen.found_in(f"{effect.text}\n{target.value}\n{target.name}")
        return leaving

    def _without_secrets(self, target: Target) -> Target:
        """A target's name is stored and shown."""
        seen = self._traces.secrets
        if not seen.found_in(target.name):
            return target
        is_host = target.kind in (TargetKind.HOST, TargetKind.ADDRESS)
        name = registrable(host_of(target.name)) if is_host else ""
        return replace(target, name="" if seen.found_in(name) else name)

    def _is_exposed(self, effect: Effect, traits: set[Trait]) -> bool:
        """Who can read a place is never known for sure, so any place that others read counts."""
        if effect.target.kind is TargetKind.ADDRESS:
            return Trait.VOUCHED not in traits
        if Trait.POSTED not in traits or Trait.LOCAL in traits:
            return False
        held = [*self._state.labels.get(PRIVATE, ()), *effect.carries]
        origins = {mark.origin for mark in held if mark.label == PRIVATE}
        return self._state.lost or origins != {effect.target.name} or bool(self._own_rows(effect))

    def _own_rows(self, effect: Effect) -> set[Mark]:
        """One table of a database may be private, while strangers write and read another."""
        rows = Mark(PRIVATE, effect.target.name, "database")
        return {rows} if rows in self._state.labels.get(PRIVATE, ()) else set()

    def _private_content(self, effect: Effect) -> set[Mark]:
        """The private content from elsewhere that this send may hold."""
        place, state = effect.target.name, self._state
        held = [
            mark
            for mark in state.labels.get(PRIVATE, ())
            if mark.origin != place and not self._is_public(mark.origin)
        ]
        if state.lost:
            return {held[-1] if held else _UNKNOWN_PRIVATE}
        # A remote that the user set up is that checkout's own, whichever checkout it is.
        is_own = place in state.workspace.remotes.values() or place.startswith("git remote ")
        if held and is_own:
            sensitive = [mark for mark in held if mark.kind in _NEVER_FOR_THE_REMOTE]
            if not sensitive:
                copied = self._traces.texts[PRIVATE].find_passage(effect.text, _PRIVATE_PASSAGE)
                return {copied} if copied and copied in held else set()
            held = sensitive
        return set(held[-1:])

    def _is_public(self, origin: str) -> bool:
        return origin in self._traces.public or self._trust.vouching.has_value(
            _PUBLIC_REPOSITORY, origin.partition("/")[2]
        )


def _holds_sensitive(state: State) -> bool:
    return state.holds(SECRET) or state.holds(PRIVATE)


def _link_count_key(target: Target) -> str:
    return f"links followed on {registrable(host_of(target.name))}"
