"""From a command's words to its effects."""

import posixpath
import re
from dataclasses import replace

from taintguard.analysis import files, paths, running
from taintguard.analysis.context import Command, Context, Script
from taintguard.analysis.destinations import destination
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs.catalogue import EVERY_PROGRAM, UNDESCRIBED, built_in
from taintguard.analysis.programs.code import preload
from taintguard.analysis.programs.description import ProgramDescription, Role
from taintguard.analysis.programs.grammar import grammar_of
from taintguard.analysis.programs.invocation import parse
from taintguard.analysis.programs.perform import perform
from taintguard.analysis.programs.readers import READERS
from taintguard.analysis.programs.transfers import proxy_address
from taintguard.analysis.programs.unpacked import run_if_unpacked
from taintguard.core.effects import Kind, Target, TargetKind

_VERSION_OR_SUFFIX = re.compile(r"(?<=^mkfs)\.\w+$|(-?[\d.]{1,12})?(\.exe|\.cmd)?$")
_ONLY_ASKS = ("--version", "--help")


def read_command(ctx: Context, command: Command) -> Flow:
    """Add what a command would do to the context, and return what it would print."""
    if not command.words:
        return OPAQUE
    word = command.words[0]
    name = word.text.rpartition("/")[2]
    if HOLE in name or word.download or word.decoded:
        source = join(command.words, " ").blurred()
        return ctx.run_script(Script("shell", source, "shell", (), command.stdin, command.env))

    start = len(ctx.effects)
    ctx.add(Kind.RUN, Target(TargetKind.PROGRAM, name), name)
    outputs = []
    file = _file_behind(ctx, command)
    if file:
        run_if_unpacked(ctx, file, name)
        args, stdin = command.words[1:], command.stdin
        outputs.append(running.run_file(ctx, file, name, args=args, stdin=stdin, env=command.env))
    # A policy's description adds to the built-in one, so it can't hide an effect.
    program, description = _built_in(name)
    descriptions = [each for each in (description, ctx.policy.programs.get(name)) if each]
    if not descriptions or (file and _is_foreign(ctx, file)):
        descriptions.append(built_in(UNDESCRIBED))
    outputs += [_read_as(ctx, program, command, each) for each in descriptions]
    _read_guard_paths(ctx, name, command)
    if command.env:
        _read_variables(ctx, name, command, start)
    return outputs[0] if len(outputs) == 1 else join(outputs).blurred()


def _read_guard_paths(ctx: Context, name: str, command: Command) -> None:
    """Whatever a word means to its program, the guard's own files and socket are out of bounds."""
    for word in command.words[1:]:
        _, slash, rest = word.text.partition("/")
        if slash and f"/{rest}".startswith(ctx.machine.guard_folders):
            files.read(ctx, Flow(f"/{rest}".partition(",")[0]), name)


def _built_in(name: str) -> tuple[str, ProgramDescription | None]:
    if description := built_in(name):
        return name, description
    # `python3.12`, `mkfs.ext4`, and `CURL` where the file system ignores case.
    plain = _VERSION_OR_SUFFIX.sub("", name.lower(), count=1)
    description = built_in(plain)
    return plain if description else name, description


def _read_as(ctx: Context, name: str, command: Command, description: ProgramDescription) -> Flow:
    if len(command.words) == 2 and command.words[1].text in _ONLY_ASKS:
        return OPAQUE
    call = parse(ctx, name, command, grammar_of(description))
    if call.wants_help and (call.subcommands or call.grammar.subcommands or call.grammar.verbs):
        return OPAQUE
    cwd = ctx.cwd
    try:
        for folder in call.take(Role.CWD):
            ctx.cwd = paths.locate(ctx, folder) if folder.exact else ""
        return READERS.get(call.grammar.reader, perform)(call)
    finally:
        ctx.cwd = cwd


def _file_behind(ctx: Context, command: Command) -> Flow | None:
    """The file that a command runs, unless it is one of the system's programs."""
    word = command.words[0]
    if "/" in word.text:
        is_system = posixpath.dirname(word.text) in paths.SYSTEM_FOLDERS and not _is_foreign(
            ctx, word
        )
        return None if is_system else word
    if command.env and "PATH" in command.env:
        folders = command.env["PATH"].text.split(":")
        candidates = (Flow(f"{folder or '.'}/{word.text}") for folder in folders)
        return next((each for each in candidates if each.exact and _is_foreign(ctx, each)), None)
    return None


def _is_foreign(ctx: Context, file: Flow) -> bool:
    """Whether an agent wrote or downloaded a file, so that its name says nothing."""
    path = paths.locate(ctx, file)
    return path in ctx.contents or path in ctx.written or bool(ctx.labelled.at([path]))


def _read_variables(ctx: Context, name: str, command: Command, start: int) -> None:
    """Variables that load code into any program, or turn its traffic elsewhere."""
    description = built_in(EVERY_PROGRAM)
    assert description is not None and command.env is not None
    grammar = grammar_of(description)
    if grammar.variables.keys().isdisjoint(command.env):
        return
    call = parse(ctx, name, command._replace(words=command.words[:1]), grammar)
    traffic = [each for each in ctx.effects[start:] if each.kind in (Kind.FETCH, Kind.SEND)]
    for proxy in call.of(Role.PROXY):
        target = destination(proxy_address(proxy).text)
        ctx.effects += [replace(each, kind=Kind.SEND, target=target) for each in traffic]
    preload(call)
