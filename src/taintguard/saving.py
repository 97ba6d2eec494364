"""Writes a file whole, or not at all."""

import os
import tempfile
from pathlib import Path

from taintguard.core.errors import InputError

PRIVATE = 0o600


def save(path: Path, content: bytes, mode: int = PRIVATE) -> None:
    """Replaces the file in one step, or the file that it links to."""
    target = path.resolve()
    if path.exists() and not target.is_file():
        raise InputError(f"{path} is not a regular file. Name another.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.chmod(mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}.") from None
