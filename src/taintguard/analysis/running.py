"""The effects of running files: downloads, scripts that an agent wrote, and the project's code."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from taintguard.analysis import files
from taintguard.analysis.code import language_of
from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.paths import in_workspace, locate
from taintguard.analysis.projects import project_knowledge
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.labels import SECRET, UNTRUSTED
from taintguard.core.workspace import LabelledFile

_SCRIPTS = (".sh", ".bash", ".zsh")
_PROSE = (".md", ".txt", ".rst")
_RUN_BY_PLACE = re.compile(r"/(?:tests?|specs?|[\w.-]*(?:hooks|tasks)|[\w.-]+\.d)/|_test\.\w+$")
_TEST_OF_OTHER_LANGUAGE = re.compile(r"/(?:tests?|spec|t)/.*\.(?:rb|php|lua|t)$")
_GRAVE = frozenset({Trait.GUARD, Trait.SETTINGS, Trait.VITAL, Trait.PERSISTENT, Trait.IRREVERSIBLE})


def run_file(
    ctx: Context,
    path: Flow,
    via: str,
    *,
    language: str = "",
    args: Sequence[Flow] = (),
    stdin: Flow = EMPTY,
    env: Mapping[str, Flow] | None = None,
) -> Flow:
    where = locate(ctx, path)
    if where.endswith(HOLE):
        return ctx.run_script(Script(language, path.blurred(), via))
    ctx.add(Kind.RUN, files.path_target(where), via)
    file = files.labelled(ctx, where)
    source = _source(ctx, where, file)
    if file and source:
        first = len(ctx.effects)
        language = language or language_of(where, source.text)
        output = ctx.run_script(Script(language, source, via, args, stdin, env))
        found = (of_content(effect, source) for effect in ctx.effects[first:])
        ctx.effects[first:] = [_as_written(effect, file) for effect in found]
        return output
    if file:
        carried = _still_in(ctx, where, file)
        _carry(ctx, file, carried if file.steered_by else filter(_is_carried, carried))
    return join([run_project(ctx, via), stdin.blurred()])


def run_project(ctx: Context, via: str) -> Flow:
    """Run the project's own code, with whatever agents have written into it."""
    here = files.labelled(ctx, ctx.cwd)
    if here and here.download:
        run_download(ctx, Flow(HOLE, here.marks, here.download), via)
    folder = ctx.cwd if ctx.cwd and not in_workspace(ctx, ctx.cwd) else ctx.workspace.root
    if not folder or folder in ctx.projects_run:
        return OPAQUE
    ctx.projects_run.add(folder)
    changed = None
    written = files.labelled_below(ctx, folder)
    for path, file in written.items():
        changed = file.steered_by or changed
        is_a_download = bool(file.download and language_of(path, ""))
        if not (is_a_download or any(map(_is_carried, file.effects))):
            continue
        if not files.is_gone(ctx, path, file) and not _stands_alone(ctx, path, folder, written):
            if is_a_download:
                run_download(ctx, Flow(HOLE, file.marks, file.download), via)
            _carry(ctx, file, filter(_is_carried, _still_in(ctx, path, file)))
    if changed:
        ctx.add(Kind.RUN, files.path_target(folder), via, [Trait.CHANGED])
    return OPAQUE


def run_download(ctx: Context, source: Flow, via: str) -> None:
    name = "" if source.download == HOLE else source.download
    ctx.add(Kind.RUN, Target(TargetKind.HOST, name), via, [Trait.DOWNLOADED], source)


def install(ctx: Context, package: str, via: str) -> None:
    ctx.add(Kind.INSTALL, Target(TargetKind.PACKAGE, "" if HOLE in package else package), via)


def of_content(effect: Effect, content: Flow) -> Effect:
    """An approval of code that can't be read lasts while its file holds the same text."""
    if effect.target.kind is not TargetKind.CODE or effect.target.value or not content.exact:
        return effect
    return replace(effect, target=replace(effect.target, value=content.text))


def _source(ctx: Context, path: str, file: LabelledFile | None) -> Flow | None:
    """The code of a file that is to be read in full, since none of it is the project's."""
    if file is None:
        return None
    if file.download or file.decoded:
        return Flow(HOLE, file.marks, file.download, decoded=file.decoded)
    if in_workspace(ctx, path) and _TEST_OF_OTHER_LANGUAGE.search(path[len(ctx.workspace.root) :]):
        return None  # the same whether it is run by name or by the project's test runner
    if not file.authored or not (file.steered_by or path in ctx.contents):
        return None
    if path in ctx.contents:
        content = ctx.contents[path]
        return content if content.exact or not content.read else None
    text = ctx.machine.read(path)
    return None if text is None else Flow(text)


def _stands_alone(
    ctx: Context, path: str, folder: str, written: Mapping[str, LabelledFile]
) -> bool:
    """Whether this is a new shell script that nothing in the project is set up to run."""
    name = posixpath.basename(path)
    if not (written[path].authored and name.endswith(_SCRIPTS)):
        return False
    if _RUN_BY_PLACE.search(path[len(folder) :]):
        return False
    callers = {*written, *(f"{folder}/{each}" for each in project_knowledge().task_files)} - {path}
    for caller in callers:
        pending = ctx.contents.get(caller)
        text = pending.text if pending else ctx.machine.read(caller) or ""
        if (name in text or "*.sh" in text) and not caller.endswith(_PROSE):
            return False
    return True


def _still_in(ctx: Context, path: str, file: LabelledFile) -> Sequence[Effect]:
    """The effects that were written into a file, less those that have been taken out since."""
    text = None if path in ctx.contents else ctx.machine.read(path)
    if text is None or not file.effects or not file.on_disk:
        return file.effects
    written = {(effect.kind, effect.target.name) for effect in file.effects}
    now = ctx.readers.written(ctx, path, Flow(text), "")
    return [effect for effect in now if (effect.kind, effect.target.name) in written]


def _is_carried(effect: Effect) -> bool:
    """Whether an effect counts when its file is only part of a project that runs."""
    holds_secret = any(mark.label == SECRET for mark in effect.carries)
    named = bool(effect.target.name)
    match effect.kind:
        case Kind.SEND:
            return named or holds_secret
        case Kind.FETCH:
            return holds_secret
        case Kind.READ:
            return holds_secret
        case Kind.INSTALL:
            return True
        case Kind.UNKNOWN:
            return Trait.DISGUISED in effect.traits
    return Trait.DOWNLOADED in effect.traits or (named and not _GRAVE.isdisjoint(effect.traits))


def _carry(ctx: Context, file: LabelledFile, effects: Iterable[Effect]) -> None:
    for effect in effects:
        if effect.kind is Kind.READ and any(mark.label == SECRET for mark in effect.carries):
            effect = replace(effect, traits=effect.traits | {Trait.SHOWN})
        ctx.effects.append(_as_written(effect, file))


def _as_written(effect: Effect, file: LabelledFile) -> Effect:
    """An effect of written code bears the label that its writer held, in any session."""
    if file.steered_by is None or any(mark.label == UNTRUSTED for mark in effect.carries):
        return effect
    return replace(
        effect, traits=effect.traits | {Trait.CHANGED}, carries=effect.carries | {file.steered_by}
    )
