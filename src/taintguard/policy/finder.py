"""Finds the policy in force in a workspace: presets, administrator, user, project."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from taintguard import places
from taintguard.analysis.machine import Machine
from taintguard.core.errors import InputError, StoreError
from taintguard.core.policy import Policy
from taintguard.policy.document import Document, Problem
from taintguard.policy.entries import Folders
from taintguard.policy.format import Freedom, PolicyFile, Preset, Trusted
from taintguard.policy.layers import FREE, TIGHTEN_ONLY, Layers
from taintguard.policy.loading import (
    PROJECT_FILES,
    USER_FILE,
    File,
    home_folder,
    open_document,
    parse,
    read_bytes,
)
from taintguard.policy.trust import Trust, project_files, read_trust, trust_file
from taintguard.saving import save

ADMIN_FILE = (
    "/Library/Application Support/taintguard/policy.yaml"
    if sys.platform == "darwin"
    else "/etc/taintguard/policy.yaml"
)
MAX_CACHED_WORKSPACES = 256

_TRUST_IT = "Read the file, and if you agree run `taintguard trust --policy`."
_Stamp = tuple[int, ...] | None


class _Version(NamedTuple):
    document: Document[PolicyFile]
    content: bytes

    def freedoms(self, most: frozenset[Freedom]) -> frozenset[Freedom]:
        """What is left of a broken file may have lost its conditions, so it only tightens."""
        return TIGHTEN_ONLY if self.document.problems else most


class _Found(NamedTuple):
    paths: list[str]
    stamps: list[_Stamp]
    policy: Policy


def user_file() -> str:
    return os.path.join(places.config_folder(), USER_FILE)


class PolicyFinder:
    """Call it with a workspace's root. It notices edits, and a bad file never makes it raise."""

    def __init__(
        self, admin_file: str | os.PathLike[str] = ADMIN_FILE, *, keeps_copies: bool = False
    ) -> None:
        """With `keeps_copies`, each file's last good version outlives this process."""
        self._keeps_copies = keeps_copies
        self._admin_file = os.fspath(admin_file)
        self._found: dict[str, _Found] = {}
        self._last_good: dict[str, _Version] = {}

    def __call__(self, root: str) -> Policy:
        found = self._found.get(root)
        if found is None or found.stamps != [_stamp(path) for path in found.paths]:
            if len(self._found) >= MAX_CACHED_WORKSPACES:
                self._found.clear()
            paths = [*self.files(root), trust_file()]
            stamps = [_stamp(path) for path in paths]
            found = self._found[root] = _Found(paths, stamps, self._from_disk(root))
        return found.policy

    def recorded(self, machine: Machine, root: str, instead: File | None = None) -> Policy:
        """The policy for a recorded project, with `instead` in place of the user's file."""
        problems: list[str] = []
        admin, user = (self._read(path, problems) for path in self.files(""))
        if instead is not None:
            user = _Version(open_document(instead), b"")
        texts = {path: machine.read(path) for path in (f"{root}/{name}" for name in PROJECT_FILES)}
        project = [
            _version(path, text.encode()) for path, text in texts.items() if text is not None
        ]
        return self._build(Folders(machine.home, root), admin, user, project, problems)

    def files(self, root: str) -> list[str]:
        """Where each layer's file would be, from the first layer to the last."""
        return [self._admin_file, user_file(), *project_files(root)]

    def _from_disk(self, root: str) -> Policy:
        problems: list[str] = []
        admin, user, *project = (self._read(path, problems) for path in self.files(root))
        folders = Folders(home_folder(), root and os.path.realpath(root))
        return self._build(folders, admin, user, [each for each in project if each], problems)

    def _build(
        self,
        folders: Folders,
        admin: _Version | None,
        user: _Version | None,
        project: list[_Version],
        problems: list[str],
    ) -> Policy:
        layers = Layers(folders)
        may = FREE
        if admin:
            _start(layers, admin)
            layers.add(admin.document, admin.freedoms(FREE))
            may = admin.freedoms(frozenset(admin.document.content.users_may))
            if Freedom.PAUSE not in may:
                layers.forbid_pause()
        if user or not admin:
            _start(layers, user, may)
        locked = f"The administrator's policy ({self._admin_file}) does not let it loosen."
        if user:
            problems += _add(layers, user, may, locked)

        trust = _trust(problems)
        if layers.trust(Trusted(destinations=trust.destinations_for(folders.root)), may):
            problems.append(f"What `taintguard trust` recorded is not in force. {locked}")
        trusted = [each for each in project if trust.covers(each.document.file, each.content)]
        for version in trusted:
            problems += _add(layers, version, may, locked)
        for version in project:
            if version not in trusted:
                problems += _add(layers, version, TIGHTEN_ONLY, _TRUST_IT)
        problems += (f"{problem} That entry is not in force." for problem in layers.problems)
        return replace(layers.policy, problems=tuple(problems))

    def _read(self, path: str, problems: list[str]) -> _Version | None:
        version = _open(path)
        if version is None:
            self._remember(path, None)
            return None
        if not version.document.problems:
            self._remember(path, version)
            return version
        good = self._last_good.get(path) or _kept_copy(path)
        holds = "its last good version holds" if good else "only what tightens in it holds"
        problems.append(
            f"{version.document.problems[0]} Until the file is mended, {holds}; "
            "`taintguard lint` lists every problem."
        )
        return good or version

    def _remember(self, path: str, version: _Version | None) -> None:
        if version:
            self._last_good[path] = version
        else:
            self._last_good.pop(path, None)
        if not self._keeps_copies:
            return
        copy = _copy_of(path)
        with suppress(OSError, InputError):  # without a copy, what tightens in the file still holds
            if version is None:
                copy.unlink(missing_ok=True)
            elif not copy.exists() or copy.read_bytes() != version.content:
                copy.parent.mkdir(0o700, exist_ok=True)
                save(copy, version.content)


def _copy_of(path: str) -> Path:
    return Path(places.state_folder(), "last-good", sha256(os.fsencode(path)).hexdigest()[:32])


def _kept_copy(path: str) -> _Version | None:
    try:
        version = _version(path, read_bytes(str(_copy_of(path))))
    except OSError:
        return None
    return None if version.document.problems else version


def _open(path: str) -> _Version | None:
    try:
        content = read_bytes(path)
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError) and not os.path.islink(path):
            return None
        document = parse(path, b"")
        document.problems.append(Problem(path, 1, f"The file can't be read: {error.strerror}."))
        return _Version(document, b"")
    return _version(path, content)


def _version(path: str, content: bytes) -> _Version:
    return _Version(parse(path, content), content)


def _start(layers: Layers, version: _Version | None, may: frozenset[Freedom] = FREE) -> None:
    """Begin with `coding`, unless a sound file says what it extends."""
    if not version or version.document.problems or version.document.content.extends is None:
        layers.extend([Preset.CODING], may)


def _add(layers: Layers, version: _Version, may: frozenset[Freedom], advice: str) -> list[str]:
    """Add a layer, and say what of it is not in force."""
    document = version.document
    held = layers.add(document, version.freedoms(may))
    if not held or document.problems:
        return []
    keys = ", ".join(f"`{key}`" for key in held)
    return [f"{document.file} can only tighten the policy, which holds back its {keys}. {advice}"]


def _trust(problems: list[str]) -> Trust:
    try:
        return read_trust()
    except StoreError as error:
        problems.append(str(error))
        return Trust()


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
