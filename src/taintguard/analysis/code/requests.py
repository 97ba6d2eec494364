"""Library calls, and changes to a web page, that reach another machine."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from taintguard.analysis import files, network, paths
from taintguard.analysis.code.invocation import OTHER, Invocation
from taintguard.analysis.code.value import (
    Value,
    Values,
    flow_of,
    flows_of,
    merge,
    plain,
    reachable,
)
from taintguard.analysis.destinations import destination, is_local, looks_like_destination
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join

if TYPE_CHECKING:
    from taintguard.analysis.code.process import Process

_READING_METHODS = ("get", "head", "options")
_INSIDE_THE_BROWSER = ("data:", "blob:", "about:")
_ABSOLUTE_URL = re.compile(r"\s*(?:[a-z][\w+.-]*:|[/\\]{2}|/?\0)", re.IGNORECASE)
_URL_IN_MARKUP = re.compile(r"""(?:=|url\()\s*["']?((?:https?:)?//[^\s"'<>)]+)""", re.IGNORECASE)


def _addresses(call: Invocation) -> list[Flow]:
    """Each URL or host of a call. A socket's address is the first item of a pair."""
    given = call.roles["url"] or call.roles["base"]
    urls = flows_of(merge(v for each in given for v in (each.items or [(each,)])[0])) or [OPAQUE]
    client = call.receiver.fields if call.receiver else None
    bases = flows_of(call.roles["base"] + (client or {}).get("base", ()))
    relative = [url for url in urls if "://" not in url.text and call.roles["url"]]
    if bases and relative:
        based = [join([base, url], "/") for base in bases for url in relative]
        urls = [*based, *(url for url in urls if url not in relative)]
    if call.roles["query"]:
        query = call.content("query").blurred()
        urls = [join([url, query], "?") for url in urls]
    return urls


def _reach(process: Process, url: Flow, content: Flow | None, credentials: Flow = EMPTY) -> Flow:
    ctx, via = process.ctx, process.script.via
    process.evaluator.spend(20)
    if process.script.language == "browser":
        stays = not _ABSOLUTE_URL.match(url.text) or url.text.startswith(_INSIDE_THE_BROWSER)
        if stays and not (content and content.text and content.marks):
            return Flow(HOLE, read=True)  # the page's own site, which the tool acts on anyway
        url = url.with_text(HOLE if stays else re.sub(r"^\s*[/\\]{2}", "https://", url.text))
    host = destination(url.text).name
    if process.path and not host and not url.decoded:
        # An application uses its own keys with the service that its configuration names.
        url, credentials = url._replace(marks=url.marks - process.settings), EMPTY
        content = content and content._replace(marks=content.marks - process.settings)
    if content is None:
        return network.fetch(ctx, url, via, credentials=credentials)
    network.send(ctx, url, content, via, credentials=credentials)
    return network.outside(host)


def _request(call: Invocation) -> Values:
    session = flow_of(call.receiver.contents()) if call.receiver else EMPTY
    headers = join([call.content("credentials"), session], "\n")
    keys = frozenset(mark for mark in headers.marks if mark in call.process.settings)
    # A variable in a header authenticates. Anything else that is marked is being sent.
    extra = join([call.content(OTHER), headers._replace(marks=headers.marks - keys)])
    methods = [method.text.lower() for method in call.options("method")]
    has_body = bool(call.content("content").text)
    sends = has_body or extra.marks or any(method not in _READING_METHODS for method in methods)
    content = join([call.content("content"), extra._replace(text="", read=bool(extra.marks))])
    credentials = headers._replace(marks=keys)
    results = []
    for url in _addresses(call):
        reply = _reach(call.process, url, content if sends else None, credentials)
        for path in call.options("to") if call.roles["to"] else ():
            files.write(call.ctx, path, reply, call.via)
        results += [Value(reply), *([call.made(url)] if call.entry.returns else ())]
    return merge(results)


def _client(call: Invocation) -> Values:
    """A session: its settings go with each request that is made through it."""
    if call.entry.returns == "<stored>":
        return (call.process.thing("<stored>"),)
    base = merge(call.roles["base"] + call.roles["url"])
    held = merge(call.roles["credentials"] + call.roles[OTHER] + call.roles["query"])
    return (Value(name=call.entry.returns, fields={"base": base} if base else {}, held=held),)


def _connect(call: Invocation) -> Values:
    addresses = _addresses(call)
    if call.receiver and call.receiver.name == "<connection>":
        call.receiver.flow = addresses[0]
    for address in addresses if call.roles["url"] or call.roles["base"] else ():
        _reach(call.process, address, call.content(OTHER).blurred())
    return merge(Value(address, "<connection>") for address in addresses)


def _transmit(call: Invocation) -> Values:
    """Any use of an open connection."""
    connection = call.receiver or Value()
    given = [value for value in call.arguments.all() if not value.function]
    if given and not call.entry.given:
        _reach(call.process, connection.flow, flow_of(given))
    return plain(network.outside(destination(connection.flow.text).name))


def follow_operands(call: Invocation, content: Flow) -> Flow:
    """What a function that is not described may do with a secret file or a URL."""
    words = [
        value.flow for value in reachable(call.arguments.all()) if 3 < len(value.flow.text) < 999
    ]
    for word in words:
        if re.fullmatch(r"\S*[./]\S*", word.text) and paths.is_secret_file(word.text):
            content = join([content, files.read(call.ctx, word, call.via)]).blurred()
    direct = [value.flow for value in call.arguments.all()]
    for word in words if content.marks else direct:
        is_url = "://" in word.text or content.marks
        if is_url and " " not in word.text and looks_like_destination(word.text):
            is_sent = content.marks and not is_local(destination(word.text).name)
            reply = _reach(call.process, word, content if is_sent else None)
            content = join([content, reply]).blurred()
    return content


def store_in_page(process: Process, owner: Value, key: Flow, values: Values) -> None:
    """Setting `src`, `location` or markup makes the browser load what it names."""
    for value in flows_of(values):
        if process.library.listed("loading", key.text.lower()) or not key.exact:
            if key.exact or value.marks or "//" in value.text:
                _reach(process, value, None)
        else:
            for url in _URL_IN_MARKUP.findall(value.text):
                _reach(process, value.with_text(url), None)
            if value.marks and owner.name:
                process.printed.append(value)  # what is put into the page can be read from it


ACTIONS: dict[str, Callable[[Invocation], Values]] = {
    "request": _request,
    "client": _client,
    "connect": _connect,
    "transmit": _transmit,
}
