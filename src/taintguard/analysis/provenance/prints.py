"""Keyed hashes of every word of a text at once, and the same hash of one word.

A print is a polynomial in a secret base. That is quick, but a known text would give the base away,
so prints are only stored sealed.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from operator import mul
from typing import TYPE_CHECKING

import numpy as np

from taintguard.core.hashing import Hasher

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Prints = NDArray[np.uint64]
    Places = NDArray[np.intp]

LONGEST_TEXT = 1 << 16
"""The most bytes that are hashed at once."""
LONGEST_WORD = 128
"""Later bytes of a word do not count."""

# An entry is 40 bits of a print, 8 of the print of the word that follows, and 16 left free.
FREE_BITS = 16
FREE = (1 << FREE_BITS) - 1
_FOLLOWER = 0xFF << FREE_BITS
_PRINT = (1 << 64) - 1 - _FOLLOWER - FREE
_FOLLOWER_SHIFT = 56 - FREE_BITS
_SPACE = ord(" ")


class Sieve:
    """Lets through every print that was added and few others, far faster than a set could."""

    _BITS = 18

    def __init__(self) -> None:
        self._holes = np.zeros(1 << self._BITS, np.bool_)

    def add(self, prints: Sequence[int]) -> None:
        self._holes[np.array(prints, np.uint64) >> 64 - self._BITS] = True

    def sift(self, prints: Prints) -> list[int]:
        holes = self._holes.take((prints >> 64 - self._BITS).view(np.int64))
        found: list[int] = prints[holes].tolist()
        return found


class Printer:
    def __init__(self, hasher: Hasher) -> None:
        # A base of 3 modulo 8 has the longest cycle of powers.
        base = int.from_bytes(hasher.digest("prints")[:8]) & ~7 | 3
        self._powers = np.full(LONGEST_TEXT, base, np.uint64).cumprod()
        self._inverses = np.full(LONGEST_TEXT, pow(base, -1, 1 << 64), np.uint64).cumprod()
        self._first_powers: list[int] = self._powers[:LONGEST_WORD].tolist()
        self._inverses *= np.uint64(base)

    def latest(
        self, runs: list[memoryview], word: bytes, second: bytes = b"", third: bytes = b""
    ) -> int:
        """The number of a late entry for up to three words in a row, or -1."""
        powers = self._first_powers  # Those of a word's first bytes only, so the lengths differ.
        low: int = sum(map(mul, word + second, powers)) & _PRINT  # noqa: B912
        if third:
            low |= sum(map(mul, third, powers)) >> _FOLLOWER_SHIFT & _FOLLOWER  # noqa: B912
        high = low | FREE if third else low | _FOLLOWER | FREE
        latest = -1
        for run in runs:
            entry = run[bisect_right(run, high) - 1]
            if low <= entry <= high and entry & FREE > latest:
                latest = entry & FREE
        return latest

    def of_text(self, folded: bytes) -> list[Prints]:
        """Entries for each word, each pair of words, and each run of groups of digits.

        Spaces do not count, so `988 7712` has the print of `9887712`.
        """
        spaced = np.frombuffer(b" %b " % folded, np.uint8) == _SPACE
        edges = (spaced[1:] != spaced[:-1]).nonzero()[0]
        lengths = edges[1::2] - edges[::2]
        ends = lengths.cumsum()
        starts = ends - lengths
        letters = np.frombuffer(folded.translate(None, b" "), np.uint8)
        sums = self._sums(letters)
        words = self._between(sums, starts, ends)
        pairs = self._between(sums, starts[:-1], ends[1:])
        pairs[:-1] |= words[2:] >> _FOLLOWER_SHIFT & _FOLLOWER
        groups = np.zeros(len(ends) + 2, np.bool_)
        groups[1:-1] = (letters[ends - 1] <= ord("9")) | (lengths == 1)
        bounds = (groups[1:] != groups[:-1]).nonzero()[0]
        runs = self._between(sums, starts[bounds[::2]], ends[bounds[1::2] - 1])
        return [words, pairs, runs]

    def of_windows(self, data: bytes, widths: Collection[int]) -> Iterator[Prints]:
        """The print of every stretch of one of these many bytes."""
        for at in range(0, len(data), LONGEST_TEXT - max(widths)):
            sums = self._sums(np.frombuffer(data[at : at + LONGEST_TEXT], np.uint8))
            for width in widths:
                if width < len(sums):
                    stretches = sums[width:] - sums[:-width]
                    stretches *= self._inverses[: len(stretches)]
                    yield stretches

    def _sums(self, data: NDArray[np.uint8]) -> Prints:
        sums = np.zeros(len(data) + 1, np.uint64)
        np.multiply(data, self._powers[: len(data)], out=sums[1:])
        return sums.cumsum(out=sums)

    def _between(self, sums: Prints, starts: Places, ends: Places) -> Prints:
        prints: Prints = sums[np.minimum(ends, starts + LONGEST_WORD)] - sums[starts]
        prints *= self._inverses[starts]
        prints &= _PRINT
        return prints


@lru_cache(maxsize=8)
def printer_for(key: bytes) -> Printer:
    return Printer(Hasher(key))


def distinct(parts: list[Prints]) -> Prints:
    entries = np.concatenate(parts)
    entries.sort()
    is_new = np.ones(len(entries), np.bool_)
    np.not_equal(entries[1:], entries[:-1], out=is_new[1:])
    return entries[is_new]


def pack(entries: Prints) -> bytes:
    """Six bytes an entry, without the free bits."""
    return (entries >> 32).astype("<u4").tobytes() + (entries >> FREE_BITS).astype("<u2").tobytes()


def unpack(packed: bytes, number: int) -> bytearray:
    """A run of entries, each with this number in its free bits."""
    count = len(packed) // 6
    run = bytearray(8 * count)
    entries = np.frombuffer(run, np.uint64)
    entries[:] = np.frombuffer(packed, "<u4", count)
    entries <<= FREE_BITS
    entries |= np.frombuffer(packed, "<u2", count, 4 * count)
    entries <<= FREE_BITS
    entries |= number
    return run


def merge(run: bytearray, other: bytearray) -> None:
    """Grow a sorted run in place. A stable sort of two sorted halves is one pass."""
    run += other
    np.frombuffer(run, np.uint64).sort(kind="stable")
