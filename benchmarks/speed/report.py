"""What a section finds, and the Markdown that it is printed as."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

ROUNDS = 5


class Figure(NamedTuple):
    """Seconds or bytes. Many timings are a median with its 99th percentile."""

    value: float
    p99: float | None = None
    is_memory: bool = False

    def __str__(self) -> str:
        if self.is_memory:
            return f"{self.value / 1e6:.0f} MB"
        return _duration(self.value) + (f" ({_duration(self.p99)})" if self.p99 else "")


class Ratio(NamedTuple):
    """It is met when theirs is at least `target` times ours."""

    work: str
    ours: Figure
    beside: str
    theirs: Figure
    target: float

    HEADING = ("Work", "TaintGuard", "Beside", "Theirs", "Ratio", "Target", "Met")

    def cells(self) -> tuple[object, ...]:
        met = "yes" if self.theirs.value >= self.target * self.ours.value else "**no**"
        # An added time can come out below zero.
        ratio = (
            f"{_number(self.theirs.value / self.ours.value)}x" if self.ours.value > 0 else "noise"
        )
        return (*self[:4], ratio, f"{self.target:g}x", met)


class Growth(NamedTuple):
    """The same work on one input, and on another ten times as large."""

    work: str
    small: Figure
    large: Figure

    HEADING = ("Work", "Small", "Ten times as large", "Growth")

    def cells(self) -> tuple[object, ...]:
        return (*self, f"{self.large.value / self.small.value:.1f}x")


class Single(NamedTuple):
    work: str
    figure: Figure | str

    HEADING = ("Work", "TaintGuard")

    def cells(self) -> tuple[object, ...]:
        return self


Row = Ratio | Growth | Single


def spread(seconds: Iterable[float]) -> Figure:
    ordered = sorted(seconds)
    p99 = ordered[len(ordered) * 99 // 100] if len(ordered) >= 100 else None
    return Figure(statistics.median(ordered), p99)


def middle[T: (float, Figure)](rounds: Sequence[dict[str, T]]) -> dict[str, T]:
    """Each figure's median over some rounds."""
    return {name: statistics.median_low(each[name] for each in rounds) for name in rounds[0]}


def memory(size: float) -> Figure:
    return Figure(size, is_memory=True)


def timed(work: Callable[..., object], *args: object, **options: object) -> float:
    began = time.perf_counter()
    work(*args, **options)
    return time.perf_counter() - began


def markdown(rows: Sequence[Row]) -> str:
    tables = []
    for kind in (Ratio, Growth, Single):
        if found := [row.cells() for row in rows if isinstance(row, kind)]:
            lines = (kind.HEADING, ["---"] * len(kind.HEADING), *found)
            tables.append("\n".join(f"| {' | '.join(map(str, line))} |" for line in lines))
    return "\n\n".join(tables)


def _duration(seconds: float) -> str:
    return f"{_number(seconds)} s" if seconds >= 1 else f"{_number(seconds * 1000)} ms"


def _number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2g}"
