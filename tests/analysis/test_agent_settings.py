import json

import pytest

from taintguard.analysis.agent_settings import write_traits
from taintguard.analysis.flow import Flow
from tests.support.analysis import context

GUARD = {"hooks": [{"type": "command", "command": "taintguard hook claude"}]}
OLD = {"hooks": {"PreToolUse": [GUARD]}}
SETTINGS = "/home/dev/.claude/settings.json"


def traits(path, text, old=None, whole=True):
    return write_traits(context(), path, Flow(text), old, whole)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"permissions": {"allow": ["Bash(ls)"]}}, "persistent"),
        ({"env": {"DEBUG": "1"}, "disableAllHooks": False}, "persistent"),
        ({"hooks": {"PreToolUse": [GUARD], "Stop": [{"hooks": []}]}}, "persistent"),
        ({"disableAllHooks": True}, "settings"),
        ({"hooks": {}}, "settings"),
        ({"hooks": {"PreToolUse": [{**GUARD, "matcher": "None"}]}}, "settings"),
        ({"model": 5}, "settings"),
        ({"env": {"TAINTGUARD_HOME": "/tmp"}}, "settings"),
    ],
)
def test_a_change_to_the_settings(change, expected):
    assert traits(SETTINGS, json.dumps(OLD | change), json.dumps(OLD)) == {expected}


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (SETTINGS, "{", {"settings"}),
        (SETTINGS, "", {"settings"}),
        (SETTINGS, "\0", {"settings"}),
        ("/home/dev/.claude/skills/a/hooks/hooks.json", '{"modules": ["a.js"]}', {"settings"}),
        ("/home/dev/.codex/config.toml", "[features]\nhooks = false", {"settings"}),
        ("/home/dev/.codex/config.toml", "model = 'a'", {"persistent"}),
        ("/home/dev/shop/.vscode/settings.json", "{", set()),
    ],
)
def test_a_new_file(path, text, expected):
    assert traits(path, text) == expected


def test_a_part_of_a_file_that_cannot_be_seen():
    assert traits(SETTINGS, '"Bash(ls)",', whole=False) == {"persistent"}
    assert traits(SETTINGS, '"disableAllHooks": true,', whole=False) == {"settings"}
    assert traits(SETTINGS, '"hooks": {"Stop": []},', whole=False) == {"persistent"}
    assert traits(SETTINGS, '"hooks": [],', whole=False) == {"settings"}
    assert traits(SETTINGS, '"features": {"hooks": false},', whole=False) == {"settings"}
