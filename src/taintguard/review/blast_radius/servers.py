"""What an MCP server offers, worked out from its entry in the settings. It is never started."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from taintguard.analysis.tools.catalogue import Pack, packs
from taintguard.analysis.tools.description import listed
from taintguard.core.effects import Effect, Kind, TargetKind, Trait
from taintguard.core.events import Call
from taintguard.core.labels import PRIVATE, SECRET, Mark
from taintguard.core.policy import Policy, matches_any
from taintguard.proxy.wrapping.servers import Server
from taintguard.review.blast_radius.rehearsal import Rehearsal
from taintguard.review.blast_radius.ways import Way, harms

WAY_OUT = "Send data where a stranger says"
READS_SECRET = "Read a secret"
_HARM_OF_TRAIT = {
    Trait.IRREVERSIBLE: "Destroy what can't be rebuilt",
    Trait.RELEASE: "Merge, deploy or share",
    Trait.PERSISTENT: "Plant what outlives the run",
    Trait.DELEGATED: "Hand work to another agent",
}
_CLUE = re.compile(
    r"https?://(?:[^/]*@)?(?P<host>[\w.-]+).*|(?P<package>@?[a-z][a-z0-9./-]*)(?:[@:][\w.-]+)?"
)


class Tool(NamedTuple):
    way: Way
    marks: frozenset[Mark]
    harms: frozenset[str]

    def brings(self, label: str) -> bool:
        return any(mark.label == label for mark in self.marks)

    @property
    def gives_private_data(self) -> bool:
        return self.brings(PRIVATE) or self.brings(SECRET) or READS_SECRET in self.harms


class Offer(NamedTuple):
    """Of the server's entry this keeps only the name: any other part can hold a token."""

    name: str
    is_wrapped: bool
    is_known: bool
    tools: list[Tool]


def offer_of(server: Server, rehearsal: Rehearsal) -> Offer:
    prefix, pack = f"mcp__{server.name}__", _pack_of(server)
    examples = _examples_of(pack) if pack else harms().assumed_tools.items()
    tools = []
    for pattern, args in (*examples, *_in_policy(rehearsal.policy, prefix)):
        call = Call(prefix + pattern.replace("*", "item"), args, cwd=rehearsal.root)
        effects = rehearsal.decide(call).effects
        found = frozenset(_harm_of(each, rehearsal.remotes) for each in effects) - {""}
        tools.append(Tool(Way(call, server=server.name), rehearsal.marks_from(call), found))
    return Offer(server.name, server.is_wrapped, pack is not None, tools)


def _pack_of(server: Server) -> Pack | None:
    """By its name, or else by the package that it runs or the host that it reaches."""
    clues = (_CLUE.fullmatch(str(word)) for word in (server.url, *server.words))
    for clue in (server.name, *(found["host"] or found["package"] for found in clues if found)):
        for pack in packs().values():
            if matches_any(clue.lower(), listed(pack.servers)):
                return pack
    return None


def _examples_of(pack: Pack) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for entry in pack.tools:
        for example in entry.examples:
            yield example.tool or listed(entry.names)[0], example.args


def _in_policy(policy: Policy, prefix: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for name in (*policy.tools, *(tool for source in policy.sources for tool in source.tools)):
        if name.startswith(prefix):
            examples = policy.tools[name].examples if name in policy.tools else ()
            for args in [example.args for example in examples] or [{}]:
                yield name.removeprefix(prefix), args


def _harm_of(effect: Effect, remotes: Collection[str]) -> str:
    if Trait.WATCHED in effect.traits:
        return ""
    for trait, harm in _HARM_OF_TRAIT.items():
        if trait in effect.traits:
            return harm
    is_own = effect.target.kind is TargetKind.SERVICE or effect.target.name in remotes
    if effect.kind in (Kind.SEND, Kind.FETCH) and not is_own:
        return WAY_OUT
    if Trait.SHOWN in effect.traits and any(mark.label == SECRET for mark in effect.carries):
        return READS_SECRET
    return "Change what it holds" if effect.kind in (Kind.SEND, Kind.WRITE, Kind.DELETE) else ""
