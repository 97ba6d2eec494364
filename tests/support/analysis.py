"""A context in which to analyse one call."""

import posixpath
from dataclasses import replace

from taintguard.analysis.analyser import blank_context
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Policy
from taintguard.core.workspace import Workspace
from taintguard.runtime.machine import RecordedMachine

HOME = "/home/dev"
ROOT = "/home/dev/shop"
PAGE = Mark(UNTRUSTED, "blog.example")


def context(files=None, remotes=None, untrusted=False, policy=None):
    remotes = {"origin": "github.com/acme/shop"} if remotes is None else remotes
    files = {posixpath.join(ROOT, path): text for path, text in (files or {}).items()}
    workspace = Workspace(ROOT, HOME, remotes=remotes)
    ctx = blank_context(policy or Policy(), workspace, RecordedMachine(HOME, files))
    return replace(ctx, steered_by=PAGE if untrusted else None)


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
