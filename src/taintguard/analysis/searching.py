"""Whether a search would show the model a secret."""

import posixpath
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import regex

from taintguard.analysis import files
from taintguard.analysis.context import Context
from taintguard.analysis.environment import is_secret_name
from taintguard.analysis.flow import Flow, join
from taintguard.analysis.paths import Place, in_workspace, locate, places
from taintguard.analysis.secrets import find_secrets
from taintguard.core.labels import SECRET

MAX_MATCH_SECONDS = 0.02

_PLAIN_NAME = regex.compile(r"(?:[\w.*/-]*/)?([\w.*-]+)\.(\w+|\{\w+(?:,\w+)*\})")
_PLAIN_PATTERN = regex.compile(r"(?:[\w\s|.*+?()^$=:/\"',@<>#-]|\\[|bsSwWd.(){}\[\]]){1,500}")


class Search(NamedTuple):
    pattern: str
    """Empty where any line may be shown."""
    among: Sequence[str] = ()
    """The names of the files that it looks in, if not all."""
    skips: Sequence[str] = ()
    skips_ignored: bool = False
    skips_hidden: bool = False
    shows_neighbours: bool = False


def search(ctx: Context, path: Flow, asked: Search, via: str) -> Flow:
    """A search goes past a secret file, unless it would find a secret there."""
    where = locate(ctx, path)
    is_folder = ctx.machine.is_folder(where)
    if is_folder and in_workspace(ctx, where):
        hits = (each for each in _secret_files(ctx, where) if _finds(ctx, each, where, asked))
        found = [files.read(ctx, Flow(each), via) for each in hits]
        return join([files.read(ctx, path, via), *found]).blurred()
    content = files.read(ctx, path, via, recursive=Place.HOLDS_SECRETS in places(ctx, where))
    is_plain = content.settings and where not in ctx.contents
    if is_plain and not _shows_secret(asked, where, ctx.machine.read(where)):
        return content.without(SECRET)
    return content


def _secret_files(ctx: Context, folder: str) -> Iterator[str]:
    yield from files.secret_files_below(ctx, folder)
    for path, file in files.labelled_below(ctx, folder).items():
        if any(mark.label == SECRET for mark in file.marks) and not files.is_gone(ctx, path, file):
            yield path


def _finds(ctx: Context, path: str, folder: str, asked: Search) -> bool:
    parts = path[len(folder) :].split("/")
    if any(fnmatchcase(part, skipped) for part in parts for skipped in asked.skips):
        return False
    if asked.among:  # naming files by a pattern brings back those that are otherwise skipped
        is_searched = any(_fits(path, pattern) for pattern in asked.among)
    else:
        is_searched = not (asked.skips_ignored and _is_ignored(ctx, path)) and not (
            asked.skips_hidden and any(part.startswith(".") for part in parts)
        )
    text = None if path in ctx.contents else ctx.machine.read(path)
    return is_searched and _shows_secret(asked, path, text)


def _fits(path: str, pattern: str) -> bool:
    """Only a plain name with an ending, such as `auth.ts` or `*.{ts,tsx}`, rules a file out."""
    plain = _PLAIN_NAME.fullmatch(pattern)
    if not plain:
        return True
    name, endings = posixpath.basename(path).lower(), plain[2].strip("{}").split(",")
    return any(fnmatchcase(name, f"{plain[1]}.{ending}".lower()) for ending in endings)


def _is_ignored(ctx: Context, path: str) -> bool:
    rules = (ctx.machine.read(f"{ctx.workspace.root}/.gitignore") or "").splitlines()
    name = posixpath.basename(path)
    kept = [posixpath.basename(rule[1:]) for rule in rules if rule.startswith("!")]
    return any(fnmatchcase(name, rule.strip()) for rule in rules) and not any(
        fnmatchcase(name, rule.strip()) for rule in kept
    )


def _shows_secret(asked: Search, path: str, text: str | None) -> bool:
    """Only a plain pattern is tried out, and in each way that a search program may read it."""
    if text is None or not _PLAIN_PATTERN.fullmatch(asked.pattern):
        return True
    literal = regex.sub(r"[|+?()]", r"\\\g<0>", asked.pattern.replace("\\|", "\0"))
    readings = (asked.pattern, literal.replace("\0", "|"), regex.escape(asked.pattern))
    try:
        wanted = regex.compile(f"(?im)^.*(?:{'|'.join(readings)}).*")
        lines = [line[0] for line in wanted.finditer(text, timeout=MAX_MATCH_SECONDS)]
    except regex.error, TimeoutError:
        return True
    if asked.shows_neighbours or not files.holds_settings(path):
        return bool(lines)
    return any(_holds_secret(line, path) for line in lines)


def _holds_secret(line: str, path: str) -> bool:
    name, equals, _ = line.removeprefix("export ").partition("=")
    is_setting = equals and name.strip().isidentifier()
    if not is_setting:
        return not line.lstrip().startswith("#") or bool(find_secrets(line, secret_origin=path))
    return is_secret_name(name.strip()) or bool(find_secrets(line, secret_origin=path))
