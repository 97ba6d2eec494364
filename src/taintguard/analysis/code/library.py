"""What a language's built-in names and well-known modules do: `knowledge/code/<language>.yaml`."""

import re
import sys
from dataclasses import dataclass, field
from functools import cache

import msgspec

from taintguard import knowledge
from taintguard.analysis.code.value import Value, Values, merge

_EXTENDS = {"browser": "javascript", "javascript": "common", "python": "common"}
QUIET_ACTIONS = frozenset(
    {"derive", "same", "clean", "print", "keep", "buffer", "text", "path", "statement", "destroy"}
)


class Entry(msgspec.Struct, forbid_unknown_fields=True):
    names: str
    """`module.*` is all else in a module, `*.name` a method of any value, `<name>` an object."""
    does: str
    takes: str = ""
    """The role of each positional argument. A first role in brackets is the receiver's."""
    given: dict[str, str] = {}
    """Roles that are fixed, unless the call fills them."""
    returns: str = ""
    examples: dict[str, str] = {}
    """Code, and its effects."""


class LibraryFile(msgspec.Struct, forbid_unknown_fields=True):
    entries: list[Entry]
    aliases: dict[str, str] = {}
    keywords: dict[str, str] = {}
    words: dict[str, str] = {}


@dataclass(slots=True)
class Library:
    entries: dict[str, Entry] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    """The role of each keyword argument."""
    words: dict[str, frozenset[str]] = field(default_factory=dict)
    roots: frozenset[str] = field(init=False)
    """The first part of every described name."""

    def __post_init__(self) -> None:
        self.roots = frozenset(name.partition(".")[0] for name in (*self.entries, *self.aliases))

    def canonical(self, name: str) -> str:
        return self.aliases.get(name, name)

    def find(self, name: str) -> Entry | None:
        entry = self.entries.get(name)
        while entry is None and "." in name:
            name = name.rpartition(".")[0]
            entry = self.entries.get(f"{name}.*")
        return entry

    def method(self, name: str) -> Entry:
        return self.entries.get(f"*.{name}") or self.entries["*"]

    def listed(self, sort: str, word: str) -> bool:
        return word in self.words.get(sort, ())


@dataclass(slots=True)
class Arguments:
    positional: list[Values] = field(default_factory=list)
    keywords: dict[str, Values] = field(default_factory=dict)
    loose: Values = ()
    """Spread from a container, to places that are not known."""

    def all(self) -> list[Value]:
        groups = [*self.positional, *self.keywords.values(), self.loose]
        return [value for group in groups for value in group]

    def at(self, index: int) -> Values:
        known = self.positional[index] if index < len(self.positional) else ()
        return known or merge(self.loose)


@cache
def library(language: str) -> Library:
    base = library(_EXTENDS[language]) if language in _EXTENDS else Library()
    file = knowledge.load(f"code/{language}.yaml", LibraryFile)
    words = {sort: frozenset(listed.split()) for sort, listed in file.words.items()}
    if language == "python":
        words["standard"] = sys.stdlib_module_names
    return Library(
        base.entries | {name: entry for entry in file.entries for name in entry.names.split()},
        base.aliases | file.aliases,
        base.roles | {word: role for role, each in file.keywords.items() for word in each.split()},
        base.words | words,
    )


@cache
def telling_words(language: str) -> frozenset[str]:
    """Code that has none of these words calls nothing that has an effect."""
    known = library(language)
    names = [name for name, entry in known.entries.items() if entry.does not in QUIET_ACTIONS]
    roots = {re.sub(r"^[*@]\.?|\W.*", "", name) for name in (*names, *known.aliases)}
    undescribed = {name for name in known.words["standard"] if not known.find(f"{name}.*")}
    return frozenset(roots | undescribed | known.words["escapes"]) - known.words["everyday"] - {""}
