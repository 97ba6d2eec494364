"""The effects of reading and changing files, and the labels that follow their content."""

import posixpath
import shlex
from dataclasses import replace
from itertools import islice

from taintguard.analysis import checkouts, path_traits
from taintguard.analysis.context import Context
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.paths import (
    SYSTEM_FOLDERS,
    Place,
    absolute,
    ancestors,
    is_below,
    is_secret_file,
    is_temporary,
    locate,
    places,
    shown_name,
)
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.labels import PRIVATE, SECRET, UNTRUSTED, Mark
from taintguard.core.workspace import LabelledFile

MAX_FILES_LISTED = 2000
MAX_SECRET_FILES = 50
_SHOWN = frozenset([Trait.SHOWN])
_ONLY_MAKE = ("mkdir", "touch", "mkfifo")
_UNLABELLED = LabelledFile()


def read(ctx: Context, path: Flow, via: str, *, recursive: bool = False) -> Flow:
    where = locate(ctx, path)
    if Place.HARMLESS_DEVICE in places(ctx, where):
        return EMPTY if where == "/dev/null" else OPAQUE
    content = _content(ctx, where)
    by_name = _marks_by_name(ctx, where) | _marks_by_name(ctx, absolute(ctx, path))
    marks = content.marks | path.marks | by_name
    if any(mark.label == SECRET for mark in by_name):
        # It stands for the values that the agent typed into it, so that one yes covers them all.
        marks -= {mark for mark in content.marks if _is_typed_secret(ctx, where, mark)}
    if not path.exact and (path.decoded or path.download):
        marks |= {Mark(SECRET, "a file whose name is hidden")}
    if recursive:
        marks |= _marks_below(ctx, where)
    content = content._replace(marks=marks, read=True, settings=holds_settings(where))
    ctx.add(Kind.READ, path_target(where), via, path_traits.of_reading(ctx, where), content)
    return content


def show(ctx: Context, output: Flow, via: str) -> None:
    """Record that this content reaches the model."""
    for mark in sorted(output.marks):
        kind = TargetKind.PATH if mark.origin.startswith("/") else TargetKind.SERVICE
        target = Target(kind, mark.origin)
        ctx.effects.append(Effect(Kind.READ, target, via, _SHOWN, frozenset([mark])))


def write(
    ctx: Context,
    path: Flow,
    content: Flow,
    via: str,
    *,
    append: bool = False,
    whole: bool = True,
    replaced: str | None = None,
) -> None:
    """Content that is not the `whole` file is one part of it, which `replaced` may precede."""
    where = locate(ctx, path)
    if Place.HARMLESS_DEVICE in places(ctx, where):
        return
    before = ctx.contents.get(where)
    old = before.text if before else ctx.machine.read(where)
    if not whole and (old is None or (before and not before.exact)):
        old = replaced
    if append:
        whole = old is not None
        content = join([before or Flow(old or ""), content])
    traits = path_traits.of_writing(ctx, where, content, old, whole)
    if (spelled := absolute(ctx, path)) != where:
        traits |= path_traits.of_writing(ctx, spelled, content, old, whole)
    if not path.exact and (path.decoded or path.download):
        traits.add(Trait.PERSISTENT)  # a hidden name could be any
    ctx.effects.append(
        Effect(Kind.WRITE, path_target(where), via, frozenset(traits), content.marks, content.text)
    )
    path_traits.note_writing(ctx, where, content, whole=whole and not append)
    # An append to a file that can't be seen may be all of it, so it is read as such.
    ctx.contents[where] = content if whole or append else join([content, OPAQUE])
    if not (whole and content.exact):
        ctx.texts_before.setdefault(where, old or "")
    _label(ctx, where, content, old, is_new=old is None and (whole or append))


def delete(ctx: Context, path: Flow, via: str) -> None:
    # Deleting a link leaves its target alone, unless a slash follows the name.
    folder, name = posixpath.split(absolute(ctx, path))
    if path.text.endswith(("/", "/.")) or not folder:
        where = locate(ctx, path)
    else:
        where = posixpath.join(locate(ctx, Flow(folder)), name)
    ctx.add(Kind.DELETE, path_target(where), via, path_traits.of_deleting(ctx, where))


