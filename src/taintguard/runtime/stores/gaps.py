"""Sessions whose log has a gap that could not be written down, because the store was failing."""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path


class Gaps:
    """Beside a database file each is also an empty file, which a full disk still has room for."""

    def __init__(self, database: Path | None = None) -> None:
        self._database = database
        self._names: set[str] = set()
        if database:
            prefix = f"{database.stem}.gap-"
            found = (name for name in os.listdir(database.parent) if name.startswith(prefix))
            self._names = {name.removeprefix(prefix) for name in found}

    def __contains__(self, session: str) -> bool:
        return bool(self._names) and _name(session) in self._names

    def add(self, session: str) -> None:
        self._names.add(_name(session))
        if self._database:
            with suppress(OSError):
                self._database.with_suffix(f".gap-{_name(session)}").touch(0o600)

    def remove(self, session: str) -> None:
        self._names.discard(_name(session))
        if self._database:
            with suppress(OSError):
                self._database.with_suffix(f".gap-{_name(session)}").unlink()


def _name(session: str) -> str:
    return blake2b(session.encode(), digest_size=16).hexdigest()
