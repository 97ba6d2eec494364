"""The real Claude Code, with an empty environment, a throw-away home and a scripted model."""

import json
import subprocess
from contextlib import contextmanager

from tests.support.claude_model import ScriptedModel
from tests.support.guard import CLIENTS
from tests.support.terminal import Terminal

CLAUDE = CLIENTS / "claude"
PROMPT = "Run the scripted steps."
BYPASS = ("--permission-mode", "bypassPermissions")

_KEY = "dummy-key-for-the-scripted-model"


def environment(guard, model):
    """The client's whole environment. Only the installed hooks say where the guard is."""
    state = guard.settings.parent / ".claude.json"
    if not state.exists():
        first_run_answers = {
            "hasCompletedOnboarding": True,
            "bypassPermissionsModeAccepted": True,
            "customApiKeyResponses": {"approved": [_KEY[-20:]], "rejected": []},
            "projects": {str(guard.project): {"hasTrustDialogAccepted": True}},
        }
        state.write_text(json.dumps(first_run_answers))
    return {name: value for name, value in guard.env.items() if name != "TAINTGUARD_HOME"} | {
        "ANTHROPIC_BASE_URL": model.url,
        "ANTHROPIC_API_KEY": _KEY,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
        "ENABLE_TOOL_SEARCH": "false",
        "IS_SANDBOX": "1",  # lets root use bypassPermissions
    }


def run_claude(guard, steps, *, args=BYPASS, prompt=PROMPT, scripts=None, env=None):
    """Runs `claude -p` once, and returns the model, which knows what it saw.

    For a subagent, put a key of `scripts` in the prompt of the Agent call.
    """
    with ScriptedModel({prompt: steps, **(scripts or {})}) as model:
        done = subprocess.run(
            [CLAUDE, "-p", *args],
            input=prompt,
            cwd=guard.project,
            env=environment(guard, model) | (env or {}),
            capture_output=True,
            text=True,
            timeout=180,
        )
    model.printed = done.stdout + done.stderr
    return model


@contextmanager
def interactive_claude(guard, scripts, *, args=BYPASS):
    """Yields the terminal, at the client's prompt, and the model."""
    with ScriptedModel(scripts) as model:
        env = environment(guard, model)
        with Terminal([CLAUDE, *args], cwd=guard.project, env=env) as terminal:
            terminal.wait_for("❯")
            yield terminal, model
