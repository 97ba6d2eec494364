"""Finds a value in all the text that was added, without keeping or scanning that text."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from taintguard.analysis.destinations import destination, is_shared
from taintguard.analysis.provenance.text import fold, fold_each, is_unspaced, readings
from taintguard.core.hashing import KEY_BYTES, Hasher
from taintguard.core.labels import Mark
from taintguard.core.policy import MIN_MATCH_CHARS, NGRAM_K

if TYPE_CHECKING:
    from taintguard.analysis.provenance.prints import Printer, Prints

_PROCESS_KEY = os.urandom(KEY_BYTES)
_CHUNK = 60_000
_OVERLAP = 400
_ENTRIES_PER_BATCH = 1 << 19
_MERGE_RATIO = 8
_CHARACTERS_PER_UNSPACED_WORD = 4
_LONGEST_ADDRESS = 2048
_SPACE = re.compile(r"\s")
# An address, host, path or long number: telling enough to be traced out of a sentence.
_TELLING = re.compile(r"[@/.\d](?:(?<=[^\W\d][@/])\w|(?<=\w\.)[^\W\d]{2}|(?<=\d)(?:-?\d){5})")
_NOTHING_ADDED = re.compile(r"\w+|[\w.-]+@[\w.-]+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_PIECE = re.compile(r"""[^\s<>()\[\]"',;|]+""")
_ADDRESS = re.compile(r"(?:mailto:)?([^@+/]+)(?:\+[^@]*)?@([^@/]+)")
_URL = re.compile(r"(?:\w+://)?(?:[^/@]*@)?(?:www\.)?(([\w-]+(?:\.[\w-]+)+)[^?#]*)", re.IGNORECASE)


class Match(NamedTuple):
    mark: Mark
    kind: Literal["contains", "ngram"]


class TextIndex:
    """`min_match_chars` is the shortest value that is traced. Unless it is raised, a number of
    two digits is long enough. `ngram_k` is how many consecutive words a value must share.
    """

    def __init__(
        self,
        hasher: Hasher | None = None,
        *,
        min_match_chars: int = MIN_MATCH_CHARS,
        ngram_k: int = NGRAM_K,
    ) -> None:
        self.min_match_chars = min_match_chars
        self.ngram_k = ngram_k
        self._key = hasher.key if hasher else _PROCESS_KEY
        self._marks: list[Mark] = []
        self._numbers: dict[Mark, int] = {}
        self._runs: list[memoryview] = []
        """Sorted entries, each run much shorter than the one before."""

    def __bool__(self) -> bool:
        return bool(self._runs)

    def add(self, text: str, mark: Mark) -> None:
        for batch in self.batches(text):
            self.load(batch, mark)

    def batches(self, text: str) -> Iterator[bytes]:
        """A text's prints, for `load`. This changes nothing."""
        from taintguard.analysis.provenance import prints

        parts: list[Prints] = []
        size = 0
        for folded in _folded_chunks(text, prints.LONGEST_TEXT):
            if size >= _ENTRIES_PER_BATCH:
                yield prints.pack(prints.distinct(parts))
                parts, size = [], 0
            new = self._printer.of_text(folded)
            parts += new
            size += sum(map(len, new))
        if size:
            yield prints.pack(prints.distinct(parts))

    def load(self, batch: bytes, mark: Mark) -> None:
        from taintguard.analysis.provenance import prints

        if mark not in self._numbers and len(self._marks) <= prints.FREE:
            self._numbers[mark] = len(self._marks)
            self._marks.append(mark)
        run = prints.unpack(batch, self._numbers.get(mark, prints.FREE))
        while self._runs and self._runs[-1].nbytes < _MERGE_RATIO * len(run):
            with self._runs.pop() as view:
                older = view.obj
            assert isinstance(older, bytearray)
            prints.merge(older, run)
            run = older
        self._runs.append(memoryview(run).cast("Q"))

    def find(self, value: str) -> Match | None:
        """Where a value, or a telling part of it, or a few of its words in a row, came from."""
        if not self._runs:
            return None
        for reading in readings(value):
            words = fold(reading).split()
            if self._is_long_enough(words) and (mark := self._whole(words) or self._part(reading)):
                return Match(mark, "contains")
            if len(words) > self.ngram_k and (mark := self._phrase(reading, self.ngram_k)):
                return Match(mark, "ngram")
        return None

    def find_whole(self, value: str) -> Mark | None:
        """Where all of a value came from, however short it is."""
        return self._whole(fold(next(readings(value))).split()) if self._runs else None

    def find_passage(self, text: str, length: int) -> Mark | None:
        """Where any stretch of this many of a text's words came from."""
        found = (self._phrase(reading, length) for reading in readings(text) if self._runs)
        return next(filter(None, found), None)

    @cached_property
    def _printer(self) -> Printer:
        from taintguard.analysis.provenance.prints import printer_for

        return printer_for(self._key)

    def _is_long_enough(self, words: list[bytes]) -> bool:
        letters = b"".join(words).decode()
        if len(letters) >= self.min_match_chars:
            return True
        is_dense = not letters.isalpha() or is_unspaced(letters)
        return is_dense and len(letters) > 1 and self.min_match_chars <= MIN_MATCH_CHARS

    def _whole(self, words: list[bytes]) -> Mark | None:
        if not words:
            return None
        if mark := self._in_a_row(words):
            return mark
        joined = b"".join(words)
        # Numbers, and words that are spelt out, are grouped in many ways.
        if len(words) > 2 and (mark := self._in_a_row([joined])):
            return mark
        if len(joined) > 8 and joined[-1:].isdigit():
            return self._in_a_row([joined[at : at + 4] for at in range(0, len(joined), 4)])
        return None

    def _part(self, reading: str) -> Mark | None:
        if _NOTHING_ADDED.fullmatch(reading) or not _TELLING.search(reading):
            return None
        for piece in _PIECE.findall(reading):
            if _TELLING.search(piece) and not _DATE.match(piece):
                for core in _cores(piece):
                    if core != reading and (mark := self._whole(fold(core).split())):
                        return mark
        return None

    def _phrase(self, reading: str, length: int) -> Mark | None:
        """An address counts as one word, and so do a few characters of an unspaced script."""
        if " " not in reading and "\n" not in reading:
            return None
        words, starts = _word_groups(reading)
        missing = -1
        for start, end in zip(starts, starts[length:], strict=False):
            if start <= missing:
                continue
            # A phrase's last pair is also in the next ones, so one look-up can rule out several.
            if end - start > 1 and self._printer.latest(self._runs, *words[end - 2 : end]) < 0:
                missing = end - 2
            elif mark := self._in_a_row(words[start:end]):
                return mark
        return None

    def _in_a_row(self, words: list[bytes]) -> Mark | None:
        """The mark of a text that has these words. Among several, the rarest pair tells which."""
        latest, runs = self._printer.latest, self._runs
        oldest = latest(runs, *words[:3])
        for at in range(1, len(words) - 1):
            if oldest < 0:
                break
            oldest = min(oldest, latest(runs, *words[at : at + 3]))
        return None if oldest < 0 else self._marks[oldest]


