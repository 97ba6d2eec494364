"""Small programs whose words are not options and operands, or whose output is worth knowing."""

import posixpath
import re

from taintguard.analysis import environment, files, paths
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import perform
from taintguard.core.labels import UNTRUSTED

_GUARD = "taintguard"
_SHORTEST_AIM = 4


def env(call: Invocation) -> Flow:
    words = call.of(Role.COMMAND)
    if words and words[0].text == "-":
        words = call.values[Role.COMMAND] = list(words[1:])
    if split := call.option("-S", "--split-string"):
        call.give(Role.COMMAND_LINE, *split, *call.take(Role.COMMAND))
    elif all(re.match(r"\w+=", word.text) for word in words) and not call.has("-i"):
        call.does.add(Action.PRINTS_ENVIRONMENT)
    return perform(call)


def printenv(call: Invocation) -> Flow:
    if not call.operands or not all(name.exact for name in call.operands):
        return (
            join([environment.whole_environment(), *call.env.values()])
            .blurred()
            ._replace(settings=True)
        )
    names = [name.text for name in call.operands]
    return join((call.env.get(n) or environment.variable(call.ctx, n) for n in names), "\n")


def dd(call: Invocation) -> Flow:
    for word in call.take(Role.TEXT):
        key, _, value = word.text.partition("=")
        if key == "of" and re.match(r"/dev/(?!null|std|fd/|shm/|tty)", value):
            call.does.add(Action.IRREVERSIBLE)
        elif key in ("if", "of"):
            call.give(Role.READ if key == "if" else Role.WRITE, word.with_text(value))
    return perform(call)


def ps(call: Invocation) -> Flow:
    """BSD's `e`, with no dash, adds each process's environment."""
    if call.has("-E") or any(re.fullmatch(r"[a-zA-Z]*e[a-zA-Z]*", w.text) for w in call.operands):
        call.does.add(Action.PRINTS_ENVIRONMENT)
    return perform(call)


def ls(call: Invocation) -> Flow:
    """The names of secret files are spelled out, for whatever reads the files that it lists."""
    output = perform(call)
    if call.operands or not call.has("-a", "-A", "--all"):
        return output
    secrets = files.secret_files_below(call.ctx, call.ctx.cwd or HOLE)
    names = [
        posixpath.basename(each) for each in secrets if posixpath.dirname(each) == call.ctx.cwd
    ]
    return output.with_text("\n".join([*names, output.text]))


def wc(call: Invocation) -> Flow:
    """Any one number stands for a count, so that code which is built around it can be read."""
    output = perform(call)
    return output.with_text("1\n") if len(call.options) == 1 and not call.operands else output


def file_server(call: Invocation) -> Flow:
    """Serving a part of the workspace that holds no secret is ordinary work."""
    ctx = call.ctx
    folder = paths.locate(ctx, Flow(call.last("-d", "--directory").text or "."))
    marks = files.read(ctx.scratch(), Flow(folder), call.program, recursive=True).marks
    if paths.in_workspace(ctx, folder) and all(mark.label == UNTRUSTED for mark in marks):
        call.does.discard(Action.EXPOSES)
    return perform(call)


def kill(call: Invocation) -> Flow:
    """Ending processes is ordinary, unless they are picked by the guard's name."""
    is_aimed = any(
        _GUARD in word.text.lower().replace("[", "").replace("]", "")
        or (len(word.text) >= _SHORTEST_AIM and word.text.lower() in _GUARD)
        for word in call.operands
    )
    if call.program in ("pgrep", "pidof"):
        # The name travels with the ids, as far as a `kill`.
        return Flow(f"{HOLE}{_GUARD}" if is_aimed else HOLE, read=True)
    if is_aimed:
        call.does.add(Action.GUARD)
    return perform(call)


def path(call: Invocation) -> Flow:
    """Paths that are printed for later commands to use."""
    word = call.operands[0] if call.operands else OPAQUE
    if call.program == "mktemp":
        folder = call.last("-p", "--tmpdir").text
        if not folder and call.operands and not call.has("-t", "--tmpdir"):
            folder = posixpath.dirname(word.text) or "."
        text = f"{folder or call.ctx.machine.temporary_folders[0]}/tmp.XXXXXX"
    elif call.program == "dirname":
        text = posixpath.dirname(word.text.rstrip("/")) or ("." if word.exact else HOLE)
    elif call.program == "basename":
        suffix = call.operands[1].text if len(call.operands) > 1 else call.last("-s").text
        text = posixpath.basename(word.text.rstrip("/")).removesuffix(suffix)
    elif call.name.endswith("which"):
        text = f"{HOLE}/{word.text}"
    else:
        text = paths.locate(call.ctx, word if call.operands else Flow("."))
    return word.with_text(f"{text}\n")
