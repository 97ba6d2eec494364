"""A description made ready for look-ups, with all that it inherits."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache

from taintguard.analysis.programs.catalogue import built_in
from taintguard.analysis.programs.description import REPEATS, Action, ProgramDescription, Role

Change = str | ProgramDescription


class Operands:
    """The role of each operand, by its position."""

    def __init__(self, text: str) -> None:
        before, repeats, after = text.partition(REPEATS)
        self.first = [Role(word) for word in before.split()]
        self.repeated = self.first.pop() if repeats else Role.TEXT
        self.last = [Role(word) for word in after.split()]

    def at(self, position: int) -> Role:
        return self.first[position] if position < len(self.first) else self.repeated

    def roles(self, count: int) -> list[Role]:
        repeats = count - len(self.first) - len(self.last)
        if self.last and not self.first:
            repeats = max(repeats, 1)  # `ln file` has a source, and no target.
        return [*self.first, *[self.repeated] * repeats, *self.last][:count]


class Grammar:
    def __init__(self, change: Change, parent: Grammar | None = None) -> None:
        own = ProgramDescription(does=change) if isinstance(change, str) else change
        if own.like and (model := built_in(own.like)):
            parent = Grammar(model, parent)
            alike: Grammar | None = parent
        else:
            alike = None
        self.does: frozenset[Action] = frozenset(map(Action, own.does.split()))
        self.operands: Operands | None = Operands(own.operands) if own.operands else None
        self.options: dict[str, Role] = _by_name(own.options)
        self.variables: dict[str, Role] = _by_name(own.variables)
        self.when: dict[str, Change] = _by_name(own.when)
        self.subcommands: dict[str, Change] = _by_name(own.subcommands)
        self.verbs: dict[str, Change] = _by_name(own.verbs)
        self.clusters: bool = own.clusters is not False
        self.language: str = own.language
        self.ecosystem: str = own.ecosystem
        self.reader: str = own.reader
        self._children: dict[Change, Grammar] = {}
        if parent:
            self._inherit(parent, own)
        if alike:
            self.does = self.does or alike.does
            self.operands = self.operands or alike.operands
            self.subcommands = alike.subcommands | self.subcommands
            self.verbs |= {key: alike.verbs[key] for key in alike.verbs if key not in self.verbs}

    def _inherit(self, parent: Grammar, own: ProgramDescription) -> None:
        # An option that this one lists under `when` alone takes no value here.
        inherited = {name: role for name, role in parent.options.items() if name not in self.when}
        self.options = inherited | self.options
        self.variables = parent.variables | self.variables
        self.when = parent.when | self.when
        self.clusters = parent.clusters if own.clusters is None else own.clusters
        self.language = self.language or parent.language
        self.ecosystem = self.ecosystem or parent.ecosystem
        self.reader = self.reader or parent.reader

    def child(self, change: Change) -> Grammar:
        if change not in self._children:
            self._children[change] = Grammar(change, self)
        return self._children[change]

    def subcommand(self, word: str) -> Grammar | None:
        change = self.subcommands.get(word)
        if change is None:
            found = (self.subcommands[key] for key in self._patterns if fnmatchcase(word, key))
            change = next(found, None)
        return None if change is None else self.child(change)

    def verb(self, operands: Sequence[str]) -> Grammar | None:
        """What the last of these operands selects, given those before it."""
        match = self._verb_pattern.search("\n".join(operands[-3:]))
        if match is None or match.lastindex is None:
            return None
        return self.child(list(self.verbs.values())[match.lastindex - 1])

    def changes(self, option: str, value: str) -> list[Grammar]:
        keys = [
            key for key in self._valued.get(option, ()) if fnmatchcase(f"{option}={value}", key)
        ]
        if option in self.when:
            keys.append(option)
        return [self.child(self.when[key]) for key in keys]

    def knows(self, option: str) -> bool:
        return option in self.options or option in self.when or option in self._valued

    def complete(self, option: str) -> str:
        """The one long option that begins so, or else the option itself."""
        if self.knows(option) or self.subcommands or not option.startswith("--"):
            return option
        names = {name for name in self._long_names if name.startswith(option)}
        meanings = {(self.options.get(name), self.when.get(name)) for name in names}
        return min(names) if len(meanings) == 1 else option

    @cached_property
    def _long_names(self) -> list[str]:
        # Nothing is made harmless by a guess.
        cancelling = {name for name, change in self.when.items() if change == Action.DRY_RUN}
        names = (self.options.keys() | self.when.keys()) - cancelling
        return [name for name in names if name.startswith("--") and "=" not in name]

    @cached_property
    def _patterns(self) -> list[str]:
        return [key for key in self.subcommands if "*" in key]

    @cached_property
    def _valued(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key in self.when:
            if "=" in key:
                keys.setdefault(key.partition("=")[0], []).append(key)
        return keys

    @cached_property
    def _verb_pattern(self) -> re.Pattern[str]:
        verbs = (re.escape(key).replace(r"\*", ".*").replace("/", "\n") for key in self.verbs)
        return re.compile(rf"^(?:{'|'.join(f'({verb})' for verb in verbs)})\Z", re.MULTILINE)


@lru_cache(maxsize=4096)
def grammar_of(description: ProgramDescription) -> Grammar:
    return Grammar(description)


def _by_name[T](entries: Mapping[str, T]) -> dict[str, T]:
    return {name: entry for names, entry in entries.items() for name in names.split()}