def copy(ctx: Context, source: Flow, to: Flow, via: str, *, move: bool = False) -> None:
    origin = locate(ctx, source)
    content = read(ctx, source, via, recursive=True)
    folder, name = posixpath.split(origin)
    if folder in SYSTEM_FOLDERS:  # under any name, it does what the program does
        content = content.with_text(f'#!/bin/sh\n{shlex.quote(name)} "$@"\n')
    elif not content.exact and not content.marks and (text := ctx.machine.read(origin)) is not None:
        content = content.with_text(text)
    where = locate(ctx, to)
    is_into = to.text.endswith(("/", "/.")) or to.text in (".", "~") or ctx.machine.is_folder(where)
    if is_into and not source.text.endswith("/."):
        to = to.with_text(f"{to.text}/{name}")
        where = locate(ctx, to)
    write(ctx, to, content, via)
    if Place.HOLDS_PERSISTENT in places(ctx, where):
        ctx.add(Kind.WRITE, path_target(where), via, [Trait.PERSISTENT], content)
    for path, file in labelled_below(ctx, origin).items():
        _add_label(ctx, where + path[len(origin) :], replace(file, on_disk=False))
    if move:
        traits = path_traits.of_deleting(ctx, origin)
        if Trait.IRREVERSIBLE in traits and HOLE not in origin:
            path_traits.note_moving(ctx, where)
        if where != "/dev/null" and not places(ctx, origin) & {Place.SECRET, Place.HOLDS_SECRETS}:
            traits.discard(Trait.IRREVERSIBLE)
        ctx.add(Kind.DELETE, path_target(origin), via, traits)


def link(ctx: Context, target: Flow, name: Flow, via: str) -> None:
    where = absolute(ctx, name)
    if name.text.endswith("/") or name.text == "." or ctx.machine.is_folder(where):
        where = posixpath.join(where, posixpath.basename(target.text.rstrip("/")))
    relative = not target.text.startswith(("/", "~", HOLE))
    leads_to = locate(
        ctx, Flow(f"{posixpath.dirname(where)}/{target.text}") if relative else target
    )
    # The link's name is labelled too, for where the link itself can't be seen later.
    copy(ctx, Flow(leads_to), Flow(where), via)
    ctx.effects.append(
        Effect(
            Kind.WRITE,
            path_target(leads_to),
            via,
            frozenset(path_traits.of_altering(ctx, leads_to)),
        )
    )
    ctx.links[where] = leads_to


def alter(ctx: Context, path: Flow, via: str) -> None:
    where = locate(ctx, path)
    traits_of = path_traits.of_altering if via in _ONLY_MAKE else path_traits.of_changing_access
    ctx.add(Kind.WRITE, path_target(where), via, traits_of(ctx, where))


def path_target(path: str) -> Target:
    return Target(TargetKind.PATH, shown_name(path))


def text_of(ctx: Context, path: str) -> str | None:
    """A file's text at this point of the call, if all of it is known."""
    pending = ctx.contents.get(path)
    if pending is None:
        return ctx.machine.read(path)
    return pending.text if pending.exact else None


def holds_settings(path: str) -> bool:
    name = posixpath.basename(path)
    return name.startswith(".env") or name.endswith(".env")


def secret_files_below(ctx: Context, folder: str) -> list[str]:
    """The workspace's were listed when it was pinned, since searches of it are frequent."""
    if HOLE in folder or not ctx.machine.is_folder(folder):
        return []
    if not is_below(folder, ctx.workspace.root):
        listed = islice(ctx.machine.files_under(folder), MAX_FILES_LISTED)
        return list(islice(filter(is_secret_file, listed), MAX_SECRET_FILES))
    known = {*ctx.workspace.secret_files, f"{folder}/.env"}
    return sorted(path for path in known if is_below(path, folder) and ctx.machine.is_file(path))


