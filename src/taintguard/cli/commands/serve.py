"""`taintguard serve`."""

import click

from taintguard.core.errors import TaintGuardError
from taintguard.hooks.server import supervisor


@click.command("serve")
def command() -> None:
    """Run the resident server in the foreground, for a service manager.

    Without this, the first hook event starts it.
    """
    try:
        served = supervisor.serve(detach=False)
    except OSError as error:
        raise TaintGuardError(f"The server can't start: {error}.") from None
    if not served:
        raise TaintGuardError("The server is running already. `taintguard stop` ends it.")
