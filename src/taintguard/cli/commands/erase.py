"""`taintguard erase`."""

import click

from taintguard.cli import output, store_options


@click.command("erase")
@click.argument("session", required=False)
@click.option("--all", "whole_tenant", is_flag=True, help="Erase all that the tenant has.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@output.json_option
@store_options.store_option
@store_options.tenant_option
def command(
    session: str | None, whole_tenant: bool, yes: bool, as_json: bool, url: str | None, tenant: str
) -> None:
    """Erase a session's log and records, or a whole tenant's.

    SESSION is its id, or the start of its key. An erased session that resumes holds every label.
    """
    if (session is None) != whole_tenant:
        raise click.UsageError("Name one session, or use --all.")
    with store_options.opened(url, tenant) as store:
        key = None if session is None else store_options.session_key(store, session)
        if not yes:
            what = f"session {key}" if key else "every session"
            whose = f" of tenant {output.printable(tenant)}" if tenant else ""
            click.confirm(f"Erase {what}{whose}? This can't be undone.", abort=True, err=True)
        removed = store.upkeep.erase(key)
    if as_json:
        output.print_json(removed._asdict())
    else:
        output.say(removed)
