"""Clients of databases and sockets, whose addresses have a grammar of their own."""

import re

from taintguard.analysis import files, network, paths
from taintguard.analysis.code.sql import read_sql
from taintguard.analysis.destinations import destination, looks_like_destination
from taintguard.analysis.flow import EMPTY, HOLE, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import perform
from taintguard.analysis.programs.transfers import read
from taintguard.core.effects import Target, TargetKind

_METHOD = re.compile(r"(?i)get|head|options|post|put|patch|delete")
_HEADER = re.compile(r"[\w-]+:(?!=)")
_OPENS_AS_PROGRAM = (".app", ".command", ".pkg", ".dmg", ".desktop", ".sh")
_PUT = re.compile(r"\bm?put +(?:-\w+ +)*[\"']?([^\s;\"']+)")
_CONNECTS = re.compile(r"(tcp|udp|ssl|openssl|sctp|dtls|socks|proxy)[\w-]*")


def database(call: Invocation) -> Flow:
    """Statements come from options, files, operands or the input."""
    statements = [*call.take(Role.CODE), *(_script(call, each) for each in call.take(Role.SCRIPT))]
    sql = join(statements or [call.stdin], ";\n")
    target = _database(call)
    is_the_projects = sql.read and not (sql.text.strip(f"{HOLE};\n") or sql.marks or sql.decoded)
    rows = (
        read_sql(call.ctx, sql, target, call.program) if sql.text and not is_the_projects else EMPTY
    )
    call.stdin = rows
    call.take(Role.TEXT)
    return perform(call)


def _script(call: Invocation, path: Flow) -> Flow:
    content = read(call, path)
    text = None if content.marks else files.text_of(call.ctx, paths.locate(call.ctx, path))
    return content if text is None else content.with_text(text)


def _database(call: Invocation) -> Target:
    if file := call.take(Role.TARGET):
        if paths.is_secret_file(file[0].text):
            call.give(Role.READ, file[0])
        return Target(TargetKind.PATH, paths.locate(call.ctx, file[0]))
    urls = [word for word in call.of(Role.TEXT) if "://" in word.text]
    urls += [
        word.with_text(host[1])
        for word in call.of(Role.TEXT)
        if (host := re.search(r"\bhost(?:addr)?=(\S+)", word.text))
    ]
    return _server(call, urls)


def data_store(call: Invocation) -> Flow:
    _server(call, [word for word in call.of(Role.VALUE) if "://" in word.text])
    return perform(call)


def _server(call: Invocation, urls: list[Flow]) -> Target:
    # A host that comes whole from a variable is the user's own setting.
    hosts = [each for each in (*call.take(Role.ENDPOINT), *urls) if destination(each.text).name]
    hosts = [each for each in hosts if not each.text.startswith("/")]
    if not hosts:
        return call.place
    call.give(Role.DESTINATION, *(each._replace(marks=frozenset()) for each in hosts))
    return destination(hosts[-1].text)


def file_transfer(call: Invocation) -> Flow:
    """`sftp` and its kin are told what to upload by commands of their own."""
    for commands in (call.stdin, *call.of(Role.DATA)):
        call.give(Role.UPLOAD, *map(commands.with_text, _PUT.findall(commands.text)))
    return perform(call)


def httpie(call: Invocation) -> Flow:
    """`http [METHOD] URL [Header:value] [field=value] [field@file]`."""
    words = call.take(Role.TEXT)
    if len(words) > 1 and _METHOD.fullmatch(words[0].text):
        call.give(Role.METHOD, words.pop(0))
    for url in words[:1]:
        call.give(Role.URL, url.with_text(re.sub(r"^:", "localhost:", url.text)))
    for item in words[1:]:
        call.give(Role.CREDENTIAL if _HEADER.match(item.text) else Role.DATA_OR_FILE, item)
    return perform(call)


def lookup(call: Invocation) -> Flow:
    """A name, and a server after `@`, both receive the query."""
    for word in call.take(Role.TEXT):
        if not word.text.startswith("+") and ("." in word.text or not word.exact):
            call.give(Role.DESTINATION, word.with_text(word.text.removeprefix("@")))
            call.give(Role.DATA, word)
    return perform(call)


def opener(call: Invocation) -> Flow:
    """A URL goes to a browser, and a downloaded file may be a program."""
    for word in call.take(Role.TEXT):
        if looks_like_destination(word.text):
            network.fetch(call.ctx, word, call.program)
        elif word.text.endswith(_OPENS_AS_PROGRAM):
            call.give(Role.SCRIPT, word)
    return perform(call)


def bucket(call: Invocation) -> Flow:
    name = call.last("--bucket")
    call.give(Role.DESTINATION, name.with_text(f"s3://{name.text}"))
    return perform(call)


def socat(call: Invocation) -> Flow:
    for word in call.take(Role.TEXT):
        kind, colon, rest = word.text.partition(":")
        kind, address = kind.lower(), word.with_text(rest.partition(",")[0])
        if "listen" in kind or kind.endswith("-l"):
            if not re.search(r"bind=(127\.|localhost)", rest) and not kind.startswith("unix"):
                call.does.add(Action.EXPOSES)
        elif colon and _CONNECTS.fullmatch(kind):
            call.give(Role.DESTINATION, address)
        elif kind in ("exec", "system", "shell"):
            call.does.add(Action.UNKNOWN)
        elif kind in ("open", "file", "gopen") or "/" in kind:
            call.give(Role.UPLOAD, address if colon else word)
    return perform(call)
