import pytest

from taintguard.analysis.context import Script
from taintguard.analysis.flow import Flow
from taintguard.core.effects import Trait
from taintguard.core.policy import AllowedCommand, Policy
from tests.support.analysis import context

PREFIXES = ("git log", "echo", "find", "uv run pytest", "npm test", "sh", "eval", "cd")
ALLOWLIST = (
    AllowedCommand(("git", "status"), prefix=False),
    AllowedCommand(("bash", "-c", "make; make check > log"), prefix=False),
    *(AllowedCommand(tuple(entry.split()), prefix=True) for entry in PREFIXES),
)


def effects(text, allowlist=ALLOWLIST):
    ctx = context(policy=Policy(allowlist=allowlist))
    ctx.run_script(Script("shell", Flow(text), "Bash"))
    return ctx.effects


@pytest.mark.parametrize(
    "text",
    [
        "git status",
        "g'it'  log --oneline -5",
        "git log 2>/dev/null && git status | echo",
        "echo $(git log)",
        "NO_COLOR=1 git log",
        "n=5; git log -$n",
        "cd src",
        "find . -name '*.py'",
        "find . -exec git log {} ';'",
        "uv run pytest -x tests",
        "npm test -- --watch=false",
        "sh -c 'git status'",
        "bash -c 'make; make check > log'",
    ],
)
def test_listed_commands(text):
    found = effects(text)
    assert found
    assert all(Trait.LISTED in effect.traits for effect in found)


@pytest.mark.parametrize(
    "text",
    [
        "git status -s",
        "git logx",
        "./git log",
        "git $X",
        "pwd",
        "git log; rm -rf .",
        "git log $(rm -rf .)",
        "git log <(true)",
        "git log > ~/.bashrc",
        "echo a > f",
        "GIT_PAGER=x git log",
        "https_proxy=x git log",
        "PATH=.",
        "git() { true; }; git log",
        "find . -exec rm {} ';'",
        "uv run python",
        "sudo git log",
        "sh -c true",
        "sh -c 'git log > f'",
        "echo true | sh",
        "eval 'git log > f'",
        "git log 'unclosed",
    ],
)
def test_unlisted_commands(text):
    assert any(Trait.LISTED not in effect.traits for effect in effects(text))


def test_without_an_allowlist_builtins_have_no_effect():
    assert effects("PATH=.; echo a", allowlist=()) == []
