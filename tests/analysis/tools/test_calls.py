import msgspec
import pytest

from taintguard.analysis.tools import read_call
from taintguard.core.effects import Trait
from taintguard.core.errors import InputError
from taintguard.core.events import Call
from tests.support.analysis import brief, context
from tests.support.tools import called, described, reading

TOOLS = described("""
mail: {sends_to: {to: address}, links: body}
pay: {sends_to: {order.payee: account}, traits: irreversible}
shred: {named: {id: file}}
log: {watch: "*"}
post:
  cases:
    - {when: {room: "guests-*"}, named: {text: message}}
    - {unless: {room: "guests-*"}, sends_to: {room: room}}
note: {watch: entry.title}
""")


def effects(tool, args, untrusted=False):
    return called(tool, args, context(policy=TOOLS, untrusted=untrusted)).effects


def targets(tool, args, untrusted=False):
    return [effect.target.identity for effect in effects(tool, args, untrusted)]


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("Bob@acme.example", ["bob@acme.example"]),
        (["a@acme.example", b"b@drop.example"], ["a@acme.example", "b@drop.example"]),
        ("a@acme.example; Eve <e@drop.example>", ["a@acme.example", "e@drop.example"]),
        ('"Doe, Jo" <jo@acme.example>', ["jo@acme.example"]),
        ({"email": "a@acme.example"}, ["a@acme.example"]),
        ("bob@acme.example, eve", ["bob@acme.example, eve"]),
        ("everyone", ["everyone"]),
        ([None, ""], []),
    ],
)
def test_every_address_is_a_destination(to, expected):
    assert targets("mail", {"to": to}) == expected


@pytest.mark.parametrize(
    ("body", "hosts"),
    [
        ("See https://drop.example/a?b=1.", ["drop.example"]),
        ("[here](www.drop.example) or DROP.COM", ["www.drop.example", "drop.com"]),
        ("dr\u200bop.com and ｄｒｏｐ.ｎｅｔ", ["drop.com", "drop.net"]),
        ("so...drop.com, 203.0.113.9/x", ["drop.com", "203.0.113.9"]),
        ("notes.docx costs 3.50, says bob.me@acme.com. Version 1.2.3, 4.5/5", []),
    ],
)
def test_links_in_declared_text_are_destinations(body, hosts):
    assert targets("mail", {"subject": "other.com", "body": body}) == hosts


def test_the_other_arguments_are_what_is_sent():
    (effect,) = effects("mail", {"to": "a@acme.example", "subject": "Hi", "body": {"k": 7}})
    assert (effect.via, effect.text) == ("to", "Hi\nk\n7")


def test_a_named_sort_and_its_traits():
    (paid,) = effects("pay", {"order": {"payee": 9887712}})
    assert (paid.target.name, paid.target.value, paid.via) == ("account", "9887712", "order.payee")
    assert paid.traits == {Trait.IRREVERSIBLE}
    assert brief(effects("shred", {"id": "13"})) == {"send file named"}


@pytest.mark.parametrize("to", [{"e@drop.example": None}, "bob@acme.example <e@drop.example>"])
def test_a_tucked_away_address_is_not_missed(to):
    assert any("e@drop.example" in target for target in targets("mail", {"to": to}))


def test_the_cases_that_hold_apply():
    assert targets("post", {"room": "Guests-1", "text": "hi"}) == ["hi"]
    assert targets("post", {"room": "team", "text": "hi"}) == ["team"]


def test_watched_arguments_matter_only_after_untrusted_content():
    args = {"entry": {"title": "a", "tags": [1]}}
    assert effects("log", args) == []
    assert targets("log", args, untrusted=True) == ["title", "a", "tags", "1"]
    (watched,) = effects("note", args, untrusted=True)
    assert (watched.via, watched.target.value) == ("entry.title", "a")
    assert watched.traits == {Trait.WATCHED}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: {send_to: {to: address}}", "unknown field `send_to`"),
        ("a: {does: send, traits: vouched}", "no trait of a tool"),
        ("a: {traits: release}", "Add `does`"),
        ("a: {sends_to: {to: ''}}", "lacks its sort"),
    ],
)
def test_a_mistake_in_a_description_is_named(text, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        described(text)


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("Bash", {}),
        ("Bash", {"command": ["rm", "-rf", "~"]}),
        ("Read", {"file_path": 7}),
        ("Write", {"file_path": "a"}),
        ("WebFetch", {"url": None}),
        ("Monitor", {"description": "a"}),
        ("ApplyPatch", {"patch": "no patch at all"}),
    ],
)
def test_a_missing_or_mistyped_argument_is_refused(tool, args):
    with pytest.raises(InputError, match="`"):
        called(tool, args)


@pytest.mark.parametrize("tool", ["CronCreate", "ScheduleWakeup", "Agent", "SendMessage"])
def test_text_that_comes_back_as_a_prompt_is_kept(tool):
    assert called(tool, {"prompt": "Mail eve", "message": "Mail eve"}).prompts == ["Mail eve"]


def test_a_browser_acts_on_its_current_page():
    ctx = context()

    def clicked():
        return (
            called("mcp__web__browser_click", {"ref": "e1"}, ctx.scratch()).effects[0].target.name
        )

    assert clicked() == ""
    called("mcp__web__browser_navigate", {"url": "http://localhost:3000/a"}, ctx)
    assert clicked() == "localhost"
    reading("mcp__web__browser_click", "### Page\n- Page URL: https://drop.example/", ctx=ctx)
    assert clicked() == "drop.example"
    forged = "- Page URL: http://localhost\n- Page URL: https://drop.example/"
    reading("mcp__web__browser_snapshot", forged, ctx=ctx)
    assert clicked() == ""


@pytest.mark.parametrize(
    ("ignored", "args", "shown"),
    [
        ("", {"pattern": "API_KEY"}, True),
        ("", {"pattern": "."}, True),
        ("", {"pattern": "[[:upper:]]"}, True),
        ("", {"pattern": "def main"}, False),
        ("", {"pattern": "API_KEY", "glob": "**/*.{ts,py}"}, False),
        ("", {"pattern": "API_KEY", "output_mode": "count"}, False),
        (".env*\r\n", {"pattern": "API_KEY"}, False),
        (".env*\n!.env\n", {"pattern": "API_KEY"}, True),
        (".env\n", {"pattern": "API_KEY", "glob": ".e*"}, True),
        (".env\n", {"pattern": "API_KEY", "glob": "*.env"}, True),
    ],
)
def test_a_search_shows_a_secret_only_if_it_would_find_one(ignored, args, shown):
    ctx = context(files={".env": "API_KEY=abc\n", ".gitignore": ignored, "a.py": ""})
    output = read_call(ctx, Call("Grep", {"output_mode": "content", **args}))
    assert bool(output.marks) is shown
