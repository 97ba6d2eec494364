"""Data about programs, tools, paths and hosts."""

from pathlib import Path

import msgspec
import yaml

FOLDER = Path(__file__).parent


def load[T](name: str, shape: type[T]) -> T:
    """Read one of this folder's YAML files. A scalar is text unless `shape` says otherwise."""
    data = yaml.load((FOLDER / name).read_bytes(), yaml.CBaseLoader)
    return msgspec.convert(data, shape, strict=False)


def names_in(folder: str) -> list[str]:
    return sorted(f"{folder}/{path.name}" for path in (FOLDER / folder).glob("*.yaml"))
