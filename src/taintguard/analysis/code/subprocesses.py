"""Library calls that run other code."""

from collections.abc import Callable, Iterator, Sequence

from taintguard.analysis import files, paths, running
from taintguard.analysis.code.invocation import Invocation
from taintguard.analysis.code.tree import UnreadableError
from taintguard.analysis.code.value import (
    FOREIGN,
    Value,
    Values,
    combinations,
    flow_of,
    flows_of,
    merge,
    plain,
)
from taintguard.analysis.context import Command, Script
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.core.effects import Kind


def _word_lists(value: Value) -> list[Sequence[Flow]]:
    if value.items is None and not value.held:
        return [[value.flow]]
    return [[*words, *flows_of(value.held)] for words in combinations(value.items or [])]


def _started(call: Invocation, stdin: Flow) -> Iterator[Flow]:
    ctx = call.ctx
    env = dict(call.process.env)
    for record in call.roles["env"]:
        env |= {name: flow_of(values) for name, values in (record.fields or {}).items()}
    tails = [words for value in call.roles["words"] for words in _word_lists(value)] or [[]]
    for command in merge(call.roles["command"]) or plain():
        for head in _word_lists(command):
            for tail in tails:
                call.process.evaluator.spend(100)
                words = [*head, *tail] or [OPAQUE]
                if len(words) == 1 or call.content("shell").text in ("true", "True"):
                    line = join(words, " ")
                    yield ctx.run_script(Script("shell", line, call.via, stdin=stdin, env=env))
                else:
                    yield ctx.run_command(Command(words, stdin, env))


def _run(call: Invocation) -> Values:
    for value in call.roles["words"]:  # options may come where the words would
        if value.fields is not None:
            call.give("options", (value,))
    call.roles["words"] = tuple(value for value in call.roles["words"] if value.fields is None)
    stdin = call.content("stdin", "content")
    with call.ctx.nested():
        if call.roles["folder"]:
            folder = paths.locate(call.ctx, call.options("folder")[0])
            call.ctx.cwd = "" if HOLE in folder else folder
        output = join(_started(call, stdin)).blurred()
    for stream in call.roles["stdout"]:
        if stream.name == "<writer>":
            files.write(call.ctx, stream.flow, output, call.via, append=True)
    if (call.roles["prints"] and not call.roles["stdout"]) or "inherit" in call.content(
        "stdout"
    ).text:
        call.process.printed.append(output)
    if not call.entry.returns:
        return plain(output)
    started = {role: call.roles[role] for role in ("command", "words", "shell", "folder", "env")}
    return (Value(output, call.entry.returns, Value(fields=started)),)


def _feed(call: Invocation) -> Values:
    """Write to a running program: it is read again, with that input."""
    child = call.receiver or Value()
    while child.owner and child.name != "<process>":
        child = child.owner
    given = tuple(value for value in call.arguments.all() if not value.function)
    if not flow_of(given).marks and not call.roles["content"]:
        return plain(child.flow)
    call.roles.update((child.owner and child.owner.fields) or {}, content=given)
    return _run(call)


def _evaluate(call: Invocation) -> Values:
    process = call.process
    results: list[Value] = []
    sources = call.arguments.all()[-1:] if call.entry.given else call.roles["code"]
    for source in flows_of(merge(sources)):
        if source.exact and not source.decoded and not source.download:
            process.evaluator.spend(len(source.text))
            try:
                results += process.evaluate(source.text, call.scope)
            except UnreadableError:
                process.unknown()
        else:  # a part that is not known could be any code
            script = process.script._replace(source=source.blurred())
            results += plain(call.ctx.run_script(script))
    return merge(results)


def _schedule(call: Invocation) -> Values:
    """A browser's timer takes a function, or text to evaluate."""
    flows = [value.flow for value in call.roles["code"] if value.is_plain]
    is_text = any(flow.text.strip(HOLE) or flow.decoded or flow.download for flow in flows)
    return _evaluate(call) if is_text else plain()


def _import(call: Invocation) -> Values:
    modules: list[Value] = []
    for name in call.options("module"):
        if name.text.endswith(".json"):
            modules += plain(files.read(call.ctx, name, call.via))
        elif name.exact and "://" not in name.text and not name.text.startswith("data:"):
            modules += call.process.load(name.text)
            modules += call.process.load(name.text.partition(".")[0]) if call.entry.given else ()
        elif call.process.path and not (name.decoded or name.download or name.exact):
            modules.append(Value(name=FOREIGN))
        else:
            hidden = name._replace(text=HOLE, decoded=name.decoded or name.exact)
            call.ctx.run_script(call.process.script._replace(source=hidden))
    return merge(modules) or plain()


def _run_file(call: Invocation) -> Values:
    language = call.process.script.language
    outputs = [
        running.run_file(call.ctx, path, call.via, language=language)
        for path in call.options("path")
    ]
    call.process.printed += outputs
    return plain(join(outputs).blurred())


def _deserialise(call: Invocation) -> Values:
    """Loading a pickle runs whatever it says, which matters when it is not the project's own."""
    content = flow_of(call.arguments.all())
    read = [each.target.name for each in call.ctx.effects if each.kind is Kind.READ]
    is_the_projects = bool(read) and paths.in_workspace(call.ctx, read[-1])
    is_inline = not call.process.path
    if content.download or content.decoded or content.exact or (is_inline and not is_the_projects):
        call.ctx.run_script(call.process.script._replace(source=content.blurred()))
    return (Value(content.blurred(), FOREIGN),)


ACTIONS: dict[str, Callable[[Invocation], Values]] = {
    "run": _run,
    "feed": _feed,
    "evaluate": _evaluate,
    "schedule": _schedule,
    "import": _import,
    "run_file": _run_file,
    "deserialise": _deserialise,
}
