"""The hashing key. A store holds only a check value, from which the key can't be worked out."""

import os
import secrets
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

from taintguard.core.errors import StoreError
from taintguard.core.hashing import KEY_BYTES, Hasher

HOW_TO_MAKE = "Make one with `openssl rand -hex 32`."


def new_text() -> bytes:
    return secrets.token_hex(KEY_BYTES).encode()


def from_text(text: bytes) -> bytes | None:
    """The key that a secret text stands for, however it was saved. None if it is too short."""
    text = text.removeprefix(b"\xef\xbb\xbf").strip()
    return blake2b(text, digest_size=KEY_BYTES).digest() if len(text) >= KEY_BYTES else None


def given(key: bytes | str | None) -> bytes | None:
    """The key from the argument, `TAINTGUARD_KEY` or `TAINTGUARD_KEY_FILE`, if any is set."""
    if isinstance(key, bytes) and len(key) == KEY_BYTES:
        key = key.hex()  # Random bytes may begin or end like white space.
    if key is None:
        key = os.environ.get("TAINTGUARD_KEY") or _key_file()
    if key is None:
        return None
    if found := from_text(os.fsencode(key)):
        return found
    raise StoreError(f"The store's key must be at least {KEY_BYTES} characters. {HOW_TO_MAKE}")


def _key_file() -> bytes | None:
    path = os.environ.get("TAINTGUARD_KEY_FILE")
    try:
        return Path(path).expanduser().read_bytes() if path else None
    except OSError as error:
        raise StoreError(f"TAINTGUARD_KEY_FILE ({path}) can't be read: {error.strerror}.") from None


@lru_cache(maxsize=16)
def check_value(key: bytes) -> str:
    return Hasher(key).hex("key check")


@lru_cache(maxsize=1024)
def for_tenant(key: bytes, tenant: str) -> bytes:
    """Each tenant hashes with its own key, so the same text can't be matched across tenants."""
    name = tenant.encode("utf-8", "surrogatepass")
    return blake2b(name, key=key, digest_size=KEY_BYTES, person=b"tenant").digest()
