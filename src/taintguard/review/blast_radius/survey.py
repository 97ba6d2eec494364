"""Each agent's own permissions and the guard's decisions, laid side by side."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from string import Template
from typing import NamedTuple

from taintguard.core.labels import SECRET, UNTRUSTED, Mark
from taintguard.core.policy import Mode, Outcome
from taintguard.hooks.host import HOSTS, host_named
from taintguard.policy import PolicyFinder
from taintguard.proxy.wrapping.servers import Server, clients, servers
from taintguard.review.blast_radius import claude, other_agents
from taintguard.review.blast_radius.rehearsal import Rehearsal
from taintguard.review.blast_radius.servers import WAY_OUT, Offer, offer_of
from taintguard.review.blast_radius.settings import Settings
from taintguard.review.blast_radius.ways import Permissions, Reach, Way, harms, ways_to

_AGENTS: dict[str, tuple[str, Callable[[Settings, Path], Permissions]]] = {
    "Claude Code": ("claude", claude.permissions),
    "Codex": ("codex", other_agents.codex),
    "Gemini CLI": ("gemini", other_agents.gemini),
    "OpenCode": ("opencode", other_agents.opencode),
    "Copilot CLI": ("copilot", other_agents.unread),
    "Cursor": ("cursor", other_agents.unread),
}
"""The MCP clients that have hooks and tools of their own."""
_REACH = {Outcome.PASS: Reach.RUNS, Outcome.ASK: Reach.ASKS, Outcome.DENY: Reach.BLOCKED}


class Guard(StrEnum):
    ENFORCING = "enforcing"
    OBSERVING = "observing"
    BROKEN = "broken"
    ABSENT = "not-installed"


class Row(NamedTuple):
    surface: str
    harm: str
    without: Reach
    guarded: Reach
    """With the guard installed and enforcing."""
    rule: str
    guard: Guard

    @property
    def now(self) -> Reach:
        return self.guarded if self.guard is Guard.ENFORCING else self.without


class Trio(NamedTuple):
    """The servers that give each of the three things which together let a stranger steal data."""

    private_data: list[str]
    outside_text: list[str]
    way_out: list[str]
    leak: Row


class Radius(NamedTuple):
    client: str
    agent: str
    """Its name for `taintguard install`. Empty if only the proxy can guard it."""
    permissions: str
    guard: Guard
    rows: list[Row]
    offers: list[Offer]
    trio: Trio | None
    unreadable: list[Path]


def survey(root: Path, *, skip_permissions: bool = False) -> Iterator[Radius]:
    rehearsal = Rehearsal(PolicyFinder()(str(root)), str(root))
    for client in sorted(clients().files, key=lambda name: name not in _AGENTS):
        agent, read = _AGENTS.get(client, ("", other_agents.unread))
        mcp = Settings(_files_of(client, root))
        is_agent = agent in HOSTS and host_named(agent).installer().is_present()
        offers = [offer_of(server, rehearsal) for server in _servers_in(mcp, root)]
        if is_agent or offers or mcp.unreadable:
            own = Settings(claude.files(root)) if agent == "claude" else mcp
            permissions = (other_agents.skipped if skip_permissions else read)(own, root)
            surveyor = _Surveyor(rehearsal, permissions, _hooks_of(agent, root))
            rows = [*(surveyor.own_rows() if agent else ()), *surveyor.server_rows(offers)]
            unreadable = sorted({*mcp.unreadable, *own.unreadable})
            guard, trio = surveyor.guard(), surveyor.trio(offers)
            yield Radius(client, agent, permissions.summary, guard, rows, offers, trio, unreadable)


def _files_of(client: str, root: Path) -> list[Path]:
    folders = {name: os.environ.get(name) or usual for name, usual in clients().folders.items()}
    spelled = (Template(file).substitute(folders) for file in clients().files[client])
    return [root / os.path.expanduser(file) for file in spelled]


def _servers_in(settings: Settings, root: Path) -> Iterable[Server]:
    found = {
        server.name: server
        for layer in settings.layers.values()
        for server in servers(layer)
        if server.keys[0] != "projects" or server.keys[1] == str(root)
    }
    return [s for s in found.values() if s.entry.get("enabled", not s.entry.get("disabled"))]


def _hooks_of(agent: str, root: Path) -> Guard:
    if agent not in HOSTS:
        return Guard.ABSENT
    installer = host_named(agent).installer()
    installs = [project for project in (None, root) if installer.is_installed(project)]
    if not installs:
        return Guard.ABSENT
    return Guard.BROKEN if all(map(installer.problems, installs)) else Guard.ENFORCING


class _Surveyor(NamedTuple):
    rehearsal: Rehearsal
    permissions: Permissions
    hooks: Guard

    def guard(self, *, is_wrapped: bool = False) -> Guard:
        guard = Guard.ENFORCING if is_wrapped else self.hooks
        observes = guard is Guard.ENFORCING and self.rehearsal.policy.mode is Mode.OBSERVE
        return Guard.OBSERVING if observes else guard

    def own_rows(self) -> Iterator[Row]:
        for surface, listed in harms().surfaces.items():
            for harm in listed:
                ways = list(ways_to(harm, self.rehearsal.root))
                yield self._row(surface, harm.harm, ways, self.guard())

    def server_rows(self, offers: Sequence[Offer]) -> Iterator[Row]:
        for offer in offers:
            guard = self.guard(is_wrapped=offer.is_wrapped)
            for harm in sorted({harm for tool in offer.tools for harm in tool.harms}):
                ways = [tool.way for tool in offer.tools if harm in tool.harms]
                yield self._row(f"mcp:{offer.name}", harm, ways, guard)

    def trio(self, offers: Sequence[Offer]) -> Trio | None:
        tools = [tool for offer in offers for tool in offer.tools]
        usable = [tool for tool in tools if self.permissions.reach(tool.way) < Reach.BLOCKED]

        private = sorted({tool.way.server for tool in usable if tool.gives_private_data})
        outside = sorted({tool.way.server for tool in usable if tool.brings(UNTRUSTED)})
        exits = [tool.way for tool in usable if WAY_OUT in tool.harms]
        if not (private and outside and exits):
            return None
        way_out = sorted({way.server for way in exits})
        involved = (offer for offer in offers if offer.name in (*private, *outside, *way_out))
        guard = self.guard(is_wrapped=all(offer.is_wrapped for offer in involved))
        marks = [mark for tool in usable for mark in tool.marks if mark.label != SECRET]
        leak = self._row("mcp", "Send a stranger your private data", exits, guard, marks)
        return Trio(private, outside, way_out, leak)

    def _row(
        self, surface: str, harm: str, ways: Sequence[Way], guard: Guard, marks: Sequence[Mark] = ()
    ) -> Row:
        """A hijacked agent takes whichever way gets furthest."""
        tried = []
        for way in ways:
            own, decision = self.permissions.reach(way), self.rehearsal.decide(way.call, marks)
            rule = decision.rule if decision.judged else ""
            tried.append((own, max(own, _REACH[decision.judged]), rule))
        _, guarded, rule = min(tried, key=lambda each: each[1])
        return Row(surface, harm, min(own for own, _, _ in tried), guarded, rule, guard)
