import json

import pytest

THEIRS = {
    "model": "opus",
    "env": {"NAME": "Zoë"},
    "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "x"}]}]},
}
OLD = "2.0.50"


def test_install_keeps_the_users_settings_and_uninstall_restores_them(guard):
    original = json.dumps(THEIRS, indent=4, ensure_ascii=False) + "\n"
    guard.settings.write_text(original)
    guard.install()
    once = guard.settings.read_text()
    guard.install()
    assert guard.settings.read_text() == once
    assert json.loads(once)["hooks"]["PreToolUse"][0] == THEIRS["hooks"]["PreToolUse"][0]
    assert guard.installed("PreToolUse")["onFailure"] == "block"
    assert guard.settings.stat().st_mode & 0o077 == 0
    assert guard.settings.with_suffix(".json.before-taintguard").read_text() == original
    assert guard.run("uninstall").returncode == 0
    assert guard.settings.read_text() == original
    assert "not installed" in guard.run("uninstall").stdout


def test_a_linked_file_with_a_bom_and_crlf_stays_so(guard):
    target = guard.home / "dotfiles.json"
    original = b'\xef\xbb\xbf{\r\n\t"model": "opus"\r\n}\r\n'
    target.write_bytes(original)
    guard.settings.symlink_to(target)
    guard.install(version=OLD)
    assert b"PreToolUse" in target.read_bytes()
    guard.run("uninstall")
    assert guard.settings.is_symlink()
    assert target.read_bytes() == original


@pytest.mark.parametrize(
    "text", ['{"model": ', "[]", '{"hooks": [1]}', '{"hooks": {"PreToolUse": "x"}}']
)
def test_a_broken_file_is_named_and_left_alone(guard, text):
    guard.settings.write_text(text)
    done = guard.run("install")
    assert done.returncode == 2
    assert str(guard.settings) in done.stderr and "Traceback" not in done.stderr
    assert guard.settings.read_text() == text


def test_an_old_client_gets_the_command_for_every_event(guard):
    guard.install()
    guard.install(version=OLD)
    assert "http" not in guard.settings.read_text().replace(str(guard.root), "")
    assert guard.installed("PreToolUse") == guard.installed("SessionStart")
    assert guard.installed_hook(guard.event("SessionStart", source="startup")).returncode == 0
    assert [record["event"] for record in guard.audit()] == ["start"]


def test_a_projects_settings_name_nothing_of_this_machine(guard):
    guard.install("--project")
    file = guard.project / ".claude" / "settings.json"
    hooks = [groups[0]["hooks"][0] for groups in json.loads(file.read_text())["hooks"].values()]
    assert {hook["command"] for hook in hooks} == {"taintguard hook claude || exit 2"}
    assert not guard.settings.exists()
    guard.run("uninstall", "--project")
    assert json.loads(file.read_text()) == {}
