"""A cautious description of a tool that nothing describes, from its name and its arguments."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from taintguard import knowledge
from taintguard.analysis.code.graphql import mutations
from taintguard.analysis.destinations import looks_like_destination
from taintguard.analysis.paths import is_secret_file
from taintguard.analysis.tools.arguments import Arguments
from taintguard.analysis.tools.description import ADDRESS, URL, Shape, ToolDescription
from taintguard.analysis.values import fields, items
from taintguard.core.effects import Trait
from taintguard.core.labels import UNTRUSTED

MAX_NESTING = 6
MAX_PATH_LENGTH = 1024

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WHOLE_URL = re.compile(r"\s*(?:https?|wss?|ftps?)://\S+\s*", re.IGNORECASE)
_LOOSE_URL = re.compile(
    r"\s*(?:(?:https?|wss?|ftps?):.+|[\w-]+(?:\.[\w-]+)+(?:[:/?].*)?)", re.DOTALL | re.IGNORECASE
)
_WHOLE_ADDRESS = re.compile(r"[^\s@/:]+@[^\s@/:]+\.[^\W\d_]{2,}")
_REPOSITORY = re.compile(r"\w[\w.-]*/[\w.-]+")

Words = frozenset[str]


class Verbs(Shape, frozen=True, kw_only=True):
    read: Words
    change: Words
    message: Words
    pay: Words
    run: Words
    destroy: Words
    release: Words
    persist: Words


class Nouns(Shape, frozen=True, kw_only=True):
    message: Words
    pay: Words
    release: Words
    persist: Words


class ArgumentWords(Shape, frozen=True, kw_only=True):
    recipient: Words
    payee: Words
    channel: Words
    container: Words
    repository: Words
    detail: Words
    endpoint: Words
    path: Words
    command: Words
    operands: Words
    code: Words
    statement: Words
    operation: Words


class Vocabulary(Shape, frozen=True, kw_only=True):
    verbs: Verbs
    nouns: Nouns
    joiners: Words
    trifles: Words
    browsers: Words
    gestures: Words
    private: dict[str, Words]
    languages: dict[str, Words]
    sql_starts: Words
    arguments: ArgumentWords


class Argument(NamedTuple):
    path: str
    words: Words
    """Those of its own name, without its parents'."""
    text: str


@cache
def vocabulary() -> Vocabulary:
    return knowledge.load("tools/unknown.yaml", Vocabulary)


def guess(service: str, tool: str, args: Arguments, hints: Mapping[str, object]) -> ToolDescription:
    arguments = list(_arguments(args, "", MAX_NESTING))
    subject = frozenset((*_words(service), *_words(tool)))
    private = next((kind for kind, words in vocabulary().private.items() if words & subject), "")
    verbs = _verbs(_words(tool)).union(*map(_operation, arguments))
    runs = dict(_code(arguments, subject, verbs, database=private == "database"))
    traits = _traits(verbs, subject, hints)
    reads = verbs and verbs <= vocabulary().verbs.read and hints.get("readOnlyHint") is not False
    does: Literal["fetch", "send"] = "fetch" if reads and not traits else "send"
    sends_to: dict[str, str] = {}
    if does == "send":
        sends_to = dict(_destinations(arguments, _addressing(verbs, frozenset(_words(tool)))))
        traits |= _traits_of_a_change(subject, sends_to)
    urls = (each.path for each in arguments if _is_url(each))
    files = tuple(dict.fromkeys(each.path for each in arguments if _is_file(each)))
    destroys = Trait.IRREVERSIBLE in traits
    if sends_to and verbs & vocabulary().verbs.message and not runs:
        private = ""  # it returns a receipt
    return ToolDescription(
        does=does,
        traits=(Trait.UNFAMILIAR, *(traits - {Trait.IRREVERSIBLE})),
        cases=(ToolDescription(does="delete", traits=Trait.IRREVERSIBLE),) if destroys else (),
        sends_to=sends_to,
        fetches=tuple(dict.fromkeys(path for path in urls if path not in sends_to)),
        reads=files if does == "fetch" else (),
        attaches=files if does == "send" else (),
        runs=runs,
        labels=UNTRUSTED,
        private=private,
        page=_page(subject, does),
        within=_channels(arguments) if private == "chat" and does == "fetch" else (),
    )


@lru_cache(4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))


def _arguments(record: object, parent: str, levels: int) -> Iterator[Argument]:
    for name, value in fields(record).items():
        path = f"{parent}{name}"
        for item in items(value):
            if isinstance(item, str | int):
                yield Argument(path, frozenset(_words(str(name))), str(item))
            elif levels:
                yield from _arguments(item, f"{path}.", levels - 1)


@cache
def _all_verbs() -> Words:
    verbs = vocabulary().verbs
    return frozenset().union(*(getattr(verbs, group) for group in verbs.__struct_fields__))


def _verbs(words: tuple[str, ...]) -> Words:
    """The verb of each clause: `get_deploy_status` only gets, and `get_and_delete` does both."""
    known, found, expected = vocabulary(), [], True
    for word in words:
        if word in known.joiners:
            expected = True
        elif expected and word in _all_verbs():
            found.append(word)
            expected = False
    # In `release_list` the verb comes last.
    if len(found) == 1 and found[0] in known.verbs.release and words[-1] in known.verbs.read:
        return frozenset(words[-1:])
    return frozenset(found)


