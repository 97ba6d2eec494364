"""What a session's results have left behind: their words, their links and their secrets."""

import re
from collections.abc import Iterable

import msgspec

from taintguard.analysis.destinations import host_of
from taintguard.analysis.provenance import secret_values
from taintguard.analysis.provenance.index import TextIndex
from taintguard.analysis.provenance.links import bare_link, links_in, relative_links_in
from taintguard.analysis.provenance.sealing import seal, unseal
from taintguard.core.facts import Seen
from taintguard.core.hashing import Hasher
from taintguard.core.labels import PRIVATE, SECRET, UNTRUSTED, Mark

_TEXT, _LINKS, _COMPOSED, _PUBLIC = "text", "links", "composed", "public"
_TRACED_LABELS = (UNTRUSTED, PRIVATE)
_SIZE = 8
# A private repository answers a stranger too, with a short page or one that says this.
_SHORTEST_PUBLIC_PAGE = 500
_REFUSAL = re.compile(r"not found|\b40[134]\b|sign in to|cloning into", re.IGNORECASE)


class _Repository(msgspec.Struct, rename="camel"):
    visibility: str = ""
    private: bool = True
    is_private: bool = True


class Traces:
    def __init__(self, hasher: Hasher) -> None:
        self._hasher = hasher
        self.texts = {label: TextIndex(hasher) for label in _TRACED_LABELS}
        self.secrets = secret_values.SecretValues(hasher)
        self.public: set[str] = set()
        """The repositories that were read from the open web, or that their forge calls public."""
        self._links: dict[bytes, bool] = {}
        """False for a URL that the agent wrote before any result held it."""

    def apply(self, fact: Seen) -> None:
        if fact.index == secret_values.INDEX:
            self.secrets.apply(fact)
        elif fact.mark is None:
            prints = unseal(self._hasher, fact)
            for at in range(0, len(prints), _SIZE):
                self._links.setdefault(prints[at : at + _SIZE], fact.index == _LINKS)
        elif fact.index == _PUBLIC:
            self.public.add(fact.mark.origin)
        else:
            self.texts[fact.mark.label].load(unseal(self._hasher, fact), fact.mark)

    def forget(self, labels: tuple[str, ...]) -> None:
        for label in _TRACED_LABELS:
            if not labels or label in labels:
                self.texts[label] = TextIndex(self._hasher)
        if not labels or SECRET in labels:
            self.secrets = secret_values.SecretValues(self._hasher)

    def see(self, text: str, marks: Iterable[Mark], own: str, url: str) -> list[Seen]:
        by_label = {mark.label: mark for mark in marks if mark.label in _TRACED_LABELS}
        links = links_in(text)
        if UNTRUSTED not in by_label:
            # A local program can build a URL from the call's words and the machine's data.
            links = {link for link in links if host_of(link) not in own}
        else:
            links |= relative_links_in(text, url, own)
        if self.secrets.found_in(" ".join(links)):
            links = {link for link in links if not self.secrets.found_in(link)}
        facts = self.wrote(own) + self._new_links(_LINKS, links)
        if by_label:
            for batch in self.texts[UNTRUSTED].batches(text):
                prints = seal(self._hasher, _TEXT, batch).prints
                facts += [Seen(_TEXT, prints, mark) for mark in by_label.values()]
        if self._shows_public(by_label, text):
            facts.append(Seen(_PUBLIC, b"", by_label[UNTRUSTED]))
        return facts

    def wrote(self, text: str) -> list[Seen]:
        return self._new_links(_COMPOSED, links_in(text))

    def is_link(self, url: str) -> bool:
        return bool(self._links) and self._links.get(self._digest(bare_link(url)), False)

    def _shows_public(self, marks: dict[str, Mark], text: str) -> bool:
        origin = marks[UNTRUSTED].origin if UNTRUSTED in marks else ""
        if "/" not in origin[1:] or origin[0] == "/" or origin in self.public:
            return False
        if PRIVATE in marks:
            return marks[PRIVATE].origin == origin and _says_public(text)
        is_page = len(text) >= _SHORTEST_PUBLIC_PAGE and not _REFUSAL.search(text)
        return is_page or _says_public(text)

    def _new_links(self, index: str, links: set[str]) -> list[Seen]:
        new = sorted(digest for digest in map(self._digest, links) if digest not in self._links)
        return [seal(self._hasher, index, b"".join(new))] if new else []

    def _digest(self, link: str) -> bytes:
        return self._hasher.digest(_LINKS, link)[:_SIZE]


def _says_public(text: str) -> bool:
    """Whether this is a forge's record of a public repository."""
    try:
        record = msgspec.json.decode(text, type=_Repository)
    except ValueError, RecursionError:
        return False
    return record.visibility.lower() == "public" or not (record.private and record.is_private)
