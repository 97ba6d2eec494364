import json
import logging
import re
from pathlib import Path
from threading import Event

import pytest
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor

from taintguard.core.errors import InputError
from taintguard.core.policy import Code
from taintguard.runtime import audit
from taintguard.runtime.stores import MemoryStore, Query
from tests.support.stores import DENIAL, record, write


def test_json_has_an_iso_time_and_named_marks():
    entry = audit.as_json(7, DENIAL)
    assert (entry["number"], entry["timestamp"]) == (7, "2027-01-15T08:00:00.250+00:00")
    assert entry["effects"][0]["carries"] == [
        {"label": "secret", "origin": ".env", "kind": "github"}
    ]


def test_the_manual_has_every_key_and_code():
    manual = (Path(__file__).parents[2] / "docs/audit.md").read_text()
    entry = audit.as_json(1, DENIAL)
    assert {*entry, *entry["effects"][0], *Code} <= set(re.findall(r"`(\w+)`", manual))


def test_following_gives_each_new_match_once():
    store, stop = MemoryStore(), Event()
    write(store, "s", *(record(tool="Bash", call=call) for call in "12"))
    followed = audit.follow(store, Query(tool="Bash", last=1), stop)
    assert next(followed)[1].call == "2"
    write(store, "s", record(tool="Read"), *(record(tool="Bash", call=call) for call in "34"))
    assert next(followed)[1].call == "3"
    stop.set()
    assert [each.call for _, each in followed] == ["4"]


def test_logging(caplog):
    caplog.set_level(logging.INFO, audit.LOGGER)
    export = audit.LoggingExporter()
    export(1, DENIAL)
    export(2, record(reason="100%s\n"))
    assert [each.levelname for each in caplog.records] == ["ERROR", "INFO"]
    assert json.loads(caplog.messages[1]) == caplog.records[1].taintguard


def test_opentelemetry():
    provider, received = LoggerProvider(), InMemoryLogRecordExporter()
    provider.add_log_record_processor(SimpleLogRecordProcessor(received))
    audit.OpenTelemetryExporter(provider)(1, DENIAL)
    [event] = [each.log_record for each in received.get_finished_logs()]
    assert (event.event_name, event.body) == ("taintguard.attempt", DENIAL.reason)
    assert event.attributes["taintguard.code"] == "forbidden_effect"
    assert event.attributes["taintguard.effects"][0]["target"] == "drop.example"


def test_opentelemetry_with_nowhere_to_send_is_refused():
    with pytest.raises(InputError, match="no logger provider"):
        audit.OpenTelemetryExporter()
