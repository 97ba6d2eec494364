"""`taintguard proxy`."""

import os
import re
import signal
import sys
from collections import ChainMap
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING

import click

from taintguard.proxy import clients
from taintguard.proxy.child import ChildServer
from taintguard.proxy.messages import report

if TYPE_CHECKING:
    import psutil

    from taintguard.proxy.door import Door
    from taintguard.proxy.relay import Upstream

_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):\s*([ -~]*?)\s*", re.ASCII)
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


@click.command("proxy", context_settings={"allow_interspersed_args": False})
@click.option("--name", required=True, help="The server's name. Its tools are mcp__NAME__TOOL.")
@click.option("--url", help="Reach the server over Streamable HTTP, in place of a COMMAND.")
@click.option("--header", multiple=True, metavar="'NAME: VALUE'", help="Send this to --url.")
@click.option(
    "--header-env", multiple=True, metavar="NAME=VARIABLE", help="The same, from the environment."
)
@click.option("--listen", type=click.IntRange(0, 65535), metavar="PORT", help="Serve HTTP here.")
@click.option("--scope", help="Share one lasting session with every proxy that has this scope.")
@click.option("--home", metavar="FOLDER", help="Use this in place of TAINTGUARD_HOME.")
@click.option("--accept-changes", is_flag=True, help="Trust the server's tools as they now are.")
@click.argument("server_command", metavar="[-- COMMAND...]", nargs=-1, type=click.UNPROCESSED)
def command(
    name: str,
    url: str | None,
    header: tuple[str, ...],
    header_env: tuple[str, ...],
    listen: int | None,
    scope: str | None,
    home: str | None,
    accept_changes: bool,
    server_command: tuple[str, ...],
) -> None:
    """Stand in for an MCP server, and guard what passes between it and its client."""
    if not name.strip() or not name.isprintable() or "__" in name:
        raise click.UsageError("--name needs a printable name without a double underscore.")
    if [bool(server_command), bool(url), accept_changes].count(True) != 1:
        raise click.UsageError("Give one of: -- COMMAND, --url URL, --accept-changes.")
    if (header or header_env) and not url:
        raise click.UsageError("Headers are only for --url.")
    if home:
        os.environ["TAINTGUARD_HOME"] = home
    if accept_changes:
        _accept_changes(name)
        return
    headers = dict(map(_header, (*header, *map(_from_environment, header_env))))

    def reach(credentials: Mapping[str, str]) -> Upstream:
        if not url:
            return ChildServer(server_command)
        from taintguard.proxy.remote import RemoteServer

        return RemoteServer(url, ChainMap(headers, credentials))  # type: ignore[arg-type]

    for number in _ENDING_SIGNALS:
        signal.signal(number, _end)
    if listen is None:
        _serve_stdio(name, scope, reach)
    else:
        _serve_http(name, scope, reach, listen)


def _serve_stdio(
    name: str, scope: str | None, reach: Callable[[Mapping[str, str]], Upstream]
) -> None:
    session = clients.session_of(clients.starter(), scope)
    with closing(reach({})) as upstream:  # The server starts while the engine loads.
        from taintguard.proxy import stdio
        from taintguard.proxy.door import Door
        from taintguard.runtime.local import open_monitor

        stdio.serve(Door(open_monitor(), name, session), upstream)


def _serve_http(
    name: str, scope: str | None, reach: Callable[[Mapping[str, str]], Upstream], port: int
) -> None:
    from taintguard.proxy.door import Door
    from taintguard.proxy.listener import Listener
    from taintguard.runtime.local import open_monitor

    monitor = open_monitor()

    def connect(client: psutil.Process, credentials: Mapping[str, str]) -> tuple[Door, Upstream]:
        return Door(monitor, name, clients.session_of(client, scope)), reach(credentials)

    with Listener(port, connect) as listener:
        report(f"Serving {name} at http://{listener.hosts[0]}/mcp")
        listener.serve_forever()


def _accept_changes(name: str) -> None:
    from taintguard.proxy import pins
    from taintguard.runtime.stores import open_store

    with closing(open_store()) as store:
        pins.forget(store, name)
    click.echo(f"The tools that {name} lists next count as first seen. Restart its client.")


def _header(line: str) -> tuple[str, str]:
    if found := _HEADER.fullmatch(line):
        return found[1].title(), found[2]
    raise click.UsageError("A header is written 'Name: value', on one line and in ASCII.")


def _from_environment(pair: str) -> str:
    header, _, variable = pair.partition("=")
    if variable not in os.environ:
        raise click.UsageError("--header-env needs NAME=VARIABLE, with a variable that is set.")
    return f"{header}: {os.environ[variable]}"


def _end(number: int, frame: object) -> None:
    for each in _ENDING_SIGNALS:  # A second signal must not cut short the ending of the server.
        signal.signal(each, signal.SIG_IGN)
    sys.exit(128 + number)
