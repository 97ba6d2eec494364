"""The audit as other programs get it: JSON, `logging` and OpenTelemetry."""

import json
import logging
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from datetime import UTC, datetime
from threading import Event
from typing import TYPE_CHECKING, Any

from taintguard.core.errors import InputError
from taintguard.core.labels import Mark
from taintguard.core.record import Record
from taintguard.runtime.stores.base import Query, Store

if TYPE_CHECKING:
    from opentelemetry.logs import LoggerProvider

SCHEMA = 1
"""Goes up only if a key is removed or changes its meaning."""
LOGGER = "taintguard.audit"
POLL_SECONDS = 0.25

_LEVELS = {"ask": logging.WARNING, "deny": logging.ERROR}


def as_json(number: int, record: Record) -> dict[str, Any]:
    moment = datetime.fromtimestamp(record.timestamp, UTC).isoformat(timespec="milliseconds")
    return {"schema": SCHEMA, "number": number, **_plain(record), "timestamp": moment}


def _plain(value: object) -> Any:
    if isinstance(value, Mark):
        return value._asdict()
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return value


def follow(store: Store, query: Query, stop: Event | None = None) -> Iterator[tuple[int, Record]]:
    """The matching records, and then each new one, until `stop` is set."""
    stop = stop or Event()
    last_seen = None
    while True:
        newest = next(store.records(Query(last=1)), (0, None))[0]
        if last_seen is not None and newest < last_seen:
            query = replace(query, after=0)  # The store was started afresh.
        after = max(query.after, newest)
        for number, record in store.records(query):
            after = max(after, number)
            yield number, record
        query, last_seen = replace(query, after=after, last=None), newest
        if stop.wait(POLL_SECONDS):
            return


class LoggingExporter:
    """Logs a record as one line of JSON, which is also the log record's `taintguard` attribute."""

    def __init__(self, logger: logging.Logger | None = None) -> None:
        self._logger = logger or logging.getLogger(LOGGER)

    def __call__(self, number: int, record: Record) -> None:
        entry = as_json(number, record)
        level = _LEVELS.get(record.outcome, logging.INFO)
        self._logger.log(level, "%s", json.dumps(entry), extra={"taintguard": entry})


class OpenTelemetryExporter:
    """Emits a record as a log event, with each key as an attribute under `taintguard.`."""

    def __init__(self, provider: LoggerProvider | None = None) -> None:
        try:
            from opentelemetry import logs
        except ImportError as error:
            raise InputError(
                "This export needs OpenTelemetry. Install TaintGuard with its `otel` extra."
            ) from error
        provider = provider or logs.get_logger_provider()
        if type(provider).__module__.startswith(logs.__name__):
            raise InputError(
                "OpenTelemetry has no logger provider, so it would drop every record. "
                "Set one, or run this under `opentelemetry-instrument`."
            )
        self._logger = provider.get_logger(LOGGER)
        self._severities = {
            "pass": logs.SeverityNumber.INFO,
            "ask": logs.SeverityNumber.WARN,
            "deny": logs.SeverityNumber.ERROR,
        }

    def __call__(self, number: int, record: Record) -> None:
        self._logger.emit(
            timestamp=int(record.timestamp * 1e9),
            event_name=f"taintguard.{record.event}",
            severity_number=self._severities.get(record.outcome),
            body=record.reason or f"{record.event} {record.tool}".strip(),
            attributes={
                f"taintguard.{key}": value for key, value in as_json(number, record).items()
            },
        )
