"""`taintguard why`."""

import click

from taintguard.cli import output, steering
from taintguard.core.record import Record


@click.command("why")
@steering.session_option
@output.json_option
def command(session: str | None, as_json: bool) -> None:
    """Explain the last stop in this workspace, and the ways forward."""
    from taintguard.cli.steering.ways import ways_forward

    with steering.opened(session) as desk:
        stop = desk.last_stop()
        if stop is None:
            nothing = "No call has been stopped here." if desk.current else desk.no_session()
            output.report(as_json, nothing, stopped=False)
            return
        ways = ways_forward(desk, stop)
    if as_json:
        forward = [way._asdict() for way in ways]
        output.print_json({"stopped": True, **steering.as_json(stop), "ways_forward": forward})
        return
    output.say(f"{_what_happened(stop)} {steering.describe(stop)}")
    steering.print_effects(stop)
    if ways:
        output.say("Ways forward; after one, tell the agent to try again:", "bold")
        width = max(len(way.command) for way in ways)
        for way in ways:
            output.say(f"  {way.command:{width}}  {way.does}")
    else:
        output.say("No command lifts this stop. If you want it done, do it yourself.")


def _what_happened(stop: Record) -> str:
    if stop.enforced == "pass":
        return "In observe mode, the guard only noted"
    return "The guard asked about" if stop.enforced == "ask" else "The guard denied"
