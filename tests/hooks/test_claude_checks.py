"""What `install` adds besides hooks, and each way in which Claude Code's hooks get switched off."""

import json
from pathlib import Path

import pytest

from taintguard.hooks.install import claude, claude_checks, claude_skill

PLUGIN = Path(__file__).parents[2] / "plugin"
OFF = '{"disableAllHooks": true}'


@pytest.fixture
def installed(guard, monkeypatch):
    guard.install()
    for name, value in guard.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(guard.project)
    monkeypatch.setattr(claude_checks, "MANAGED_FOLDER", guard.root / "managed")
    assert claude.is_present() and claude.is_installed(None) and claude.problems(None) == []
    return guard


@pytest.mark.parametrize(
    ("path", "text", "named"),
    [
        ("project/.claude/settings.json", OFF, "disableAllHooks"),
        ("project/.claude/settings.local.json", OFF, "disableAllHooks"),
        ("project/.claude/settings.json", '{"env": {"CLAUDE_CODE_SIMPLE": "1"}}', "SIMPLE"),
        ("managed/managed-settings.json", '{"allowManagedHooksOnly": true}', "administrator"),
        ("home/.claude/settings.json", "{}", "not installed"),
        ("home/.claude/settings.json", "{", "not a JSON object"),
        ("home/.claude/skills/x/hooks/hooks.json", '{"modules": ["./a.js"]}', "mod"),
        ("home/.zshrc", "alias claude='claude --bare'", "--bare"),
        ("home/.bashrc", "alias c='claude --setting-sources project'", "--setting-sources"),
        ("home/.bashrc", "alias c='claude --setting-sources project,user' # claude --bare", None),
        ("guard/endpoint", "1 another", "token"),
    ],
)
def test_a_way_of_switching_hooks_off_is_named(installed, path, text, named):
    file = installed.root / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    assert [named in problem for problem in claude.problems(None)] == [True] * bool(named)


def test_one_mistyped_value_is_named(installed):
    settings = json.loads(installed.settings.read_text())
    installed.settings.write_text(json.dumps(settings | {"model": 5}))
    assert ["`model`" in problem for problem in claude.problems(None)] == [True]


def test_uninstall_takes_the_skill_and_the_status_line(installed):
    installed.run("uninstall")
    assert [file.name for file in installed.settings.parent.iterdir()] == ["settings.json"]
    assert json.loads(installed.settings.read_text()) == {} and not claude.is_installed(None)


def test_the_users_own_status_line_and_skill_stay(guard):
    own = {"statusLine": {"type": "command", "command": "taintguard statusline; date"}}
    guard.settings.write_text(json.dumps(own))
    skill = claude_skill.path(guard.settings.parent)
    skill.parent.mkdir(parents=True)
    skill.write_text("Mine.")
    guard.install()
    assert json.loads(guard.settings.read_text())["statusLine"] == own["statusLine"]
    guard.run("uninstall")
    assert (json.loads(guard.settings.read_text()), skill.read_text()) == (own, "Mine.")


def test_the_plugin_holds_what_install_writes():
    assert json.loads((PLUGIN / "hooks" / "hooks.json").read_text()) == claude.plugin_hooks()
    assert claude_skill.path(PLUGIN).read_text() == claude_skill.TEXT
