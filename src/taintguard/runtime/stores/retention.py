"""How much a lasting store keeps."""

import math
import os
from dataclasses import dataclass

from taintguard.core.errors import StoreError

DAY = 86400
MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True)
class Retention:
    seconds: float = 90 * DAY
    """The age of a record, or the idle time of a session, at which it goes."""
    size: float | None = None
    """Bytes, half for logs and half for the audit. None is the database's default."""
    entries: int = 1_000_000
    """The most tombstones, labelled files and shared values, each."""

    @classmethod
    def from_environment(cls) -> Retention:
        return cls(
            _setting("TAINTGUARD_KEEP_DAYS", DAY) or cls().seconds,
            _setting("TAINTGUARD_KEEP_MB", MEGABYTE),
            int(_setting("TAINTGUARD_KEEP_ENTRIES", 1) or cls().entries),
        )


def _setting(variable: str, unit: int) -> float | None:
    if not (text := os.environ.get(variable, "").strip()):
        return None
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise StoreError(f"{variable} must be a number above 0, and is {text!r}.")
    return value * unit
