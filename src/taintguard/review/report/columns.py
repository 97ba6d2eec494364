"""Records as the page reads them: a column for each field, and each distinct value once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from taintguard.core.effects import Kind, TargetKind
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.record import Record, RecordedEffect
from taintguard.review.past import without_secrets
from taintguard.runtime.stores import Query, Store

_PLACES = (TargetKind.HOST, TargetKind.ADDRESS, TargetKind.SERVICE)
_MOST_EFFECTS = 4

_Cause = tuple[int, Mark, str]
"""The row that brought a label, the label, and how it bears on a call: traced, carried or held."""


class _Arrivals:
    """Where one session's labels came in."""

    def __init__(self) -> None:
        self._rows: dict[Mark, int] = {}
        self._newest: dict[str, Mark] = {}
        self._announced: dict[str, tuple[Mark, ...]] = {}

    def add(self, row: int, record: Record) -> None:
        """A label that an attempt and its result both name came in once."""
        announced = self._announced.pop(record.call, ()) if record.event == "result" else ()
        if record.event == "attempt" and record.marks:
            self._announced[record.call] = record.marks
        for label, origin, _ in (mark for mark in record.marks if mark not in announced):
            mark = Mark(label, origin)
            if mark not in self._rows:
                self._newest[label] = mark
            self._rows[mark] = row

    def causes(self, record: Record) -> tuple[_Cause, ...]:
        """A label that came from this very call, or from before the records, has the row -1."""
        objected = [effect for effect in record.effects if record.rule in effect.rules]
        found = {Mark(UNTRUSTED, e.traced_to): "traced" for e in objected if e.traced_to}
        if not found and UNTRUSTED in record.labels and UNTRUSTED in self._newest:
            found[self._newest[UNTRUSTED]] = "held"
        for effect in objected:
            for label, origin, _ in effect.carries:
                found.setdefault(Mark(label, origin), "carried")
        return tuple((self._rows.get(mark, -1), mark, how) for mark, how in found.items())


def as_columns(records: Iterable[Record]) -> dict[str, object]:
    values: dict[Hashable, int] = {}
    columns: dict[str, list[int]] = defaultdict(list)
    arrivals: dict[str, _Arrivals] = defaultdict(_Arrivals)
    times: list[int] = []
    for record in filter(_is_telling, records):
        session = arrivals[record.session_key]
        causes = session.causes(record) if record.outcome != "pass" else ()
        session.add(len(times), record)
        times.append(int(record.timestamp))
        for name, value in _cells(record, causes).items():
            columns[name].append(values.setdefault(value, len(values)))
    start = min(times, default=0)
    scrub = cache(without_secrets)

    def scrubbed(value: object) -> object:
        if isinstance(value, tuple):
            return [scrubbed(part) for part in value]
        return scrub(value) if isinstance(value, str) else value

    return {
        "values": [scrubbed(value) for value in values],
        "columns": columns,
        "start": start,
        "seconds": [time - start for time in times],
    }


def with_their_labels(store: Store, query: Query) -> Iterator[Record]:
    """The records that match, among the earlier ones that brought their sessions a label."""
    if query == Query(session_key=query.session_key):
        yield from (record for _, record in store.records(query))
        return
    found = dict(store.records(query))
    last = {record.session_key: number for number, record in found.items() if record.session_key}
    for key, end in last.items():
        for number, each in store.records(Query(session_key=key)):
            if each.marks and number < end and number not in found:
                found[number] = Record(
                    each.timestamp, key, "content", each.workspace, each.tool, marks=each.marks
                )
    yield from (found[number] for number in sorted(found))


def _is_telling(record: Record) -> bool:
    is_plain_result = record.event == "result" and not (record.marks or record.ask)
    return bool(record.session_key) and not is_plain_result


def _cells(record: Record, causes: tuple[_Cause, ...]) -> dict[str, Hashable]:
    outward = (e for e in record.effects if e.kind in (Kind.SEND, Kind.FETCH))
    places = (e.target for e in outward if e.target_kind in _PLACES and e.target)
    return {
        "session": record.session_key,
        "workspace": record.workspace,
        "event": "approval" if record.event == "result" and record.ask else record.event,
        "tool": record.tool,
        "outcome": record.outcome,
        "enforced": record.enforced,
        "rule": record.rule,
        "reason": record.reason,
        "marks": tuple(dict.fromkeys((label, origin) for label, origin, _ in record.marks)),
        "effects": _effects(record),
        "destinations": tuple(dict.fromkeys(places)),
        "causes": tuple((row, mark.label, mark.origin, how) for row, mark, how in causes),
    }


def _effects(record: Record) -> tuple[tuple[str, str], ...]:
    """The one that decided comes first."""

    def weight(effect: RecordedEffect) -> tuple[bool, bool]:
        return record.rule not in effect.rules, effect.kind != record.category

    inside = f"{record.workspace}/" if record.workspace else ""
    named = ((e.kind, e.target.removeprefix(inside)) for e in sorted(record.effects, key=weight))
    return tuple(dict.fromkeys(named))[:_MOST_EFFECTS]
