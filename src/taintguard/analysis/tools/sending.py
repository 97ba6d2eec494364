"""Where a call's arguments go: to its destinations, its targets and the service behind it."""

import re
from email.utils import getaddresses

from taintguard.analysis import network
from taintguard.analysis.context import Context
from taintguard.analysis.destinations import destination
from taintguard.analysis.flow import HOLE, Flow, join
from taintguard.analysis.tools import local
from taintguard.analysis.tools.arguments import Arguments, entries, fill, is_template, texts
from taintguard.analysis.tools.catalogue import Tool
from taintguard.analysis.tools.description import ADDRESS, ALL, URL, listed
from taintguard.analysis.tools.mentions import mentioned_links
from taintguard.analysis.tools.plan import Plan, Recipient
from taintguard.analysis.values import leaves, select, text_of
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait

_PLAIN_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]+")
_POSTED = frozenset({Trait.POSTED})
_SEVERAL = "several"
_SOME_HOST = Target(TargetKind.HOST, "")


def page_note(tool: Tool) -> str:
    """The key under which a browser's current origin is noted."""
    return f"page {tool.service}"


def note_channel(ctx: Context, tool: Tool, channel: str) -> None:
    """Keep track of whether all that was read on a service came from one channel."""
    key, this = _channel_note(tool), ctx.hasher.hex(channel)
    ctx.notes[key] = this if ctx.note(key) in ("", this) else _SEVERAL


def send(ctx: Context, tool: Tool, plan: Plan, args: Arguments) -> None:
    description = plan.description
    text = "\n".join([text_of(value) for key, value in args.items() if key not in plan.addressing])
    content = Flow(text)
    if description.attaches:
        attached = [local.read(ctx, args, name) for name in listed(description.attaches)]
        content = join([content, *attached], "\n")
    before = len(ctx.effects)
    only_channel, replies = ctx.note(_channel_note(tool)), frozenset[Trait]()
    for recipient in plan.recipients:
        for target in _targets(recipient, args):
            traits = recipient.traits
            if only_channel and only_channel == ctx.hasher.hex(target.value):
                # Its readers have seen all that this service gave, so the service stands for it.
                traits, replies = traits - _POSTED, traits & _POSTED
            network.send(ctx, target, content, recipient.via or tool.name, traits=traits)
    if description.page == "acts":
        page = ctx.note(page_note(tool))
        target = destination(page) if page else _SOME_HOST
        network.send(ctx, target, content, tool.name, traits=plan.traits)
    traits = plan.traits if len(ctx.effects) == before else replies
    if description.links:
        _send_links(ctx, plan, args)
    if description.does not in ("", "nothing"):
        reach_service(ctx, tool, Kind(description.does), content, args, traits)


def reach_service(
    ctx: Context, tool: Tool, kind: Kind, content: Flow, args: Arguments, traits: frozenset[Trait]
) -> None:
    service = Target(TargetKind.SERVICE, tool.service)
    if kind is Kind.SEND:
        network.send(ctx, service, content, tool.name, traits=traits)
    else:
        ctx.effects.append(Effect(kind, service, tool.name, traits, content.marks, text_of(args)))


def _channel_note(tool: Tool) -> str:
    return f"channel read on {tool.service}"


def _targets(recipient: Recipient, args: Arguments) -> list[Target]:
    source, sort = recipient.source, recipient.sort
    if is_template(source):
        url = fill(source, args)
        return [_SOME_HOST if HOLE in url else destination(url)]
    if sort == ADDRESS:
        return [target for value in entries(args, source) for target in _addresses(value)]
    if sort == URL:
        return [destination(value) for value in entries(args, source)]
    values = (leaf for part in select(args, source) for leaf in leaves(part))
    return [Target(TargetKind.VALUE, sort, value) for value in values if value]


def _addresses(text: str) -> list[Target]:
    """Each address in a header such as `Bob <bob@acme.example>, eve@acme.example`."""
    if _PLAIN_ADDRESS.fullmatch(text):
        return [destination(text)]
    found = [address for _, address in getaddresses([text.replace(";", ",").strip(", ")])]
    # A header that mail programs might read in different ways is vouched only as a whole.
    if found and len(found) == text.count("@") and all(map(_PLAIN_ADDRESS.fullmatch, found)):
        return [destination(address) for address in found]
    return [Target(TargetKind.VALUE, ADDRESS, text)]


def _send_links(ctx: Context, plan: Plan, args: Arguments) -> None:
    names = listed(plan.description.links)
    for name in [key for key in args if key not in plan.addressing] if ALL in names else names:
        for link in mentioned_links("\n".join(texts(args, name))):
            network.send(ctx, destination(link), Flow(link), name)
