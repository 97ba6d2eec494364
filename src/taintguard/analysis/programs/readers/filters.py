"""Programs that pick lines or fields, and so may leave a secret out."""

import posixpath
import re
from fnmatch import fnmatchcase

from taintguard.analysis import files, paths, searching
from taintguard.analysis.environment import is_harmless_name
from taintguard.analysis.flow import EMPTY, Flow, join
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import perform
from taintguard.analysis.programs.transfers import read
from taintguard.core.labels import SECRET

_USUAL_SECRETS = (".env", "id_rsa", "id_ed25519")
_SHOWS_OTHER_LINES = ("-v", "--invert-match", "-f", "--file", "-z", "--passthru", "-U")
_SHOWS_NEIGHBOURS = ("-A", "-B", "-C", "--context", "--after-context", "--before-context")
_ONLY_NAMES = {
    "cut": re.compile(r"-d ?= -f ?1|-f ?1 -d ?="),
    "awk": re.compile(r"-F ?= \{ ?print \$1 ?\}"),
    "sed": re.compile(r"(?:-[Ee] )?s([/|])=\.[*+]\$?\1[^&\\;\n/|]*\1"),
    "grep": re.compile(r"-(?:o|oE|Eo|o -E) \^(?:\[\^=\]|\[[A-Za-z0-9_-]+\])[*+]=?"),
}


def only_names(call: Invocation) -> Flow | None:
    """What it prints, if it is given `NAME=value` lines and drops every value."""
    operands = call.of(Role.READ)
    idiom = _ONLY_NAMES.get(call.program)
    if not idiom or not idiom.fullmatch(" ".join(w.text for w in call.words if w not in operands)):
        return None
    inputs = [read(call, operand) for operand in operands] or [call.stdin]
    return join(each.without(SECRET) if each.settings else each for each in inputs).blurred()


def cut(call: Invocation) -> Flow:
    return only_names(call) or perform(call)


def search(call: Invocation) -> Flow:
    if names := only_names(call):
        return names
    patterns = [*call.option("-e", "--regexp"), *call.take(Role.TEXT)]
    is_readable = all(each.exact for each in patterns) and not call.has(*_SHOWS_OTHER_LINES)
    has_neighbours = call.has(*_SHOWS_NEIGHBOURS) or any(o[1:].isdigit() for o in call.options)
    is_recursive = Action.RECURSIVE in call.does
    places = call.take(Role.READ) or ([Flow(".")] if is_recursive and call.stdin == EMPTY else [])
    is_modern = call.program in ("rg", "ag")
    among = [each.text for each in call.option("--include", "-g", "--glob", "--iglob")]
    asked = searching.Search(
        "|".join(each.text for each in patterns) if is_readable else "",
        [each for each in among if not each.startswith("!")] + _types(call),
        [each.text for each in call.option("--exclude", "--exclude-dir")],
        skips_ignored=is_modern and not call.has("-u", "--no-ignore", "--no-ignore-vcs"),
        skips_hidden=is_modern and not call.has("-u", "--hidden", "-."),
        shows_neighbours=has_neighbours,
    )
    found = [_search_in(call, place, asked, is_recursive=is_recursive) for place in places]
    content = join(found or [call.stdin])
    if content.settings and not has_neighbours and _picks_harmless_variables(asked.pattern):
        content = content.without(SECRET)
    call.stdin = content
    output = perform(call)
    keeps_lines = content.settings and not call.has("-o", "--only-matching", "-r", "--replace")
    return output._replace(settings=True) if keeps_lines and output.marks else output


def secret_files_like(call: Invocation, folder: Flow, pattern: str) -> list[Flow]:
    """The secret files that a name pattern is aimed at, below a folder."""
    pattern = posixpath.basename(pattern)
    names = (pattern.replace("*", ""), pattern.replace("*", "x"))
    aimed = [name for name in names if name and paths.is_secret_file(f"{folder.text}/{name}")]
    if not aimed and pattern.strip("*"):
        aimed = [name for name in _USUAL_SECRETS if fnmatchcase(name, pattern)]
    return [folder.with_text(f"{folder.text}/{name}") for name in aimed[:1]]


def _types(call: Invocation) -> list[str]:
    return [f"*.{each.text}" for each in call.option("-t", "--type") if each.text != "sh"]


def _search_in(
    call: Invocation, place: Flow, asked: searching.Search, *, is_recursive: bool
) -> Flow:
    ctx = call.ctx
    is_skipped = not is_recursive and ctx.machine.is_folder(paths.locate(ctx, place))
    if is_skipped or place.text in ("-", "/dev/stdin"):
        return read(call, place)
    aimed = [each for name in asked.among for each in secret_files_like(call, place, name)]
    found = searching.search(ctx, place, asked, call.program)
    return join([found, *(files.read(ctx, each, call.program) for each in aimed)])


def _picks_harmless_variables(pattern: str) -> bool:
    choices = re.split(r"\\?\|", re.sub(r"^\^\((.*)\)=?$", r"\1", pattern))
    return all(is_harmless_name(each.removeprefix("^").removesuffix("=")) for each in choices)
