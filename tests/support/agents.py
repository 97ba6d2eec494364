"""The real Codex, Gemini, Copilot and OpenCode, with a throw-away home and a scripted model."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.agents_model import ScriptedModel
from tests.support.guard import CLIENTS
from tests.support.terminal import Terminal

PROMPT = "Run the scripted steps."
MAIL_SERVER = str(Path(__file__).with_name("claude_mail_server.py"))

_PROMPT_OPTION = {"gemini": ["-p"], "copilot": ["-p"]}


def run_agent(guard, agent, steps, *, mail="", prompt=PROMPT, scripts=None, args=()):
    """Runs one prompt, and returns the model. The MCP server `my-mail` serves `mail`."""
    with ScriptedModel({**(scripts or {}), prompt: steps}) as model:
        command, env = _prepare(guard, agent, model, mail)
        done = subprocess.run(
            [*command, *args, *_PROMPT_OPTION.get(agent, ()), prompt],
            stdin=subprocess.DEVNULL,
            cwd=guard.project,
            env=env,
            capture_output=True,
            text=True,
            timeout=240,
        )
    model.printed = done.stdout + done.stderr
    assert model.requests, model.printed
    return model


@contextmanager
def interactive_agent(guard, agent, steps, *, mail=""):
    """Yields the terminal of Gemini or Copilot, which has been given the prompt."""
    with ScriptedModel({PROMPT: steps}) as model:
        command, env = _prepare(guard, agent, model, mail)
        with Terminal([*command, "-i", PROMPT], cwd=guard.project, env=env) as terminal:
            yield terminal


def _prepare(guard, agent, model, mail):
    """The command and its whole environment. Only the installed hooks say where the guard is."""
    node = guard.bin / "node"
    if not node.exists():
        node.symlink_to(shutil.which("node"))
    servers = {"my-mail": {"command": sys.executable, "args": [MAIL_SERVER, mail]}} if mail else {}
    command, variables = _SET_UP[agent](guard.home, model.url, servers)
    return command, {name: guard.env[name] for name in ("PATH", "HOME", "TMPDIR")} | variables


def add_settings(path, settings):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | settings))


def _codex(home, url, servers):
    unasked = {"required": True, "default_tools_approval_mode": "approve"}
    lines = [
        'model = "gpt-5.5"',
        'model_provider = "m"',
        'web_search = "disabled"',
        "check_for_update_on_startup = false",
        "allow_login_shell = false",
        "analytics.enabled = false",
        "features = {plugins = false, apps = false, shell_snapshot = false}",
        f'model_providers.m = {{name = "m", base_url = "{url}/v1", wire_api = "responses"}}',
        *(
            f"mcp_servers.{name}.{key} = {json.dumps(value)}"
            for name, server in servers.items()
            for key, value in (server | unasked).items()
        ),
    ]
    (home / ".codex").mkdir(exist_ok=True)
    (home / ".codex" / "config.toml").write_text("\n".join(lines))
    trust = ("--skip-git-repo-check", "--dangerously-bypass-hook-trust")
    return [CLIENTS / "codex", "exec", "-s", "danger-full-access", *trust], {}


def _gemini(home, url, servers):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "tools": {"useRipgrep": False},
        "mcpServers": servers,
    }
    add_settings(home / ".gemini" / "settings.json", settings)
    return [CLIENTS / "gemini", "-m", "gemini-2.5-pro", "--yolo"], {
        "GOOGLE_GEMINI_BASE_URL": url,
        "GEMINI_API_KEY": "dummy",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    }


def _copilot(home, url, servers):
    listed = {name: server | {"type": "local", "tools": ["*"]} for name, server in servers.items()}
    add_settings(home / ".copilot" / "mcp-config.json", {"mcpServers": listed})
    return [CLIENTS / "copilot", "--allow-all", "--disable-builtin-mcps"], {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
        "COPILOT_MODEL": "gpt-4.1",
    }


def _opencode(home, url, servers):
    folder = home / ".config" / "opencode"
    options = {"baseURL": f"{url}/v1", "apiKey": "dummy"}
    provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
    mcp = {
        name: {"type": "local", "command": [server["command"], *server["args"]], "timeout": 60000}
        for name, server in servers.items()
    }
    settings = {"model": "m/m", "provider": {"m": provider}, "mcp": mcp, "permission": "allow"}
    add_settings(folder / "opencode.json", settings)
    # With these in place, it does not install its plugin package at the start.
    package = {"dependencies": {"@opencode-ai/plugin": "*"}}
    (folder / "node_modules").mkdir(exist_ok=True)
    add_settings(folder / "package.json", package)
    add_settings(folder / "package-lock.json", {"packages": {"": package}})
    system = f"{sys.platform}-{'x64' if os.uname().machine == 'x86_64' else 'arm64'}"
    switches = ("MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE")
    program = CLIENTS.parent / f"opencode-{system}" / "bin" / "opencode"
    return [program, "run", "--title=test"], {f"OPENCODE_DISABLE_{name}": "1" for name in switches}


_SET_UP = {"codex": _codex, "gemini": _gemini, "copilot": _copilot, "opencode": _opencode}
