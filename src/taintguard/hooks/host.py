"""What the door needs from each agent that it serves."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Content, History, Prompt, Result

type Payload = Mapping[str, Any]
type HookEvent = Prompt | Attempt | Result | Content

HOSTS = ("claude", "codex", "gemini", "copilot", "opencode", "cursor")
"""The agents' names on the command line. All but the first have a file in `knowledge/agents`."""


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
    parent: str | None = None
    """The session that started this one. None for a host whose subagents have no own session."""
    dialog_per_hook: bool = False
    """The host puts each hook's ask to the user in turn, where others merge the answers."""


class Past(NamedTuple):
    """What a transcript holds."""

    payloads: Sequence[Payload]
    whole: bool
    """False if the model has seen more than this."""
    files: Sequence[str] = ()
    unfinished: Sequence[Payload] = ()
    """A result with no output for each call that has neither a result nor a refusal."""
    damaged: Sequence[str] = ()
    """The file and number of each line that could not be read."""


class Reply(NamedTuple):
    """What the hook command prints, and its exit status."""

    stdout: bytes = b""
    stderr: str = ""
    status: int = 0


class Installer(Protocol):
    """An agent's hooks, for the user or for the project in a folder."""

    def is_present(self) -> bool:
        """Whether the agent is on this machine."""

    def is_installed(self, project: Path | None) -> bool: ...

    def problems(self, project: Path | None) -> list[str]:
        """What keeps the hooks from running, each with what the user must do."""

    def install(self, project: Path | None) -> Path:
        """Returns the file that holds the hooks."""

    def uninstall(self, project: Path | None) -> Path | None:
        """Returns that file, or None if it held no hook of ours."""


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
    from taintguard.hooks.agents.agent import Agent
    from taintguard.hooks.agents.guests import ClaudeOrGuest

    return ClaudeOrGuest() if name == "claude" else Agent(name)


def session_of(given: str, cwd: str) -> str:
    """The session that events belong to, also where the host names none."""
    return given or f"folder:{cwd}"
