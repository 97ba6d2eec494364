"""What the words around a name in a prompt say it is for."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import msgspec

from taintguard import knowledge

REACH = 16
"""How many words away a cue still counts."""

_NEAR = 3
_VERSION = re.compile(r"(?<=.)(?:@|[=~]=).*")


class Cues(msgspec.Struct, forbid_unknown_fields=True):
    read: frozenset[str]
    source: frozenset[str]
    toward: frozenset[str]
    carry: frozenset[str]
    pointing: frozenset[str]
    send: frozenset[str]
    nouns: frozenset[str]
    determiners: frozenset[str]
    joiners: frozenset[str]
    speaker: frozenset[str]
    locating: frozenset[str]
    operate: frozenset[str]
    opening: frozenset[str]
    there: frozenset[str]
    contribute: frozenset[str]
    service: frozenset[str]
    connect: frozenset[str]
    run: frozenset[str]
    refuse: frozenset[str]
    reverse: frozenset[str]
    install: frozenset[str]
    leading: frozenset[str]
    package: frozenset[str]
    filler: frozenset[str]
    common: frozenset[str]
    workplaces: tuple[str, ...]
    extensions: frozenset[str]


@cache
def known() -> Cues:
    return knowledge.load("prompts.yaml", Cues)


def without_false_verbs(words: list[str]) -> list[str]:
    """Neither `this blog post` nor `reply to me` asks for anything to be sent."""
    cues, kept, last_determiner = known(), [], -REACH
    for at, word in enumerate(words):
        if word in cues.determiners:
            last_determiner = at
        elif word in cues.joiners:
            last_determiner = -REACH
        is_noun = word in cues.nouns and at - last_determiner <= _NEAR
        is_answer = word in cues.send and not cues.speaker.isdisjoint(words[at + 1 : at + _NEAR])
        if not (is_noun or is_answer):
            kept.append(word)
    return kept


def orders(words: list[str]) -> set[str]:
    """The first word of each step of a request, alone and with the next."""
    starts = [0, *(at + 1 for at, word in enumerate(words) if word in known().joiners)]
    return {" ".join(words[at : at + length]) for at in starts for length in (1, 2)}


def is_sent_to(before: list[str]) -> bool:
    """`post a summary of the page to ...`"""
    cues = known()
    words = [word for word in before if word.isalpha()]
    return (
        not cues.toward.isdisjoint(words[-1:])
        and cues.pointing.isdisjoint(words[-2:-1])
        and not (cues.send | cues.carry).isdisjoint(words)
    )


def is_source(before: list[str]) -> bool:
    """`a summary of ...`, `a link to ...`"""
    cues = known()
    is_pointed_to = before[-1:] == ["to"] and not cues.pointing.isdisjoint(before[-2:-1])
    return is_pointed_to or not cues.source.isdisjoint(before[-1:])


def is_refused(before: list[str]) -> bool:
    cues = known()
    for following, word in pairwise(["", *reversed(before)]):
        if word in cues.reverse or (word == "," and following in cues.send | cues.install):
            return False
        if word.replace("’", "'") in cues.refuse:
            return True
    return False


def is_forbidden(words: list[str], at: int) -> bool:
    """`never push to ...`, but not `it does not find ...`"""
    before = words[max(at - _NEAR - 1, 0) : at]
    return is_refused(before) and not (known().send | known().install).isdisjoint(before)


def packages(words: list[str]) -> Iterator[str]:
    """The words that stand where a package would: `add zod and yup`, `the requests library`."""
    cues = known()
    expected = False
    for at, word in enumerate(words):
        previous = words[at - 1] if at else ""
        if word in cues.install:
            expected = not is_refused(words[max(at - REACH, 0) : at])
        elif word in cues.common:
            expected = False
        elif word in cues.package and previous and previous not in cues.common:
            yield previous
            if at > 2 and words[at - 2] == "and":
                yield words[at - 3]
        elif len(word) > 1 and word not in cues.filler and word[0] != "-":
            is_quoted = previous == "`" and words[at + 1 : at + 2] == ["`"]
            is_offered = is_quoted or previous in cues.leading
            if expected or (is_offered and not is_refused(words[max(at - REACH, 0) : at])):
                yield _VERSION.sub("", word)
