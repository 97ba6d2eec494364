"""The code and the packages that an invocation runs."""

import re
from collections.abc import Sequence

from taintguard.analysis import files, network, paths, running
from taintguard.analysis.code.manifests import package_name
from taintguard.analysis.destinations import destination, is_reference
from taintguard.analysis.flow import Flow, join
from taintguard.analysis.programs.catalogue import built_in
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.unpacked import run_if_unpacked
from taintguard.core.effects import Kind, Target, TargetKind, Trait

_CODE_ROLES = frozenset(
    {
        Role.COMMAND,
        Role.COMMAND_LINE,
        Role.SHELL,
        Role.CODE,
        Role.SCRIPT,
        Role.PRELOAD,
        Role.MODULE,
        Role.PACKAGE,
        Role.REGISTRY,
    }
)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_ADDRESS_IN_SPEC = re.compile(r"(?:git\+)?(\w+://\S+|git@\S+)")
_HOSTED = re.compile(r"(?:(github|gitlab|bitbucket):)?([\w.-]+/[\w.-]+)(?:[#/?].*)?")
_FORGES = {"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
_ARCHIVES = (".whl", ".tgz", ".tar.gz", ".zip", ".deb", ".rpm", ".gem", ".apk", ".vsix")
_SCRIPTS = (".py", ".sh", ".js", ".ts")
_FRAMEWORK_SCRIPTS = ("manage.py", "artisan")
_LOCAL_PREFIXES = (".", "/", "~", "file:", "link:", "path:", "workspace:")
_NO_REGISTRY = ("direct", "off")
_GUARD_PACKAGE = "pypi:taintguard"


def run(call: Invocation) -> list[Flow]:
    """Add the effects of all that an invocation runs, and return what that prints."""
    if _CODE_ROLES.isdisjoint(call.values) and Action.INTERPRETS not in call.does:
        return []
    preload(call)
    for registry in call.of(Role.REGISTRY):
        if registry.text not in _NO_REGISTRY and not is_reference(
            destination(registry.text.split(",")[0])
        ):
            _run_download(call, registry)
    for spec in call.of(Role.PACKAGE):
        _package(call, spec)
    return [*_commands(call), *_sources(call)]


def preload(call: Invocation) -> None:
    for value in call.of(Role.PRELOAD):
        if "data:" in value.text:
            call.ctx.unknown(call.program, value)
            continue
        for word in re.split(r"[\s=]+|:(?!//)", value.text):
            if not word.startswith("-") and ("/" in word or "." in word):
                _script(call, value.with_text(word), ())


def _commands(call: Invocation) -> list[Flow]:
    args = call.of(Role.ARGUMENT)
    outputs = [call.run_code("shell", source, args[1:]) for source in call.of(Role.SHELL)]
    if call.of(Role.SHELL):
        call.take(Role.ARGUMENT)
    if words := call.of(Role.COMMAND_LINE):
        outputs.append(call.run_code("shell", join(words, " ")))
    words = list(call.of(Role.COMMAND))
    while words and _ASSIGNMENT.match(words[0].text):
        name, _, value = words[0].text.partition("=")
        call.env = {**call.env, name: words.pop(0).with_text(value)}
    if words and words[0].text == "--":
        del words[0]
    if words and words[0].text.endswith(_SCRIPTS) and "/" not in words[0].text:
        words[0] = words[0].with_text(f"./{words[0].text}")
    if words and "://" in words[0].text:
        outputs.append(_run_download(call, words[0]))
    elif words:
        outputs.append(call.run(words))
    return outputs + [_module(call, module) for module in call.of(Role.MODULE)]


def _module(call: Invocation, module: Flow) -> Flow:
    """A module is a file in the current folder, or else a program such as `pip`."""
    file = Flow(module.text.replace(".", "/") + ".py")
    name = module.text if built_in(module.text) else module.text.partition(".")[0]
    is_known = built_in(name) and not files.labelled(call.ctx, paths.locate(call.ctx, file))
    if is_known or not module.exact:
        return call.run([module.with_text(name), *call.take(Role.ARGUMENT)])
    return _script(call, file, call.of(Role.ARGUMENT))


def _sources(call: Invocation) -> list[Flow]:
    language = call.grammar.language or call.program
    args = call.of(Role.ARGUMENT)
    sources = [join(call.of(Role.CODE), "\n")] if call.of(Role.CODE) else []
    scripts = []
    for script in call.of(Role.SCRIPT):
        if script.text in ("-", "/dev/stdin", "/dev/fd/0"):
            sources.append(call.stdin)
        else:
            scripts.append(script)
    has_code = sources or scripts or any(map(call.of, (Role.SHELL, Role.MODULE, Role.COMMAND)))
    if Action.INTERPRETS in call.does and not has_code and call.stdin.text:
        sources.append(call.stdin)
    if sources:
        # Inline code is read for what it does with its arguments.
        call.take(Role.ARGUMENT)
    outputs = [call.run_code(language, source, args) for source in sources]
    return outputs + [_script(call, script, args) for script in scripts]


def _script(call: Invocation, script: Flow, args: Sequence[Flow]) -> Flow:
    if "://" in script.text:
        return _run_download(call, script)
    if script.text.startswith(("npm:", "jsr:")):
        running.install(call.ctx, package_name("npm", script.text[4:]), call.program)
        return script.blurred()
    run_if_unpacked(call.ctx, script, call.program)
    outputs = []
    if (name := script.text.rpartition("/")[2]) in _FRAMEWORK_SCRIPTS:
        outputs.append(call.run([Flow(name), *args]))
    if paths.is_secret_file(script.text):  # errors and traces quote its lines
        outputs.append(files.read(call.ctx, script, call.program))
    output = running.run_file(
        call.ctx,
        script,
        call.program,
        language=call.grammar.language,
        args=args,
        stdin=call.stdin,
        env=call.env,
    )
    return join([output, *outputs])


def _run_download(call: Invocation, url: Flow) -> Flow:
    code = network.fetch(call.ctx, url, call.program)
    running.run_download(call.ctx, code, call.program)
    return code


def _package(call: Invocation, spec: Flow) -> None:
    ecosystem = call.grammar.ecosystem or call.program
    if Action.REMOVES in call.does:
        if package_name(ecosystem, spec.text) == _GUARD_PACKAGE:
            call.ctx.add(
                Kind.RUN, Target(TargetKind.PACKAGE, _GUARD_PACKAGE), call.program, [Trait.GUARD]
            )
    elif Action.DRY_RUN not in call.does:
        install(call, ecosystem, spec)


def install(call: Invocation, ecosystem: str, spec: Flow) -> None:
    """Install a package from a registry, an address or a path."""
    ctx, text = call.ctx, spec.text
    hosted = _HOSTED.fullmatch(text)
    if address := _ADDRESS_IN_SPEC.search(text):
        _run_download(call, spec.with_text(address[1]))
    elif text.endswith(_ARCHIVES):
        running.run_file(ctx, spec, call.program)
    elif _is_local(ecosystem, text):
        _run_folder(call, spec.with_text(re.sub(r"^\w+:|[\[#].*|/\.\.\.$", "", text)))
    elif hosted and (hosted[1] or ecosystem in ("npm", "gh")):
        _run_download(call, spec.with_text(f"https://{_FORGES[hosted[1] or 'github']}/{hosted[2]}"))
    else:
        running.install(ctx, package_name(ecosystem, text), call.program)


def _is_local(ecosystem: str, text: str) -> bool:
    if text.startswith(_LOCAL_PREFIXES):
        return True
    if ecosystem == "go":
        return text.endswith(".go") or not re.search(r"[.\0]", text.partition("/")[0])
    return ecosystem == "pypi" and "/" in text


def _run_folder(call: Invocation, folder: Flow) -> None:
    running.run_file(call.ctx, folder, call.program)
    call.does.add(Action.PROJECT)
