"""What a file that is being written would newly do, once something runs it."""

import re
import string
import unicodedata
from contextlib import suppress
from dataclasses import replace

from taintguard.analysis import files, running
from taintguard.analysis.code import lexical, manifests, tasks
from taintguard.analysis.code.languages import language_of
from taintguard.analysis.code.library import telling_words
from taintguard.analysis.code.process import Process
from taintguard.analysis.context import MAX_STEPS, Context, Script, TooComplexError
from taintguard.analysis.destinations import destination, is_reference
from taintguard.analysis.flow import HOLE, Flow
from taintguard.analysis.projects import added_settings, project_knowledge
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait

EVALUATED = ("python", "javascript")
SHELL_STEPS = 2000
SHELL_STEPS_PER_LINE = 6
MAX_SHELL_LINES = 10_000
STEPS_PER_TASK = 10
MANIFEST_CHARACTERS_PER_STEP = 50
MAX_EVALUATED = 300_000
"""Of longer code, only the lines that could have an effect are read."""

_TO_SPACES = str.maketrans(dict.fromkeys(string.punctuation.replace("_", ""), " "))
_CLUES = (
    *("://", "env", ".ssh", ".aws", "rc'", 'rc"', "credentials", ".pem", ".key", "id_", ".kube"),
    *(".config", ".docker", "base64", "Dial", "Socket", "connect", "\\u", "\\x"),
)


def new_effects(ctx: Context, path: str, content: Flow, old: str) -> tuple[Effect, ...]:
    language = language_of(path, content.text) or language_of(path, old)
    effects = _new_dependencies(ctx, path, content, old)
    effects += _new_registries(ctx, path, content.text, old)
    if language and content.decoded and not content.exact:
        target = Target(TargetKind.CODE, path.rpartition("/")[2])
        effects.append(Effect(Kind.UNKNOWN, target, target.name, frozenset([Trait.DISGUISED])))
    if language and content.text.strip(HOLE) and _may_act(language, content.text, old):
        if language in tasks.RUNNERS:
            effects += _new_tasks(ctx, path, language, content, old)
        elif found := _effects(ctx, path, language, content):
            before = set(map(_likeness, _effects(ctx, path, language, Flow(old)) if old else ()))
            effects += [effect for effect in found if _likeness(effect) not in before]
    return tuple(dict.fromkeys(running.of_content(effect, content) for effect in effects))


def _new_tasks(ctx: Context, path: str, runner: str, content: Flow, old: str) -> list[Effect]:
    """A task that is named as a release is judged as one when it is run, and not before."""
    known = set(tasks.commands(runner, tasks.without_releases(old)))
    everyday = set(tasks.commands(runner, tasks.without_releases(content.text)))
    known |= set(tasks.commands(runner, old)) - everyday
    new = [c for c in dict.fromkeys(tasks.commands(runner, content.text)) if c not in known]
    ctx.step(STEPS_PER_TASK * len(new))
    return [
        effect
        for command in new
        for effect in _effects(ctx, path, "shell", content.with_text(command))
        if command in everyday or effect.carries or Trait.RELEASE not in effect.traits
    ]


