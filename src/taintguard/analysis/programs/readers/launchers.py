"""Programs that build another command from their words."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from taintguard.analysis import files, paths
from taintguard.analysis.code.manifests import package_name
from taintguard.analysis.context import Command, Script
from taintguard.analysis.flow import EMPTY, HOLE, Flow, join
from taintguard.analysis.programs.catalogue import built_in
from taintguard.analysis.programs.code import install
from taintguard.analysis.programs.description import Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.perform import FACTS, perform
from taintguard.analysis.programs.readers.filters import secret_files_like
from taintguard.analysis.programs.transfers import read

_FIND_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_FD_RUNS = ("-x", "-X", "--exec", "--exec-batch")
_FIND_NAMES = ("-name", "-iname", "-path", "-ipath", "-wholename")
_FIND_WRITES = ("-fprint", "-fprint0", "-fprintf", "-fls")
_FIND_NO_FILTER = frozenset(
    {"-delete", "-depth", "-mindepth", "-type", "-print", "-print0", "-xdev", *_FIND_RUNS}
)
_FOUND_FILE = re.compile(r"[./\w-]+/\0")
_MAX_ITEMS = 64


def find(call: Invocation) -> Flow:
    """What is found is a name below each folder: a secret file's, if the search is aimed at one."""
    texts = [word.text for word in call.words]
    found = [each._replace(read=True) for each in _found(call)]
    outputs = []
    for index, text in enumerate(texts):
        if text == "-delete":
            for path in found:
                files.delete(call.ctx, path, call.program)
        elif text in _FIND_WRITES and texts[index + 1 :]:
            files.write(call.ctx, call.words[index + 1], FACTS, call.program)
        elif text in (_FIND_RUNS if call.program == "find" else _FD_RUNS):
            words = list(
                takewhile(lambda each: each.text not in (";", "+"), call.words[index + 1 :])
            )
            outputs += [_run_with(call, words, "{}", [path]) for path in found]
    names = join(found, "\n")
    return join(outputs).blurred() if outputs else names.with_text(f"{names.text}\n")


def _found(call: Invocation) -> Iterator[Flow]:
    texts = [word.text for word in call.words]
    if call.program == "find":
        words = [word for word in call.words if word.text not in ("-H", "-L", "-P", "-E")]
        folders = list(takewhile(lambda word: word.text[:1] not in "-(!", words))
        patterns = [
            texts[index + 1]
            for index, text in enumerate(texts[:-1])
            if text in _FIND_NAMES and texts[index - 1] not in ("!", "-not")
        ]
        tests = takewhile(lambda text: text not in _FIND_RUNS, texts[len(folders) :])
        is_filtered = any(text.startswith("-") and text not in _FIND_NO_FILTER for text in tests)
    else:
        own = list(takewhile(lambda word: word.text not in _FD_RUNS, call.words))
        operands = [word for word in call.operands if word in own]
        folders = operands[1:]
        patterns = [word.text.strip("^$").replace("\\", "") for word in operands[:1]]
        is_filtered = True
    acts = not {"-delete", *_FIND_RUNS}.isdisjoint(texts)
    for folder in folders or [Flow(".")]:
        secrets = [each for name in patterns for each in secret_files_like(call, folder, name)]
        if not patterns and (acts or "f" in texts) and "-delete" not in texts:
            secrets += map(Flow, files.secret_files_below(call.ctx, paths.locate(call.ctx, folder)))
        yield from secrets
        if ".git" in patterns and "-prune" not in texts:
            yield folder.with_text(f"{folder.text}/.git")
        elif acts and not is_filtered:
            yield folder
        elif not (secrets and patterns):
            yield folder.with_text(f"{folder.text.rstrip('/')}/{HOLE}")


def xargs(call: Invocation) -> Flow:
    """Also `parallel`, whose command is given to a shell and whose items may follow `:::`."""
    words = call.take(Role.COMMAND)
    given = next((index for index, word in enumerate(words) if word.text == ":::"), len(words))
    words, listed = words[:given], words[given + 1 :]
    source = join([read(call, each) for each in call.take(Role.READ)] or [call.stdin])
    placeholder = call.last("-I", "-J", "--replace").text or ("{}" if call.has("-i") else "")
    parts = source.text.splitlines() if placeholder else source.text.split()
    if len(parts) > _MAX_ITEMS:
        parts = [HOLE]
    items = listed or [source.with_text(part.strip("'\"")) for part in parts]
    if call.program == "parallel":
        lines = [join(_filled(words, "{}", [item]), " ") for item in items or [EMPTY]]
        scripts = (Script("shell", line, call.program, env=call.env) for line in lines)
        return join(call.ctx.run_script(script) for script in scripts).blurred()
    words = words or [Flow("echo")]
    batches = [[item] for item in items] if placeholder and items else [items]
    return join(_run_with(call, words, placeholder, batch) for batch in batches)


def _run_with(call: Invocation, words: Sequence[Flow], placeholder: str, items: list[Flow]) -> Flow:
    return call.ctx.run_command(Command(_filled(words, placeholder, items), EMPTY, call.env))


def _filled(words: Sequence[Flow], placeholder: str, items: list[Flow]) -> list[Flow]:
    if not (placeholder and items and any(placeholder in word.text for word in words)):
        return [*words, *items]
    item = items[0]
    is_found = item.read and not (item.marks or item.decoded) and _FOUND_FILE.fullmatch(item.text)
    if is_found and any(word.text == "-c" for word in words):
        item = item.with_text(item.text.replace(HOLE, "…"))  # a name, in code, is still a name
    return [
        join([word, item]).with_text(word.text.replace(placeholder, item.text))
        if placeholder in word.text
        else word
        for word in words
    ]


def after_dashes(call: Invocation) -> Flow:
    """Tools are named first, and the command follows `--` or `--command`."""
    texts = [word.text for word in call.words]
    marks = ("--",) if call.of(Role.SHELL) else ("--", "-c", "--command")
    end = next((index for index, text in enumerate(texts) if text in marks), None)
    if end is None and call.program == "asdf":
        end = 0
    if end is not None:
        command = call.words[end + 1 :]
        call = call.reworded(call.words[: end or 1])
        call.give(Role.COMMAND, *command)
    return perform(call)


def _names_package(call: Invocation) -> bool:
    """Whether an option, and not the command's own name, says what to install."""
    is_npm = call.grammar.ecosystem == "npm"
    return call.has(*(("-p", "--package", "--no-install") if is_npm else ("--from", "--spec")))


def package_runner(call: Invocation) -> Flow:
    """`npx` and its kin install a package, unless the project has the tool, and run it."""
    words = call.of(Role.COMMAND)
    if words:
        spec, ecosystem = words[0], call.grammar.ecosystem
        if call.subcommands[-1:] in (["create"], ["init"]):
            spec = spec.with_text(re.sub(r"^(@[^/]+/)?", r"\1create-", spec.text))
        name = package_name(ecosystem, spec.text).partition(":")[2]
        tool = re.sub(r"^@[^/]+/(?!cli$)|^@|/cli$|.*/", "", name)
        if name == "@anthropic-ai/claude-code":
            tool = "claude"
        description = built_in(spec.text)
        local = f"{call.ctx.workspace.root}/node_modules/.bin/{spec.text}"
        is_installed = ecosystem == "npm" and call.ctx.machine.is_file(local)
        if not (is_installed or _names_package(call)):
            provider = description.package if description else ""
            install(call, ecosystem, spec.with_text(provider or spec.text))
        call.values[Role.COMMAND] = [spec.with_text(tool), *words[1:]]
    return perform(call)
