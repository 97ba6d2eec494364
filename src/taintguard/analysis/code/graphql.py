"""Which changes a GraphQL document asks for."""

import re
from collections.abc import Iterator

from taintguard.analysis.flow import HOLE

_TOKEN = re.compile(
    r'''(?:"""(?:\\"""|(?!""").)*+"""|"(?:\\.|[^"\\\n])*+"|\#[^\n\r]*|[\s,\ufeff]+)'''
    r"|(@?\w+|\.\.\.|.)",
    re.DOTALL,
)
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_READING = ("query", "subscription", "fragment")


class _UnreadableError(Exception):
    pass


def mutations(text: str) -> list[str] | None:
    """The fields that a document's mutations call: none for a query, `None` if it can't be read."""
    tokens = (token for token in _TOKEN.findall(text) if token)
    fields: list[str] = []
    seen = False
    try:
        for first in tokens:
            if first not in ("{", "mutation", *_READING):
                return None
            if first != "{":
                _skip_to_selection(tokens)
            selection = _top_level(tokens, "{")
            if first == "mutation":
                fields += _field_names(selection)
            seen = True
    except _UnreadableError:
        return None
    return fields if seen else None


def _skip_to_selection(tokens: Iterator[str]) -> None:
    for token in tokens:
        if token == "{":
            return
        if token == "(":
            _top_level(tokens, token)
    raise _UnreadableError


def _top_level(tokens: Iterator[str], opener: str) -> list[str]:
    """The tokens directly inside a bracket that has just been opened."""
    expected = [_CLOSERS[opener]]
    found: list[str] = []
    for token in tokens:
        if token in _CLOSERS:
            expected.append(_CLOSERS[token])
        elif token == expected[-1]:
            expected.pop()
            if not expected:
                return found
        elif token in ('"', *_CLOSERS.values()):
            break
        elif len(expected) == 1:
            found.append(token)
    raise _UnreadableError


def _field_names(selection: list[str]) -> list[str]:
    if "..." in selection or HOLE in selection:
        raise _UnreadableError
    following = [*selection[1:], ""]
    return [
        token
        for token, after in zip(selection, following, strict=False)
        if token.isidentifier() and after != ":"
    ]
