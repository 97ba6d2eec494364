"""Reading an agent's settings, which are its own to complain about."""

import json
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path


def settings_in(path: Path) -> Mapping[str, object]:
    """Empty if the file is missing or can't be read."""
    try:
        return _parsed(path, path.stat().st_mtime_ns) if path.is_file() else {}
    except OSError, ValueError, RecursionError:
        return {}


@lru_cache(64)
def _parsed(path: Path, changed: int) -> Mapping[str, object]:
    text = path.read_text("utf-8-sig")
    settings = tomllib.loads(text) if path.suffix == ".toml" else json.loads(text)
    return settings if isinstance(settings, dict) else {}
