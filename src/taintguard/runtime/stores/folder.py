"""The files of a SQLite store: the database, its key, and a marker that says both once existed."""

import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_OTHERS = 0o077


class Identity(NamedTuple):
    """Changes when a file is deleted or replaced."""

    database: int | None
    journal: int | None
    key: tuple[int, int] | None


class StoreFiles:
    def __init__(self, database: Path, *, own_folder: bool) -> None:
        self.database = database
        self.key = database.with_suffix(".hashkey")
        self.marker = database.with_suffix(".opened")
        self._own_folder = own_folder
        self._parts = [f"{database}{suffix}" for suffix in ("", "-wal", "-shm")]
        self._key_name = str(self.key)

    def identity(self) -> Identity:
        database, journal = _stat(self._parts[0]), _stat(self._parts[1])
        key = _stat(self._key_name)
        return Identity(
            database.st_ino if database else None,
            journal.st_ino if journal else None,
            (key.st_ino, key.st_mtime_ns) if key else None,
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folder, and let one process at a time open or repair what is in it."""
        folder = self.database.parent
        for missing in [each for each in (folder, *folder.parents) if not each.exists()][::-1]:
            missing.mkdir(0o700, exist_ok=True)
        if self._own_folder:
            _make_private(folder)
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)

    def prepare(self) -> None:
        """SQLite gives its journal the database's mode, so that is set first."""
        if not self.database.exists():
            # Closing any handle on a database in use would drop this process's locks on it.
            for orphan in self._parts[1:]:
                _move_aside(Path(orphan), _aside_suffix())
            self.database.touch(0o600)
        for path in (*map(Path, self._parts), self.key):
            _make_private(path)

    def read_key(self) -> bytes:
        try:
            return self.key.read_bytes()
        except FileNotFoundError:
            return b""

    def write_key(self, text: bytes) -> None:
        with tempfile.NamedTemporaryFile(dir=self.key.parent, delete=False, buffering=0) as file:
            try:
                file.write(text)
                os.fsync(file.fileno())
                _move_aside(self.key, _aside_suffix())
                os.replace(file.name, self.key)
            finally:
                Path(file.name).unlink(missing_ok=True)

    def set_aside(self) -> str:
        """Move the database and its journal out of the way, and say where to."""
        self.marker.touch(0o600)
        suffix = _aside_suffix()
        for part in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                os.rename(f"{self.database}{part}", f"{self.database}{suffix}{part}")
        return f"{self.database}{suffix}"


def _stat(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except OSError:
        return None


def _make_private(path: Path) -> None:
    if (found := _stat(str(path))) and found.st_mode & _OTHERS and found.st_uid == os.geteuid():
        path.chmod(found.st_mode & 0o7700)


def _move_aside(path: Path, suffix: str) -> None:
    with suppress(FileNotFoundError):
        path.rename(f"{path}{suffix}")


def _aside_suffix() -> str:
    return f".aside-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