def _folded_chunks(text: str, longest: int) -> Iterator[bytes]:
    """Chunks overlap, so that no phrase is cut."""
    start = 0
    while start < len(text):
        end = _next_break(text, start + _CHUNK)
        for reading in readings(text[start : _next_break(text, end + _OVERLAP)]):
            folded = fold(reading)
            for at in range(0, max(len(folded) - _OVERLAP, 1), longest - _OVERLAP):
                yield folded[at : at + longest]
        start = end


def _next_break(text: str, at: int) -> int:
    space = _SPACE.search(text, at, at + 16 * _CHUNK)
    return space.start() if space else at + 16 * _CHUNK


def _cores(piece: str) -> Iterator[str]:
    """A piece, and what is left of it without what anyone can add to an address or a link."""
    yield piece
    piece = piece[:_LONGEST_ADDRESS]
    if address := _ADDRESS.fullmatch(piece):
        yield f"{address[1]}@{address[2]}"
    elif url := _URL.match(piece):
        if url[1] != piece:
            yield url[1]
        if url[2] != url[1]:
            yield destination(piece).name if is_shared(url[2].lower()) else url[2]
    elif "=" in piece:
        yield from filter(_TELLING.search, piece.split("=")[1:])


def _word_groups(reading: str) -> tuple[list[bytes], list[int]]:
    """The words, and where each group of them starts. The last place is their end."""
    words: list[bytes] = []
    starts: list[int] = []
    room = 0
    written = reading.split()
    for word, folded in zip(written, fold_each(written), strict=True):
        unspaced = not word.isascii() and is_unspaced(word)
        if unspaced and room:
            words.append(word.encode())
            room -= 1
        elif parts := folded.split():
            starts.append(len(words))
            words += parts
            room = _CHARACTERS_PER_UNSPACED_WORD - 1 if unspaced else 0
    return words, [*starts, len(words)]
