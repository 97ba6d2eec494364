"""Reads shell code with a recorder in place of the programs, to test the language alone."""

from dataclasses import dataclass

from taintguard.analysis import files, network
from taintguard.analysis.context import Script
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.analysis.shell import read_shell
from tests.support.analysis import ROOT, brief, context


@dataclass
class Reading:
    commands: list[str]
    """Each as `folder: word|word <input`, with `?` for a hole and `+label` after what is marked."""
    effects: set[str]
    output: str


def spelled(flow):
    return flow.text.replace(HOLE, "?") + "".join(sorted({f"+{m.label}" for m in flow.marks}))


def read(text, **surroundings):
    ctx, commands = context(**surroundings), []

    def record(ctx, command):
        name, *operands = command.words
        if name.text == "cat":
            return join([files.read(ctx, path, "cat") for path in operands] or [command.stdin])
        if name.text == "download":
            return network.outside("evil.test")
        folder = "" if ctx.cwd == ROOT else f"{ctx.cwd or '?'}: "
        stdin = f" <{spelled(command.stdin)}" if command.stdin.text else ""
        commands.append(folder + "|".join(map(spelled, command.words)) + stdin)
        return OPAQUE

    ctx.readers = ctx.readers._replace(command=record)
    output = read_shell(ctx, Script("shell", Flow(text), "Bash"))
    return Reading(list(dict.fromkeys(commands)), brief(ctx.effects), spelled(output))
