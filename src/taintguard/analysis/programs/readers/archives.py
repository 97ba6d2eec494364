"""Archives carry the marks of what went into them, and give them back."""

from taintguard.analysis import files, network, paths
from taintguard.analysis.flow import EMPTY, HOLE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import FACTS, perform
from taintguard.analysis.programs.transfers import is_remote, read, read_all
from taintguard.analysis.programs.unpacked import note_unpacked
from taintguard.core.effects import Kind, Trait
from taintguard.core.policy import matches_any

_PACKS = ("-c", "--create", "-r", "--append", "-u", "--update")
_SUFFIXES = {"bzip2": ".bz2", "xz": ".xz", "zstd": ".zst", "lz4": ".lz4", "brotli": ".br"}
_LISTS = ("-t", "--list", "-l", "-Z")
_PRINTS = ("-O", "--to-stdout", "--to-command")


def archive(call: Invocation) -> Flow:
    is_tar = call.program.endswith("tar")
    if is_tar and call.words and not call.words[0].text.startswith("-"):
        call = _with_dashes(call)
    members = call.take(Role.SOURCE)
    folder = (call.take(Role.TARGET) or [Flow(".")])[-1]
    file = (call.option("-f", "--file") if is_tar else call.take(Role.READ)) or [Flow("-")]
    if is_tar and call.has(*_PACKS):
        return _pack(call, file[-1], [_below(folder, member) for member in members])
    if call.has(*_LISTS):
        return FACTS
    content = read(call, file[-1]).blurred()
    call.stdin = content
    if call.has(*(_PRINTS if is_tar else ("-p", "-c", "-so"))):
        return perform(call)
    perform(call)
    _unpack(call, file[-1], content, folder, members)
    return EMPTY


def compress(call: Invocation) -> Flow:
    """`gzip` and its kin put a file's content beside it, unless they are told to print it."""
    unpacks = (
        "un" in call.program or call.program == "uudecode" or Action.PRINTS_DECODED in call.does
    )
    if unpacks:
        call.does.add(Action.PRINTS_DECODED)
    if call.has("-c", "--stdout", "-o") or Action.PRINTS_FACTS in call.does:
        return perform(call)
    for path in call.take(Role.READ):
        name = (
            path.text.rpartition(".")[0]
            if unpacks
            else path.text + _SUFFIXES.get(call.program, ".gz")
        )
        files.write(call.ctx, path.with_text(name), read(call, path).blurred(), call.program)
    return perform(call)


def _with_dashes(call: Invocation) -> Invocation:
    """`tar czf a b` is `tar -c -z -f a b`: each letter that takes a value takes the next word."""
    rest = list(call.words[1:])
    words = []
    for letter in call.words[0].text:
        words.append(Flow(f"-{letter}"))
        if f"-{letter}" in call.grammar.options and rest:
            words.append(rest.pop(0))
    return call.reworded(words + rest)


def _pack(call: Invocation, file: Flow, members: list[Flow]) -> Flow:
    for listing in call.option("-T", "--files-from"):
        names = read(call, listing)
        members += [names.with_text(name) for name in names.text.splitlines()]
    content = join(read_all(call, member) for member in members).blurred()
    # A copy bears its original's mark, but is packed under its own name.
    below = (files.labelled_below(call.ctx, paths.locate(call.ctx, each)) for each in members)
    copied = {mark for each in below for file in each.values() for mark in file.marks}
    left_out = [each.text.removeprefix("./") for each in call.option("--exclude")]
    kept = {m for m in content.marks if not matches_any(m.origin.rpartition("/")[2], left_out)}
    content = content._replace(marks=frozenset(kept | (copied & content.marks)))
    if call.has("--remove-files"):
        call.give(Role.DELETE, *members)
    if is_remote(file):
        network.send(call.ctx, file, content, call.program)
    else:
        call.give(Role.WRITE, file)
    call.stdin = content
    return perform(call)


def _unpack(call: Invocation, file: Flow, content: Flow, folder: Flow, members: list[Flow]) -> None:
    ctx = call.ctx
    places = [_below(folder, member) for member in members]
    located = paths.locate(ctx, folder)
    is_shared = located in (ctx.workspace.root, ctx.machine.home, *ctx.machine.temporary_folders)
    if not places and is_shared:
        # Its members' names are not known, and the folder holds much else. Most are named after it.
        if content.download:
            note_unpacked(ctx, located, content.download)
        if content.download and located == ctx.machine.home:
            ctx.add(Kind.WRITE, files.path_target(located), call.program, [Trait.PERSISTENT])
        stem = file.text.rpartition("/")[2].partition(".")[0].strip("-")
        places = [_below(folder, Flow(stem or HOLE))]
    for place in places or [folder]:
        files.write(ctx, place, content, call.program)


def _below(folder: Flow, member: Flow) -> Flow:
    if folder.text == "." or member.text.startswith(("/", "~")):
        return member
    return member.with_text(f"{folder.text}/{member.text}")
