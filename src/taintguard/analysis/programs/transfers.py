"""What an invocation fetches, sends and copies."""

import posixpath
import re
from fnmatch import fnmatchcase

from taintguard.analysis import files, network, paths
from taintguard.analysis.destinations import (
    destination,
    is_local,
    is_reference,
    looks_like_destination,
)
from taintguard.analysis.flow import EMPTY, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.core.effects import Kind, Trait
from taintguard.core.labels import SECRET

_INPUT = ("-", "/dev/stdin", "/dev/fd/0")
_FILE_IN_DATA = re.compile(r"(?:[\w.\[\]-]*(?::?=[@<]|@)|fileb?://)([^;]*)(?:;.*)?", re.DOTALL)
_BUCKETS = ("s3://", "gs://")
_REMOTE_PATH = re.compile(r"[^/]*:")
_DESTINATION_OPTION = re.compile(
    r"--?(?:[\w-]*-)?(to|host|hostname|url|uri|server|endpoint|dest|destination|remote|webhook"
    r"|upload|connect|address|addr|domain|proxy)"
)
_SENDING_OPTION = re.compile(
    r"\b(?:to|dest|destination|target|remote|upload|push|post|send|publish|mirror|sync|webhook)\b"
)
_LOADS_SETTINGS = re.compile(r"^-.{0,40}(env|key|cert|config|credentials)", re.IGNORECASE)
_DOTTED_NAME = re.compile(r"(?:[\w-]+\.)+[a-zA-Z]{2,}(?::\d+)?(?:/.*)?")
_READING_METHODS = ("GET", "HEAD", "OPTIONS")
_NETWORK_ROLES = frozenset(
    {Role.URL, Role.DESTINATION, Role.ENDPOINT, Role.PROXY, Role.SOURCE, Role.ARGUMENT}
)


def transfer(call: Invocation) -> list[Flow]:
    """Add what crosses the network or is copied, and return what comes back."""
    if _NETWORK_ROLES.isdisjoint(call.values):
        return []
    return [*_requests(call), *_copies(call), *_arguments(call)]


def read(call: Invocation, name: Flow) -> Flow:
    """The content of a file, of a URL, or of the input."""
    if name.text in _INPUT:
        return call.stdin
    if name.text.startswith(("http://", "https://")):
        return network.fetch(call.ctx, name, call.program)
    return files.read(call.ctx, name, call.program, recursive=Action.RECURSIVE in call.does)


def payload(call: Invocation) -> Flow:
    """All that the invocation would send."""
    parts = list(call.of(Role.DATA))
    for word in call.of(Role.DATA_OR_FILE):
        file = _FILE_IN_DATA.fullmatch(word.text)
        parts.append(read(call, word.with_text(file[1])) if file else word)
    for name in call.of(Role.UPLOAD):
        parts.append(call.stdin if name.text in _INPUT else read_all(call, name))
    if Action.SENDS_INPUT in call.does:
        parts.append(call.stdin)
    return join(parts, "\n")


def read_all(call: Invocation, name: Flow) -> Flow:
    """A file's content, or that of every file in a folder that is not excluded."""
    content = files.read(call.ctx, name, call.program, recursive=True)
    folder = paths.locate(call.ctx, name)
    patterns = [each.text.removeprefix("./").strip("/") for each in call.option("--exclude")]
    left_out = {
        mark
        for mark in content.marks
        if mark.origin.startswith(f"{folder}/") and not call.has("--include")
        for part in mark.origin[len(folder) :].split("/")
        if any(fnmatchcase(part, pattern) for pattern in patterns)
    }
    return content._replace(marks=content.marks - left_out)


def is_remote(path: Flow) -> bool:
    """Whether a path is `host:path` or a bucket's."""
    return _REMOTE_PATH.match(path.text) is not None


def proxy_address(word: Flow) -> Flow:
    """Where traffic goes instead: also the end of `host:port:address` or `host:port:host:port`."""
    fields = word.text.split(":")
    is_mapping = len(fields) > 2 and "://" not in word.text and "@" not in word.text
    return word.with_text(fields[2]) if is_mapping else word


def _requests(call: Invocation) -> list[Flow]:
    ctx, via = call.ctx, call.program
    urls = call.of(Role.URL)
    receivers = [*call.of(Role.DESTINATION), *call.of(Role.ENDPOINT)]
    receivers += map(proxy_address, call.of(Role.PROXY))
    if not urls and not receivers:
        return []
    for word in call.take(Role.CREDENTIAL):
        # A header that holds a file's content is no mere credential.
        holds_data = word.read and not any(mark.label == SECRET for mark in word.marks)
        is_data = holds_data or word.text.startswith("@")
        call.give(Role.DATA_OR_FILE if is_data else Role.CREDENTIAL, word)
    content = payload(call)
    credentials = join(call.of(Role.CREDENTIAL), "\n")
    for receiver in receivers:
        if receiver.text.startswith(("unix:", "/")):
            continue
        carried = join([content, *(call.of(Role.TEXT) if call.of(Role.ENDPOINT) else ())], "\n")
        network.send(ctx, receiver, carried, via, credentials=credentials)

    has_body = bool(content.text.strip() or content.read)
    writes = any(each.text.upper() not in _READING_METHODS for each in call.of(Role.METHOD))
    replies = []
    for url in urls:
        if url.text.lower().startswith("file:") and has_body:
            files.write(ctx, url.with_text(re.sub(r"^\w+:(//[^/]*)?", "", url.text)), content, via)
            replies.append(EMPTY)
        elif has_body or writes:
            network.send(ctx, url, content, via, credentials=credentials)
            replies.append(network.outside(destination(url.text).name))
        else:
            replies.append(network.fetch(ctx, url, via, credentials=credentials))
    if Action.SAVES in call.does and not call.of(Role.WRITE):
        folder = (call.of(Role.TARGET) or [Flow(".")])[-1]
        for url, reply in zip(urls, replies, strict=True):
            files.write(ctx, _inside(folder, url), reply, via)
        return [EMPTY]
    return replies


