"""`taintguard prune`."""

from dataclasses import replace

import click

from taintguard.cli import output, store_options
from taintguard.runtime.stores.retention import MEGABYTE


@click.command("prune")
@click.option("--older-than", type=output.DURATION, help="Remove what is older than 12h, 30d...")
@click.option(
    "--max-mb",
    type=click.FloatRange(0, min_open=True),
    help="Remove the oldest until the store holds about this much.",
)
@click.option(
    "--accept-losses",
    is_flag=True,
    help="Remove nothing, and let unknown sessions start clean again after a loss.",
)
@output.json_option
@store_options.store_option
def command(
    older_than: float | None,
    max_mb: float | None,
    accept_losses: bool,
    as_json: bool,
    url: str | None,
) -> None:
    """Remove old sessions and records, of every tenant.

    A pruned session that resumes holds every label.
    """
    if accept_losses and (older_than is not None or max_mb or as_json):
        raise click.UsageError("Use --accept-losses on its own.")
    with store_options.opened(url) as store:
        if accept_losses:
            store.accept_losses()
            output.say("Unknown sessions can start clean again.")
            return
        usual = store.upkeep.retention
        removed = store.prune(
            replace(
                usual,
                seconds=usual.seconds if older_than is None else older_than,
                size=max_mb * MEGABYTE if max_mb else usual.size,
            )
        )
    if as_json:
        output.print_json(removed._asdict())
    else:
        output.say(removed)
