"""Where a value came from, asked of provenance's index directly."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from taintguard.analysis.provenance import TextIndex
from taintguard.analysis.tools.description import ALL, listed
from taintguard.analysis.values import leaves, select, text_of
from taintguard.core.effects import Effect
from taintguard.core.errors import PolicyConfigError
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import MIN_MATCH_CHARS, NGRAM_K
from taintguard.library.strings import TaintSpan


@dataclass(frozen=True)
class TaintMatch:
    source: str
    label: str
    kind: str
    """`contains` for the value or a telling part of it, `ngram` for a few of its words in a row."""

    def as_evidence(self) -> dict[str, str]:
        return {"source": self.source, "label": self.label, "match": self.kind}


class TaintLedger:
    def __init__(self, *, min_match_chars: int = MIN_MATCH_CHARS, ngram_k: int = NGRAM_K) -> None:
        self.min_match_chars = positive(min_match_chars, "min_match_chars")
        self.ngram_k = positive(ngram_k, "ngram_k")
        self._index = TextIndex(min_match_chars=min_match_chars, ngram_k=ngram_k)
        self._trusted: set[str] = set()
        self._spans = 0

    def __len__(self) -> int:
        return self._spans

    def add(self, text: object, *, source: str, label: str = UNTRUSTED) -> None:
        self.add_spans([TaintSpan(text_of(text), str(source), str(label))])

    def add_spans(self, spans: Iterable[TaintSpan]) -> int:
        """Returns how many of them held a word."""
        added = 0
        for span in spans:
            self._take(span)
            added += any(map(str.isalnum, span.text))
        self._spans += added
        return added

    def trust(self, value: object) -> None:
        """Never trace this very value, or these values."""
        for leaf in leaves(value, keys=False):
            self._vouch(leaf)

    def match(self, value: object) -> TaintMatch | None:
        """Trace one value. Lists and mappings are for `scan`."""
        return None if isinstance(value, bool | list | tuple | Mapping) else self._first(value)

    def scan(self, args: Mapping[str, Any], fields: str | Iterable[str]) -> dict[str, TaintMatch]:
        names = listed(fields if isinstance(fields, str) else tuple(fields))
        found = {
            name: self._first(select(args, name)) for name in (args if ALL in names else names)
        }
        return {name: match for name, match in found.items() if match}

    def _first(self, value: object) -> TaintMatch | None:
        return next(filter(None, map(self._trace, leaves(value))), None)

    def _take(self, span: TaintSpan) -> None:
        self._index.add(span.text, span.marks[0])

    def _vouch(self, value: str) -> None:
        self._trusted.add(value.strip().lower())

    def _trace(self, value: str) -> TaintMatch | None:
        found = None if value.strip().lower() in self._trusted else self._index.find(value)
        return _match(found.mark, found.kind) if found else None


def match_of(effect: Effect) -> TaintMatch | None:
    return effect.traced_to and _match(effect.traced_to, effect.traced_by or "contains")


def positive(number: int, name: str) -> int:
    if type(number) is not int or number < 1:
        raise PolicyConfigError(f"`{name}` must be a whole number, 1 or more.")
    return number


def _match(mark: Mark, kind: str) -> TaintMatch:
    return TaintMatch(mark.origin, mark.kind or mark.label, kind)
