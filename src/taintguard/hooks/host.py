"""What the door needs from each agent that it serves."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Content, History, Prompt, Result

Payload = Mapping[str, Any]
HookEvent = Prompt | Attempt | Result | Content

HOSTS = {"claude": "taintguard.hooks.claude"}
"""Each agent's name on the command line, and the module that is its `Host`."""


class Caller(NamedTuple):
    """What is known of whoever delivered a payload."""

    cwd: str = ""
    environment: Mapping[str, str] = MappingProxyType({})
    """The variables that `wire.VARIABLES` lists."""
    speaks_for: Callable[[str], bool] = lambda session: True
    """Whether this is a session's own host. False where the agent could have sent the payload."""


class Hook(NamedTuple):
    """One payload, in the guard's words."""

    session: str
    """Empty if the host gave none."""
    cwd: str
    events: Sequence[HookEvent] = ()
    history: History | None = None
    """Set if the session starts or resumes here."""
    transcript: str = ""


class Past(NamedTuple):
    """What a transcript holds."""

    payloads: Sequence[Payload]
    whole: bool
    """False if the model has seen more than this."""
    files: Sequence[str] = ()
    unfinished: Sequence[Payload] = ()
    """A result with no output for each call that has neither a result nor a refusal."""


class Reply(NamedTuple):
    """What the hook command prints, and its exit status."""

    stdout: bytes = b""
    stderr: str = ""
    status: int = 0


class Installer(Protocol):
    """Each function returns the settings file, for the user or for the project in a folder."""

    def install(self, project: Path | None) -> Path: ...

    def uninstall(self, project: Path | None) -> Path | None:
        """None if it held no hook of ours."""


class Host(Protocol):
    """An agent's translator. A module with these functions is one."""

    def translate(self, payload: Payload, caller: Caller) -> Hook | None:
        """None for an event of no interest. It sets `Attempt.can_ask`, and raises `InputError`."""

    def reply(self, payload: Payload, decision: Decision, caller: Caller) -> Reply: ...

    def failure(self, cause: str) -> Reply:
        """The answer that stops a call when the guard can't decide."""

    def salvage(self, data: bytes) -> Payload:
        """What can still be read of a refused payload: enough to tell whose result it held."""

    def past(self, transcript: str, since: float = 0.0) -> Past:
        """The session so far, or from a time on. Raises `InputError`."""

    def installer(self) -> Installer: ...


@cache
def host_named(name: str) -> Host:
    if name not in HOSTS:
        raise InputError(f"There is no agent named {name!r}. Choose from: {', '.join(HOSTS)}.")
    host: Host = importlib.import_module(HOSTS[name])
    return host


def session_of(given: str, cwd: str) -> str:
    """The session that events belong to, also where the host names none."""
    return given or f"folder:{cwd}"
