"""`taintguard pause`."""

import click

from taintguard.cli import output, steering
from taintguard.core.errors import InputError
from taintguard.core.events import Pause

LONGEST_SECONDS = 24 * 3600


@click.command("pause")
@click.argument("seconds", metavar="[DURATION]", type=output.DURATION, required=False)
@click.option("--end", is_flag=True, help="End the pause now.")
@steering.session_option
@output.json_option
def command(seconds: float | None, end: bool, session: str | None, as_json: bool) -> None:
    """Let the session's calls through for a time, such as 90s, 15m or 2h.

    Labels still gather, calls are still audited, and the guard still guards itself.
    """
    if (seconds is None) != end:
        raise click.UsageError("Say for how long, as in `taintguard pause 15m`, or use --end.")
    if seconds and seconds > LONGEST_SECONDS:
        raise InputError("A pause lasts a day at most. For longer, set the policy's mode: observe.")
    with steering.opened(session) as desk:
        if seconds:
            desk.require_person()
            if not any(sink.pausable for sink in desk.monitor.policy_for(desk.root).sinks):
                raise InputError("No rule of this policy can be paused. Ask its administrator.")
        desk.monitor.handle(Pause(desk.session, seconds or 0))
        name, until = steering.short(desk.session), desk.state.paused_until if seconds else None
    if until:
        message = (
            f"The guard is paused in session {name} until {steering.clock(until)}; labels still "
            "gather. `taintguard pause --end` ends that sooner."
        )
    else:
        message = f"The guard is on in session {name}."
    output.report(as_json, message, session=desk.session, paused_until=until)
