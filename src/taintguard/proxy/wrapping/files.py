"""Finding a client's settings files, and rewriting one."""

from __future__ import annotations

import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from tomlkit.exceptions import TOMLKitError

from taintguard import places
from taintguard.core.errors import InputError
from taintguard.hooks.install.settings import BACKUP_SUFFIX, SettingsFile
from taintguard.proxy.wrapping import servers
from taintguard.proxy.wrapping.documents import Document, Jsonc, Toml

_BOM = "\ufeff"


class Changes(NamedTuple):
    changed: list[str]
    """The names of the servers that were wrapped, or unwrapped."""
    left: list[tuple[str, str]]
    """The names of those that could not be, each with the reason."""


class _TextFile(SettingsFile):
    """A settings file that is saved as the very text given, whatever its format."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._bytes = path.read_bytes()
            self.settings = {"text": self._bytes.decode()}
        except OSError as error:
            raise InputError(f"{path} can't be read: {error.strerror}.") from None
        except ValueError:
            raise self.unfit("is not in UTF-8") from None

    def document(self) -> Document:
        kind = Toml if self.path.name.removesuffix(BACKUP_SUFFIX).endswith(".toml") else Jsonc
        return kind(self.settings["text"].removeprefix(_BOM))

    def write(self, document: Document, *, backup: bool) -> None:
        mark = _BOM if self.settings["text"].startswith(_BOM) else ""
        self.save({"text": mark + document.text}, backup=backup)

    def _in_own_style(self, settings: dict[str, Any]) -> bytes:
        return str(settings["text"]).encode(errors="backslashreplace")


def found_files() -> list[Path]:
    known = servers.clients()
    folders = {name: os.environ.get(name) or default for name, default in known.folders.items()}
    spelled = (Template(file).substitute(folders) for each in known.files.values() for file in each)
    paths = (Path(file).expanduser().absolute() for file in spelled)
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def wrap_file(path: Path, *, every_remote: bool = False) -> Changes:
    file = _TextFile(path)
    with _editing(file) as document:
        changes = _wrap_all(document, every_remote=every_remote)
    if changes.changed:
        file.write(document, backup=True)
    return changes


def unwrap_file(path: Path) -> Changes:
    file, changes = _TextFile(path), Changes([], [])
    with _editing(file) as document:
        wrapped = [server.name for server in servers.servers(document.data) if server.is_wrapped]
        document = _backup_of(file, document.text) or document
        for server in servers.servers(document.data):
            if server.is_wrapped and not servers.unwrap(document, server):
                changes.left.append((server.name, "it was set up by hand and names no command"))
                wrapped.remove(server.name)
    changes.changed.extend(wrapped)
    if wrapped:
        file.write(document, backup=False)
    return changes


def _wrap_all(document: Document, *, every_remote: bool) -> Changes:
    changes, proxy = Changes([], []), _proxy_command()
    for server in servers.servers(document.data):
        if server.is_wrapped:
            continue
        if reason := servers.obstacle(server, every_remote=every_remote):
            changes.left.append((server.name, reason))
        else:
            servers.wrap(document, server, proxy)
            changes.changed.append(server.name)
    return changes


def _backup_of(file: _TextFile, text: str) -> Document | None:
    """The backup, if wrapping it gives this very text: then nothing was edited since."""
    with suppress(InputError, ValueError, TOMLKitError):
        backup = _TextFile(Path(f"{file.path}{BACKUP_SUFFIX}"))
        for every_remote in (False, True):
            again = backup.document()
            if _wrap_all(again, every_remote=every_remote).changed and again.text == text:
                return backup.document()
    return None


@contextmanager
def _editing(file: _TextFile) -> Iterator[Document]:
    try:
        document = file.document()
        if not isinstance(document.data, dict):
            raise file.unfit("must hold a JSON object")
        yield document
    except (ValueError, TOMLKitError, RecursionError) as error:
        raise file.unfit(f"can't be understood ({error})") from None


def _proxy_command() -> list[str]:
    """Clients give their servers little of the user's environment, so this relies on none."""
    folders = (sysconfig.get_path("scripts"), os.path.dirname(sys.argv[0]), *os.get_exec_path())
    program = shutil.which("taintguard", path=os.pathsep.join(filter(None, folders)))
    if not program:
        raise InputError("The `taintguard` command was not found. Put it on the PATH.")
    home = ["--home", places.state_folder()] if os.environ.get("TAINTGUARD_HOME") else []
    return [os.path.abspath(program), "proxy", *home]
