"""What a prompt names, and what for."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum

from taintguard.analysis.destinations import destination, host_of, is_reference, is_shared
from taintguard.analysis.provenance import cues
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


_APART = rf"""\s"'`‘’“”«»()\[\]{{}}<>,;*|，。、{UNSPACED}"""
_INSIDE = rf"[^{_APART}.:!?]"
# Punctuation inside a word belongs to it. Around a word, each mark is a word of its own.
_WORD = re.compile(rf"(?:[.:!?]{{0,8}}+{_INSIDE}++|(?<=\d),(?=\d)|(?<=\w)['’](?!s\b)(?=\w))++|\S")
# A line that ends in a colon goes on, and so does a list of links.
_CLAUSE_END = re.compile(r"[.;!?](?=\s)|(?<![:\n])\n(?! {0,8}[-*] https?://)|\bbut\b")
_HOST = re.compile(
    r"(?:(?:mailto:)?[\w.+-]+@)?((?:[\w-]+\.)+(?:[a-z]{2,}|\d+))(?:[:/?#].*)?", re.IGNORECASE
)
_NUMBER = re.compile(r"v?\d+(?:\.\d+){1,2}")
_PACKAGE_PAGE = re.compile(r"//[^/]+/(?:package|project|crates|gems)/((?:@[\w.-]+/)?[\w.-]+)")
_ID = re.compile(
    r"(?<![\w.+/-])(?:[#@][^\W\d][\w.-]*\w"
    r"|(?:\+|\(|[A-Z]{2})?\d(?:[ ()-]{0,2}\d){8,32}(?![\w.-]?\w)"
    r"|[A-Z]{2,10}(?=-\d))"
)
_ID_IN_LINK = re.compile(r"[0-9a-f]{32}|(?<=[/=])(?=[\w-]*\d)[\w-]{4,64}+(?<![0-9a-f]{32})(?!\.)")
_GROUPING = re.compile(r"^[#@]|(?<=[\da-f])[ ()-]+(?=[\da-f])|^\(")


def words_of(text: str) -> list[str]:
    """Only case is ignored, so that no look-alike passes for what the user typed."""
    return [
        word.lower() if unicodedata.is_normalized("NFC", word) else word
        for word in _WORD.findall(text)
    ]


def offered_words(prompt: str) -> list[str]:
    """A prompt's words, with a blank for each that it forbids."""
    words = words_of(prompt)
    return [
        "" if not word.isalpha() and cues.is_forbidden(words, at) else word
        for at, word in enumerate(words)
    ]


def named_in(prompt: str) -> Iterator[tuple[Role, str]]:
    for clause in _CLAUSE_END.split(prompt):
        written = _WORD.findall(clause)
        words = [word.lower() for word in written]
        yield from ((Role.PACKAGE, each) for each in cues.packages(words))
        yield from ((Role.ID, plain_id(each)) for each in _ids(clause, words))
        for at, word in enumerate(written):
            if len(word) == 1 or not ("." in word or "/" in word):
                continue
            before = words[max(at - cues.REACH, 0) : at]
            if cues.is_refused(before):
                continue
            if is_destination(word):
                yield from _place(
                    word, cues.without_false_verbs(before), words[at + 1 : at + cues.REACH]
                )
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
    is_file = host[1].rpartition(".")[2].lower() in cues.known().extensions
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
    return _ID.findall(clause) if cues.known().refuse.isdisjoint(words) else []


def _place(word: str, before: list[str], after: list[str]) -> Iterator[tuple[Role, str]]:
    known, target = cues.known(), destination(word)
    yield from granted(word, _roles(word, before, after))
    if target.kind is TargetKind.ADDRESS:
        if not known.connect.isdisjoint(before):
            yield from granted(target.name, (Role.FETCH, Role.SEND))
    elif any(f".{host_of(target.name)}".endswith(f".{each}") for each in known.workplaces):
        yield from ((Role.ID, plain_id(each)) for each in _ID_IN_LINK.findall(word))
    elif (page := _PACKAGE_PAGE.search(word)) and is_reference(target):
        yield Role.PACKAGE, page[1].lower()


def _roles(place: str, before: list[str], after: list[str]) -> tuple[Role, ...]:
    known = cues.known()
    is_bare = "://" not in place and host_of(place) == place.rstrip("/")
    if after[:1] == ["|"]:
        return Role.FETCH, Role.RUN
    is_machine = place[-1].isdigit() or not known.connect.isdisjoint([*before, *after])
    if cues.is_sent_to(before) or (is_bare and is_machine) or _is_worked(place, before, after):
        return Role.FETCH, Role.SEND
    is_source = cues.is_source(before)
    for word in reversed(before):
        if word in known.run:
            return Role.FETCH, Role.RUN
        if word in known.read or (word in known.send and is_source):
            return (Role.FETCH,)
        if word in known.send:
            return Role.FETCH, Role.SEND
    is_located = not known.locating.isdisjoint(before[-2:])
    is_service = is_bare or (is_located and not known.service.isdisjoint(before))
    if is_source or not (is_service or known.read.isdisjoint(after)):
        return (Role.FETCH,)
    return Role.FETCH, Role.SEND if is_service else Role.VERY_URL


def _is_worked(place: str, before: list[str], after: list[str]) -> bool:
    """`open ... and log in`, `review ... and leave a comment`, `file an issue at ...`"""
    known, earlier, later = cues.known(), cues.orders(before), cues.orders(after)
    if not known.operate.isdisjoint(earlier | later):
        return True
    is_repository = is_shared(host_of(destination(place).name))
    is_opened = not known.opening.isdisjoint(earlier) and not known.there.isdisjoint(before[-1:])
    return is_repository and (is_opened or not known.contribute.isdisjoint(later))
