"""The links in a text, and when two are the same."""

from __future__ import annotations

import re

from taintguard.analysis.destinations import host_of

_LINK = re.compile(r"""http[s]?://([^\s<>"'`\\|\0]+)""")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_CLOSING_BRACKET = re.compile(r"[)\]}]")
_SENTENCE_END = ".,;:!?*"


def links_in(text: str) -> set[str]:
    found = set()
    for written in set(_LINK.findall(text)):
        # A bracket may belong to the link, or end it.
        cut = _CLOSING_BRACKET.split(written, 1)[0]
        whole = written[: len(cut) + 1] if "(" in cut else cut
        found.add(bare_link(whole.replace("&amp;", "&").rstrip(_SENTENCE_END)))
    return found


def bare_link(url: str) -> str:
    """A URL without its scheme, fragment and trailing slash, which tell a server nothing."""
    if scheme := _SCHEME.match(url):
        url = url[scheme.end() :]
    url = url.partition("#")[0].rstrip("/")
    host = host_of(url)
    return host.lower() + url[len(host) :]
