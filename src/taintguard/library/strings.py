"""Text that remembers its untrusted parts while a prompt is put together."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from taintguard.core.labels import UNTRUSTED, Mark

_KEEP_SPANS = (
    *("__add__", "__getitem__", "__mod__", "__mul__", "__rmod__", "__rmul__"),
    *("format", "format_map", "replace", "removeprefix", "removesuffix"),
    *("strip", "lstrip", "rstrip", "lower", "upper", "casefold"),
)


@dataclass(frozen=True)
class TaintSpan:
    text: str
    source: str
    label: str = UNTRUSTED

    @property
    def marks(self) -> tuple[Mark, ...]:
        """It is untrusted, whatever its label is called."""
        if self.label == UNTRUSTED:
            return (Mark(UNTRUSTED, self.source),)
        return Mark(UNTRUSTED, self.source, self.label), Mark(self.label, self.source)


class TaintedStr(str):
    """Keeps its spans through `+`, `%`, slices and its own methods. An f-string drops them."""

    spans: tuple[TaintSpan, ...]

    def __new__(cls, value: object = "", spans: Iterable[TaintSpan] = ()) -> Self:
        text = super().__new__(cls, value)
        text.spans = tuple(dict.fromkeys(spans))
        return text

    def __radd__(self, other: str) -> TaintedStr:
        return TaintedStr(str.__add__(other, self), (*spans_of(other), *self.spans))

    def join(self, parts: Iterable[str], /) -> TaintedStr:
        parts = list(parts)
        return TaintedStr(super().join(parts), (*self.spans, *spans_of(parts)))

    def __repr__(self) -> str:
        sources = list(dict.fromkeys(span.source for span in self.spans))
        return f"TaintedStr({super().__repr__()}, sources={sources})"


def tainted(text: str, *, source: str, label: str = UNTRUSTED) -> TaintedStr:
    return TaintedStr(text, (*spans_of(text), TaintSpan(str(text), source, label)))


def spans_of(value: object) -> tuple[TaintSpan, ...]:
    """The spans of a text, or of all the texts in a structure such as a list of messages."""
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return tuple(span for part in value for span in spans_of(part))
    return value.spans if isinstance(value, TaintedStr) else ()


def _keeping_spans(method: Callable[..., Any]) -> Callable[..., Any]:
    def keeping(self: TaintedStr, *args: object, **kwargs: object) -> object:
        text = method(self, *args, **kwargs)
        return text if text is NotImplemented else TaintedStr(text, spans_of((self, args, kwargs)))

    return keeping


for _name in _KEEP_SPANS:
    setattr(TaintedStr, _name, _keeping_spans(getattr(str, _name)))
