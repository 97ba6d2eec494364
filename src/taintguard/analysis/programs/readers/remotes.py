"""Where a git remote leads, given what the agent has changed since the workspace was pinned."""

from pathlib import PurePosixPath

from taintguard.analysis import paths
from taintguard.analysis.context import Context
from taintguard.analysis.destinations import destination
from taintguard.analysis.flow import Flow
from taintguard.analysis.programs.transfers import is_remote
from taintguard.core.effects import Target, TargetKind

ALL_REMOTES = "*"
_ANY_REPOSITORY = "*"
_NOT_KNOWN = "?"


def repository(ctx: Context) -> str:
    """The root of the repository that the current folder is in, or nothing if it is not known."""
    if not ctx.cwd:
        return ""
    folder = PurePosixPath(ctx.cwd)
    for each in map(str, (folder, *folder.parents)):
        if each == ctx.workspace.root or each in ctx.workspace.worktrees:
            return ctx.workspace.root
        if ctx.note(f"git repository {each}"):
            return each
    return ""


def note_repository(ctx: Context, folder: str) -> None:
    ctx.notes[f"git repository {folder}"] = "made"


def note_remote(ctx: Context, root: str, name: str, url: Flow | Target) -> None:
    """Remember where the agent has pointed a remote. A repository may be moved, or not be known."""
    if isinstance(url, Flow):
        url = destination(url.text) if is_address(url) else Target(TargetKind.HOST, "localhost")
    # A repository that is not known may be the workspace's worktree, and a rewrite may be global.
    reaches_workspace = not root or name == ALL_REMOTES
    for key in (root, _ANY_REPOSITORY, ctx.workspace.root if reaches_workspace else root):
        ctx.notes[f"git remote {key} {name}"] = url.name or _NOT_KNOWN


def is_address(word: Flow) -> bool:
    return (is_remote(word) and not word.text.startswith("file:")) or not word.exact


def resolve(ctx: Context, word: Flow | None = None) -> Target:
    """The destination of a remote's name, an address or a path. With none, the default remote's."""
    root = repository(ctx)
    scope = root or _ANY_REPOSITORY
    name = word.text if word else ctx.note(f"git default {scope}") or "origin"
    noted = ctx.note(f"git remote {scope} {ALL_REMOTES}") or ctx.note(f"git remote {scope} {name}")
    if noted:
        return Target(TargetKind.HOST, "" if noted == _NOT_KNOWN else noted)
    if word and is_address(word):
        return destination(word.text)
    if name.startswith(("/", ".", "~", "file:")):
        return Target(TargetKind.HOST, "localhost")
    config = paths.locate(ctx, Flow(f"{root or '.'}/.git/config"))
    if config in ctx.contents or config in ctx.labelled.at([config]):
        return Target(TargetKind.HOST, "")
    remotes = ctx.workspace.remotes
    if root == ctx.workspace.root and remotes and (name in remotes or word is None):
        return Target(TargetKind.HOST, remotes.get(name) or next(iter(remotes.values())))
    return Target(TargetKind.SERVICE, f"git remote {name}")


def has_our_owner(ctx: Context, target: Target) -> bool:
    """The other repositories of the workspace's owner are likely to be private."""
    owners = {each.rpartition("/")[0] for each in ctx.workspace.remotes.values()}
    return target.name.count("/") > 1 and target.name.rpartition("/")[0] in owners


def is_own(ctx: Context, target: Target) -> bool:
    """Whether the user, and not the agent, made this a remote."""
    pinned = (each.lower() for each in ctx.workspace.remotes.values())
    return target.kind is TargetKind.SERVICE or target.name.lower() in (*pinned, "localhost")
