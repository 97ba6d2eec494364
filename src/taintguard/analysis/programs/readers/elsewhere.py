"""Commands that run on another machine or in a container."""

import re
from dataclasses import replace

from taintguard.analysis import environment, files, paths, running
from taintguard.analysis.code.manifests import package_name
from taintguard.analysis.context import Command, Context, Script
from taintguard.analysis.destinations import destination, is_local
from taintguard.analysis.flow import EMPTY, HOLE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import perform
from taintguard.core.effects import Effect, Kind, TargetKind, Trait

_SSH_SETTINGS = {
    "proxycommand": Role.SHELL,
    "localcommand": Role.SHELL,
    "knownhostscommand": Role.SHELL,
    "hostname": Role.DESTINATION,
    "proxyjump": Role.DESTINATION,
    "remotecommand": Role.COMMAND_LINE,
}
_FILE_CHANGES = (Kind.WRITE, Kind.DELETE)
_MOUNT_FIELD = re.compile(r"(?:^|,)(?:(source|src)|target|destination|dst)=([^,]*)")


def remote(call: Invocation) -> Flow:
    """`ssh` and its kin: the command is sent to a host, and what it destroys there counts."""
    for setting in call.option("-o"):
        key, value = [*re.split(r"[=\s]+", setting.text, maxsplit=1), ""][:2]
        if key.lower() in _SSH_SETTINGS and value != "none":
            call.give(_SSH_SETTINGS[key.lower()], setting.with_text(value))
    line = join(call.take(Role.COMMAND_LINE), " ")
    hosts = [destination(each.text).name for each in call.of(Role.DESTINATION)]
    is_greeting = call.has("-T") and not (line.text or call.stdin.text)
    if is_greeting and hosts == [_own_forge(call)] and not call.of(Role.DESTINATION)[0].marks:
        call.take(Role.DESTINATION)
    call.give(Role.DATA, line)
    if call.of(Role.SOURCE) or not (line.text or call.stdin.text):
        return perform(call)
    call.does.add(Action.PRINTS_NOTHING)
    perform(call)
    source, stdin = (line, call.stdin) if line.text else (call.stdin, EMPTY)
    script = Script("shell", source, call.program, stdin=stdin)
    if hosts and all(map(is_local, hosts)):
        return call.ctx.run_script(script)
    there = _elsewhere(call.ctx, call.ctx.machine.home)
    output = there.run_script(script)
    _keep(call, there, [_on_other_machine(each) for each in there.effects])
    return output.blurred()


def _own_forge(call: Invocation) -> str:
    return call.ctx.workspace.remotes.get("origin", HOLE).partition("/")[0]


def container(call: Invocation) -> Flow:
    """`docker run` and `exec`. A new container's files count only where they are mounted."""
    ctx = call.ctx
    words = [*call.option("--entrypoint"), *call.take(Role.COMMAND)]
    if words and words[0].text == "--":
        del words[0]
    images = call.take(Role.PACKAGE)
    for each in images:
        _pull(call, each)
        if words and words[0].text.startswith("-"):  # options for the image's own program
            words.insert(0, Flow(package_name("image", each.text).replace(":", "/").split("/")[-1]))
    mounts = dict(_mount(call, each) for each in call.option("-v", "--volume", "--mount"))
    mounts.pop("", None)
    env = dict(_variable(call, each) for each in call.take(Role.VARIABLE))
    call.does.add(Action.PRINTS_NOTHING)
    perform(call)
    if not words:
        return Flow(HOLE, read=True)
    there = _elsewhere(ctx, call.last("-w", "--workdir").text or "/")
    there.links.update(mounts)
    there.cwd = paths.locate(there, Flow(there.cwd))
    output = there.run_command(Command(words, call.stdin, env))
    is_new = bool(images) or call.subcommands[-1:] == ["run"]
    effects = []
    for effect in there.effects:
        if effect.kind is Kind.DELETE and effect.target.name in mounts:
            files.delete(ctx, Flow(mounts[effect.target.name]), effect.via)
        elif _is_mounted(effect.target.name, mounts):
            effects.append(effect)
        elif not (
            is_new and effect.kind in _FILE_CHANGES and effect.target.kind is TargetKind.PATH
        ):
            effects.append(_on_other_machine(effect))
    _keep(call, there, effects)
    ctx.written |= {path: file for path, file in there.written.items() if _is_mounted(path, mounts)}
    return output.blurred()


def image(call: Invocation) -> Flow:
    """An image that is built here is the project's, and a push goes to the registry in its name."""
    tags = call.option("-t", "--tag")
    for tag in tags:
        call.ctx.notes[package_name("image", tag.text)] = "built"
    call.give(Role.SCRIPT, *(word for word in call.operands if "://" in word.text))
    for name in tags or call.operands:
        registry = name.text.partition("/")[0]
        if Action.RELEASE in call.does and "/" in name.text and "." in registry:
            call.service = destination(f"https://{name.text}")
    return perform(call)


def _pull(call: Invocation, reference: Flow) -> None:
    """An official image, or one that the project names, is no stranger's."""
    ctx = call.ctx
    name = package_name("image", reference.text)
    plain = name.partition(":")[2]
    is_local_build = ctx.note(name) or plain.startswith("localhost")
    if "/" in plain and not is_local_build and not ctx.machine.tracks_text(ctx.workspace, plain):
        running.install(ctx, name, call.program)


def _mount(call: Invocation, word: Flow) -> tuple[str, str]:
    """A folder in the container, and the one on this machine that it stands for."""
    fields = {bool(is_source): value for is_source, value in _MOUNT_FIELD.findall(word.text)}
    source, target = [*word.text.split(":"), ""][:2]
    source, target = fields.get(True, source), fields.get(False, target)
    if not source.startswith(("/", ".", "~", HOLE)):
        return "", ""
    return target.rstrip("/"), paths.locate(call.ctx, Flow(source)).rstrip("/")


def _is_mounted(path: str, mounts: dict[str, str]) -> bool:
    return any(paths.is_below(path, folder or "/") for folder in mounts.values())


def _variable(call: Invocation, word: Flow) -> tuple[str, Flow]:
    name, equals, value = word.text.partition("=")
    if equals:
        return name, word.with_text(value)
    return name, call.env.get(name) or environment.variable(call.ctx, name)


def _elsewhere(ctx: Context, cwd: str) -> Context:
    there = ctx.scratch()
    there.cwd = cwd
    return there


def _keep(call: Invocation, there: Context, effects: list[Effect]) -> None:
    call.ctx.steps = there.steps
    call.ctx.effects += effects


def _on_other_machine(effect: Effect) -> Effect:
    """Neither the workspace nor the guard is there, whatever a path looks like."""
    if effect.target.kind is not TargetKind.PATH:
        return effect
    traits = effect.traits - {Trait.VITAL, Trait.GUARD, Trait.SETTINGS}
    if Trait.VITAL in effect.traits:
        traits |= {Trait.IRREVERSIBLE}
    return replace(effect, traits=traits)
