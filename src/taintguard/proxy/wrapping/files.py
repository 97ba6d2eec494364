"""Finding a client's settings files, and rewriting one."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template
from typing import NamedTuple

from tomlkit.exceptions import TOMLKitError

from taintguard import places
from taintguard.core.errors import InputError
from taintguard.hooks.install.settings import BACKUP_SUFFIX, UsersFile
from taintguard.proxy.wrapping import servers
from taintguard.proxy.wrapping.documents import Document, Jsonc, Toml


class Changes(NamedTuple):
    changed: list[str]
    """The names of the servers that were wrapped, or unwrapped."""
    left: list[tuple[str, str]]
    """The names of those that could not be, each with the reason."""


def _document(file: UsersFile) -> Document:
    if not file.path.exists():
        raise InputError(f"{file.path} can't be read: No such file or directory.")
    is_toml = file.path.name.removesuffix(BACKUP_SUFFIX).endswith(".toml")
    return Toml(file.text) if is_toml else Jsonc(file.text)


def found_files() -> list[Path]:
    known = servers.clients()
    folders = {name: os.environ.get(name) or default for name, default in known.folders.items()}
    spelled = (Template(file).substitute(folders) for each in known.files.values() for file in each)
    paths = (Path(file).expanduser().absolute() for file in spelled)
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def wrap_file(path: Path, *, every_remote: bool = False) -> Changes:
    file = UsersFile(path)
    with _editing(file) as document:
        changes = _wrap_all(document, every_remote=every_remote)
    if changes.changed:
        file.replace(document.text, backup=True)
    return changes


def unwrap_file(path: Path) -> Changes:
    file, changes = UsersFile(path), Changes([], [])
    with _editing(file) as document:
        wrapped = [server.name for server in servers.servers(document.data) if server.is_wrapped]
        document = _backup_of(file, document.text) or document
        for server in servers.servers(document.data):
            if server.is_wrapped and not servers.unwrap(document, server):
                changes.left.append((server.name, "it was set up by hand and names no command"))
                wrapped.remove(server.name)
    changes.changed.extend(wrapped)
    if wrapped:
        file.replace(document.text, backup=False)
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


def _backup_of(file: UsersFile, text: str) -> Document | None:
    """The backup, if wrapping it gives this very text: then nothing was edited since."""
    with suppress(InputError, ValueError, TOMLKitError):
        backup = UsersFile(Path(f"{file.path}{BACKUP_SUFFIX}"))
        for every_remote in (False, True):
            again = _document(backup)
            if _wrap_all(again, every_remote=every_remote).changed and again.text == text:
                return _document(backup)
    return None


@contextmanager
def _editing(file: UsersFile) -> Iterator[Document]:
    try:
        document = _document(file)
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
