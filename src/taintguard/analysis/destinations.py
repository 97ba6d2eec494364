"""Whose place a URL, host or address is."""

import ipaddress
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

import ada_url
import msgspec

from taintguard import knowledge
from taintguard.analysis.flow import HOLE
from taintguard.core.effects import Target, TargetKind

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*)://", re.IGNORECASE)
_BUCKET_SCHEMES = frozenset({"s3", "gs", "az", "r2", "oss"})
_ADDRESS = re.compile(r"(?:mailto:)?([^\s@/:<>,;\0]+@[^\s@/:<>,;.\0]+\.[^\s@/:<>,;\0]+(?<!\d))")
_NAMED_ADDRESS = re.compile(r"[^<>@]*<([^<>]+)>")
_SCP = re.compile(r"(?:[^\s@/:]+@)?(\[[0-9a-fA-F:]+\]|[^\s@/:]+):(?!\d+(?:[/?]|$))(.*)", re.DOTALL)
_AUTHORITY = re.compile(r"[^/?#]*")
_USER_AT_HOST = re.compile(
    r"[\w.+-]+@(?!v?\d[\w.-]*[a-z-])[\w\0-]+(?:\.[\w\0-]+)+(?::.*)?", re.DOTALL
)
_VERSION = re.compile(r"@v?\d+(?:\.\d+){0,2}$")
_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}(?:[:/].*)?", re.DOTALL)
_INNER_URL = re.compile(r"[=/](?:https?(?::|%3a)|(?<==)(?:/|%2f))(?:/|%2f)", re.IGNORECASE)
_REGIONAL_S3 = re.compile(r"^s3[.-][\w.-]+\.amazonaws\.com$")
_NO_NETWORK = frozenset({"file", "sqlite", "sqlite3", "unix", "data"})
_FILLER = "0unknown0"
_LONGEST_HEAD = 2048
_LOCAL_NAMES = frozenset({"localhost", "0.0.0.0", "[::]", "host.docker.internal"})


class _Alias(msgspec.Struct):
    host: str
    prefix: str = ""


class _Hosts(msgspec.Struct, forbid_unknown_fields=True):
    shared: dict[str, int]
    aliases: dict[str, _Alias]
    reference: frozenset[str]
    not_reference: frozenset[str]
    logins: frozenset[str]
    metadata: frozenset[str]


def destination(text: str) -> Target:
    """The owner of a URL, host, scp or git address, bucket or mail address.

    The name is empty where the text does not settle it.
    """
    text = text.strip()
    named = _NAMED_ADDRESS.fullmatch(text)
    if address := _ADDRESS.fullmatch(named[1] if named else text):
        # Lower case would turn some look-alikes, such as the Kelvin sign, into the real letter.
        whole = address[1].lower() if address[1].isascii() else address[1]
        return Target(TargetKind.ADDRESS, whole.rpartition("@")[2], whole)
    head = text if len(text) <= _LONGEST_HEAD else text[:_LONGEST_HEAD] + HOLE
    return Target(TargetKind.HOST, _owner(head), text)


def destination_for(program: str, text: str) -> Target:
    target = destination(text)
    is_login = target.kind is TargetKind.ADDRESS and program in _hosts().logins
    return destination(f"ssh://{text}") if is_login else target


def looks_like_destination(word: str) -> bool:
    """Whether a word is a URL, `user@host`, a mail address or an IP address, and nothing else."""
    if scheme := _SCHEME.match(word):
        return scheme[1].lower() not in _NO_NETWORK
    if len(word) > _LONGEST_HEAD:
        return False
    if "@" in word:
        return bool(_USER_AT_HOST.fullmatch(word)) and not _VERSION.search(word)
    return bool(_IP_ADDRESS.fullmatch(word))


def host_of(name: str) -> str:
    return name.partition("/")[0]


def is_local(name: str) -> bool:
    if name in _LOCAL_NAMES or name.endswith(".localhost"):
        return "/" not in name
    if not name.startswith(("127.", "[")):
        return False
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return False


def is_reference(target: Target) -> bool:
    """A URL that holds another may be passed on to it, by a redirect or a checker."""
    if _INNER_URL.search(target.value):
        return False
    labels = host_of(target.name).split(".")
    domains = {".".join(labels[start:]) for start in range(len(labels) - 1)}
    hosts = _hosts()
    return not domains.isdisjoint(hosts.reference) and domains.isdisjoint(hosts.not_reference)


def is_shared(host: str) -> bool:
    return host in _hosts().shared


def is_metadata_service(name: str) -> bool:
    return name in _hosts().metadata


def registrable(host: str) -> str:
    """The part of a host's name that someone registered: `a.b.example.co.uk` is `example.co.uk`."""
    if _IP_ADDRESS.fullmatch(host):
        return host
    return _public_suffixes().privatesuffix(host) or host


@lru_cache(maxsize=2048)
def _owner(text: str) -> str:
    if scheme := _SCHEME.match(text):
        rest = text[scheme.end() :]
        if scheme[1].lower() in _BUCKET_SCHEMES:
            bucket = rest.partition("/")[0]
            return "" if HOLE in bucket else f"{scheme[1].lower()}://{bucket}"
        if scheme[1].lower() in _NO_NETWORK:
            return ""
    elif scp := _SCP.fullmatch(text):
        rest = f"{scp[1]}/{scp[2].lstrip('/')}"
    else:
        rest = text
    authority = _AUTHORITY.match(rest)
    assert authority is not None
    # Clients disagree on which host such a URL names.
    if "\\" in authority[0] or authority[0].count("@") > 1 or rest.startswith(("/", ".", "~")):
        return ""
    known = re.sub(f":\\d*{HOLE}+$", "", authority[0]) + rest[authority.end() :]
    try:
        url = ada_url.URL("http://" + known.replace(HOLE, _FILLER))
    except ValueError:
        return ""
    host = url.hostname.rstrip(".")
    return "" if _FILLER in host else _with_owner(host, url.pathname)


def _with_owner(host: str, path: str) -> str:
    hosts = _hosts()
    parts = [part for part in unquote(path).lower().split("/") if part]
    host = _REGIONAL_S3.sub("s3.amazonaws.com", host)
    alias = hosts.aliases.get(host)
    if alias and (not alias.prefix or parts[:1] == [alias.prefix]):
        host, parts = alias.host, parts[bool(alias.prefix) :]
    depth = hosts.shared.get("/".join([host, *parts[:1]])) or hosts.shared.get(host, 0)
    owner = parts[:depth]
    if ".." in parts or any(_FILLER in part for part in owner):
        return host
    return "/".join([host, *owner]).removesuffix(".git") if owner else host


@cache
def _hosts() -> _Hosts:
    return knowledge.load("hosts.yaml", _Hosts)


@cache
def _public_suffixes() -> PublicSuffixList:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
