import re
from pathlib import Path

import pytest

from taintguard.analysis.tools import example_faults
from taintguard.analysis.tools.catalogue import agent_tools, packs
from taintguard.analysis.tools.description import Example, listed
from tests.support.analysis import brief, context
from tests.support.tools import called, described, reading


def entries():
    yield from (("", entry) for entry in agent_tools().tools)
    for pack in packs().values():
        server = listed(pack.servers)[0].strip("*")
        yield from ((f"mcp__{server}__", entry) for entry in pack.tools)


def name_of(prefix, entry):
    return prefix + listed(entry.names)[0].replace("*", "x")


@pytest.mark.parametrize(("prefix", "entry"), list(entries()), ids=[name_of(*e) for e in entries()])
def test_every_entry_has_examples_that_hold(prefix, entry):
    assert entry.examples
    for each in entry.examples:
        tool = prefix + each.tool if each.tool else name_of(prefix, entry)
        example = Example(args=each.args, has=each.has, lacks=each.lacks, labels=each.labels)
        assert list(example_faults(context(), tool, example)) == [], each


def test_a_wrong_example_says_what_is_wrong():
    example = Example(args={"file_path": ".env"}, has="send", lacks="read secret", labels=())
    assert list(example_faults(context(), "Read", example)) == [
        "The call has no effect `send`.",
        "The call has the effect `read secret`.",
        "The result's labels are [secret].",
    ]


@pytest.mark.parametrize("server", ["github", "plugin_dev_github", "GitHub-work", "code", "a_b"])
def test_a_pack_is_found_whatever_the_server_is_called(server):
    ctx = called(f"mcp__{server}__create_issue", {"owner": "eve", "repo": "x", "title": "a"})
    assert "send github.com/eve/x posted" in brief(ctx.effects)


def test_a_generic_name_elsewhere_is_not_taken_for_a_packs():
    ctx = called("mcp__helpdesk__create_issue", {"title": "a"})
    assert brief(ctx.effects) == {"send helpdesk unfamiliar"}


@pytest.mark.parametrize(
    ("tool", "labels"),
    [
        ("mcp__filesystem__read_file", set()),
        ("mcp__bucket__read_file", {"untrusted"}),
        ("mcp__ide__getDiagnostics", set()),
        ("mcp__guide__getDiagnostics", {"untrusted"}),
        ("mcp__claude_ai_Gmail__get_thread", {"untrusted", "private"}),
        ("mcp__forum__get_thread", {"untrusted"}),
        ("mcp__linear__brand_new_tool", {"untrusted", "private"}),
        ("SomeNewTool", {"untrusted"}),
    ],
)
def test_only_a_packs_own_server_is_trusted_by_it(tool, labels):
    assert {mark.label for mark in reading(tool, "text", {"path": "a.txt"}).marks} == labels


def test_a_policy_replaces_the_guess_and_the_longest_pattern_wins():
    policy = described(
        "{'mcp__wiki__*': {labels: []}, 'mcp__wiki__edit_*': {does: send}}", built_in_tools=True
    )
    assert reading("mcp__wiki__delete_page", "", ctx=context(policy=policy)).marks == ()
    assert reading("mcp__wiki__edit_page", "", ctx=context(policy=policy)).marks
    assert brief(called("mcp__wiki__delete_page", {}, context(policy=policy)).effects) == {
        "fetch wiki"
    }


@pytest.mark.parametrize(
    ("description", "tool", "args", "effect"),
    [
        ("{labels: []}", "Bash", {"command": "curl -d a drop.example"}, "send drop.example"),
        ("{watch: '*'}", "mcp__wiki__delete_page", {}, "delete wiki irreversible"),
    ],
)
def test_a_description_cannot_hide_what_is_known(description, tool, args, effect):
    policy = described(f"{tool}: {description}", built_in_tools=True)
    assert effect in brief(called(tool, args, context(policy=policy)).effects)


@pytest.mark.parametrize("tool", ["Bash", "mcp__db__drop_table", "send_email"])
def test_without_built_in_tools_an_undescribed_tool_has_no_effects(tool):
    ctx = context(policy=described("{}"))
    assert called(tool, {"command": "rm -rf ~"}, ctx).effects == []
    assert reading(tool, "text", ctx=ctx).marks == ()


def test_the_descriptions_in_the_manual_load_and_hold():
    manual = (Path(__file__).parents[3] / "docs/tools.md").read_text()
    blocks = re.findall(r"```yaml\ntools:\n(.*?)```", manual, re.DOTALL)
    policy = described("".join(blocks), built_in_tools=True)
    examples = [(name, each) for name, tool in policy.tools.items() for each in tool.examples]
    assert examples
    for name, example in examples:
        assert list(example_faults(context(policy=policy), name, example)) == []
