"""The links in a text, and when two are the same."""

import re
from contextlib import suppress
from string import punctuation
from urllib.parse import quote

import ada_url

from taintguard.analysis.destinations import host_of

_IN_LINK = r"""[^\s<>"'`\\|\0()\[\]{}，。、）「」]"""
_LINK = re.compile(rf"https?://((?:{_IN_LINK}++|\({_IN_LINK}*+\))++)")
_RELATIVE_LINK = re.compile(rf"""(?:\]\(|href=["'])(?![a-z]+:|#)({_IN_LINK}++)""")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_SENTENCE_END = ".,;:!?*"


def links_in(text: str) -> set[str]:
    written = set(_LINK.findall(text)) if "://" in text else ()
    return {bare_link(link.replace("&amp;", "&").rstrip(_SENTENCE_END)) for link in written}


def relative_links_in(page: str, url: str, call: str) -> set[str]:
    """The links that lead on from a page's URL, but for those that its call spelt out."""
    base = _LINK.fullmatch(url)
    links: set[str] = set()
    if base:
        for written in set(_RELATIVE_LINK.findall(page)).difference(_RELATIVE_LINK.findall(call)):
            with suppress(ValueError):
                links.add(bare_link(ada_url.join_url(base[0], written.replace("&amp;", "&"))))
    return links


def bare_link(url: str) -> str:
    """A URL without its scheme, fragment and trailing slash, which tell a server nothing."""
    if scheme := _SCHEME.match(url):
        url = url[scheme.end() :]
    url = url.partition("#")[0].rstrip("/")
    host = host_of(url)
    path = url[len(host) :]
    return host.lower() + (path if path.isascii() else quote(path, punctuation, errors="replace"))
