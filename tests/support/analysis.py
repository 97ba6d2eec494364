"""A context in which to analyse one call."""

import posixpath

from taintguard.analysis.analyser import READERS
from taintguard.analysis.context import Context
from taintguard.core.hashing import Hasher
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Policy
from taintguard.core.workspace import Workspace
from taintguard.runtime.machine import RecordedMachine

HOME = "/home/dev"
ROOT = "/home/dev/shop"
PAGE = Mark(UNTRUSTED, "blog.example")


class NoLabelledFiles:
    def at(self, paths):
        return {}

    def under(self, folder):
        return {}


def context(files=None, remotes=None, untrusted=False, policy=None):
    remotes = {"origin": "github.com/acme/shop"} if remotes is None else remotes
    files = {posixpath.join(ROOT, path): text for path, text in (files or {}).items()}
    return Context(
        policy or Policy(),
        Workspace(ROOT, HOME, remotes=remotes),
        RecordedMachine(HOME, files),
        NoLabelledFiles(),
        READERS,
        Hasher(bytes(32)),
        {},
        PAGE if untrusted else None,
        lambda text: set(),
        ROOT,
    )


def brief(effects):
    """Each effect as `kind target trait… +label…`, with paths relative to the workspace."""
    return {
        " ".join(
            [
                effect.kind,
                effect.target.name.removeprefix(f"{ROOT}/") or "?",
                *sorted(effect.traits),
                *sorted({f"+{mark.label}" for mark in effect.carries}),
            ]
        )
        for effect in effects
    }
