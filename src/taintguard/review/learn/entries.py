"""What can be added to a policy, and which recorded names are fit to be."""

import re
from enum import Enum
from itertools import takewhile
from typing import NamedTuple

from taintguard.analysis.destinations import destination, is_metadata_service, is_reference
from taintguard.analysis.programs.catalogue import built_in
from taintguard.analysis.secrets import find_secrets
from taintguard.core.effects import TargetKind
from taintguard.core.record import RecordedEffect

# No wildcard, quote or space, nor the marks that stand for a part which was cut or unprintable.
_PLAIN = re.compile(r"[\w@.:/+=~-]{1,120}", re.ASCII)
_SUBCOMMAND = re.compile(r"[a-z][a-z:-]*")
_DEEPEST_SUBCOMMAND = 2


class Section(Enum):
    """A place in a policy file, by its keys."""

    PRESETS = ("extends",)
    DESTINATIONS = ("trusted", "destinations")
    PACKAGES = ("trusted", "packages")
    TOOLS = ("tools",)
    COMMANDS = ("allow",)

    def __str__(self) -> str:
        return ".".join(self.value)


class Entry(NamedTuple):
    section: Section
    name: str


_SECTIONS = {
    TargetKind.HOST.value: Section.DESTINATIONS,
    TargetKind.PACKAGE.value: Section.PACKAGES,
}


def vouching_entry(effect: RecordedEffect) -> Entry | None:
    """The entry that would vouch for an effect's target."""
    section = _SECTIONS.get(effect.target_kind)
    return Entry(section, effect.target) if section and effect.target else None


def command_entry(words: tuple[str, ...]) -> Entry | None:
    """The start of a command that says what it does: `ls`, `gh pr view`, `python -m pytest`."""
    program, *rest = words
    known = built_in(program.rpartition("/")[2].rstrip("0123456789."))
    if known and known.language:
        options = list(takewhile(lambda word: word.startswith("-"), rest))
        telling = rest[: len(options) + 1]
        is_whole = len(telling) > len(options)
    elif known and (known.subcommands or known.verbs):
        telling = list(takewhile(_SUBCOMMAND.fullmatch, rest[:_DEEPEST_SUBCOMMAND]))
        is_whole = bool(telling)
    else:
        telling, is_whole = [], True
    start = (program, *telling)
    is_plain = all(map(_PLAIN.fullmatch, start))
    return Entry(Section.COMMANDS, " ".join(start)) if is_whole and is_plain else None


def fault_in_name(entry: Entry) -> str:
    section, name = entry
    words = name.split(" ") if section is Section.COMMANDS else [name]
    if not all(map(_PLAIN.fullmatch, words)):
        return "its name is not a plain one"
    if find_secrets(name):
        return "its name holds a secret"
    if section is Section.DESTINATIONS and not _has_one_owner(name):
        return "strangers share this host"
    return ""


def _has_one_owner(name: str) -> bool:
    """It has, if no path below it belongs to anyone else."""
    place = destination(f"{name if '://' in name else f'https://{name}'}/repos/a/b/c")
    is_public_site = "/" not in name and is_reference(place)
    return place.name == name and not is_public_site and not is_metadata_service(name)
