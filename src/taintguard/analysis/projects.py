"""The files of a project that choose what code runs: `knowledge/projects.yaml`."""

import re
from collections.abc import Iterable
from functools import cache

import msgspec

from taintguard import knowledge


class Setting(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    files: tuple[str, ...]
    """The ends of their paths."""
    setting: str


class ProjectKnowledge(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    task_files: tuple[str, ...]
    delicate_settings: tuple[Setting, ...]
    registry_settings: tuple[Setting, ...]


@cache
def project_knowledge() -> ProjectKnowledge:
    return knowledge.load("projects.yaml", ProjectKnowledge)


def added_settings(settings: Iterable[Setting], path: str, text: str, old: str) -> set[str]:
    """Those of the settings that a file's new text has, and its old text had not."""
    return {
        found
        for each in settings
        if path.endswith(each.files)
        for found in set(re.findall(each.setting, text)) - set(re.findall(each.setting, old))
    }
