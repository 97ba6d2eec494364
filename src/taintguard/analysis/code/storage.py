"""Library calls that work on files and databases."""

import posixpath
import re
from collections.abc import Callable
from itertools import islice

from taintguard.analysis import files, network, paths
from taintguard.analysis.code.invocation import OTHER, Invocation
from taintguard.analysis.code.sql import read_sql
from taintguard.analysis.code.strings import joined_path
from taintguard.analysis.code.value import (
    Value,
    Values,
    combinations,
    derived,
    elements,
    merge,
    plain,
)
from taintguard.analysis.context import Command
from taintguard.analysis.destinations import destination
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.core.effects import Target, TargetKind

MAX_LISTED = 2000
_ARCHIVE_ENDINGS = {"zip": ".zip", "tar": ".tar", "gztar": ".tar.gz", "xztar": ".tar.xz"}
_STANDARD_INPUT = ("0", "/dev/stdin")
_STANDARD_OUTPUT = ("1", "2", "/dev/stdout", "/dev/stderr")


def _path(call: Invocation) -> Values:
    parts: list[Values] = (
        [(call.receiver,)] if call.entry.takes.startswith("(") and call.receiver else []
    )
    parts += call.arguments.positional or [plain(Flow(text)) for text in call.entry.given.values()]
    if call.arguments.loose:
        parts.append(call.arguments.loose)
    ways = combinations(parts)
    is_division = any(flow.text.replace(".", "").isdigit() for way in ways for flow in way[-1:])
    if call.entry.names.startswith("*") and is_division:
        return derived(call.everything())
    return merge(
        call.made(join(flows).with_text(joined_path([flow.text for flow in flows])))
        for flows in ways
    )


def _content(call: Invocation, path: Flow) -> Flow:
    if path.text in _STANDARD_INPUT:
        return call.process.script.stdin.blurred()
    return files.read(call.ctx, path, call.via, recursive=bool(call.roles["recursive"]))


def _read(call: Invocation) -> Values:
    return merge(Value(_content(call, path)) for path in call.options("path"))


def _load(call: Invocation) -> Values:
    """Read files into the receiver."""
    call.roles["path"] = elements(call.roles["path"])
    (call.receiver or Value()).hold(_read(call))
    return plain()


def _put(call: Invocation, path: Flow, content: Flow, append: bool) -> None:
    call.process.evaluator.spend(20)
    if path.text in _STANDARD_OUTPUT:
        call.process.printed.append(content)
    else:
        files.write(call.ctx, path, content, call.via, append=append)


def _write(call: Invocation) -> Values:
    append = any("a" in mode.text for mode in call.options("mode"))
    for path in call.options("path"):
        _put(call, path, call.content("content"), append)
    return (call.receiver,) if call.receiver and call.receiver.name == "<writer>" else plain()


def _open(call: Invocation) -> Values:
    modes = "".join(mode.text for mode in call.options("mode"))
    handles = []
    for path in call.options("path"):
        if re.search("[r+\0]", modes):
            handles.append(Value(_content(call, path)))
        if re.search("[wax+\0]", modes):
            _put(call, path, EMPTY, append=not re.search("[wx]", modes))
            handles.append(Value(path, "<writer>"))
    return tuple(handles)


def _on_each_path(act: Callable[[Invocation, Flow], None]) -> Callable[[Invocation], Values]:
    def action(call: Invocation) -> Values:
        for path in call.options("path"):
            act(call, path)
        return plain()

    return action


def _copy(call: Invocation, path: Flow) -> None:
    for to in call.options("to"):
        files.copy(call.ctx, path, to, call.via, move=bool(call.roles["move"]))


def _link(call: Invocation, path: Flow) -> None:
    for name in call.options("to"):
        files.link(call.ctx, path, name, call.via)


def _pack(call: Invocation, path: Flow) -> None:
    content = files.read(call.ctx, path, call.via, recursive=True).blurred()
    ending = _ARCHIVE_ENDINGS.get(call.content("format").text, "")
    for archive in call.options("to"):
        _put(call, archive.with_text(archive.text + ending), content, append=True)


