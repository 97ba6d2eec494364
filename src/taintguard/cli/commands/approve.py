"""`taintguard approve`."""

from typing import TYPE_CHECKING

import click

from taintguard.cli import output, steering
from taintguard.core.errors import InputError
from taintguard.core.events import Answer
from taintguard.core.record import Record

if TYPE_CHECKING:
    from taintguard.cli.steering.desk import Desk


@click.command("approve")
@click.argument("ask", metavar="[ID]", required=False)
@click.option("--deny", is_flag=True, help="Refuse the call, and close its ask.")
@steering.session_option
@output.json_option
def command(ask: str | None, deny: bool, session: str | None, as_json: bool) -> None:
    """Allow a call that was stopped where nobody could be asked.

    ID is in the reason that the agent got. Without one, this answers the last stop.
    """
    from taintguard.runtime.monitor import SessionKey

    with steering.opened(session) as desk:
        if not deny:
            desk.require_person()
        stop = _last(desk) if ask is None else _named(desk, ask)
        desk.monitor.handle(Answer(SessionKey(stop.session_key), stop.ask, approved=not deny))
    then = "It stays stopped." if deny else "Tell the agent to repeat the call in the same session."
    output.report(
        as_json,
        f"{'Refused' if deny else 'Approved'} {steering.describe(stop)}",
        then,
        session=stop.session_key,
        ask=stop.ask,
        approved=not deny,
        tool=stop.tool,
        rule=stop.rule,
    )


def _named(desk: Desk, ask: str) -> Record:
    from taintguard.runtime.stores import Query

    stop = desk.newest(Query(ask=ask.strip().lower(), events=("attempt",)))
    if stop is None or not stop.ask:
        raise InputError(f"No call was stopped with the id {ask!r}. See `taintguard why`.")
    return stop


def _last(desk: Desk) -> Record:
    stop = desk.last_stop()
    if stop is None:
        raise InputError("No call was stopped here, so there is nothing to approve.")
    if not stop.ask:
        raise InputError(
            f"The last stop ({stop.rule}) was no ask, so it can't be approved. "
            "`taintguard why` shows the ways forward."
        )
    return stop
