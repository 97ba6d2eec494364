"""What the commands for people share: finding the session, and keeping the agent out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress
from typing import TYPE_CHECKING

import click

from taintguard.cli import output, store_options
from taintguard.core.record import Record

if TYPE_CHECKING:
    from taintguard.cli.steering.desk import Desk

session_option = click.option(
    "--session",
    envvar="TAINTGUARD_SESSION",
    help="A session's id or the start of its key, if not the newest one in this workspace.",
)


@contextmanager
def opened(session: str | None) -> Iterator[Desk]:
    """The engine loads only here, so that help and completion stay quick."""
    from taintguard.cli.steering.desk import Desk

    with store_options.opened(None) as store:
        yield Desk(store, session)


def short(session_key: str) -> str:
    return session_key[: store_options.SHOWN_KEY_LENGTH]


def clock(moment: float) -> str:
    is_today = time.localtime(moment)[:3] == time.localtime()[:3]
    return time.strftime("%H:%M:%S" if is_today else "%b %d %H:%M", time.localtime(moment))


def print_effects(record: Record) -> None:
    """A table of what a call does, without the columns that would be empty."""

    def near(name: str) -> str:
        return name.removeprefix(f"{record.workspace}/") if record.workspace else name

    rows = dict.fromkeys(
        (
            effect.kind,
            near(effect.target) or "(not spelled out)",
            ", ".join(f"{mark.label} ({near(mark.origin)})" for mark in effect.carries),
            near(effect.traced_to),
            ", ".join(effect.rules),
        )
        for effect in record.effects
    )
    if filled := [any(column) for column in zip(*rows, strict=True)]:
        columns = list(compress(("Effect", "Target", "Carries", "Found in", "Rules"), filled))
        output.print_table(columns, (compress(row, filled) for row in rows))


def as_json(record: Record) -> dict[str, object]:
    """As the audit exports it, without a number."""
    from taintguard.runtime import audit

    return {name: value for name, value in audit.as_json(0, record).items() if name != "number"}


def describe(stop: Record) -> str:
    return f"{stop.tool} at {clock(stop.timestamp)}, by the rule {stop.rule}: {stop.reason}"
