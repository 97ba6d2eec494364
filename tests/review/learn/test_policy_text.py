import pytest

from taintguard.core.errors import InputError
from taintguard.policy import load_policy
from taintguard.review.learn import Entry, Line, Section, with_entries

LINES = [
    Line(Entry(Section.DESTINATIONS, "new.example"), 3, 2),
    Line(Entry(Section.PACKAGES, "npm:@acme/ui"), 1, 1),
    Line(Entry(Section.TOOLS, "mcp__crm__find"), 2, 2),
    Line(Entry(Section.COMMANDS, "git status"), 9, 2),
]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# mine",
        "\ufeff# mine\r\ntrusted:\r\n  destinations:\r\n    - old.example # mine\r\n",
        "---\nextends: coding # mine\ntrusted:\n    destinations: old.example\n",
        "extends:\n- rule-of-two\ntrusted:\n  destinations:\n  # mine é\n  - old.example",
        "trusted: # mine\ntools:\nallow: ~\n",
        "trusted:\n  workspace: false\n  destinations: [\n    old.example, # mine\n  ]\n",
        '{"trusted": {"destinations": ["old.example"], "packages": null}, "tools": {}}',
        "  mode: observe\n  tools:\n    send: {risk: write}  # mine\n",
        "extends: [allowlist]\nallow:\n  - command: ls\n    match: prefix\n",
    ],
)
def test_entries_are_added_however_the_file_is_written(tmp_path, text):
    new = with_entries(text, LINES)
    (tmp_path / "old.yaml").write_bytes(text.encode())
    (tmp_path / "new.yaml").write_bytes(new.encode())
    before, after = load_policy(tmp_path / "old.yaml"), load_policy(tmp_path / "new.yaml")
    assert after.trusted_destinations == ("new.example", *before.trusted_destinations)
    assert after.trusted_packages == ("npm:@acme/ui",)
    assert after.allowlist == ((("git", "status"), True), *before.allowlist)
    assert {sink.id for sink in after.sinks} >= {"allowlist", *(sink.id for sink in before.sinks)}
    assert after.plan("mcp__crm__find").limits
    assert new.count("# mine") == text.count("# mine")
    assert new.count("\r\n") == (new.count("\n") if "\r\n" in text else 0)


@pytest.mark.parametrize(
    "text",
    [
        "trusted:\n  destinations: &ours\n    - a.example\n  keys: {TOKEN: *ours}\n",
        "allow: {command: ls}\n",
        "mode: observe\n...\n",
    ],
)
def test_an_edit_that_would_change_anything_else_is_refused(text):
    with pytest.raises(InputError, match="no anchor"):
        with_entries(text, LINES)
