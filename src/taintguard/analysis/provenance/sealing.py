"""Hashes are sealed before they are stored, so that not even their repeats can be counted.

AES-SIV is deterministic: the same text gives the same fact in every process.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from taintguard.core.errors import StoreError
from taintguard.core.facts import Seen
from taintguard.core.hashing import Hasher
from taintguard.core.labels import Mark

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV


def seal(hasher: Hasher, index: str, prints: bytes, mark: Mark | None = None) -> Seen:
    return Seen(index, _cipher(hasher.key).encrypt(prints, [index.encode()]), mark)


def unseal(hasher: Hasher, fact: Seen) -> bytes:
    from cryptography.exceptions import InvalidTag

    try:
        return _cipher(hasher.key).decrypt(fact.prints, [fact.index.encode()])
    except InvalidTag:
        raise StoreError(
            "This session's log is damaged, or was written with another key. Start a new session."
        ) from None


@lru_cache(maxsize=8)
def _cipher(key: bytes) -> AESSIV:
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV

    hasher = Hasher(key)
    return AESSIV(hasher.digest("seal", "authenticate") + hasher.digest("seal", "encrypt"))
