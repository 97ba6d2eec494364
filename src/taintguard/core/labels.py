"""Kinds of content, and where each came from."""

from typing import NamedTuple

UNTRUSTED = "untrusted"
PRIVATE = "private"
SECRET = "secret"
BUILT_IN_LABELS = (UNTRUSTED, PRIVATE, SECRET)
REPOSITORY = "repository"
"""The kind of private content that turns out to be none, when the repository is not there."""
MASK = "[secret hidden by TaintGuard]"


class Mark(NamedTuple):
    """A label with one of its origins."""

    label: str
    origin: str
    """A host, repository, server, path or variable name. It is stored and shown."""
    kind: str = ""
    """A secret's issuer, or what holds private content: mail, drive, chat, repository…"""
