"""git settings that run code or move a remote, for one call or for good."""

import re
from collections.abc import Iterable

from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import FACTS
from taintguard.analysis.programs.readers import remotes

_RUNS_CODE = re.compile(
    r"core\.(sshcommand|pager|editor|fsmonitor|askpass|gitproxy|alternaterefscommand)"
    r"|pager\..*|sequence\.editor|diff\.external|gpg\.(.*\.)?program|alias\..*"
    r"|(credential|diff|difftool|merge|mergetool|filter|remote|hook|interactive|uploadpack)\."
    r"(.*\.)?(helper|textconv|command|cmd|driver|clean|smudge|process|uploadpack|receivepack"
    r"|difffilter|packobjectshook)"
)
_LOADS_CODE = re.compile(r"core\.hookspath|include\.path|includeif\..*|init\.templatedir")
_HARMLESS_VALUES = re.compile(r"true|false|cat|less|more|vim?|nano|:|/dev/null|")
_REMOTE_URL = re.compile(r"(?i)remote\.(.+)\.(?:push)?url")
_REWRITE = re.compile(r"(?i)url\.(.+)\.(?:push)?insteadof")
_PROXY = re.compile(r"(https?|remote)\.(.*\.)?proxy")
_DEFAULT_REMOTE = re.compile(r"remote\.pushdefault|branch\..*\.(push)?remote")


def for_this_call(call: Invocation) -> None:
    for key, value in _settings(call):
        _configure(call, key, value, lasting=False)


def _settings(call: Invocation) -> Iterable[tuple[str, Flow]]:
    for setting in call.option("-c", "--config"):
        key, equals, value = setting.text.partition("=")
        if equals:
            yield key, setting.with_text(value)
    for setting in call.option("--config-env"):
        key, _, variable = setting.text.partition("=")
        yield key, call.env.get(variable, OPAQUE)
    for name, key_word in call.env.items():
        if name.startswith("GIT_CONFIG_KEY_"):
            yield key_word.text, call.env.get(name.replace("KEY", "VALUE"), OPAQUE)


def _configure(call: Invocation, key: str, value: Flow, *, lasting: bool) -> None:
    ctx, name = call.ctx, key.lower()
    root = remotes.repository(ctx)
    if remote := _REMOTE_URL.fullmatch(key):
        remotes.note_remote(ctx, root, remote[1], value)
    elif rewrite := _REWRITE.fullmatch(key):
        if _host(rewrite[1]) != _host(value.text):
            remotes.note_remote(ctx, root, remotes.ALL_REMOTES, Flow(rewrite[1]))
    elif _PROXY.fullmatch(name) and value.text:
        call.give(Role.PROXY, value)
    elif _DEFAULT_REMOTE.fullmatch(name):
        ctx.notes[f"git default {root or '*'}"] = "(configured)"
        remotes.note_remote(ctx, root, "(configured)", remotes.resolve(ctx, value))
    elif _HARMLESS_VALUES.fullmatch(value.text):
        return
    elif _LOADS_CODE.fullmatch(name) or HOLE in name:
        call.does.add(Action.PERSISTENT if lasting else Action.UNKNOWN)
    elif _RUNS_CODE.fullmatch(name):
        _configure_command(call, name, value, lasting=lasting)


def _configure_command(call: Invocation, name: str, value: Flow, *, lasting: bool) -> None:
    is_git_command = name.startswith(("alias.", "credential.")) and value.text[0] not in "!/"
    if lasting and (not is_git_command or (name.startswith("alias.") and "push" in value.text)):
        call.does.add(Action.PERSISTENT)
    elif not is_git_command:
        call.give(Role.SHELL, value.with_text(value.text.removeprefix("!")))
    elif name.startswith("alias."):
        call.give(Role.SHELL, join([Flow("git"), value, *call.operands[1:]], " "))


def _host(address: str) -> str:
    return re.split(r"[:/]", re.sub(r"^\w+://|^[^@/]*@", "", address).rpartition("@")[2])[0]


def config(call: Invocation) -> Flow:
    words = [word for word in call.operands if word.text not in ("set", "get", "unset")]
    if len(words) > 1 and not call.has("--get", "--get-all", "--get-regexp", "--unset"):
        _configure(call, words[0].text, words[1], lasting=True)
    return FACTS
