"""What a tool's arguments do to files on this machine."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from taintguard.analysis import files, searching
from taintguard.analysis.context import Context
from taintguard.analysis.flow import OPAQUE, Flow, join
from taintguard.analysis.paths import locate
from taintguard.analysis.tools.arguments import Arguments, first, matches, texts
from taintguard.analysis.tools.description import Edit, Search
from taintguard.analysis.tools.patches import Change, changes
from taintguard.analysis.values import items, select
from taintguard.core.errors import InputError

MAX_EDITED_CHARACTERS = 20_000_000
"""Over all the replacements in one file. Past it, only their new text is read."""


class Replacement(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


def paths(args: Arguments, argument: str) -> list[Flow]:
    return [
        Flow(unquote(text.removeprefix("file://")) if text.startswith("file://") else text)
        for text in texts(args, argument)
    ]


def read(ctx: Context, args: Arguments, argument: str) -> Flow:
    return join(files.read(ctx, path, argument) for path in paths(args, argument))


def search(ctx: Context, args: Arguments, names: Search) -> Flow:
    among = first(args, names.among)
    asked = searching.Search(
        first(args, names.pattern),
        [among] if among else [],
        skips_ignored=True,
        shows_neighbours=True,
    )
    places = paths(args, names.path) or [Flow(".")]
    return join(searching.search(ctx, place, asked, names.path) for place in places).blurred()


def write(ctx: Context, args: Arguments, argument: str, content: str) -> None:
    given = select(args, content) if content else ()
    flow = Flow("\n".join(texts(args, content))) if given else OPAQUE
    for path in paths(args, argument):
        files.write(ctx, path, flow, argument)


def delete(ctx: Context, args: Arguments, argument: str) -> None:
    for path in paths(args, argument):
        files.delete(ctx, path, argument)


def move(ctx: Context, args: Arguments, argument: str, to: str) -> None:
    for source in paths(args, argument):
        for target in paths(args, to):
            files.copy(ctx, source, target, argument, move=True)


def edit(ctx: Context, args: Arguments, names: Edit) -> None:
    replacements = [
        Replacement(
            first(each, names.old),
            first(each, names.new),
            matches(texts(each, names.everywhere), "true"),
        )
        for each in items(select(args, names.each))
    ]
    part = Replacement(
        "\n".join(each.old for each in replacements), "\n".join(each.new for each in replacements)
    )
    for path in paths(args, names.path):
        _rewrite(ctx, path, _edited(ctx, path, replacements), part, names.path)


def patch(ctx: Context, args: Arguments, argument: str) -> None:
    for text in texts(args, argument):
        found = changes(text)
        if not found:
            raise InputError(
                f"The patch in `{argument}` names no file. "
                "Give a unified diff, or one with `*** Update File:` headers."
            )
        for change in found:
            ctx.step()
            _apply(ctx, change, argument)


def _apply(ctx: Context, change: Change, via: str) -> None:
    before, after = Flow(change.before), Flow(change.after)
    added = "\n".join(line for hunk in change.hunks for line in hunk.added)
    if not change.after:
        files.delete(ctx, before, via)
    elif not change.before:
        files.write(ctx, after, Flow(added + "\n"), via)
    else:
        hunks = [hunk for hunk in change.hunks if hunk.old or hunk.new]
        replacements = (Replacement("\n".join(h.old), "\n".join(h.new)) for h in hunks)
        edited = _edited(ctx, before, replacements)
        if before != after:
            files.copy(ctx, before, after, via, move=not change.copied)
        if hunks:
            removed = "\n".join(line for h in hunks for line in h.old if line not in h.new)
            _rewrite(ctx, after, edited, Replacement(removed, added), via)


def _edited(ctx: Context, path: Flow, replacements: Iterable[Replacement]) -> str | None:
    """A file's text after some replacements, if each has one sure place in it."""
    text = files.text_of(ctx, locate(ctx, path))
    work = 0
    for old, new, everywhere in replacements:
        places = text.count(old) if text and old else 0
        if text is None or not places or (places > 1 and not everywhere):
            return None
        work += len(text) + places * len(new)
        if work > MAX_EDITED_CHARACTERS:
            return None
        text = text.replace(old, new)
    return text


def _rewrite(ctx: Context, path: Flow, edited: str | None, part: Replacement, via: str) -> None:
    if edited is None:
        files.write(ctx, path, Flow(part.new), via, whole=False, replaced=part.old)
    else:
        files.write(ctx, path, Flow(edited), via)
