"""Sending events as an agent would: in its words, and by the hooks that its settings name."""

import http.client
import json
import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal, NamedTuple

from taintguard.analysis.tools.description import Names, listed
from taintguard.core.errors import InputError
from taintguard.hooks import wire
from taintguard.hooks.agents.description import described
from taintguard.hooks.install import agents, claude
from taintguard.hooks.install.command import TIMEOUT_SECONDS, portable_command
from taintguard.hooks.install.settings import SettingsFile
from taintguard.hooks.server import endpoint

type Json = dict[str, Any]
type Means = Literal["start", "attempt", "result"]

_CLAUDE_EVENTS = {"start": "SessionStart", "attempt": "PreToolUse", "result": "PostToolUse"}


class Step(NamedTuple):
    means: Means
    command: str = ""
    output: str = ""


class Route(NamedTuple):
    agent: str
    project: Path | None

    def send(self, step: Step, session: str, folder: str) -> str:
        """The answer that the agent would get. Raises `InputError` if the hook fails."""
        hook = self._claude_hook(step) if self.agent == "claude" else self._other_hook()
        payload = json.dumps(payload_of(self.agent, step, session, folder))
        try:
            if hook.get("type") == "http":
                return _post(hook, payload)
            return _run(self._words(hook), payload, folder)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise InputError(f"The hook can't be reached ({error}).") from None
        except subprocess.TimeoutExpired:
            raise InputError(f"The hook gave no answer in {TIMEOUT_SECONDS} s.") from None

    def _claude_hook(self, step: Step) -> Json:
        event = _CLAUDE_EVENTS[step.means]
        settings = SettingsFile(claude.settings_path(self.project)).settings
        hooks = claude.our_hooks(settings)
        if not hooks and claude.has_plugin(settings):
            return {"command": shlex.join(portable_command(self.agent))}
        if event not in hooks:
            raise InputError(f"There is no hook for {event}.")
        return hooks[event]

    def _other_hook(self) -> Json:
        kind = agents.Plugin if described(self.agent).install.plugin else agents.HookEntries
        program, *args = kind(self.agent)._commands(self.project)[0]
        return {"command": program, "args": args}

    def _words(self, hook: Json) -> list[str]:
        line = str(hook.get("command", ""))
        spelled = [line, *map(str, hook["args"])] if "args" in hook else shlex.split(line)
        words = list(takewhile(lambda word: word != "||", spelled))
        # A project's settings may be a stranger's.
        if self.project and words != portable_command(self.agent):
            raise InputError("The project's hook is not the usual command, so it was not run.")
        return words


def payload_of(agent: str, step: Step, session: str, folder: str) -> Json:
    if agent == "claude":
        return _claude_payload(step) | {"session_id": session, "cwd": folder}
    return _other_payload(agent, step, session, folder)


def _claude_payload(step: Step) -> Json:
    call = {"tool_name": "Bash", "tool_input": {"command": step.command}}
    fields: dict[Means, Json] = {
        "start": {"source": "startup"},
        "attempt": call,
        "result": call | {"tool_response": {"stdout": step.output}},
    }
    return {"hook_event_name": _CLAUDE_EVENTS[step.means], **fields[step.means]}


def _other_payload(agent: str, step: Step, session: str, folder: str) -> Json:
    description = described(agent)
    fields = description.fields
    shell = next(tool for tool in description.tools if tool.becomes == "Bash")

    def values() -> Iterator[tuple[Names, object]]:
        yield fields.event, next(e.name for e in description.events if e.means == step.means)
        yield from ((fields.session, session), (fields.cwd, folder))
        if step.command:
            yield fields.tool, listed(shell.names)[0]
            yield fields.args, {"command": step.command}
        if step.output:
            yield fields.output, step.output

    payload: Json = {}
    for paths, value in values():
        name, *inner = listed(paths)[0].split(".")
        for key in reversed(inner):
            value = {key: value}
        payload[name] = value
    return payload


def _run(words: list[str], payload: str, folder: str) -> str:
    # Inside an agent's terminal, its variables would tie the trial to the user's own workspace.
    variables = {name: value for name, value in os.environ.items() if name not in wire.VARIABLES}
    done = subprocess.run(
        words,
        input=payload,
        cwd=folder,
        env=variables,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=TIMEOUT_SECONDS,
    )
    if done.returncode:
        said = done.stderr.strip().rpartition("\n")[2] or "It gave no reason."
        raise InputError(f"The hook exited with {done.returncode}: {said}")
    return done.stdout


def _post(hook: Json, payload: str) -> str:
    saved = endpoint.saved()
    if saved is None or hook.get("url") != saved.url:
        raise InputError("The hook's address is not the server's, so nothing was sent there.")
    server = http.client.HTTPConnection(endpoint.LOOPBACK, saved.port, timeout=TIMEOUT_SECONDS)
    with closing(server):
        server.request("POST", endpoint.PATH, payload, hook.get("headers") or {})
        response = server.getresponse()
        if response.status != http.HTTPStatus.OK:
            raise InputError(f"The server answered {response.status} {response.reason}.")
        return response.read().decode(errors="replace")
