"""The whole values that the user typed, or that something trusted returned."""

from collections.abc import Iterable

from taintguard.analysis.provenance import prompts
from taintguard.analysis.provenance.prompts import Role
from taintguard.analysis.provenance.sealing import seal, unseal
from taintguard.core.facts import Seen
from taintguard.core.hashing import Hasher

LINKS = "links"
"""The sort of a free text whose links and addresses are vouched."""

_HEARD, _NAMED, _LISTED, _WITHDRAWN = INDEXES = ("heard", "named", "listed", "withdrawn")
_SIZE = 8
_ANY_SORT = ""
_SORTS_OF_PLACE = (_ANY_SORT, "url", "address")
_ALL_ROLES = (Role.FETCH, Role.SEND, Role.RUN)


class Vouching:
    def __init__(self, hasher: Hasher) -> None:
        self._hasher = hasher
        self._heard = bytearray()
        """The hash of each word that the user typed, in order."""
        self._standing: dict[bytes, str] = {}
        """Whether each value is named, only listed, or withdrawn."""

    def apply(self, fact: Seen) -> None:
        prints = unseal(self._hasher, fact)
        if fact.index == _HEARD:
            self._heard += prints + bytes(_SIZE)
            return
        for at in range(0, len(prints), _SIZE):
            value = prints[at : at + _SIZE]
            if fact.index != _LISTED or self._standing.get(value) != _NAMED:
                self._standing[value] = fact.index

    def hear(self, prompt: str) -> list[Seen]:
        words = self._phrase(prompts.offered_words(prompt))
        heard = [seal(self._hasher, _HEARD, words)] if words else []
        return heard + self._facts(_NAMED, prompts.named_in(prompt))

    def vouch(self, value: str, sort: str, *, named: bool, withdrawn: bool) -> list[Seen]:
        value = value.strip()
        if sort == LINKS:
            places, entries = prompts.destinations_in(value), []
        else:
            is_place = sort in _SORTS_OF_PLACE and prompts.destinations_in(value) == [value]
            places = [value] if is_place else []
            entries = [(sort, _spelling(value))] if value else []
        for place in places:
            entries += prompts.granted(place, _ALL_ROLES)
        return self._facts(_WITHDRAWN if withdrawn else _NAMED if named else _LISTED, entries)

    def said(self, value: str) -> bool:
        if not self._heard or not any(map(str.isalnum, value)):
            return False
        phrase = self._phrase(prompts.words_of(value))
        return phrase in self._heard and self._of(_ANY_SORT, value) != _WITHDRAWN

    def has_role(self, role: Role, value: str, *, named: bool = False) -> bool:
        return bool(self._standing) and _suffices(
            self._standing.get(self._digest(role, value)), named
        )

    def has_value(self, sort: str, value: str, *, named: bool = False) -> bool:
        return bool(self._standing) and any(
            _suffices(self._of(each, value), named) for each in {sort, _ANY_SORT}
        )

    def _of(self, sort: str, value: str) -> str | None:
        return self._standing.get(self._digest(sort, _spelling(value)))

    def _facts(self, index: str, entries: Iterable[tuple[str, str]]) -> list[Seen]:
        digests = {self._digest(*entry) for entry in entries}
        new = sorted(digest for digest in digests if self._standing.get(digest) != index)
        return [seal(self._hasher, index, b"".join(new))] if new else []

    def _phrase(self, words: list[str]) -> bytes:
        digests = {word: self._digest(_HEARD, word) for word in set(words)}
        return b"".join(map(digests.__getitem__, words))

    def _digest(self, sort: str, value: str) -> bytes:
        return self._hasher.digest(sort, value)[:_SIZE]


def _spelling(value: str) -> str:
    return " ".join(value.lower().split() if value.isascii() else prompts.words_of(value))


def _suffices(standing: str | None, named: bool) -> bool:
    return standing == _NAMED or (standing == _LISTED and not named)
