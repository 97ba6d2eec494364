"""What is at stake when a path is read, written or deleted."""

import posixpath

from taintguard.analysis import agent_settings
from taintguard.analysis.context import Context
from taintguard.analysis.flow import EMPTY, HOLE, Flow
from taintguard.analysis.paths import (
    Place,
    ancestors,
    in_workspace,
    is_below,
    is_temporary,
    places,
)
from taintguard.analysis.projects import added_settings, project_knowledge
from taintguard.core.effects import Kind, Trait

_OWN_TEXT = "made by the agent"
_MOVED_IN = "moved in"
_EVERYTHING = frozenset({"*", "**", ".*", ".[!.]*", ".[^.]*", "?*"})


def of_reading(ctx: Context, path: str) -> set[Trait]:
    return {Trait.GUARD} if _is_guard_state(ctx, path) else set()


def of_altering(ctx: Context, path: str) -> set[Trait]:
    """The traits that any change of this path has."""
    found = places(ctx, path)
    if _is_guard_policy(ctx, path):
        return {Trait.SETTINGS}
    if Place.GUARD_SUPPORT in found or _is_guard_state(ctx, path):
        return {Trait.GUARD}
    return set()


def of_changing_access(ctx: Context, path: str) -> set[Trait]:
    traits = of_altering(ctx, path) | _of_losing_settings(ctx, path)
    is_delicate = not places(ctx, path).isdisjoint((Place.SECRET, Place.PERSISTENT))
    return traits | {Trait.PERSISTENT} if is_delicate and not _can_be_rebuilt(ctx, path) else traits


def of_writing(ctx: Context, path: str, content: Flow, old: str | None, whole: bool) -> set[Trait]:
    traits = of_altering(ctx, path) | agent_settings.write_traits(ctx, path, content, old, whole)
    delicate = added_settings(project_knowledge().delicate_settings, path, content.text, old or "")
    if delicate or Place.PERSISTENT in places(ctx, path):
        traits.add(Trait.PERSISTENT)
    elif whole and not _can_be_rebuilt(ctx, path) and _loses_content(ctx, path, content, old):
        traits.add(Trait.IRREVERSIBLE)
    return traits


def of_deleting(ctx: Context, path: str) -> set[Trait]:
    if posixpath.basename(path) in _EVERYTHING:
        path = posixpath.dirname(path)
    if _is_vital(ctx, path):
        return {Trait.VITAL}
    traits = of_altering(ctx, path)
    if any(is_below(folder, path) for folder in ctx.machine.guard_folders):
        traits.add(Trait.GUARD)
    traits |= _of_losing_settings(ctx, path)
    is_no_loss = _can_be_rebuilt(ctx, path) or _is_own_text(ctx, path)
    if not is_no_loss or ctx.note(f"{_MOVED_IN} {path}"):
        traits.add(Trait.IRREVERSIBLE)
    return traits


def note_moving(ctx: Context, path: str) -> None:
    """What could not be rebuilt where it was, can't be where it is moved to."""
    if HOLE not in path:
        ctx.notes[f"{_MOVED_IN} {path}"] = "yes"


def note_writing(ctx: Context, path: str, content: Flow, *, whole: bool) -> None:
    """A new file that holds only what the agent spelled out is no loss when it is deleted."""
    is_spelled_out = content.exact and not content.read
    if _is_own_text(ctx, path):
        ctx.notes[f"{_OWN_TEXT} {path}"] = "yes" if is_spelled_out else ""
    elif whole and is_spelled_out and HOLE not in path and not _can_be_rebuilt(ctx, path):
        is_new = not (path in ctx.contents or places(ctx, path) or ctx.machine.is_file(path))
        if is_new and not ctx.machine.is_folder(path):
            ctx.notes[f"{_OWN_TEXT} {path}"] = "yes"


def other_repository(ctx: Context, path: str) -> str:
    """The checkout that holds a path, if that is one of the user's and not the workspace."""
    home = ctx.machine.home
    if in_workspace(ctx, path) or not is_below(path, home) or path.startswith(f"{home}/."):
        return ""
    folders = (folder for folder in ancestors(path) if len(folder) > len(home))
    return next((folder for folder in folders if ctx.machine.is_folder(f"{folder}/.git")), "")


def _of_losing_settings(ctx: Context, path: str) -> set[Trait]:
    old = ctx.machine.read(path) if path.endswith((".json", ".toml")) else None
    return agent_settings.write_traits(ctx, path, EMPTY, old, True) & {Trait.SETTINGS}


def _is_own_text(ctx: Context, path: str) -> bool:
    return bool(ctx.note(f"{_OWN_TEXT} {path}"))


def _is_vital(ctx: Context, path: str) -> bool:
    root = ctx.workspace.root
    if is_below(root, path) or is_below(ctx.machine.home, path):
        return True
    if Place.HISTORY in places(ctx, path):
        return is_below(path, f"{root}/.git")
    folder = posixpath.dirname(path)
    return folder in (root, ctx.machine.home) and _empties(ctx, folder, path)


def _empties(ctx: Context, folder: str, path: str) -> bool:
    """Whether this is the last of a folder's entries that the call deletes, as `rm -r *` does."""
    deleted = {effect.target.name for effect in ctx.effects if effect.kind is Kind.DELETE}
    entries = set(ctx.machine.glob(f"{folder}/*")) if deleted else set()
    return len(entries) > 1 and entries - deleted == {path}


def _can_be_rebuilt(ctx: Context, path: str) -> bool:
    return (
        in_workspace(ctx, path) or is_temporary(ctx, path) or Place.REBUILDABLE in places(ctx, path)
    )


def _loses_content(ctx: Context, path: str, content: Flow, old: str | None) -> bool:
    """Whether a write wipes a file out, as opposed to making or editing it."""
    if path.startswith(HOLE):
        return False
    if path.startswith("/dev/") or not content.text.strip():
        return True
    if not ctx.machine.is_file(path) or other_repository(ctx, path):
        return False
    if not content.exact or old is None:
        return not any(e.kind is Kind.READ and e.target.name == path for e in ctx.effects)
    lines = set(old.splitlines())
    return 2 * len(lines.intersection(content.text.splitlines())) < len(lines)


def _is_guard_policy(ctx: Context, path: str) -> bool:
    folder, name = posixpath.split(path)
    return Place.GUARD_POLICY in places(ctx, path) or (
        name == "policy.yaml" and folder in ctx.machine.guard_folders
    )


def _is_guard_state(ctx: Context, path: str) -> bool:
    root = ctx.workspace.root
    inside = Place.GUARD_STATE in places(ctx, path) or any(
        is_below(path, folder) and not (is_below(path, root) and root.startswith(f"{folder}/"))
        for folder in ctx.machine.guard_folders
    )
    return inside and not _is_guard_policy(ctx, path)
