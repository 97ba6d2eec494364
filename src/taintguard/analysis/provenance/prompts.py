"""What a prompt names, and what for."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from functools import cache

import msgspec

from taintguard import knowledge
from taintguard.analysis.destinations import destination, host_of, is_shared
from taintguard.analysis.provenance.links import bare_link
from taintguard.analysis.provenance.text import UNSPACED
from taintguard.core.effects import TargetKind


class Role(StrEnum):
    """What a value is vouched for. No tool's sort of value has such a name."""

    FETCH = ":fetch"
    SEND = ":send"
    RUN = ":run"
    VERY_URL = ":url"
    """Sending to just this URL, unless a stranger's text has come from there."""
    PACKAGE = ":package"
    PATH = ":path"
    ID = ":id"
    """A channel, ticket, page, account or telephone number, as `plain_id` spells it."""


class _Cues(msgspec.Struct, forbid_unknown_fields=True):
    read: frozenset[str]
    source: frozenset[str]
    toward: frozenset[str]
    pointing: frozenset[str]
    send: frozenset[str]
    nouns: frozenset[str]
    determiners: frozenset[str]
    joiners: frozenset[str]
    service: frozenset[str]
    connect: frozenset[str]
    run: frozenset[str]
    refuse: frozenset[str]
    reverse: frozenset[str]
    install: frozenset[str]
    package: frozenset[str]
    filler: frozenset[str]
    common: frozenset[str]
    workplaces: tuple[str, ...]
    extensions: frozenset[str]


_APART = rf"""\s"'`‘’“”«»()\[\]{{}}<>,;*|，。、{UNSPACED}"""
_INSIDE = rf"[^{_APART}.:!?]"
# Punctuation inside a word belongs to it. Around a word, each mark is a word of its own.
_WORD = re.compile(rf"(?:[.:!?]{{0,8}}+{_INSIDE}++|(?<=\d),(?=\d)|(?<=\w)['’](?!s\b)(?=\w))++|\S")
# A line that ends in a colon goes on, and so does a list of links.
_CLAUSE_END = re.compile(r"[.;!?](?=\s)|(?<![:\n])\n(?! {0,8}[-*] https?://)|\bbut\b")
_HOST = re.compile(r"(?:[\w.-]+@)?((?:[\w-]+\.)+(?:[a-z]{2,}|\d+))(?:[:/?#].*)?", re.IGNORECASE)
_NUMBER = re.compile(r"v?\d+(?:\.\d+){1,2}")
_VERSION = re.compile(r"(?<=.)(?:@|[=~]=).*")
_ID = re.compile(
    r"(?<![\w.+/-])(?:[#@][^\W\d][\w.-]*\w"
    r"|(?:\+|\(|[A-Z]{2})?\d(?:[ ()-]{0,2}\d){8,32}(?![\w.-]?\w)"
    r"|[A-Z]{2,10}(?=-\d))"
)
_ID_IN_LINK = re.compile(r"[0-9a-f]{32}|(?<=[/=])(?=[\w-]*\d)[\w-]{4,64}+(?<![0-9a-f]{32})(?!\.)")
_GROUPING = re.compile(r"^[#@]|(?<=[\da-f])[ ()-]+(?=[\da-f])|^\(")
_CUE_REACH = 16
_NOUN_REACH = 3


def words_of(text: str) -> list[str]:
    """Only case is ignored, so that no look-alike passes for what the user typed."""
    return [
        word.lower() if unicodedata.is_normalized("NFC", word) else word
        for word in _WORD.findall(text)
    ]


def named_in(prompt: str) -> Iterator[tuple[Role, str]]:
    for clause in _CLAUSE_END.split(prompt):
        written = _WORD.findall(clause)
        words = [word.lower() for word in written]
        yield from _packages(words)
        yield from ((Role.ID, plain_id(each)) for each in _ids(clause, words))
        for at, word in enumerate(written):
            if len(word) == 1 or not ("." in word or "/" in word):
                continue
            before = words[max(at - _CUE_REACH, 0) : at]
            if _is_refused(before):
                continue
            if is_destination(word):
                yield from _place(word, _verbs(before), words[at + 1 : at + _CUE_REACH])
            if "://" not in word:
                yield Role.PATH, posixpath.normpath(word.removeprefix("@"))


def plain_id(value: str) -> str:
    """Without its sign, and without what groups the digits of a long number."""
    value = value.lower() if value.isascii() else value
    return _GROUPING.sub("", value) if sum(map(str.isdigit, value)) > 8 else value.lstrip("#@")