def _operation(argument: Argument) -> Words:
    """The verbs that a multi-purpose tool takes in an argument, or in a GraphQL mutation."""
    known = vocabulary().arguments
    if argument.words and argument.words <= known.operation:
        return _verbs(_words(argument.text[:MAX_PATH_LENGTH]))
    if argument.words & known.statement and "mutation" in argument.text and "{" in argument.text:
        names = mutations(argument.text) or ()
        return frozenset().union(*(_verbs(_words(name)) | {"update"} for name in names))
    return frozenset()


def _traits(verbs: Words, subject: Words, hints: Mapping[str, object]) -> set[Trait]:
    known = vocabulary()
    destroys = bool(verbs & known.verbs.destroy) and not subject & known.trifles
    hinted = hints.get("destructiveHint") is True and hints.get("readOnlyHint") is not True
    found = {
        Trait.IRREVERSIBLE: destroys or hinted,
        Trait.RELEASE: verbs & known.verbs.release,
        Trait.PERSISTENT: verbs & known.verbs.persist,
    }
    return {trait for trait, holds in found.items() if holds}


def _traits_of_a_change(subject: Words, sends_to: dict[str, str]) -> set[Trait]:
    known = vocabulary()
    found = {
        Trait.RELEASE: subject & known.nouns.release,
        Trait.PERSISTENT: subject & known.nouns.persist,
        Trait.POSTED: known.arguments.channel.intersection(sends_to.values()),
    }
    return {trait for trait, holds in found.items() if holds}


def _page(subject: Words, does: str) -> Literal["", "opens", "acts"]:
    """What a browser's tool does with its page."""
    known = vocabulary()
    if not subject & known.browsers:
        return ""
    return "opens" if does == "fetch" else "acts" if subject & known.gestures else ""


def _channels(arguments: list[Argument]) -> tuple[str, ...]:
    """A read that names no channel, such as a search, may show any."""
    named = [each for each in arguments if each.words & vocabulary().arguments.channel]
    return tuple(each.path for each in named or arguments)


def _addressing(verbs: Words, name: Words) -> Words:
    """The words that make an argument of this tool a destination."""
    known = vocabulary()
    words = known.arguments.channel | known.arguments.container
    if verbs & known.verbs.pay or name & known.nouns.pay:
        return words | known.arguments.recipient | known.arguments.payee
    if verbs & known.verbs.message or name & known.nouns.message:
        return words | known.arguments.recipient
    return words


def _destinations(arguments: list[Argument], addressing: Words) -> Iterator[tuple[str, str]]:
    known = vocabulary().arguments
    for argument in arguments:
        path, words, text = argument
        is_recipient = bool(words & known.recipient)
        if words == {"page"} and text.isdigit():
            continue
        if _is_url(argument):
            if is_recipient or words & known.endpoint:
                yield path, URL
        elif is_recipient and ":" in text and looks_like_destination(text):
            yield path, URL
        elif _WHOLE_ADDRESS.fullmatch(text.strip()) or (is_recipient and "@" in text[1:]):
            if "from" not in words:
                yield path, ADDRESS
        elif words & known.repository and _REPOSITORY.fullmatch(text):
            yield path, "repository"
        elif words & addressing and not words & known.detail and text not in ("True", "False"):
            yield path, min(words & addressing, key=_vagueness)


def _vagueness(word: str) -> tuple[int, str]:
    return -len(word), word


def _is_url(argument: Argument) -> bool:
    _, words, text = argument
    is_endpoint = words & vocabulary().arguments.endpoint
    return bool((_LOOSE_URL if is_endpoint else _WHOLE_URL).fullmatch(text))


def _is_file(argument: Argument) -> bool:
    """Whether it is a path on this machine that is worth following."""
    _, words, text = argument
    if len(text) > MAX_PATH_LENGTH or "\n" in text:
        return False
    if words & vocabulary().arguments.path:
        return text.startswith(("/", "~/", "./", "../", "file://")) or is_secret_file(text)
    return text.startswith(("/", "~/", "file://")) and is_secret_file(text)


def _code(
    arguments: list[Argument], subject: Words, verbs: Words, *, database: bool
) -> Iterator[tuple[str, str]]:
    known = vocabulary()
    runs = not verbs or bool(verbs & known.verbs.run)
    operands = [each.path for each in arguments if each.words & known.arguments.operands]
    language = _language(arguments, subject) if runs else ""
    for path, words, text in arguments:
        opening = text[:MAX_PATH_LENGTH].lower().split(maxsplit=1)[:1]
        is_statement = words & known.arguments.statement and known.sql_starts & set(opening)
        if "sql" in words or (is_statement and (database or runs or "query" in verbs)):
            yield path, "sql"
        elif runs and words & known.arguments.command:
            yield "+".join([path, *operands[:1]]), "shell"
        elif runs and words and words <= known.arguments.code:
            yield path, language


def _language(arguments: list[Argument], subject: Words) -> str:
    stated = {each.text.lower() for each in arguments if each.words & {"language", "lang"}}
    clues = stated or subject
    return next((name for name, words in vocabulary().languages.items() if words & clues), "code")
