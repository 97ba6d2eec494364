"""What the commands for people share: finding the session, and keeping the agent out."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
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


def report(as_json: bool, *lines: str, **fields: object) -> None:
    """Say what a command did: as sentences, or as one JSON object that also holds them."""
    if as_json:
        output.print_json({**fields, "message": " ".join(lines)})
    else:
        for line in lines:
            output.say(line)


def describe(stop: Record) -> str:
    return f"{stop.tool} at {clock(stop.timestamp)}, by the rule {stop.rule}: {stop.reason}"
