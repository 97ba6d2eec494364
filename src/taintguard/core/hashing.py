"""Keyed hashes: all that the store ever holds of an argument or a result."""

from hashlib import blake2b

KEY_BYTES = 32


class Hasher:
    __slots__ = ("_keyed", "key")

    def __init__(self, key: bytes) -> None:
        self.key = key
        self._keyed = blake2b(key=key, digest_size=16)

    def of_bytes(self, data: bytes) -> bytes:
        keyed = self._keyed.copy()
        keyed.update(data)
        return keyed.digest()

    def digest(self, *parts: str) -> bytes:
        return self.of_bytes("\0".join(parts).encode("utf-8", "surrogatepass"))

    def hex(self, *parts: str) -> str:
        return self.digest(*parts).hex()

    def session(self, session_id: str) -> str:
        """What the store and the audit call a session."""
        return self.hex("session", session_id)
