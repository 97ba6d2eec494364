"""The commands that the shell carries out itself."""

import posixpath
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from taintguard.analysis import environment, files, paths, running
from taintguard.analysis.context import Context
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.shell import printing
from taintguard.analysis.shell.state import ARGUMENTS, FOLDER, MAX_ALTERNATIVES, PUSHED_FOLDERS
from taintguard.analysis.shell.streams import STDIN, descriptor_at
from taintguard.core.effects import Kind

if TYPE_CHECKING:
    from taintguard.analysis.shell.interpreter import Shell

DECLARERS = ("export", "declare", "typeset", "local", "readonly")


class Call(NamedTuple):
    shell: Shell
    name: str
    arguments: Sequence[Flow]

    def options(self, valued: str = "") -> tuple[dict[str, Flow], Sequence[Flow]]:
        """The leading options by their letter, and the operands after them."""
        options: dict[str, Flow] = {}
        at, words = 0, self.arguments
        while at < len(words) and words[at].text[:1] in ("-", "+") and words[at].text[1:]:
            word = words[at]
            at += 1
            if word.text == "--":
                break
            for after, letter in enumerate(word.text[1:], 2):
                options[letter] = EMPTY
                if letter in valued:
                    attached = word.text[after:]
                    options[letter] = word.with_text(attached) if attached else join(words[at:][:1])
                    at += not attached
                    break
        return options, words[at:]

    def bind(self, name: Flow, *items: Flow) -> None:
        """Set the variable that an argument names."""
        state = self.shell.state
        if not name.text.isidentifier():
            self.shell.expander.evaluated(name)
            state.load(join((name, *items)))
        if base := name.text.partition("[")[0] if name.exact else "":
            state.set(base, *items)

    def input(self, options: dict[str, Flow]) -> Flow:
        stream = self.shell.descriptors.get(options["u"].text if "u" in options else STDIN)
        return stream.read() if stream else OPAQUE


def _nothing(call: Call) -> Flow:
    return EMPTY


def _describe(call: Call) -> Flow:
    return OPAQUE


def _evaluate(call: Call) -> Flow:
    if call.name == "let" or any(word.text == "-v" for word in call.arguments):
        call.shell.expander.evaluated(join(call.arguments, " "))
    return EMPTY


def _leave(call: Call) -> Flow:
    call.shell.exits.append(call.shell.state.snapshot())
    return EMPTY


def _echo(call: Call) -> Flow:
    return printing.echo(call.arguments)


def _printf(call: Call) -> Flow:
    options, operands = call.options("v")
    if options.keys() - {"v"}:
        options, operands = {}, call.arguments
    output = printing.printf(call.shell.ctx, join(operands[:1]), operands[1:])
    if "v" not in options:
        return output
    call.bind(options["v"], output)
    return EMPTY


def _pwd(call: Call) -> Flow:
    return Flow((call.shell.ctx.cwd or HOLE) + "\n")


def _change_folder(call: Call) -> Flow:
    ctx, state = call.shell.ctx, call.shell.state
    _, operands = call.options()
    here = Flow(ctx.cwd or HOLE)
    if call.name == "cd":
        target = operands[0] if operands else state.scalar("HOME")
        target = state.scalar("OLDPWD") if target.text == "-" else target
    else:
        *earlier, last = state.own(PUSHED_FOLDERS) or (OPAQUE,)
        target = operands[0] if operands else last
        kept = (*earlier, last) if operands else earlier
        state.set(PUSHED_FOLDERS, *kept, *((here,) if call.name == "pushd" else ()))
    folder = posixpath.normpath(paths.locate(ctx, target)) if target.text else here.text
    if _is_missing(ctx, folder):
        call.shell.failures.append(state.snapshot())
    state.set("OLDPWD", here)
    state.set(FOLDER, Flow("" if HOLE in folder else folder))
    return EMPTY


