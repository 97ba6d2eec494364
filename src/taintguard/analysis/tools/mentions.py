"""The links and mail addresses in a text, as the program that shows it would find them."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

import regex

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}+")
_ADDRESS = regex.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++")
_LINK = regex.compile(
    r"""(?<![\w+-])[a-z][a-z0-9+]*+://[^\s<>"'()\[\]]++
    | (?<![\w@-]|[\w-]\.)(?P<host>[\w-]++(?:\.[\w-]++)++)(?!@)
      (?P<rest>[/?\#:][^\s<>"'()\[\]]++)?""",
    regex.IGNORECASE | regex.VERBOSE,
)
_IP_ADDRESS = regex.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
_TRAILING = ".,;:!?*`"


def mentioned_links(text: str) -> list[str]:
    return [
        link[0].rstrip(_TRAILING)
        for link in _LINK.finditer(_visible(text))
        if not link["host"] or _is_host(link["host"].lower(), bool(link["rest"]))
    ]


def mentioned_addresses(text: str) -> list[str]:
    return _ADDRESS.findall(_visible(text))


def _visible(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).replace("。", ".")


def _is_host(name: str, has_path: bool) -> bool:
    """Whether a dotted name is one that can be visited, unlike `notes.docx` or `3.5`."""
    ending = name.rpartition(".")[2]
    if ending.isdigit():
        return bool(_IP_ADDRESS.fullmatch(name))
    return has_path or name.startswith("www.") or _known_suffixes().is_public(ending)


@cache
def _known_suffixes() -> PublicSuffixList:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_unknown=False, only_icann=True)
