"""The way into analysis: one call in, its effects out."""

from collections.abc import Iterable
from dataclasses import replace

from taintguard.analysis import files, running
from taintguard.analysis.context import (
    Command,
    Context,
    Readers,
    Script,
    TooComplexError,
)
from taintguard.analysis.flow import HOLE, Flow, join
from taintguard.analysis.machine import Machine
from taintguard.analysis.tools import read_call
from taintguard.analysis.values import text_of
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.errors import InputError
from taintguard.core.events import Call
from taintguard.core.hashing import Hasher
from taintguard.core.labels import MASK
from taintguard.core.policy import Policy
from taintguard.core.workspace import LabelledFile, Workspace

# The readers below import their parsers on first use: most library users never need them.


def blank_context(policy: Policy, workspace: Workspace, machine: Machine) -> Context:
    """For reading an example, outside any session."""
    hasher, root = Hasher(b""), workspace.root
    return Context(
        policy, workspace, machine, _NoFiles(), READERS, hasher, {}, None, lambda _: set(), root
    )


def analyse(ctx: Context, call: Call) -> Flow:
    """Add a call's effects to the context, and return its output."""
    try:
        output = read_call(ctx, call)
    except (TooComplexError, RecursionError) as error:
        cause = error if isinstance(error, TooComplexError) else "it nests too deeply"
        raise InputError(
            f"The call can't be read: {cause}. Split it into smaller calls."
        ) from error
    if ctx.policy.masks_secrets and MASK in text_of(call.args):
        ctx.effects[:] = map(_with_mask, ctx.effects)
    if output.marks:
        files.show(ctx, output, call.tool)
    return output


def _with_mask(effect: Effect) -> Effect:
    writes = effect.kind is Kind.WRITE
    return replace(effect, traits=effect.traits | {Trait.MASKED}) if writes else effect


def _read_script(ctx: Context, script: Script) -> Flow:
    source = script.source
    inputs = join([source, script.stdin]).blurred()
    if not source.text.replace(HOLE, "").strip() and not source.exact:
        if source.download:
            running.run_download(ctx, source, script.via)
        else:
            traits = [Trait.DISGUISED] if source.decoded else []
            ctx.add(Kind.UNKNOWN, Target(TargetKind.CODE, script.via), script.via, traits, source)
        return inputs
    if script.language == "shell":
        from taintguard.analysis.shell import read_shell

        return read_shell(ctx, script)
    from taintguard.analysis.code import read_code

    first = len(ctx.effects)
    output = read_code(ctx, script)
    # The code may disguise a secret that it spells out.
    if secrets := ctx.secrets_in(source.text):
        ctx.effects[first:] = [
            replace(effect, carries=effect.carries | secrets) if HOLE in effect.text else effect
            for effect in ctx.effects[first:]
        ]
    return output


def _read_command(ctx: Context, command: Command) -> Flow:
    from taintguard.analysis.allowlist import read_listed
    from taintguard.analysis.programs.command import read_command

    # A filter hides its input's text, so a secret in that goes on as a mark.
    stdin = command.stdin
    if stdin.text and (secrets := ctx.secrets_in(stdin.text)):
        command = command._replace(stdin=stdin._replace(marks=stdin.marks | secrets))
    return read_listed(ctx, command, read_command)


def _read_written(ctx: Context, path: str, content: Flow, old: str) -> tuple[Effect, ...]:
    from taintguard.analysis.code import read_written

    with ctx.nested():
        return read_written(ctx, path, content, old)


class _NoFiles:
    def at(self, paths: Iterable[str]) -> dict[str, LabelledFile]:
        return {}

    def under(self, folder: str) -> dict[str, LabelledFile]:
        return {}


READERS = Readers(_read_script, _read_command, _read_written)