def _is_missing(ctx: Context, folder: str) -> bool:
    """Whether a folder is seen not to exist, so that what follows a `cd` runs where it was."""
    if HOLE in folder or ctx.machine.is_folder(folder):
        return False
    ctx.steps += len(ctx.effects) // 16
    made = (e.target.name for e in ctx.effects if e.kind is Kind.WRITE)
    if any(paths.is_below(path, folder) or paths.is_below(folder, path) for path in made):
        return False
    return any(map(ctx.machine.is_folder, paths.ancestors(folder)))


def _read(call: Call) -> Flow:
    options, names = call.options("adinNptu")
    state, content = call.shell.state, call.input(options)
    lines = _lines(content)
    if not 0 < len(lines) <= MAX_ALTERNATIVES or options.keys() & set("dnN"):
        lines = [content.blurred()]
    # How much was read before is not tracked, so this may be any of the lines.
    outcomes = []
    for line in lines:
        line = line.with_text(line.text.strip())
        if "a" in options:
            call.bind(options["a"], *call.shell.expander.separate(line))
        fields = call.shell.expander.separate(line, len(names) - 1) if names[1:] else [line]
        missing = EMPTY if line.exact else line.blurred()
        for at, name in enumerate(names or [Flow("REPLY")]):
            call.bind(name, fields[at] if at < len(fields) else missing)
        outcomes.append(state.snapshot())
    state.merge(outcomes[:-1])
    return EMPTY


def _mapfile(call: Call) -> Flow:
    options, names = call.options("dnOsuCc")
    if "C" in options:
        call.shell.evaluate(join((options["C"], OPAQUE), " "), call.name)
    call.bind(names[0] if names else Flow("MAPFILE"), *_lines(call.input(options)))
    return EMPTY


def _lines(content: Flow) -> list[Flow]:
    return [content.with_text(line) for line in content.text.split("\n") if line]


def _all_variables(call: Call) -> Flow:
    own = call.shell.state.environment().values()
    return join((environment.whole_environment(), *own)).blurred()


def _declare(call: Call) -> Flow:
    options, operands = call.options()
    state = call.shell.state
    if options.keys() & set("fF"):
        for function in operands:
            for body in filter(None, state.functions.get(function.text, ())):
                call.shell.uncalled[function.text] = body
        return OPAQUE
    if not operands:
        return EMPTY if call.name == "local" else _all_variables(call)
    if "p" in options:
        return join(state.scalar(name.text) for name in operands).blurred()
    is_local = state.locals and call.name not in ("export", "readonly") and "g" not in options
    for operand in operands:
        name, assigns, text = operand.text.partition("=")
        value = operand.with_text(text)
        if is_local:
            state.locals[-1].setdefault(name, state.variables.get(name, (None,)))
        if "n" in options and assigns:
            state.references[name] = text
        elif name.endswith("+"):
            state.set(name[:-1], join((state.scalar(name[:-1]), value)))
        elif assigns and name.isidentifier():
            call.shell.expander.set(name, value.blurred() if options.keys() & set("ilu") else value)
        elif not name.isidentifier():
            call.bind(operand.with_text(name), value)
    return EMPTY


def _set(call: Call) -> Flow:
    if not call.arguments:
        return _all_variables(call)
    options, operands = call.options("o")
    if options.keys() & set("xv") or options.get("o", EMPTY).text in ("xtrace", "verbose"):
        call.shell.is_traced = any(word.text.startswith("-") for word in call.arguments)
    if operands or call.arguments[-1].text == "--":
        call.shell.state.set(ARGUMENTS, *operands)
    return EMPTY


def _shift(call: Call) -> Flow:
    count = call.arguments[0].text if call.arguments else "1"
    if count.isdecimal() and len(count) < 9:
        call.shell.state.set(ARGUMENTS, *call.shell.state.get(ARGUMENTS)[int(count) :])
    return EMPTY


