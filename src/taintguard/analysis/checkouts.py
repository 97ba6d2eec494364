"""A stranger's branch, checked out in place, labels the repository only while it is there."""

import posixpath
from dataclasses import replace

from taintguard.analysis.context import Context
from taintguard.analysis.flow import Flow
from taintguard.analysis.paths import ancestors
from taintguard.core.workspace import LabelledFile

_STRANGERS = "git checked out"
_ON_BRANCH = "ref: refs/heads/"


def branch(ctx: Context, folder: str) -> str:
    """What this call has switched to, or else what is checked out there."""
    head = _head_file(ctx, folder)
    written = ctx.contents.get(head)
    text = written.text if written else ctx.machine.read(head) or ""
    return text.strip().removeprefix(_ON_BRANCH)


def holds(ctx: Context, root: str, file: LabelledFile) -> bool:
    """Whether a folder's label applies now. A person may have switched branches since."""
    if file.branches is None:
        return True
    return ctx.note(_STRANGERS) == root or branch(ctx, root) in file.branches


def take_in(ctx: Context, root: str, content: Flow, *, switches: bool) -> None:
    """A stranger's commits are checked out, or merged into the current branch."""
    earlier = _label_of(ctx, root)
    if earlier is None or earlier.branches is not None:
        branches = earlier.branches if earlier else ()
        ctx.written[root] = LabelledFile(
            content.marks, download=content.download, branches=branches
        )
    ctx.notes[_STRANGERS] = root
    if switches:
        ctx.contents[_head_file(ctx, root)] = Flow(f"{_ON_BRANCH}{content.download}")


def switch(ctx: Context, root: str, name: str, *, is_new: bool) -> None:
    label = _label_of(ctx, root)
    if label and is_new and holds(ctx, root, label):
        ctx.written[root] = label
    elif name in ctx.workspace.default_branches and ctx.note(_STRANGERS) == root:
        ctx.notes[_STRANGERS] = ""
    ctx.contents[_head_file(ctx, ctx.cwd)] = Flow(f"{_ON_BRANCH}{name}")


def confirmed(ctx: Context, root: str, file: LabelledFile) -> LabelledFile:
    """The label after its call has run. A default branch keeps it for this session only."""
    if file.branches is None:
        return file
    now = (ctx.machine.read(_head_file(ctx, root)) or "").strip().removeprefix(_ON_BRANCH)
    if now in (*file.branches, *ctx.workspace.default_branches):
        return file
    return replace(file, branches=(*file.branches, now))


def _label_of(ctx: Context, root: str) -> LabelledFile | None:
    return ctx.written.get(root) or ctx.labelled.at([root]).get(root)


def _head_file(ctx: Context, folder: str) -> str:
    for root in ancestors(folder):
        link = (ctx.machine.read(f"{root}/.git") or ".git").removeprefix("gitdir:").strip()
        head = posixpath.normpath(posixpath.join(root, link, "HEAD"))
        if head in ctx.contents or ctx.machine.is_file(head):
            return head
    return f"{folder}/.git/HEAD"