def _unpack(call: Invocation, folder: Flow) -> None:
    for archive in call.options("archive"):
        call.ctx.run_command(Command([Flow("tar"), Flow("-xf"), archive, Flow("-C"), folder]))


def _upload(call: Invocation) -> Values:
    """A cloud's library, whose account is not known."""
    contents = [_content(call, path) for path in call.options("path") if call.roles["path"]]
    content = join([*contents, call.content(OTHER, "content")]).blurred()
    if call.process.path:
        content = content._replace(marks=content.marks - call.process.settings)
    network.send(call.ctx, OPAQUE, content, call.via)
    return plain()


def _enter(call: Invocation, path: Flow) -> None:
    folder = paths.locate(call.ctx, path)
    call.ctx.cwd = "" if HOLE in folder else folder


def _list(call: Invocation) -> Values:
    """The files of a folder or pattern: one that stands for all, and each that is secret."""
    found: list[Flow] = []
    for folder, pattern in combinations([call.roles["path"], call.roles["pattern"]]):
        text = posixpath.join(folder.text, pattern.text)
        listed = [re.sub(r"[*?]+", HOLE, text).replace(f"{HOLE}/", "")]
        if HOLE not in text and not call.process.path:
            matches = call.ctx.machine.glob(paths.absolute(call.ctx, Flow(text)))
            listed += islice(filter(paths.is_secret_file, matches[:MAX_LISTED]), 3)
        names = map(posixpath.basename, listed) if call.roles["names"] else listed
        found += map(join([folder, pattern]).with_text, names)
    return (Value(items=[], held=merge(map(call.made, found))),)


def _database(call: Invocation) -> Values:
    """Its rows do not hold the password in its address."""
    addresses = (
        each._replace(marks=each.marks - call.process.settings) for each in call.options("url")
    )
    return merge(Value(address, call.entry.returns) for address in addresses)


def _query(call: Invocation) -> Values:
    ctx, receiver = call.ctx, call.receiver or Value()
    if receiver.name == "<sqlite>":
        in_memory = receiver.flow.text == ":memory:"
        file = Flow(f"{ctx.machine.temporary_folders[0]}/memory") if in_memory else receiver.flow
        database = files.path_target(paths.locate(ctx, file))
    elif "://" in receiver.flow.text:
        database = destination(receiver.flow.text)
    else:
        database = Target(TargetKind.SERVICE, "database")
    if call.process.path and database.kind is not TargetKind.HOST:
        return plain()  # an application's own tables
    values = call.content("other").with_text("")
    rows = [read_sql(ctx, join([sql, values]), database, call.via) for sql in call.options("code")]
    receiver.hold(map(Value, rows))
    return plain(join([*rows, OPAQUE]).blurred())


ACTIONS: dict[str, Callable[[Invocation], Values]] = {
    "path": _path,
    "read": _read,
    "load": _load,
    "write": _write,
    "open": _open,
    "list": _list,
    "copy": _on_each_path(_copy),
    "link": _on_each_path(_link),
    "pack": _on_each_path(_pack),
    "unpack": _on_each_path(_unpack),
    "upload": _upload,
    "path_object": lambda call: merge(map(call.made, call.options("path"))),
    "enter": _on_each_path(_enter),
    "delete": _on_each_path(lambda call, path: files.delete(call.ctx, path, call.via)),
    "alter": _on_each_path(lambda call, path: files.alter(call.ctx, path, call.via)),
    "search": _on_each_path(lambda call, path: call.process.search_in(path)),
    "here": lambda call: (call.made(Flow(call.ctx.cwd or HOLE)),),
    "home": lambda call: (call.made(Flow(call.ctx.machine.home)),),
    "temporary": lambda call: (
        call.made(
            Flow(call.ctx.machine.temporary_folders[0] + f"/{HOLE}" * (not call.entry.given))
        ),
    ),
    "database": _database,
    "query": _query,
}