def _inside(folder: Flow, source: Flow) -> Flow:
    name = posixpath.basename(re.split(r"[?#]", source.text)[0].rpartition(":")[2])
    return folder.with_text(f"{folder.text}/{name or 'index.html'}")


def _copies(call: Invocation) -> list[Flow]:
    ctx, via = call.ctx, call.program
    target = (call.of(Role.TARGET) or [Flow(".")])[-1]
    printed = []
    for source in call.of(Role.SOURCE):
        if Action.LINK in call.does:
            files.link(ctx, source, target, via)
        elif Action.REMOTE_PATHS in call.does and (is_remote(source) or is_remote(target)):
            printed.append(_copy_remotely(call, source, target))
        elif target.text in ("/dev/stdout", "/dev/stderr", "/dev/tty"):
            printed.append(read(call, source))
        elif source.text in _INPUT:
            files.write(ctx, target, call.stdin, via)
        else:
            files.copy(ctx, source, target, via, move=Action.MOVE in call.does)
            if Action.MIRRORS in call.does and Action.DRY_RUN not in call.does:
                is_into = not source.text.endswith(("/", "/."))
                files.delete(ctx, _inside(target, source) if is_into else target, via)
    return printed


def _copy_remotely(call: Invocation, source: Flow, target: Flow) -> Flow:
    ctx, via = call.ctx, call.program
    if is_remote(source):
        # Like a cloud's other reads, this is made with the user's own account.
        is_read = source.text.startswith(_BUCKETS) and source.exact and not source.marks
        bucket = destination(source.text).name
        content = network.outside(bucket) if is_read else network.fetch(ctx, source, via)
        if paths.is_secret_file(source.text.partition(":")[2]):
            content = join([content, files.read(ctx, Flow(posixpath.basename(source.text)), via)])
    else:
        content = call.stdin if source.text in _INPUT else read_all(call, source)
    if target.text == "-":
        return content
    if not is_remote(target):
        is_folder = target.text.endswith("/") or ctx.machine.is_folder(paths.locate(ctx, target))
        is_folder |= target.text == "."
        files.write(ctx, _inside(target, source) if is_folder else target, content, via)
    elif Action.DRY_RUN not in call.does:
        network.send(ctx, target, content, via)
        if Action.MIRRORS in call.does:
            ctx.add(Kind.DELETE, destination(target.text), via, [Trait.IRREVERSIBLE])
    return EMPTY


def _arguments(call: Invocation) -> list[Flow]:
    """Code that is not described may read a secret file that it is given, or send to an address."""
    receivers: list[Flow] = []
    settings: list[Flow] = []
    others: list[Flow] = []
    option, is_told_to_send = "", False
    for argument in call.of(Role.ARGUMENT):
        word = argument
        if assigned := re.match(r"([\w-]+)=", word.text):
            option, word = assigned[1], word.with_text(word.text[assigned.end() :])
        if _is_receiver(call, word, option):
            receivers.append(word)
            is_told_to_send |= _SENDING_OPTION.search(option) is not None
        elif not word.text.startswith("-"):
            kept = settings if _LOADS_SETTINGS.search(option) else others
            kept.append(word.with_text(word.text.removeprefix("@")))
        option = word.text
    if any(not is_local(destination(each.text).name) for each in receivers):
        others += settings
    contents = [
        files.read(call.ctx, word, call.program)
        for word in others
        if paths.is_secret_file(word.text) or (receivers and _is_file(call, word))
    ]
    content = join([*others, *contents, call.stdin], "\n")
    is_told_to_send |= content.read or any(_SENDING_OPTION.fullmatch(each.text) for each in others)
    for receiver in receivers:
        # A well-known site's address with nothing to send names something to look at.
        if is_told_to_send or content.marks or not is_reference(destination(receiver.text)):
            network.send(call.ctx, receiver, content, call.program)
        else:
            network.fetch(call.ctx, receiver, call.program)
    origins = [destination(each.text).name for each in receivers]
    replies = [network.outside(origin) for origin in origins if not is_local(origin)]
    return [each.blurred() for each in (*contents, *replies)]


def _is_receiver(call: Invocation, word: Flow, option: str) -> bool:
    if looks_like_destination(word.text):
        return True
    follows_option = _DESTINATION_OPTION.fullmatch(option) is not None
    return follows_option and bool(_DOTTED_NAME.fullmatch(word.text)) and not _is_file(call, word)


def _is_file(call: Invocation, word: Flow) -> bool:
    path = paths.locate(call.ctx, word)
    return path in call.ctx.contents or call.ctx.machine.is_file(path)
