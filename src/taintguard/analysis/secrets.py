"""Finds the secrets in a text, and knows who issued them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from taintguard import knowledge
from taintguard.analysis.destinations import host_of, is_local
from taintguard.analysis.environment import is_secret_name
from taintguard.core.labels import Mark
from taintguard.core.policy import matches_any

if TYPE_CHECKING:
    import re2

MAX_SECRETS = 500
"""The most that are reported of one text."""


class Secret(NamedTuple):
    name: str
    """Its variable or its kind. This is stored and shown."""
    value: str
    issuer: str = ""


class _Issuer(msgspec.Struct, forbid_unknown_fields=True):
    rotate: str
    tokens: dict[str, str] = {}
    names: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()


class _Knowledge(msgspec.Struct, forbid_unknown_fields=True):
    issuers: dict[str, _Issuer]
    rotate: str
    placeholders: list[str]
    made_up: list[str]
    not_secret_names: list[str]


_NAME_ENDS = r"(?i:key|token|secret|passw(?:or)?d|pass|pwd|passphrase|credentials?|auth|_pat)"
_ASSIGNED = rf"""{_NAME_ENDS}["']?[ \t]*[:=][ \t]*["']?[^\s"'`,;(){{}}<>\[\]\\]{{8,}}"""
_PRIVATE_KEY = r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----"
_URL_PASSWORD = r"""://[^\s:/@"']*:[^\s/@"']+@[\w.-]+"""
_NAME_BEFORE = re.compile(r"[\w.-]*")
_ASSIGNMENT = re.compile(r"""(\w+)["']?[ \t]*[:=][ \t]*(["']?)(.*)""", re.DOTALL)
_SETTING = re.compile(
    r"""(?<![\w.-])([A-Za-z_][\w.-]{0,79})["']?(?:[ \t]*[:=][ \t]*|(?<=password) +)"""
    r"""(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"']+))"""
)
_PUBLIC_NAME = re.compile(r"(?i)(?:client|app|project|account|tenant)_?id$|public|(?:sha|commit)$")
_KEY_LINE = re.compile(r"[A-Za-z0-9+/]{40,}")
_LONGEST_KEY = 16_384
_LONGEST_NAME = 80
_CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|[.-]")
_CODE = re.compile(r"[A-Za-z_$][\w$]*(?:[?!]?(?:\.|->|::)[A-Za-z_]\w*)+!?|[$%@&*#/~.].*|.*://.*")
_EXPRESSION = re.compile(r"[A-Za-z_][A-Za-z_.?]*(?:[(\[]|(?<=\w)\.\w+[,;]$)")
_NOT_A_VALUE = re.compile(
    r"[$<{%/~].*|\./.*|\w+://[^@?]*|\d+(?:[.:]\d+)+|true|false|localhost", re.I
)
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}")
_SPELT_OUT = re.compile(r"[a-z_-]+|[A-Z]*(?:[_-][A-Z]*)+")
_IDENTIFIER = re.compile(r"[a-z]\w{0,16}(?:[A-Z][a-z]{2,}|_[a-z]{3,})")
_DIGEST = re.compile(r"[0-9a-f-]+")
_REPEATS = re.compile(r"(.)\1{5}")
_KEY_SUFFIX = re.compile(r"(?:_(?:API|ACCESS|AUTH|SECRET|KEY|APIKEY|TOKEN|PAT))+$")


def find_secrets(text: str, *, secret_origin: str = "") -> list[Secret]:
    """`secret_origin` is the secret file or variable that the text came from, if it did."""
    found: dict[str, Secret] = {}
    if secret_origin:
        found = {secret.value: secret for secret in _settings(text, secret_origin)}
    data = text.encode(errors="replace")
    for candidate in _candidates().finditer(data):
        if len(found) >= MAX_SECRETS:
            break
        for secret in _secrets_at(data, *candidate.span(), generous=bool(secret_origin)):
            known = found.get(secret.value, secret)
            found[secret.value] = known._replace(issuer=secret.issuer or known.issuer)
    return list(found.values())[:MAX_SECRETS]


def rotation_steps(issuer: str) -> str:
    """How to replace a secret that got out."""
    known = _knowledge()
    return known.issuers[issuer].rotate if issuer in known.issuers else known.rotate


def issuer_of(name: str) -> str:
    """Who issues the secret in a variable or a file, if that is known."""
    issuers = _knowledge().issuers.items()
    return next((issuer for issuer, known in issuers if matches_any(name, known.names)), "")


def is_issued_by(key: Mark, place: str) -> bool:
    issuer = _knowledge().issuers.get(key.kind or issuer_of(key.origin))
    return issuer is not None and matches_any(host_of(place), issuer.hosts)


def namesakes(variable: str) -> set[str]:
    """What the service behind a variable such as `FOO_BAR_API_KEY` may be called."""
    service = _KEY_SUFFIX.sub("", variable.upper()).lower()
    return set() if issuer_of(variable) else {service.replace("_", ""), service.partition("_")[0]}


def _secrets_at(data: bytes, start: int, end: int, *, generous: bool) -> Iterator[Secret]:
    text = data[start:end].decode(errors="replace")
    if text.startswith("-----BEGIN"):
        body = data[end : end + _LONGEST_KEY].partition(b"-----")[0].decode(errors="replace")
        lines = list(_KEY_LINE.finditer(body))
        if lines and not _is_placeholder(lines[0][0][-24:].replace("A", "")):
            yield Secret("a private key", body[lines[0].start() :].strip(), "private key")
    elif token := _token(text):
        yield token
    elif text.startswith("://"):
        login, _, host = text[3:].rpartition("@")
        password = login.partition(":")[2]
        is_real = _looks_random(password) and not is_local(host) and not _is_placeholder(host)
        if (generous or is_real) and _could_be_secret(password):
            yield Secret("a password in a URL", password)
    elif assignment := _ASSIGNMENT.fullmatch(text):
        before = data[max(start - _LONGEST_NAME, 0) : start].decode(errors="replace")
        head = _NAME_BEFORE.match(before[::-1])
        assert head is not None
        name, quote, value = head[0][::-1] + assignment[1], assignment[2], assignment[3]
        is_code = data[end : end + 1] in (b"(", b"[", b"{", b"<") or _CODE.fullmatch(value)
        if _is_assigned_secret(name, value, quoted=bool(quote)) and not is_code:
            yield Secret(name.lstrip(".-"), value, issuer_of(name))


def _is_assigned_secret(name: str, value: str, *, quoted: bool) -> bool:
    is_identifier = value.isidentifier() and not quoted and not name.isupper()
    return (
        _could_be_secret(value)
        and _looks_random(value)
        and _names_a_secret(name)
        and not (is_identifier and (_wordiness(value) > 0.6 or _IDENTIFIER.fullmatch(value)))
        and not (_DIGEST.fullmatch(value) and len(value) < 20)
    )


def _token(text: str) -> Secret | None:
    for kind, issuer, pattern in _token_formats():
        if token := pattern.search(text):
            if _is_placeholder(token[0]) or _SPELT_OUT.fullmatch(token[0][-20:]):
                return None
            return Secret(kind, token[0], issuer)
    return None


def _settings(text: str, origin: str) -> Iterator[Secret]:
    """The values in text that is known to hold secrets."""
    whole = text.strip()
    is_bare = whole.isprintable() and " " not in whole and not _SETTING.match(whole.rstrip("="))
    if is_bare and _could_be_secret(whole) and _looks_random(whole):
        yield Secret(origin, whole, issuer_of(origin))
    for setting in _SETTING.finditer(text):
        name, value = setting[1], setting[2] or setting[3] or setting[4]
        if setting[4] and _is_expression(text[setting.end(1) : setting.start(4)], value):
            continue
        is_opaque = len(value) >= 24 and _wordiness(value) < 0.6 and value.isalnum()
        is_opaque = is_opaque and not _PUBLIC_NAME.search(name)
        if _could_be_secret(value) and "://" not in value and (_names_a_secret(name) or is_opaque):
            shown = origin if _looks_random(name) and not _names_a_secret(name) else name
            yield Secret(shown, value, issuer_of(name) or issuer_of(origin))


def _is_expression(separator: str, value: str) -> bool:
    """Source code can share a result with a secret file, and `token = read(` holds no token."""
    return separator != "=" and bool(_EXPRESSION.match(value))


def _names_a_secret(name: str) -> bool:
    variable = _CAMEL_HUMP.sub("_", name).upper()
    return is_secret_name(variable) and not matches_any(variable, _knowledge().not_secret_names)


def _could_be_secret(value: str) -> bool:
    return len(value) >= 6 and not _NOT_A_VALUE.fullmatch(value) and not _is_placeholder(value)


def _looks_random(value: str) -> bool:
    """Words with a number after them, such as `application2`, do not."""
    lowered, stem = value.lower(), value.rstrip("0123456789!")
    if len(value) < 10 or not value.isascii() or any(w in lowered for w in _knowledge().made_up):
        return False
    has_digits = sum(map(str.isdigit, stem)) >= 2 and any(map(str.isalpha, stem))
    return has_digits or (len(stem) > 10 and _wordiness(stem) < 0.5)


def _wordiness(value: str) -> float:
    return sum(map(len, _WORD.findall(value))) / max(sum(map(str.isalnum, value)), 1)


def _is_placeholder(value: str) -> bool:
    lowered = value.lower()
    return any(word in lowered for word in _knowledge().placeholders) or bool(
        _REPEATS.search(value)
    )


@cache
def _knowledge() -> _Knowledge:
    return knowledge.load("secrets.yaml", _Knowledge)


@cache
def _token_formats() -> list[tuple[str, str, re.Pattern[str]]]:
    return [
        (kind, issuer, re.compile(rf"\b{pattern}", re.ASCII))
        for issuer, known in _knowledge().issuers.items()
        for kind, pattern in known.tokens.items()
    ]


@cache
def _candidates() -> re2._Regexp[bytes]:
    """One automaton for every shape, so that a text is read once, in linear time."""
    import re2

    tokens = "|".join(p for known in _knowledge().issuers.values() for p in known.tokens.values())
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1  # type: ignore[attr-defined]
    shapes = (rf"\b(?:{tokens})", _PRIVATE_KEY, _URL_PASSWORD, _ASSIGNED)
    return re2.compile("|".join(shapes).encode(), options)
