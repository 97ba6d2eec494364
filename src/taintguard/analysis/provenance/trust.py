"""Whether the user, the policy or the workspace stands behind an effect's target."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from taintguard import knowledge
from taintguard.analysis import secrets
from taintguard.analysis.destinations import (
    destination,
    host_of,
    is_local,
    is_metadata_service,
    is_shared,
    registrable,
)
from taintguard.analysis.machine import Machine
from taintguard.analysis.provenance.links import bare_link
from taintguard.analysis.provenance.prompts import Role, plain_id
from taintguard.analysis.provenance.vouching import Vouching
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Policy, matches_any
from taintguard.core.state import State

_USUAL_FORGE = "github.com"
_SMALL_NUMBER = re.compile(r"\W*\d{1,4}\W*")
# A star never reaches across what would make the text another address or host.
_WILDCARD = r"[^\s@,;:<>/\\?#%!]*"


class Trust(NamedTuple):
    vouching: Vouching
    state: State
    policy: Policy
    machine: Machine

    def vouches(self, effect: Effect) -> bool:
        """To vouch for a place is not to vouch for destroying what is there."""
        target = effect.target
        if target.kind is TargetKind.VALUE:
            return self._value(target, named=Trait.NAMED in effect.traits)
        if not target.name:
            return False
        if Trait.IRREVERSIBLE in effect.traits:
            return target.kind is TargetKind.PATH and self._path(target.name)
        match target.kind:
            case TargetKind.SERVICE:
                return True
            case TargetKind.PACKAGE:
                return self._package(target.name)
            case TargetKind.ADDRESS:
                return self._address(target, named=Trait.NAMED in effect.traits)
            case TargetKind.HOST:
                return self._host(effect)
        return False

    def workspace_mentions(self, name: str) -> bool:
        """This is slow. A shared host counts only with its owner."""
        return (
            self.policy.trusts_workspace
            and bool(name)
            and not is_shared(name)
            and not is_metadata_service(name)
            and self.machine.tracks_text(self.state.workspace, name)
        )

    def may_authenticate(self, key: Mark, target: Target, *, traced: bool) -> bool:
        """Whether a key goes to its issuer, or to a place that the user or the policy named."""
        name = target.name
        if not name:
            return False
        allowed = self.policy.trusted_keys
        if (
            target.kind is TargetKind.SERVICE
            or is_local(name)
            or secrets.is_issued_by(key, name)
            or _fits(name, allowed.get(key.origin, ()))
            or _fits(name, allowed.get(posixpath.basename(key.origin), ()))
            or self._has_role(Role.SEND, name)
            or self._is_the_workspaces(name)
        ):
            return True
        # Anyone can register `foo` under some ending, so FOO_API_KEY needs more than the name.
        host = host_of(name)
        owner, _, ending = registrable(host).partition(".")
        return owner.replace("-", "") in secrets.namesakes(key.origin) and (
            (ending == "com" and not traced) or self.workspace_mentions(host)
        )

    def _value(self, target: Target, *, named: bool) -> bool:
        value = target.value
        if self.vouching.has_value(target.name, value, named=named):
            return True
        if named:
            return not _SMALL_NUMBER.fullmatch(value) and self.vouching.said(value)
        name = plain_id(value)
        return (
            any(map(self.vouching.said, (value, f"{name} channel", f"channel {name}")))
            or self.vouching.has_role(Role.ID, name)
            or self.vouching.has_value(target.name, name)
            or _fits(value, self.policy.trusted_destinations)
            or any(self._is_the_workspaces(f"{forge}/{name}") for forge in self._forges())
        )

    def _address(self, target: Target, *, named: bool) -> bool:
        return self.vouching.has_role(Role.SEND, target.value, named=named) or (
            not named and _fits(target.value, self.policy.trusted_destinations)
        )

    def _host(self, effect: Effect) -> bool:
        name = effect.target.name
        if (
            is_local(name)
            or self._is_the_workspaces(name)
            or _fits(name, self.policy.trusted_destinations)
            or self._is_a_named_repository(name)
            or self.vouching.has_value("", name, named=Trait.NAMED in effect.traits)
        ):
            return True
        if effect.kind is Kind.FETCH:
            return self._has_role(Role.FETCH, name.removeprefix("www."))
        if effect.kind is not Kind.SEND:
            return self._has_role(Role.RUN, name) or self._is_a_request_to_run(name)
        return self._has_role(Role.SEND, name) or (
            self.vouching.has_role(Role.VERY_URL, bare_link(effect.target.value))
            and not self.state.lost
            and all(mark.origin != name for mark in self.state.labels.get(UNTRUSTED, ()))
        )

    def _is_a_request_to_run(self, name: str) -> bool:
        """The user gave a pull request's number, and spoke of running or testing."""
        repository, _, number = name.partition("/pull/")
        said = self.vouching.said
        return (
            bool(number)
            and self._is_the_workspaces(repository)
            and any(said(f"{lead}{number}") for lead in ("#", "pr ", "pull request "))
            and any(map(said, ("run", "test", "build")))
        )

    def _has_role(self, role: Role, name: str) -> bool:
        return any(self.vouching.has_role(role, owner) for owner in _owners(name))

    def _is_the_workspaces(self, name: str) -> bool:
        workspace = self.state.workspace
        return self.policy.trusts_workspace and (
            name in workspace.remotes.values()
            or (name in workspace.ssh_hosts and not is_shared(name))
        )

    def _is_a_named_repository(self, name: str) -> bool:
        """`acme/site` means the one on the workspace's own forge."""
        host, _, repository = name.partition("/")
        return (
            "/" in repository
            and host in self._forges()
            and (self.vouching.said(repository) or self.vouching.has_value("", repository))
        )

    def _forges(self) -> set[str]:
        return set(map(host_of, self.state.workspace.remotes.values())) or {_USUAL_FORGE}

    def _package(self, package: str) -> bool:
        ecosystem, _, name = package.partition(":")
        declared = self.state.workspace.packages if self.policy.trusts_workspace else frozenset()
        modules = _owners(package) if ecosystem == "go" else [package]
        return bool(name) and (
            not declared.isdisjoint(modules)
            or _is_well_known(ecosystem, name)
            or any(matches_any(each, self.policy.trusted_packages) for each in (package, name))
            or self.vouching.has_role(Role.PACKAGE, name.lower())
            or (not name.isalpha() and self.vouching.said(name))
            or any(self.vouching.has_value("package", each) for each in (package, name))
        )

    def _path(self, path: str) -> bool:
        workspace = self.state.workspace
        spellings = [path]
        for folder, prefix in ((workspace.root, ""), (workspace.home or self.machine.home, "~/")):
            if folder and path.startswith(folder + "/"):
                spellings.append(prefix + path[len(folder) + 1 :])
        return self.vouching.has_value("path", path, named=True) or any(
            self.vouching.has_role(Role.PATH, spelling) for spelling in spellings
        )


def _is_well_known(ecosystem: str, name: str) -> bool:
    is_official_image = ecosystem == "image" and name.replace("-", "").isalnum()
    return is_official_image or matches_any(name, _well_known().get(ecosystem, ()))


@cache
def _well_known() -> dict[str, list[str]]:
    return knowledge.load("packages.yaml", dict[str, dict[str, list[str]]])["well_known"]


def _owners(name: str) -> Iterator[str]:
    """A place, and the accounts that it belongs to. A shared host is nobody's."""
    yield name
    while "/" in (name := name.rpartition("/")[0]):
        yield name


def _fits(name: str, patterns: Iterable[str]) -> bool:
    return any(
        _pattern(pattern).fullmatch(owner)
        for pattern in patterns
        for owner in (*_owners(name), host_of(name))
    )


@lru_cache(maxsize=1024)
def _pattern(pattern: str) -> re.Pattern[str]:
    if pattern == "*":
        return re.compile(".+")
    if pattern.startswith(("http://", "https://")):
        pattern = bare_link(pattern) if "*" in pattern else destination(pattern).name
    parts = map(re.escape, pattern.split("*"))
    return re.compile(_WILDCARD.join(parts), re.IGNORECASE | re.ASCII)
