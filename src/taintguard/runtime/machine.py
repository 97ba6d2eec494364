"""The real machine, and one that a scenario describes."""

import glob
import os
import posixpath
import re
import stat
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice

from taintguard import places
from taintguard.analysis.flow import HOLE
from taintguard.analysis.paths import ancestors, is_below
from taintguard.core.workspace import Workspace

MAX_FILE_BYTES = 2_000_000
MAX_MATCHES = 2000
GIT_SECONDS = 2
_TEMPORARY = (
    "/tmp",
    "/var/tmp",
    "/private/tmp",
    "/var/folders",
    "/private/var/folders",
    "/dev/shm",
)
_NOT_LISTED = frozenset({".git", "node_modules", ".venv", "venv", "vendor", "__pycache__"})


class RealMachine:
    def __init__(self, guard_port: int | None = None) -> None:
        self.home = os.path.realpath(os.path.expanduser("~"))
        own = os.environ.get("TMPDIR")
        self.temporary_folders = (os.path.realpath(own), *_TEMPORARY) if own else _TEMPORARY
        self.guard_folders = (os.path.realpath(places.state_folder()),)
        self.guard_port = guard_port

    def read(self, path: str) -> str | None:
        try:
            found = os.stat(path)
            if not stat.S_ISREG(found.st_mode) or found.st_size > MAX_FILE_BYTES:
                return None
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                return file.read(MAX_FILE_BYTES).replace(HOLE, "\ufffd")
        except OSError, ValueError:
            return None

    def resolve(self, path: str) -> str:
        # These links lead somewhere else for the guard than for the call.
        if path.startswith(("/dev/", "/proc/")) and not path.startswith("/dev/shm"):
            return path
        return os.path.realpath(path)

    is_file = staticmethod(os.path.isfile)
    is_folder = staticmethod(os.path.isdir)

    def glob(self, pattern: str) -> list[str]:
        return [] if HOLE in pattern else sorted(islice(glob.iglob(pattern), MAX_MATCHES))

    def files_under(self, folder: str) -> Iterator[str]:
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(set(folders) - _NOT_LISTED)
            yield from (f"{parent}/{name}" for name in sorted(names))

    def tracks_text(self, workspace: Workspace, text: str) -> bool:
        return bool(workspace.commit) and _git_finds(workspace.root, workspace.commit, text)

    def note_written(self, contents: Mapping[str, str | None]) -> None:
        """The disk already shows it."""


class RecordedMachine:
    """Holds only the files that it is given, and those that recorded calls write."""

    temporary_folders = _TEMPORARY
    guard_port = None

    def __init__(self, home: str, files: Mapping[str, str]) -> None:
        self.home = home
        self.guard_folders = (f"{home}/.local/state/taintguard",)
        self._tracked = files
        self._files: dict[str, str | None] = {}
        self._folders = set(ancestors(home)) | set(_TEMPORARY)
        self.note_written(files)

    def read(self, path: str) -> str | None:
        return self._files.get(path)

    def resolve(self, path: str) -> str:
        return posixpath.normpath(path)

    def is_file(self, path: str) -> bool:
        return path in self._files

    def is_folder(self, path: str) -> bool:
        return path in self._folders

    def glob(self, pattern: str) -> list[str]:
        wanted = pattern.split("/")
        return sorted(p for p in (*self._files, *self._folders) if _fits(p.split("/"), wanted))

    def files_under(self, folder: str) -> list[str]:
        below = (path for path in self._files if path != folder and is_below(path, folder))
        return [path for path in below if _NOT_LISTED.isdisjoint(path[len(folder) :].split("/"))]

    def tracks_text(self, workspace: Workspace, text: str) -> bool:
        whole = re.compile(_whole_name(text), re.IGNORECASE | re.MULTILINE)
        tracked = set(self.files_under(workspace.root)).intersection(self._tracked)
        return any(whole.search(self._tracked[path]) for path in tracked)

    def note_written(self, contents: Mapping[str, str | None]) -> None:
        self._files.update(contents)
        for path in contents:
            self._folders.update(ancestors(posixpath.dirname(path)))


def _fits(parts: list[str], wanted: list[str]) -> bool:
    return len(parts) == len(wanted) and all(
        fnmatchcase(part, pattern) and (pattern.startswith(".") or not part.startswith("."))
        for part, pattern in zip(parts, wanted, strict=True)
    )


def _whole_name(text: str) -> str:
    """A pattern, for Python and for git, that finds a name but not a longer one."""
    literal = re.sub(r"([.^$*+?()\[\]{}|\\])", r"\\\1", text)
    return rf"(^|[^a-z0-9.-]){literal}\.?($|[^a-z0-9.-])"


@lru_cache(maxsize=1024)
def _git_finds(root: str, commit: str, text: str) -> bool:
    import subprocess

    # The repository's own configuration must not make this run anything.
    command = ["git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "-C", root]
    command += ["grep", "-qIiE", "--no-textconv", "-e", _whole_name(text), commit, "--"]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=GIT_SECONDS, check=False
        )
    except OSError, ValueError, subprocess.TimeoutExpired:
        return False
    return done.returncode == 0
