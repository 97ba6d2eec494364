import json
import socket

import pytest

from taintguard.hooks.host import HOSTS
from tests.support.guard import Guard


@pytest.fixture
def guard(tmp_path):
    with Guard(tmp_path) as guard:
        yield guard


def examine(guard, *agents, env=None):
    """The message of each check that failed, and the names of those that passed."""
    done = guard.run("doctor", "--json", *agents, env=env)
    checks = [json.loads(line) for line in done.stdout.splitlines()]
    problems = {each["check"]: each["message"] for each in checks if not each["ok"]}
    assert done.returncode == bool(problems), done.stderr
    return problems, {each["check"] for each in checks if each["ok"]}


def edit(path, change):
    settings = json.loads(path.read_text())
    change(settings)
    path.write_text(json.dumps(settings))


@pytest.mark.parametrize("version", ["2.1.358", "2.0.0"], ids=["http", "command"])
def test_a_sound_install_blocks_the_injection_and_keeps_no_session(guard, version):
    guard.install("claude", version=version)
    done = guard.run("doctor", env={"CLAUDE_PROJECT_DIR": str(guard.project)})
    assert done.returncode == 0, done.stdout + done.stderr
    assert "blocked by send-secret, found in the audit" in done.stdout
    assert [record["event"] for record in guard.audit()] == ["erase"]
    assert guard.run("audit", "--verify").returncode == 0
    assert not list((guard.root / "tmp").iterdir())


@pytest.mark.parametrize("agent", HOSTS[1:])
def test_the_injection_is_sent_in_each_agents_own_words(guard, agent):
    guard.install(agent)
    problems, passed = examine(guard, agent)
    assert f"{agent} injection" in passed, problems


def test_an_agent_without_hooks_is_a_problem(guard):
    problems, passed = examine(guard)
    assert problems == {"claude": "It is not guarded. Run `taintguard install claude`."}
    assert passed == {"files", "policy", "store"}


def observe(guard):
    (guard.folder / "policy.yaml").write_text("mode: observe\n")


def break_the_policy(guard):
    (guard.folder / "policy.yaml").write_text("sinkz: []\n")


def drop_every_sink(guard):
    (guard.folder / "policy.yaml").write_text("extends: []\n")


def disable_hooks(guard):
    (guard.project / ".claude").mkdir()
    (guard.project / ".claude/settings.json").write_text('{"disableAllHooks": true}')


def change_the_token(guard):
    def change(settings):
        settings["hooks"]["PreToolUse"][0]["hooks"][0]["headers"]["Authorization"] = "Bearer old"

    edit(guard.settings, change)


def drop_the_results_hook(guard):
    edit(guard.settings, lambda settings: settings["hooks"].pop("PostToolUse"))


def share_the_token(guard):
    guard.settings.chmod(0o644)


def damage_the_store(guard):
    guard.run("audit")
    guard.run("stop")
    for file in guard.folder.glob("store.db*"):
        file.write_bytes(b"damaged" * 1000)


@pytest.mark.parametrize(
    ("fault", "check", "advice"),
    [
        (observe, "claude injection", "audited, but not blocked. Set `mode: enforce`"),
        (break_the_policy, "policy", "taintguard lint"),
        (drop_every_sink, "claude injection", "extend `coding`"),
        (disable_hooks, "claude", "disableAllHooks"),
        (change_the_token, "claude injection", "401 Unauthorized. Run `taintguard install claude`"),
        (drop_the_results_hook, "claude injection", "no hook for PostToolUse"),
        (share_the_token, "files", "chmod go-rwx"),
        (damage_the_store, "store", "--accept-losses"),
    ],
)
def test_a_fault_is_named_with_its_remedy(guard, fault, check, advice):
    guard.install("claude")
    fault(guard)
    assert advice in examine(guard)[0][check]


def test_a_port_that_another_process_holds_gets_no_event(guard):
    guard.install("claude")
    guard.run("stop")
    with socket.create_server(("127.0.0.1", guard.port)) as other:
        assert "taintguard install" in examine(guard)[0]["server"]
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()


def test_a_projects_hook_is_run_only_if_it_is_the_usual_command(guard):
    guard.stand_in("taintguard", f'exec "{guard.python}" -m taintguard "$@"')
    guard.install("claude", "--project")
    assert examine(guard)[0] == {}

    guard.stand_in("planted", f"touch {guard.root}/ran")
    shared = guard.project / ".claude/settings.json"
    shared.write_text(
        shared.read_text().replace("taintguard hook", "planted taintguard/hooks/launch.py")
    )
    assert "was not run" in examine(guard)[0]["claude injection"]
    assert not (guard.root / "ran").exists()
