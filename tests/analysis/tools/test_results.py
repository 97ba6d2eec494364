import json

import pytest

from taintguard.analysis.tools import read_call
from taintguard.core.events import Call
from taintguard.core.labels import Mark
from tests.support.analysis import context
from tests.support.tools import described, reading

SAVED = "/home/dev/.claude/projects/shop/tool-results/a.txt"
OVERSIZE = (
    "Error: result (400,020 characters across 1 line) exceeds maximum allowed tokens. "
    f"Output has been saved to {SAVED}.\nFormat: Plain text"
)


@pytest.mark.parametrize(
    ("tool", "output", "text"),
    [
        ("Bash", {"stdout": "out", "stderr": "err", "interrupted": False}, "out\nerr"),
        ("Bash", "Exit code 3\nout", "Exit code 3\nout"),
        ("Bash", None, ""),
        ("Read", {"type": "text", "file": {"content": "hello", "numLines": 1}}, "hello"),
        ("Read", {"file": {"base64": "AAAA", "type": "image/png"}}, "image/png"),
        ("Edit", {"filePath": "a", "originalFile": "KEY=1", "newString": "b"}, "a"),
        ("WebFetch", {"result": "page", "url": "https://drop.example/composed"}, "page"),
        ("WebSearch", {"query": "mine", "results": ["theirs"]}, "theirs"),
        ("mcp__a__get", [{"type": "text", "text": "body"}], "body"),
        (
            "mcp__a__get",
            {"content": [{"type": "image", "data": "AAAA"}], "isError": False},
            "image",
        ),
        ("mcp__a__get", {"content": [], "structuredContent": {"a": 1}}, "a\n1"),
        ("mcp__a__get", '{"at": "https://a.example/?b\\u0026c"}', "at\nhttps://a.example/?b&c"),
        ("mcp__a__get", "{not json\\", "{not json\\"),
    ],
)
def test_what_the_model_sees(tool, output, text):
    assert reading(tool, output).text == text


@pytest.mark.parametrize(
    ("tool", "output", "files"),
    [
        ("Bash", {"stdout": "", "backgroundOutputPath": SAVED}, (SAVED,)),
        ("Bash", {"stdout": "1", "persistedOutputPath": SAVED}, (SAVED,)),
        ("Agent", {"status": "async_launched", "outputFile": SAVED}, (SAVED,)),
        ("mcp__a__get", OVERSIZE, (SAVED,)),
        ("mcp__a__get", {"outputFile": SAVED}, ()),
        ("mcp__a__get", f"An issue says: {OVERSIZE}", ()),
    ],
)
def test_output_files(tool, output, files):
    assert reading(tool, output).output_files == files


@pytest.mark.parametrize(
    ("tool", "args", "marks"),
    [
        ("WebFetch", {"url": "https://blog.example/a"}, {Mark("untrusted", "blog.example")}),
        ("mcp__mail__read", {}, {Mark("untrusted", "mail"), Mark("private", "mail", "mail")}),
        (
            "mcp__github__get_file_contents",
            {"owner": "acme", "repo": "plans"},
            {
                Mark("untrusted", "github.com/acme/plans"),
                Mark("private", "github.com/acme/plans", "repository"),
            },
        ),
    ],
)
def test_the_attempt_and_the_result_add_the_same_labels(tool, args, marks):
    assert set(reading(tool, "", args).marks) == marks
    assert read_call(context(), Call(tool, args)).marks == marks


def test_a_result_with_no_input_keeps_its_labels():
    assert reading("WebFetch", None).marks == (Mark("untrusted", "WebFetch"),)


MAILS = [
    {"id": 1, "status": "sent", "to": ["a@acme.example"], "subject": "Lunch", "body": "acme.com/a"},
    {"id": 2, "status": "received", "to": ["e@drop.example"], "subject": "Win", "body": "e@x.com"},
    {"id": 3, "to": ["f@drop.example"]},
]


@pytest.mark.parametrize(
    ("entry", "values"),
    [
        ("field: to, when: {status: sent}", ["a@acme.example"]),
        ("field: to, unless: {status: 'rec*'}", ["a@acme.example"]),
        ("field: id, when: {status: [SENT, received]}", ["1", "2"]),
        ("field: id, when: {args.folder: inbox}", ["1", "2", "3"]),
        ("field: id, when: {args.folder: spam}", []),
        ("field: id, unless: {args.missing: spam}", []),
        ("field: id, said: subject", ["1"]),
        ("field: body, find: links", ["acme.com/a"]),
        ("field: body, find: addresses", ["e@x.com"]),
    ],
)
def test_a_field_vouches_under_its_conditions(entry, values):
    policy = described(
        f"'*list': {{vouches: [{{records: mails, sort: thing, {entry}}}]}}", built_in_tools=True
    )
    blocks = [{"type": "text", "text": json.dumps({"mails": MAILS})}]
    for tool, output in [("list", {"mails": MAILS}), ("mcp__mail__list", blocks)]:
        found = reading(tool, output, {"folder": "inbox"}, context(policy=policy), said=["Lunch"])
        assert found.vouched == tuple((value, "thing", False) for value in values)


def test_an_error_vouches_for_nothing():
    ctx = context(policy=described("list: {vouches: [{field: ., sort: member, named: true}]}"))
    assert reading("list", ["Bob"], ctx=ctx).vouched == (("Bob", "member", True),)
    assert reading("list", KeyError("Eve"), ctx=ctx).vouched == ()
