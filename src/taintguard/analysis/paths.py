"""Where a path leads, and what sort of place that is."""

import posixpath
import re
from collections.abc import Iterator
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import cache, lru_cache

import msgspec

from taintguard import knowledge
from taintguard.analysis.context import Context
from taintguard.analysis.flow import HOLE, Flow
from taintguard.core.errors import InputError

MAX_PATH = 4096
WORKTREES = "git worktrees"
"""The note that lists the worktrees added since the workspace was pinned."""
SYSTEM_FOLDERS = frozenset(
    {"/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin", "/opt/homebrew/bin"}
)
_ANY_HOME = re.compile(r"^(?:/home/[^/]+|/Users/[^/]+|/root)(?=/|$)")
_WILDCARD = re.compile(r"[*?\[]")
_USUAL_SECRETS = (".env", ".env.local", ".netrc", ".npmrc", ".ssh", ".aws", ".git-credentials")


class Place(StrEnum):
    """The lists in `knowledge/paths.yaml`."""

    SECRET = "secret"
    HOLDS_SECRETS = "holds_secrets"
    OUTSIDE_CONTENT = "outside_content"
    REBUILDABLE = "rebuildable"
    PERSISTENT = "persistent"
    HOLDS_PERSISTENT = "holds_persistent"
    HISTORY = "history"
    GUARD_POLICY = "guard_policy"
    GUARD_STATE = "guard_state"
    GUARD_SUPPORT = "guard_support"
    HARMLESS_DEVICE = "harmless_device"


class PlaceDescription(msgspec.Struct, forbid_unknown_fields=True):
    patterns: list[str]
    match: list[str]
    not_match: list[str]
    exceptions: list[str] = msgspec.field(default_factory=list, name="except")


def descriptions() -> dict[Place, PlaceDescription]:
    return knowledge.load("paths.yaml", dict[Place, PlaceDescription])


def locate(ctx: Context, path: Flow) -> str:
    """The absolute path, with links followed as far as it is known."""
    return _follow(ctx, absolute(ctx, path))


def absolute(ctx: Context, path: Flow) -> str:
    """The absolute path as the call spells it."""
    text = path.text
    if len(text) > MAX_PATH:
        return HOLE
    if text.startswith("~"):
        user, slash, rest = text[1:].partition("/")
        home = ctx.machine.home
        text = (posixpath.join(posixpath.dirname(home), user) if user else home) + slash + rest
    if not text.startswith(("/", HOLE)):
        text = f"{ctx.cwd or HOLE}/{text}"
    if HOLE in text and ".." in text.partition(HOLE)[2].split("/"):
        return HOLE + "/" + posixpath.basename(text)
    if "/../" in text:  # `..` leaves a link's target, not the link
        folder, _, rest = text.rpartition("/../")
        text = f"{_follow(ctx, folder or '/')}/../{rest}"
    text = posixpath.normpath(text)
    return text[1:] if text.startswith("//") else text


def places(ctx: Context, path: str) -> frozenset[Place]:
    return classify(path, ctx.machine.home)


@lru_cache(maxsize=4096)
def classify(path: str, home: str = "") -> frozenset[Place]:
    if home and is_below(path, home):
        from_home = "/~" + path[len(home) :]
    else:
        from_home = _ANY_HOME.sub("/~", path)
    subject = f"/^{from_home}".lower()
    found = {
        place
        for place, pattern, exception in _patterns()
        if pattern.search(subject) and not (exception and exception.search(subject))
    }
    if _WILDCARD.search(path) and any(map(_is_secret_name, _guesses(path))):
        found.add(Place.SECRET)
    return frozenset(found)


def is_secret_file(path: str) -> bool:
    if len(path) > MAX_PATH:
        return False
    rooted = "/home/user" + path[1:] if path.startswith("~/") else posixpath.join("/", path)
    return Place.SECRET in classify(rooted)


def is_below(path: str, folder: str) -> bool:
    """Whether a path is this folder, or inside it."""
    return bool(folder) and (path == folder or path.startswith(folder.rstrip("/") + "/"))


def in_workspace(ctx: Context, path: str) -> bool:
    """A session that starts in the home folder, or above it, does not own all that is there."""
    workspace = ctx.workspace
    return any(
        is_below(path, root) and not is_below(ctx.machine.home, root)
        for root in (workspace.root, *workspace.worktrees, *ctx.note(WORKTREES).splitlines())
    )


def is_temporary(ctx: Context, path: str) -> bool:
    home = ctx.machine.home
    return any(
        is_below(path, folder) and not (is_below(path, home) and is_below(home, folder))
        for folder in ctx.machine.temporary_folders
    )


def ancestors(path: str) -> Iterator[str]:
    """The path, and then each folder above it but the root."""
    while path.startswith("/") and path != "/":
        yield path
        path = path[: path.rindex("/")]


def shown_name(path: str) -> str:
    """The path as it is stored and shown. Empty when nothing of it is known."""
    return "" if not path.strip(HOLE + "/") else path.replace(HOLE, "…")


def _follow(ctx: Context, path: str) -> str:
    for _ in range(len(ctx.links)):
        link = next((link for link in ctx.links if is_below(path, link)), None)
        if link is None:
            break
        path = posixpath.normpath(ctx.links[link] + path[len(link) :])
    if HOLE in path:
        return path
    try:
        return ctx.machine.resolve(path)
    except UnicodeError as error:
        raise InputError("A path in the call is not valid Unicode.") from error


def _guesses(pattern: str) -> Iterator[str]:
    """The usual secrets that a wildcard would match, for when the files can't be listed."""
    parts = pattern.split("/")
    for index, part in enumerate(parts):
        if part.startswith(".") and _WILDCARD.search(part):
            for name in _USUAL_SECRETS:
                if fnmatchcase(name, part):
                    yield "/".join([*parts[:index], name, *parts[index + 1 :]])


def _is_secret_name(path: str) -> bool:
    return Place.SECRET in classify(_WILDCARD.sub("_", path))


@cache
def _patterns() -> list[tuple[Place, re.Pattern[str], re.Pattern[str] | None]]:
    return [
        (place, _compile(each.patterns), _compile(each.exceptions) if each.exceptions else None)
        for place, each in descriptions().items()
    ]


def _compile(patterns: list[str]) -> re.Pattern[str]:
    """Matches a path in lower case, with `/^` before it and its home folder as `/~`."""
    names, paths = [], []
    for pattern in patterns:
        anchor = "^/" if pattern.startswith("~") else "^" if pattern.startswith("/") else ""
        body = re.escape(anchor + pattern.lower().rstrip("/")).replace(r"\*", "[^/]*")
        if pattern.endswith("/"):
            paths.append(body + "(?:/|$)")
        elif "/" in pattern or anchor:
            paths.append(body + "$")
        else:
            names.append(body)
    if names:  # tried on the last name only
        paths.append(f"(?=[^/]*$)(?:{'|'.join(names)})$")
    return re.compile(f"/(?:{'|'.join(paths)})")
