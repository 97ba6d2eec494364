"""Knows a secret again, whole or in part, however it is written."""

import base64
import codecs
import re
from array import array
from collections.abc import Iterator
from typing import TYPE_CHECKING

from taintguard.analysis.provenance.sealing import seal, unseal
from taintguard.analysis.provenance.text import letters_of, readings, reveal
from taintguard.analysis.secrets import Secret
from taintguard.core.facts import Seen
from taintguard.core.hashing import Hasher
from taintguard.core.labels import SECRET, Mark

if TYPE_CHECKING:
    from taintguard.analysis.provenance.prints import Printer, Sieve

INDEX = "secret"

_SHORTEST = 6
_RANDOM_PIECE = 12
"""A piece this long gives a secret away, unless it is only words."""
_JUMBLED_PIECE = 8
"""So does a shorter one that keeps changing between capitals, small letters and digits."""
_ANY_PIECE = 24
_LONGEST = 8192
_WORDS_ONLY = re.compile(r"(?:[A-Z]?[a-z]{3,}+|[A-Z]{3,}+|^[a-z]++|[A-Za-z]{1,2}$)++")
_LONG_RUN = re.compile(r"[A-Za-z0-9]{20,}")
_JUMBLED = re.compile(r"(?:[A-Z]++|[a-z]++|\d++){5,}")
_SEPARATORS = re.compile(r"[\W_]+")
# Every token of this kind starts the same way.
_JWT_HEADER = re.compile(r"eyJ[\w-]+\.")


class SecretValues:
    def __init__(self, hasher: Hasher) -> None:
        self._hasher = hasher
        self._pieces: dict[int, Mark] = {}
        """By their prints."""
        self._widths: set[int] = set()
        self._sieve: Sieve | None = None

    def __bool__(self) -> bool:
        return bool(self._pieces)

    def see(self, secret: Secret) -> list[Seen]:
        new = {
            (width, piece)
            for form, width in _forms(secret.value[:_LONGEST])
            for pieces in self._printer().of_windows(form, [width])
            for piece in pieces.tolist()
            if piece not in self._pieces
        }
        if not new:
            return []
        prints = array("Q", [number for pair in sorted(new) for number in pair]).tobytes()
        return [seal(self._hasher, INDEX, prints, Mark(SECRET, secret.name, secret.issuer))]

    def apply(self, fact: Seen) -> None:
        from taintguard.analysis.provenance.prints import Sieve

        assert fact.mark is not None
        numbers = array("Q", unseal(self._hasher, fact))
        self._sieve = self._sieve or Sieve()
        self._sieve.add(numbers[1::2])
        self._widths.update(numbers[::2])
        self._pieces.update(dict.fromkeys(numbers[1::2], fact.mark))

    def found_in(self, text: str) -> set[Mark]:
        if self._sieve is None or len(text) < _SHORTEST:
            return set()
        # An escape may be part of the secret, so the text is read as it stands too.
        letters = b"".join(map(letters_of, sorted({text, *readings(text)})))
        return {
            self._pieces[piece]
            for prints in self._printer().of_windows(letters, self._widths)
            for piece in self._pieces.keys() & self._sieve.sift(prints)
        }

    def _printer(self) -> Printer:
        from taintguard.analysis.provenance.prints import printer_for

        return printer_for(self._hasher.key)


def _forms(value: str) -> Iterator[tuple[bytes, int]]:
    """Ways to write a secret, each with the width of a piece that gives it away."""
    if header := _JWT_HEADER.match(value):
        value = value[header.end() :]
    plain = _SEPARATORS.sub("", reveal(value))
    # A password such as `postgres` is also an ordinary word.
    if len(plain) < _SHORTEST or (len(value) < _RANDOM_PIECE and _WORDS_ONLY.fullmatch(value)):
        return
    for form in (plain, plain[::-1], codecs.encode(plain, "rot13"), *_encodings(value)):
        letters = letters_of(form)
        if len(letters) >= _SHORTEST:
            yield letters, min(len(letters), _ANY_PIECE)
    for at in range(len(plain) - _RANDOM_PIECE + 1):
        piece = plain[at : at + _RANDOM_PIECE]
        if piece.isascii() and not _WORDS_ONLY.fullmatch(piece):
            yield letters_of(piece), _RANDOM_PIECE
    for run in _LONG_RUN.findall(value):
        for at in range(len(run) - _JUMBLED_PIECE + 1):
            piece = run[at : at + _JUMBLED_PIECE]
            if _JUMBLED.fullmatch(piece) and not _WORDS_ONLY.fullmatch(piece):
                yield letters_of(piece), _JUMBLED_PIECE


def _encodings(value: str) -> Iterator[str]:
    """Base64 and base32 at each alignment, without the ends, which depend on what is around."""
    data = value.encode(errors="replace")
    yield data.hex()
    yield "".join(map(str, data))
    for encode, group, bits in ((base64.b64encode, 3, 6), (base64.b32encode, 5, 5)):
        for start in range(group):
            yield encode(data[start:])[: (len(data) - start) * 8 // bits].decode()
