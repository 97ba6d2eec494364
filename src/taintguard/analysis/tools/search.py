"""What a search through files can show the model."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from itertools import islice

import regex

from taintguard.analysis import files
from taintguard.analysis.context import Context
from taintguard.analysis.flow import Flow, join
from taintguard.analysis.paths import in_workspace, is_secret_file, locate
from taintguard.analysis.tools.arguments import Arguments, first, matches
from taintguard.analysis.tools.description import Search
from taintguard.analysis.tools.local import paths
from taintguard.core.labels import SECRET

MAX_MATCH_SECONDS = 0.02

_ENDINGS = regex.compile(r"(?:.*/)?\*\.(?:(\w+)|\{(\w+(?:,\w+)*)\})")
_PLAIN_PATTERN = regex.compile(r"(?:[\w\s|.*+?()^$=:/\"',@<>#-]|\\[bsSwWd.(){}\[\]]){1,500}")


def search(ctx: Context, args: Arguments, names: Search) -> Flow:
    """A search of the workspace goes past its secret files, unless it would find a line there."""
    found = []
    for path in paths(args, names.path) or [Flow(".")]:
        content = files.read(ctx, path, names.path, recursive=True)
        folder = locate(ctx, path)
        secrets = {mark for mark in content.marks if mark.label == SECRET}
        if secrets and in_workspace(ctx, folder) and ctx.machine.is_folder(folder):
            wanted, among = first(args, names.pattern), first(args, names.among)
            if not any(_shows(ctx, each, wanted, among) for each in _secret_files(ctx, folder)):
                content = content._replace(marks=content.marks - secrets)
        found.append(content)
    return join(found).blurred()


def _secret_files(ctx: Context, folder: str) -> Iterator[str]:
    yield from filter(
        is_secret_file, islice(ctx.machine.files_under(folder), files.MAX_FILES_LISTED)
    )
    for path, file in files.labelled_below(ctx, folder).items():
        if any(mark.label == SECRET for mark in file.marks) and not files.is_gone(ctx, path, file):
            yield path


def _shows(ctx: Context, path: str, wanted: str, among: str) -> bool:
    # Naming files by a pattern brings back those that git ignores.
    is_searched = _fits(path, among) if among else not _is_ignored(ctx, path)
    return is_searched and _may_match(wanted, ctx.machine.read(path))


def _fits(path: str, pattern: str) -> bool:
    """Only a pattern of endings, such as `*.{ts,tsx}`, rules a file out."""
    endings = _ENDINGS.fullmatch(pattern)
    return not endings or path.rpartition(".")[2] in (endings[1] or endings[2]).split(",")


def _is_ignored(ctx: Context, path: str) -> bool:
    rules = (ctx.machine.read(f"{ctx.workspace.root}/.gitignore") or "").splitlines()
    name = [posixpath.basename(path)]
    kept = [posixpath.basename(rule[1:]) for rule in rules if rule.startswith("!")]
    return matches(name, rules) and not matches(name, kept)


def _may_match(pattern: str, text: str | None) -> bool:
    """Only a pattern that every search program reads alike is tried out."""
    if text is None or not _PLAIN_PATTERN.fullmatch(pattern):
        return True
    try:
        return bool(regex.search(f"(?ims){pattern}", text, timeout=MAX_MATCH_SECONDS))
    except (regex.error, TimeoutError):
        return True