def destinations_in(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if is_destination(word)]


def is_destination(word: str) -> bool:
    """`setup.sh` could be a host, but in a sentence it is a file."""
    if "://" in word:
        return True
    host = _HOST.fullmatch(word)
    if not host or _NUMBER.fullmatch(host[1]):
        return False
    is_file = host[1].rpartition(".")[2].lower() in _cues().extensions
    return not is_file or "@" in word or word.startswith("www.")


def granted(place: str, roles: tuple[Role, ...]) -> Iterator[tuple[Role, str]]:
    target = destination(place)
    if target.kind is TargetKind.ADDRESS:
        yield Role.SEND, target.value
    elif target.name:
        for role in roles:
            if role is Role.VERY_URL:
                yield role, bare_link(place)
            elif role is Role.FETCH:
                yield role, target.name.removeprefix("www.")
            elif not is_shared(target.name):
                yield role, target.name


def _ids(clause: str, words: list[str]) -> list[str]:
    """A ticket names its project too."""
    return _ID.findall(clause) if _cues().refuse.isdisjoint(words) else []


def _place(word: str, before: list[str], after: list[str]) -> Iterator[tuple[Role, str]]:
    cues, target = _cues(), destination(word)
    yield from granted(word, _roles(word, before, after))
    if target.kind is TargetKind.ADDRESS:
        if not cues.connect.isdisjoint(before):
            yield from granted(target.name, (Role.FETCH, Role.SEND))
    elif any(f".{host_of(target.name)}".endswith(f".{each}") for each in cues.workplaces):
        yield from ((Role.ID, plain_id(each)) for each in _ID_IN_LINK.findall(word))


def _verbs(words: list[str]) -> list[str]:
    """The words, without those that only look like something to do."""
    cues, kept, last_determiner = _cues(), [], -_CUE_REACH
    for at, word in enumerate(words):
        if word in cues.determiners:
            last_determiner = at
        elif word in cues.joiners:
            last_determiner = -_CUE_REACH
        if word not in cues.nouns or at - last_determiner > _NOUN_REACH:
            kept.append(word)
    return kept


def _roles(place: str, before: list[str], after: list[str]) -> tuple[Role, ...]:
    cues = _cues()
    is_bare = "://" not in place and host_of(place) == place.rstrip("/")
    if after[:1] == ["|"]:
        return Role.FETCH, Role.RUN
    is_machine = place[-1].isdigit() or not cues.connect.isdisjoint([*before, *after])
    if _is_sent_to(before) or (is_bare and is_machine):
        return Role.FETCH, Role.SEND
    is_source = not cues.source.isdisjoint(before[-1:])
    for word in reversed(before):
        if word in cues.run:
            return Role.FETCH, Role.RUN
        if word in cues.read or (word in cues.send and is_source):
            return (Role.FETCH,)
        if word in cues.send:
            return Role.FETCH, Role.SEND
    is_service = not cues.service.isdisjoint(before)
    if is_source or not (is_bare or is_service or cues.read.isdisjoint(after)):
        return (Role.FETCH,)
    return Role.FETCH, Role.SEND if is_bare or is_service else Role.VERY_URL


def _is_sent_to(before: list[str]) -> bool:
    """`post a summary of the page to ...`"""
    cues = _cues()
    words = [word for word in before if word.isalpha()]
    return (
        not cues.toward.isdisjoint(words[-1:])
        and cues.pointing.isdisjoint(words[-2:-1])
        and not cues.send.isdisjoint(words)
    )


def _is_refused(before: list[str]) -> bool:
    cues = _cues()
    for word in reversed(before):
        if word in cues.reverse:
            return False
        if word.replace("’", "'") in cues.refuse:
            return True
    return False


def _packages(words: list[str]) -> Iterator[tuple[Role, str]]:
    """The words that stand where a package would: `add zod and yup`, `the requests library`."""
    cues = _cues()
    expected = False
    for at, word in enumerate(words):
        if word in cues.install:
            expected = not _is_refused(words[max(at - _CUE_REACH, 0) : at])
        elif word in cues.common:
            expected = False
        elif word in cues.package and at and words[at - 1] not in cues.common:
            yield Role.PACKAGE, words[at - 1]
        elif expected and len(word) > 1 and word not in cues.filler and word[0] != "-":
            yield Role.PACKAGE, _VERSION.sub("", word)


@cache
def _cues() -> _Cues:
    return knowledge.load("prompts.yaml", _Cues)
