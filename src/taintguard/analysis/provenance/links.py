"""The links in a text, and when two are the same."""

from __future__ import annotations

import re

from taintguard.analysis.destinations import host_of

_IN_LINK = r"""[^\s<>"'`\\|\0()\[\]{}]"""
_LINK = re.compile(rf"https?://((?:{_IN_LINK}++|\({_IN_LINK}*+\))++)")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_SENTENCE_END = ".,;:!?*"


def links_in(text: str) -> set[str]:
    written = set(_LINK.findall(text))
    return {bare_link(link.replace("&amp;", "&").rstrip(_SENTENCE_END)) for link in written}


def bare_link(url: str) -> str:
    """A URL without its scheme, fragment and trailing slash, which tell a server nothing."""
    if scheme := _SCHEME.match(url):
        url = url[scheme.end() :]
    url = url.partition("#")[0].rstrip("/")
    host = host_of(url)
    return host.lower() + url[len(host) :]
