"""Wrapping and unwrapping one server's entry."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

import msgspec

from taintguard import knowledge
from taintguard.proxy.messages import Json, part
from taintguard.proxy.wrapping.documents import Document, Keys

REPLACED = "TAINTGUARD_REPLACED"
"""The variable that keeps, for unwrapping, what the entry of a remote server said."""
_HEADER_VARIABLE = "TAINTGUARD_HEADER_"
_LOOPBACK_URL = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])([:/]|$)")


class Table(msgspec.Struct, frozen=True):
    path: Keys
    one_list: bool = False
    """The program and its arguments are one list."""
    type: str = "stdio"
    environment: str = "env"


class Remote(msgspec.Struct, frozen=True):
    urls: Keys
    headers: Keys
    types: Keys
    signs_in: Keys


class Clients(msgspec.Struct, frozen=True):
    files: dict[str, tuple[str, ...]]
    folders: dict[str, str]
    tables: tuple[Table, ...]
    remote: Remote


class Server(NamedTuple):
    keys: Keys
    entry: Json
    table: Table

    @property
    def name(self) -> str:
        return self.keys[-1]

    @property
    def words(self) -> list[Any]:
        """Its command line. Empty if it has none, or one that is misshapen."""
        command, args = self.entry.get("command"), self.entry.get("args", [])
        if self.table.one_list:
            return command if isinstance(command, list) else []
        return [command, *args] if command and type(command) is str and type(args) is list else []

    @property
    def is_wrapped(self) -> bool:
        words = self.words
        return words[1:2] == ["proxy"] and PurePath(str(words[0])).stem == "taintguard"

    @property
    def url(self) -> str:
        return next((str(self.entry[k]) for k in clients().remote.urls if self.entry.get(k)), "")

    @property
    def headers(self) -> Json:
        return {k: v for key in clients().remote.headers for k, v in part(self.entry, key).items()}


@cache
def clients() -> Clients:
    return knowledge.load("mcp_clients.yaml", Clients)


def servers(data: object) -> Iterator[Server]:
    for table in clients().tables:
        for keys, entry in _objects_at(data, (*table.path, "*")):
            if "command" in entry or any(key in entry for key in clients().remote.urls):
                yield Server(keys, entry, table)


def obstacle(server: Server, *, every_remote: bool) -> str:
    """Why the server would stop working behind the proxy, if it would or might."""
    entry, remote = server.entry, clients().remote
    if "command" in entry:
        if not server.words:
            return "its command or its arguments are misshapen"
        is_line = len(server.words) == 1 and " " in server.words[0] and not server.table.one_list
        if is_line and not PurePath(server.words[0]).is_absolute():
            return "its command holds spaces; move its arguments to `args`"
        return ""
    is_sse = server.url.partition("?")[0].rstrip("/").endswith("/sse")
    if is_sse or entry.get("type", remote.types[0]) not in remote.types:
        return "it does not speak Streamable HTTP"
    if any(entry.get(key) for key in remote.signs_in):
        return "the client signs in to it by itself"
    if not (every_remote or server.headers or _LOOPBACK_URL.match(server.url)):
        return "the client may sign in to it by itself; if it needs no sign-in, use --all"
    return ""


def wrap(document: Document, server: Server, proxy: list[str]) -> None:
    """`proxy` is the command line that starts one, without its name and its server."""
    keys, words = server.keys, [*proxy, "--name", re.sub(r"__+", "_", server.name)]
    if not server.words:
        _wrap_remote(document, server, words)
    elif server.table.one_list:
        document.prepend((*keys, "command"), [*words, "--"])
    else:
        args = [*words[1:], "--", server.words[0]]
        document.put((*keys, "command"), words[0])
        if "args" in server.entry:
            document.prepend((*keys, "args"), args)
        else:
            document.put((*keys, "args"), args)


def unwrap(document: Document, server: Server) -> bool:
    """Returns false for a proxy that was set up by hand and names no command."""
    keys, words = server.keys, server.words
    if REPLACED in part(server.entry, server.table.environment):
        _unwrap_remote(document, server)
        return True
    if "--" not in words[:-1]:
        return False
    program = words.index("--") + 1
    if server.table.one_list:
        document.drop_first((*keys, "command"), program)
        return True
    document.put((*keys, "command"), words[program])
    if words[program + 1 :]:
        document.drop_first((*keys, "args"), program)
    else:
        document.remove((*keys, "args"))
    return True


def _wrap_remote(document: Document, server: Server, words: list[str]) -> None:
    keys, entry, table = server
    remote = clients().remote
    spelled = ("type", "args", table.environment, *remote.urls, *remote.headers)
    replaced = {key: entry[key] for key in entry if key in spelled}
    words, environment = [*words, "--url", server.url], {}
    # Every user of the machine can read a command line, so credentials go in the environment.
    for number, (header, value) in enumerate(server.headers.items(), 1):
        environment[f"{_HEADER_VARIABLE}{number}"] = value
        words += ["--header-env", f"{header}={_HEADER_VARIABLE}{number}"]
    local: Json = {"type": table.type} if "type" in entry else {}
    local |= {"command": words} if table.one_list else {"command": words[0], "args": words[1:]}
    local[table.environment] = environment | {REPLACED: json.dumps(replaced)}
    _exchange(document, keys, list(replaced), local)


def _unwrap_remote(document: Document, server: Server) -> None:
    keys, entry, table = server
    replaced = json.loads(str(entry[table.environment][REPLACED]))
    if not isinstance(replaced, dict):
        raise ValueError(f"{REPLACED} is not a JSON object")
    local = [key for key in ("type", "command", "args", table.environment) if key in entry]
    _exchange(document, keys, local, replaced)


def _exchange(document: Document, keys: Keys, old: list[str], new: Json) -> None:
    for key, value in new.items():
        document.put((*keys, key), value)
    for key in old:
        if key not in new:
            document.remove((*keys, key))


def _objects_at(value: object, pattern: Keys) -> Iterator[tuple[Keys, Json]]:
    if not isinstance(value, dict):
        return
    if not pattern:
        yield (), value
        return
    for key in value if pattern[0] == "*" else pattern[:1]:
        for keys, found in _objects_at(value.get(key), pattern[1:]):
            yield (key, *keys), found