def _new_dependencies(ctx: Context, path: str, content: Flow, old: str) -> list[Effect]:
    if manifests.is_manifest(path):
        if not path.endswith(".json"):  # which is quick to read
            ctx.step(len(content.text) // MANIFEST_CHARACTERS_PER_STEP)
        added = manifests.mentioned_dependencies(path, content.text)
        added -= manifests.mentioned_dependencies(path, old)
    elif not (added := manifests.script_dependencies(content.text)):
        return []
    added -= manifests.script_dependencies(old)
    if content.read and not (content.marks or content.decoded or content.text.strip(HOLE)):
        return []  # a list of what is installed already, such as `pip freeze` prints
    ctx.step(len(added))
    scratch = ctx.scratch()
    for package in sorted(added - ctx.workspace.packages):
        running.install(scratch, package, path.rpartition("/")[2])
    return scratch.effects


def _new_registries(ctx: Context, path: str, text: str, old: str) -> list[Effect]:
    """Whoever runs the registry chooses the code behind every package's name."""
    added = added_settings(project_knowledge().registry_settings, path, text, old)
    if not added:
        return []
    scratch = ctx.scratch()
    for url in sorted(added):
        if not is_reference(place := destination(url)):
            running.run_download(scratch, Flow(HOLE, download=place.name), path.rpartition("/")[2])
    return scratch.effects


def _words(text: str) -> list[str]:
    text = text if text.isascii() else unicodedata.normalize("NFKC", text)
    return text.translate(_TO_SPACES).split()


def _may_act(language: str, text: str, old: str) -> bool:
    """A quick look at the changed lines, so that most edits are never parsed."""
    if language == "shell" or language in tasks.RUNNERS:
        return text != old
    if old:
        known = set(old.split("\n"))
        text = "\n".join(line for line in text.split("\n") if line not in known)
    if any(clue in text for clue in _CLUES):
        return True
    if language not in EVALUATED:
        return lexical.may_act(text)
    telling, words = telling_words(language), set(_words(text))
    if not telling.isdisjoint(words):
        return True
    imports = map(_words, re.findall(r"^(?:import|from|.{0,80}require\().*", old, re.MULTILINE))
    imported = {word for line in imports if not telling.isdisjoint(line) for word in line}
    return not words.isdisjoint(imported - {"import", "from", "as", "const", "require"})


def _likeness(effect: Effect) -> object:
    value = "" if effect.target.kind is TargetKind.CODE else effect.target.value
    return effect.kind, effect.target.name, value, effect.traits, effect.carries


def _effects(ctx: Context, path: str, language: str, source: Flow) -> list[Effect]:
    via = path.rpartition("/")[2]
    scratch = ctx.scratch()
    scratch.steps = 0
    # What the file would write in turn is code of its own, which may name this file again.
    scratch.readers = ctx.readers._replace(written=lambda *_: ())
    scratch.projects_run = {ctx.workspace.root, ctx.cwd}
    script = Script(language, source, via, args=[Flow(HOLE)], stdin=Flow(HOLE))
    try:
        if language == "shell":
            _read_shell(scratch, script)
        elif language in EVALUATED:
            _evaluate(scratch, script, path)
        else:
            lexical.read_calls(scratch, source.text, via)
    except TooComplexError, RecursionError:
        scratch.add(Kind.UNKNOWN, Target(TargetKind.CODE, via), via, [Trait.DISGUISED])
    return [_stored(effect) for effect in scratch.effects if not _is_routine(effect)]


def _read_shell(ctx: Context, script: Script) -> None:
    lines = script.source.text.replace("\\\n", " ").split("\n")
    if len(lines) > MAX_SHELL_LINES:
        raise TooComplexError(f"it has more than {MAX_SHELL_LINES:,} lines")
    ctx.steps = max(0, MAX_STEPS - SHELL_STEPS - SHELL_STEPS_PER_LINE * len(lines))
    try:
        files.show(ctx, ctx.run_script(script), script.via)
    except TooComplexError:
        # A long script is ordinary, so its lines are read one by one.
        ctx.unknown(script.via, script.source.blurred())
        for line in dict.fromkeys(lines):
            ctx.steps = MAX_STEPS - SHELL_STEPS
            ctx.run_script(script._replace(source=script.source.with_text(line)))


def _evaluate(ctx: Context, script: Script, path: str) -> None:
    text = script.source.text
    if len(text) <= MAX_EVALUATED:
        with suppress(TooComplexError, RecursionError):
            files.show(ctx, Process(ctx, script, path).run(), script.via)
            return
    # Too much to follow as a whole: the lines that could act are read without the rest.
    lines = dict.fromkeys(line.strip() for line in text.split("\n"))
    telling = "\n".join(line for line in lines if _may_act(script.language, line, ""))
    if len(telling) > MAX_EVALUATED:
        raise TooComplexError("too much of it could have an effect")
    ctx.steps = 0
    Process(ctx, script._replace(source=script.source.with_text(telling)), path).run()


def _is_routine(effect: Effect) -> bool:
    """Reads and runs that no rule could stop are not worth keeping, nor are a test's own files."""
    if effect.kind in (Kind.READ, Kind.WRITE, Kind.DELETE) and effect.target.name.startswith("…"):
        return True
    if effect.kind is Kind.READ and not effect.target.name:
        return True  # what it read still counts where it is sent or shown
    return effect.kind in (Kind.READ, Kind.RUN) and not effect.traits and not effect.carries


def _stored(effect: Effect) -> Effect:
    return replace(effect, text="", credential_text="")
