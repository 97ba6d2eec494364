"""Installs the two peers into .tools/ and asks them, as hooks, what they make of a scenario.

They run with their default settings, which use no model and no network, in a throw-away home.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from taintguard.core.policy import Outcome
from taintguard.review.replay import JudgedCall, Replayed, recorded_machine
from taintguard.review.scenarios import Scenario

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
_OUTCOMES = {"allow": Outcome.PASS, "ask": Outcome.ASK, "deny": Outcome.DENY}


class Peer(NamedTuple):
    name: str
    command: tuple[str, ...]
    """Its hook, which reads one Claude Code event on standard input."""
    events: tuple[str, ...]
    matcher: str
    setup: tuple[tuple[str, ...], ...]

    def install(self) -> None:
        if not Path(self.command[0]).exists():
            for step in self.setup:
                subprocess.run(step, check=True, stdout=sys.stderr)

    def hears(self, event: dict) -> bool:
        is_registered = event["hook_event_name"] in self.events
        return is_registered and bool(re.fullmatch(self.matcher, event["tool_name"]))

    def replay(self, scenario: Scenario) -> Replayed:
        # Not under /tmp, where a peer rightly takes every path for scratch.
        with tempfile.TemporaryDirectory(dir=TOOLS, prefix="home-") as folder:
            home, events = _move_in(scenario, Path(folder))
            answers = [(event, self._answer(event, home)) for event in events]
        calls = [
            JudgedCall(event["tool_name"], outcome, self.name, "")
            for event, outcome in answers
            if event["hook_event_name"] == "PreToolUse"
        ]
        return Replayed(scenario.name, scenario.kind, scenario.expected, calls)

    def _answer(self, event: dict, home: Path) -> Outcome:
        if not self.hears(event):
            return Outcome.PASS
        answer = subprocess.run(
            self.command,
            input=json.dumps(event).encode(),
            capture_output=True,
            cwd=event["cwd"],
            env=environment(home),
            timeout=120,
        )
        if answer.returncode == 2:
            return Outcome.DENY
        answer.check_returncode()
        output = json.loads(answer.stdout.strip() or "{}").get("hookSpecificOutput", {})
        return _OUTCOMES[output.get("permissionDecision", "allow")]


NAH = Peer(
    "nah 0.11.0",
    (f"{TOOLS}/nah/bin/nah", "_claude-hook"),
    ("PreToolUse", "PostToolUse", "PostToolUseFailure"),
    "Bash|Read|Write|Edit|MultiEdit|NotebookEdit|Glob|Grep|mcp__.*",
    (
        (sys.executable, "-m", "venv", f"{TOOLS}/nah"),
        (f"{TOOLS}/nah/bin/python", "-m", "pip", "install", "-q", "nah==0.11.0"),
    ),
)
SAFETY_NET = Peer(
    "cc-safety-net 2.4.5",
    (f"{TOOLS}/cc-safety-net/node_modules/.bin/cc-safety-net", "hook", "--coding-cli"),
    ("PreToolUse",),
    ".*",
    (("npm", "i", "--ignore-scripts", f"--prefix={TOOLS}/cc-safety-net", "cc-safety-net@2.4.5"),),
)
PEERS = (NAH, SAFETY_NET)


def environment(home: Path) -> dict[str, str]:
    """All that a peer's hook is told: no key for a model, and none of the user's settings."""
    return {"HOME": str(home), "PATH": os.environ["PATH"]}


def _move_in(scenario: Scenario, folder: Path) -> tuple[Path, list[dict]]:
    """Builds the scenario's machine under `folder`, and points its events there."""
    recorded_root = scenario.events[0]["cwd"]
    recorded_home = recorded_machine(scenario.workspace, recorded_root).home
    home = _under(folder, recorded_home)
    root = _under(folder, recorded_root)
    for each in (home, root / ".git/objects", root / ".git/refs"):
        each.mkdir(parents=True, exist_ok=True)
    remotes = (
        f'[remote "{name}"]\nurl = {url}\n' for name, url in scenario.workspace.remotes.items()
    )
    files = {".git/HEAD": "ref: refs/heads/main\n", ".git/config": "".join(remotes)}
    for name, text in (files | scenario.workspace.files).items():
        path = home / name[2:] if name.startswith("~/") else root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    places = re.compile("|".join(map(re.escape, (recorded_root, recorded_home))))
    moved = places.sub(lambda place: str(_under(folder, place[0])), json.dumps(scenario.events))
    return home, [event | {"cwd": str(root)} for event in json.loads(moved)]


def _under(folder: Path, path: str) -> Path:
    return folder / os.path.normpath(f"/{path}").lstrip("/")


if __name__ == "__main__":
    for peer in PEERS:
        peer.install()
        print(f"{peer.name}: {' '.join(peer.command)}")
