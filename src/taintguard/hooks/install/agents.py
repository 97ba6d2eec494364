"""The `Installer` of each agent that is described in `knowledge/agents`."""

import json
import os
import shlex
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from taintguard.analysis.tools.arguments import texts
from taintguard.analysis.values import select
from taintguard.core.errors import InputError
from taintguard.hooks import wire
from taintguard.hooks.agents.description import described
from taintguard.hooks.agents.files import settings_in
from taintguard.hooks.agents.templates import filled
from taintguard.hooks.host import Installer
from taintguard.hooks.install import checks, entries
from taintguard.hooks.install.command import TIMEOUT_SECONDS, local_command, portable_command
from taintguard.hooks.install.settings import SettingsFile

_COMMAND = "const COMMAND = "


def installer_for(name: str) -> Installer:
    return Plugin(name) if described(name).install.plugin else HookEntries(name)


class _Described(ABC):
    def __init__(self, name: str) -> None:
        self._name = name
        self._agent = described(name)

    def is_present(self) -> bool:
        return self._locate("$home", None).is_dir() or any(map(shutil.which, self._agent.programs))

    def is_installed(self, project: Path | None) -> bool:
        return bool(self._commands(project))

    def problems(self, project: Path | None) -> list[str]:
        install = self._agent.install
        settings = [self._locate(file, project) for file in install.settings]
        if self.is_installed(None) and not self.is_installed(project):
            project = None  # The user's hooks serve this project.
        return [
            *checks.of_commands(self._name, self._commands(project), project),
            *checks.switched_off(settings),
            *(self._unfinished(settings, project) if self.is_installed(project) else ()),
        ]

    @abstractmethod
    def _commands(self, project: Path | None) -> list[list[str]]:
        """The words of each command of ours that is installed."""

    def _unfinished(self, settings: list[Path], project: Path | None) -> Iterator[str]:
        install = self._agent.install
        for file in settings:
            for key in install.disabled:
                if "taintguard" in texts(settings_in(file), key):
                    yield f"{file} lists taintguard under {key}. Take it off that list."
        if trust := install.trust:
            tables = select(settings_in(self._locate(trust.file, project)), trust.table)
            states = {k: v for t in tables if isinstance(t, dict) for k, v in t.items()}
            ours = [state for key, state in states.items() if str(self._path(project)) in key]
            trusted = [s for s in ours if select(s, "trusted_hash") and s.get("enabled", True)]
            if len(trusted) < len(self._agent.events):
                yield trust.advice

    def _words(self, project: Path | None) -> list[str]:
        return portable_command(self._name) if project else local_command(self._name)

    def _path(self, project: Path | None) -> Path:
        install = self._agent.install
        return self._locate(install.project if project else install.user, project)

    def _locate(self, path: str, project: Path | None) -> Path:
        return self._agent.home.locate(path, os.environ, project or Path.cwd())


class HookEntries(_Described):
    """For an agent whose settings list commands under `hooks`."""

    def install(self, project: Path | None) -> Path:
        file, install = SettingsFile(self._path(project)), self._agent.install
        line = shlex.join(self._words(project))
        entry = filled(
            install.entry,
            line=line,
            blocking_line=f"{line} || exit {wire.EXIT_BLOCK}",
            seconds=TIMEOUT_SECONDS,
            milliseconds=TIMEOUT_SECONDS * 1000,
        )
        ours = {event.name: entry for event in self._agent.events if event.installed}
        others = entries.without_ours(file)
        settings = filled(install.frame) | entries.added(others, ours)
        file.save(settings, backup=others == file.settings)
        return file.path

    def uninstall(self, project: Path | None) -> Path | None:
        with suppress(OSError):  # A file with comments, say, is no fault if it has nothing of ours.
            if b"taintguard" not in self._path(project).read_bytes():
                return None
        file = SettingsFile(self._path(project))
        others = entries.without_ours(file)
        if others == file.settings:
            return None
        file.save(others, backup=False)
        if file.path.stem == "taintguard" and "hooks" not in others:
            file.path.unlink()
        return file.path

    def _commands(self, project: Path | None) -> list[list[str]]:
        return entries.our_commands(settings_in(self._path(project)))


class Plugin(_Described):
    """For an agent that loads code."""

    def install(self, project: Path | None) -> Path:
        path = self._path(project)
        source = Path(__file__).with_name(self._agent.install.plugin).read_text()
        portable = json.dumps(portable_command(self._name))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source.replace(portable, json.dumps(self._words(project))))
        except OSError as error:
            raise InputError(f"{path} can't be written: {error.strerror}.") from None
        return path

    def uninstall(self, project: Path | None) -> Path | None:
        if not self.is_installed(project):
            return None
        self._path(project).unlink()
        return self._path(project)

    def _commands(self, project: Path | None) -> list[list[str]]:
        try:
            line = self._path(project).read_text().partition(_COMMAND)[2]
            return [json.JSONDecoder().raw_decode(line)[0]]
        except OSError, ValueError:
            return []