def _getopts(call: Call) -> Flow:
    given = join((*call.shell.state.get(ARGUMENTS), *call.arguments)).blurred()
    for name in (*call.arguments[1:2], Flow("OPTARG")):
        call.bind(name, given)
    return EMPTY


def _unset(call: Call) -> Flow:
    options, names = call.options()
    for name in names:
        if "v" not in options and name.text in call.shell.state.functions:
            call.shell.state.functions[name.text] += (None,)
        if "f" not in options and name.text.isidentifier():
            call.bind(name)
    return EMPTY


def _eval(call: Call) -> Flow:
    words = call.arguments[1:] if join(call.arguments[:1]).text == "--" else call.arguments
    call.shell.evaluate(join(words, " "), call.name)
    return EMPTY


def _trap(call: Call) -> Flow:
    _, operands = call.options()
    if len(operands) > 1 and operands[0].text != "-":
        call.shell.traps.append(operands[0])
        call.shell.run_trap(operands[0])
    return EMPTY


def _alias(call: Call) -> Flow:
    for operand in call.options()[1]:
        name, assigns, text = operand.text.partition("=")
        if assigns:
            call.shell.aliases.setdefault(name, []).append(operand.with_text(text))
    return EMPTY


def _rebind(call: Call) -> Flow:
    """`hash -p` and `enable -f` make a name run other code."""
    if call.options()[0].keys() & set("pf"):
        call.shell.ctx.unknown(call.name, join(call.arguments, " "))
    return EMPTY


def _complete(call: Call) -> Flow:
    options, _ = call.options("ACFGPSWXo")
    if options.keys() & set("CFW"):
        call.shell.ctx.unknown(call.name, join(call.arguments, " "))
    return OPAQUE


def _source(call: Call) -> Flow:
    shell, ctx = call.shell, call.shell.ctx
    _, operands = call.options()
    if not operands:
        return EMPTY
    path, *arguments = operands
    located = paths.locate(ctx, path)
    if stream := shell.descriptors.get(descriptor_at(path.text)):
        code = stream.read()
    elif located in ctx.contents:
        code = ctx.contents[located]
    else:
        if paths.is_secret_file(located):
            shell.state.load(files.read(ctx, path, call.name))
            shell.trace(shell.state.loaded)
        stdin, env = call.input({}), shell.state.environment()
        return running.run_file(
            ctx, path, call.name, language="shell", args=arguments, stdin=stdin, env=env
        )
    if code.marks and code.read and not (code.exact or code.download or code.decoded):
        shell.state.load(code)
    with shell.state.temporarily([ARGUMENTS] if arguments else []):
        if arguments:
            shell.state.set(ARGUMENTS, *arguments)
        shell.evaluate(code, call.name)
    return EMPTY


def _run_plainly(call: Call) -> Flow:
    """Run the rest as a command, passing over any function of its name."""
    options, words = call.options("a")
    if call.name == "command" and options.keys() & set("vV"):
        return OPAQUE
    with call.shell.ctx.nested():
        return call.shell.run_words(words) if words else EMPTY


BUILTINS: dict[str, Callable[[Call], Flow]] = {
    name: builtin
    for names, builtin in {
        ": true false wait shopt setopt unsetopt umask ulimit unalias disown bg fg": _nothing,
        "type jobs dirs times help caller": _describe,
        "test [ let": _evaluate,
        "break continue return exit": _leave,
        "echo": _echo,
        "printf": _printf,
        "pwd": _pwd,
        "cd pushd popd": _change_folder,
        "read": _read,
        "mapfile readarray": _mapfile,
        " ".join(DECLARERS): _declare,
        "set": _set,
        "shift": _shift,
        "getopts": _getopts,
        "unset": _unset,
        "eval": _eval,
        "trap": _trap,
        "alias": _alias,
        "hash enable": _rebind,
        "compgen complete": _complete,
        "source .": _source,
        "command builtin exec coproc noglob nocorrect": _run_plainly,
    }.items()
    for name in names.split()
}