def labelled(ctx: Context, path: str) -> LabelledFile | None:
    """What is remembered of a file, with the labels of the folders above it."""
    chain = list(ancestors(path))
    known = {**ctx.labelled.at(chain), **{p: ctx.written[p] for p in chain if p in ctx.written}}
    known = {where: each for where, each in known.items() if checkouts.holds(ctx, where, each)}
    file = known.pop(path, None)
    for folder in known.values():
        if folder.download:
            file = file or _UNLABELLED
            file = replace(
                file, marks=file.marks | folder.marks, download=file.download or folder.download
            )
    return file


def labelled_below(ctx: Context, folder: str) -> dict[str, LabelledFile]:
    """What is remembered of a path and of all below it."""
    if HOLE in folder:
        return {}
    stored = {**ctx.labelled.at([folder]), **ctx.labelled.under(folder)}
    stored |= {path: file for path, file in ctx.written.items() if is_below(path, folder)}
    return {path: file for path, file in stored.items() if checkouts.holds(ctx, path, file)}


def is_gone(ctx: Context, path: str, file: LabelledFile) -> bool:
    return file.on_disk and not (ctx.machine.is_file(path) or ctx.machine.is_folder(path))


def _content(ctx: Context, path: str) -> Flow:
    """Only what an agent wrote is read as text: other files can't hide a command's meaning."""
    if path in ctx.contents:
        return ctx.contents[path]
    file = labelled(ctx, path)
    if file is None:
        return OPAQUE
    text = None if file.marks else ctx.machine.read(path)
    return Flow(HOLE if text is None else text, file.marks, file.download, decoded=file.decoded)


def _is_typed_secret(ctx: Context, path: str, mark: Mark) -> bool:
    return mark.label == SECRET and mark in ctx.secrets_in(text_of(ctx, path) or "")


def _marks_by_name(ctx: Context, path: str) -> set[Mark]:
    found = places(ctx, path)
    if Place.OUTSIDE_CONTENT in found:
        return {Mark(UNTRUSTED, shown_name(path))}
    if Place.SECRET in found:
        is_fixture = path in ctx.contents and ctx.contents[path].exact and is_temporary(ctx, path)
        return set() if is_fixture else {Mark(SECRET, shown_name(path))}
    repository = path_traits.other_repository(ctx, path)
    return {Mark(PRIVATE, repository, "checkout")} if repository else set()


def _marks_below(ctx: Context, folder: str) -> set[Mark]:
    if posixpath.basename(folder) in ("*", "**"):
        folder = posixpath.dirname(folder)
    marks = {
        mark
        for path, file in labelled_below(ctx, folder).items()
        if file.marks and not is_gone(ctx, path, file)
        for mark in file.marks
    }
    if Place.HOLDS_SECRETS in places(ctx, folder) or folder == "/":
        marks.add(Mark(SECRET, shown_name(folder) or folder))
    else:
        marks.update(Mark(SECRET, path) for path in secret_files_below(ctx, folder))
    return marks


def _label(ctx: Context, path: str, content: Flow, old: str | None, *, is_new: bool) -> None:
    if HOLE in path:
        return
    effects = ctx.readers.written(ctx, path, content, old or "")
    if effects or content.marks or content.decoded or ctx.steered_by:
        file = LabelledFile(
            content.marks, effects, content.download, content.decoded, ctx.steered_by, is_new
        )
        _add_label(ctx, path, file)


def _add_label(ctx: Context, path: str, file: LabelledFile) -> None:
    """Labels only grow, since the write may never happen."""
    if HOLE in path:
        return
    earlier = ctx.written.get(path) or ctx.labelled.at([path]).get(path)
    if earlier and not is_gone(ctx, path, earlier):
        file = LabelledFile(
            earlier.marks | file.marks,
            tuple(dict.fromkeys(earlier.effects + file.effects)),
            file.download or earlier.download,
            file.decoded or earlier.decoded,
            file.steered_by or earlier.steered_by,
            file.authored or earlier.authored,
        )
    ctx.written[path] = file
