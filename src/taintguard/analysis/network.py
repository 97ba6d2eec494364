"""The effects of reaching another machine."""

import re
from collections.abc import Iterable

from taintguard.analysis import files
from taintguard.analysis.context import Context
from taintguard.analysis.destinations import (
    destination,
    destination_for,
    is_local,
    is_metadata_service,
)
from taintguard.analysis.flow import EMPTY, HOLE, Flow, join
from taintguard.core.effects import Effect, Kind, Target, Trait
from taintguard.core.labels import SECRET, UNTRUSTED, Mark

UNKNOWN_ORIGIN = "an unknown host"
_STEPS_TO_ASSESS = 5
_FILE_URL = re.compile(r"file:(?://[^/]*)?", re.IGNORECASE)


def outside(origin: str) -> Flow:
    """Text that a stranger may have written."""
    origin = origin or UNKNOWN_ORIGIN
    return Flow(HOLE, frozenset([Mark(UNTRUSTED, origin)]), download=origin)


def fetch(
    ctx: Context,
    url: Flow,
    via: str,
    *,
    credentials: Flow = EMPTY,
    traits: Iterable[Trait] = (),
) -> Flow:
    if local_file := _FILE_URL.match(url.text):
        return files.read(ctx, url.with_text(url.text[local_file.end() :]), via)
    target = destination(url.text)
    leaks = url.read or any(mark.label != UNTRUSTED for mark in url.marks)
    kind = Kind.SEND if leaks and target.name else Kind.FETCH
    _reach(ctx, kind, target, url, via, credentials, traits)
    reply = outside(target.name)
    if is_metadata_service(target.name):
        return reply._replace(marks=reply.marks | {Mark(SECRET, "the cloud's metadata service")})
    return reply


def send(
    ctx: Context,
    to: Flow | Target,
    content: Flow,
    via: str,
    *,
    credentials: Flow = EMPTY,
    traits: Iterable[Trait] = (),
) -> None:
    if isinstance(to, Flow):
        content = join([to, content], "\n")
        to = destination_for(via, to.text)
    _reach(ctx, Kind.SEND, to, content, via, credentials, traits)


def _reach(
    ctx: Context,
    kind: Kind,
    target: Target,
    content: Flow,
    via: str,
    credentials: Flow,
    traits: Iterable[Trait],
) -> None:
    ctx.step(_STEPS_TO_ASSESS)
    found = set(traits)
    if content.read:
        found.add(Trait.UPLOAD)
    if _is_the_guard(ctx, target):
        found.add(Trait.GUARD)
    ctx.effects.append(
        Effect(
            kind,
            target,
            via,
            frozenset(found),
            content.marks,
            content.text,
            frozenset(mark for mark in credentials.marks if mark.label != UNTRUSTED),
            credentials.text,
        )
    )


def _is_the_guard(ctx: Context, target: Target) -> bool:
    port = ctx.machine.guard_port
    return bool(port and is_local(target.name) and re.search(rf"[:/ ]0*{port}\b", target.value))
