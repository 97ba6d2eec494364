"""Tells what the user typed from what Claude Code delivers in the same way."""

import re

from taintguard.core.events import Content, Prompt
from taintguard.core.labels import UNTRUSTED, Mark

_DELIVERY = re.compile(r"<((?:[a-z]+-){1,4}(?:notification|message|event|activity)|channel)[\s>]")
_FROM_THE_HOST = re.compile(
    r"\s*(?:<[a-z]+[-_][a-z_-]+[\s>]|<notification[\s>]|\[SYSTEM NOTIFICATION|\w+ hook feedback:"
    r"|This session is being continued from a previous conversation)"
)
_APPENDED_CONTEXT = re.compile(r"<(?:ide_[a-z_]+|system-reminder|scheduled-task)[\s>]")
_ADDED_CONTEXT = re.compile(r"\s*<(ide_[a-z_]+|system-reminder)>")
_OWN_SUBAGENT = re.compile(r'<agent-message from="a[0-9a-f]{16}"')
_RESOURCE_MENTION = re.compile(r"(?<!\S)@([\w.-]+):[^\s\d]")


def read_prompt(session: str, text: str, *, typed: bool) -> list[Prompt | Content]:
    """`typed` is false where the host says that no person wrote the text."""
    if deliveries := list(_DELIVERY.finditer(text)):
        origins = {_outside_origin(delivery) for delivery in _distinct(deliveries)}
        marks = tuple(Mark(UNTRUSTED, origin) for origin in sorted(origins) if origin)
        return [Content(session, text, marks)] if marks else []
    events: list[Prompt | Content] = [
        Content(session, "", (Mark(UNTRUSTED, server),))
        for server in dict.fromkeys(_RESOURCE_MENTION.findall(text))
    ]
    own_words = _APPENDED_CONTEXT.split(_after_added_context(text), maxsplit=1)[0]
    if typed and own_words.strip() and not _FROM_THE_HOST.match(own_words):
        events.append(Prompt(session, own_words))
    return events


def _distinct(deliveries: list[re.Match[str]]) -> list[re.Match[str]]:
    """One of each kind, so that a text with many envelopes is searched only a few times."""
    return list({(d[1], _is_from_subagent(d)): d for d in deliveries}.values())


def _is_from_subagent(delivery: re.Match[str]) -> bool:
    return bool(_OWN_SUBAGENT.match(delivery.string, delivery.start()))


def _outside_origin(delivery: re.Match[str]) -> str:
    """Nothing for news of the session's own tasks and subagents, whose calls were all seen."""
    match delivery[1]:
        case "task-notification":
            return "a monitor's output" if "<event>" in delivery.string else ""
        case "command-message":
            return ""
        case _:
            return "" if _is_from_subagent(delivery) else "a message from outside the session"


def _after_added_context(text: str) -> str:
    """An editor puts its selection first. That may fake a closing tag, so the last one counts."""
    while opening := _ADDED_CONTEXT.match(text):
        _, closing, rest = text.rpartition(f"</{opening[1]}>")
        text = rest if closing else ""
    return text
