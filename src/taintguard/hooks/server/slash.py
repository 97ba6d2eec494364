"""`/taintguard …`, typed in Claude Code. It runs the very command that a terminal would.

Claude Code expands the skill only for a typed prompt, never for a scheduled one or for the model.
"""

import os
import re
import shlex
import subprocess
import sys
import threading
from contextlib import suppress

import msgspec
import psutil

from taintguard.hooks import claude, wire
from taintguard.hooks.agent_variables import AGENT_FLAGS, SESSION_IDS
from taintguard.hooks.host import Caller, Payload, Reply
from taintguard.hooks.payloads import text_field

COMMANDS = (
    *("status", "why", "check", "approve", "trust", "untrust"),
    *("clear", "pause", "exposures", "lint"),
)

_SECONDS = wire.DEADLINE_SECONDS - 10
_TERMINAL_FORM = re.compile(rf"(`|^  )taintguard(?= (?:{'|'.join(COMMANDS)})\b)", re.MULTILINE)


class Slash:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: tuple[Payload, str, Reply] = ({}, "", Reply())

    def answer(self, payload: Payload, caller: Caller) -> Reply:
        """With the plugin and an install, both bring the command. It runs once."""
        install = caller.environment.get(wire.INSTALL, "")
        with self._lock:
            last_payload, last_install, reply = self._last
            if payload == last_payload and install != last_install:
                self._last = ({}, "", reply)
            else:
                reply = _shown_to_user(_TERMINAL_FORM.sub(r"\1/taintguard", _run(payload, caller)))
                self._last = (payload, install, reply)
            return reply


def _shown_to_user(text: str) -> Reply:
    """Blocking the prompt keeps both it and the answer from the model."""
    specific = {"hookEventName": claude.EXPANSION, "suppressOriginalPrompt": True}
    blocked = {"decision": "block", "reason": text, "hookSpecificOutput": specific}
    return Reply(msgspec.json.encode(blocked))


def _run(payload: Payload, caller: Caller) -> str:
    try:
        words = _words(text_field(payload, "command_args"))
    except ValueError as error:
        return f"That can't be read: {str(error).lower()}."
    if words[0] not in COMMANDS:
        return (
            f"/taintguard takes: {', '.join(COMMANDS)}. Add --help to one for more. "
            "The other commands need a terminal."
        )
    try:
        done = subprocess.run(
            [sys.executable, "-E", "-P", "-X", "utf8", "-m", "taintguard", *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=text_field(payload, "cwd") or caller.cwd,
            env=_environment(text_field(payload, "session_id"), caller),
            timeout=_SECONDS,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        return f"The command did not finish ({type(error).__name__}). Try it in a terminal."
    return "\n".join(map(str.rstrip, done.stdout.decode(errors="replace").splitlines()))


def _words(typed: str) -> list[str]:
    """What follows `check` is one shell command as it stands, unless it is quoted or an option."""
    match typed.split(maxsplit=1):
        case ["check", rest] if rest[0] not in "-'\"":
            return ["check", "--", rest]
    return shlex.split(typed) or ["status"]


def _environment(session: str, caller: Caller) -> dict[str, str]:
    """The command refuses to loosen if nobody attends the client, or if an agent started it."""
    left_out = (*SESSION_IDS, *AGENT_FLAGS, "FORCE_COLOR")
    environment = {name: value for name, value in os.environ.items() if name not in left_out}
    if caller.environment.get(claude.ATTENDED) != "1":
        environment["AI_AGENT"] = "claude"
    else:
        with suppress(psutil.Error, ValueError, KeyError):
            inherited = psutil.Process(int(caller.environment["CLAUDE_PID"])).environ()
            environment |= {name: inherited[name] for name in SESSION_IDS if name in inherited}
    return environment | {"TAINTGUARD_SESSION": session}
