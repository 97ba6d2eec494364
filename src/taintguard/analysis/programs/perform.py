"""The effects of an invocation, from the roles of its words and its program's actions."""

from taintguard.analysis import environment, files, network, running
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.programs import code, transfers
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.invocation import Invocation
from taintguard.analysis.programs.unpacked import run_if_unpacked
from taintguard.core.effects import Kind, Target, TargetKind, Trait
from taintguard.core.labels import PRIVATE, SECRET, Mark

FACTS = Flow(HOLE, read=True)
_NAMES = Flow(f"./{HOLE}\n", read=True)
_SCREEN = ("/dev/stderr", "/dev/tty", "/dev/fd/2")

_GUARD_COMMAND = "/taintguard"

_CHANGES = {
    Action.IRREVERSIBLE: (Kind.DELETE, Trait.IRREVERSIBLE),
    Action.PERSISTENT: (Kind.WRITE, Trait.PERSISTENT),
    Action.SETTINGS: (Kind.WRITE, Trait.SETTINGS),
    Action.GUARD: (Kind.RUN, Trait.GUARD),
    Action.DELEGATED: (Kind.RUN, Trait.DELEGATED),
    Action.UNFAMILIAR: (Kind.RUN, Trait.UNFAMILIAR),
}
_SENDS = frozenset({Action.SEND, Action.POSTED, Action.RELEASE})
_REVEALS = (Action.PRINTS_SECRET, Action.PRINTS_ENVIRONMENT)
_CANCELLED_BY_DRY_RUN = (
    _SENDS | {Action.EXPOSES, Action.PRINTS_ENVIRONMENT} | _CHANGES.keys() - {Action.GUARD}
)


def perform(call: Invocation) -> Flow:
    """Add an invocation's effects, and return what it prints."""
    if Action.DRY_RUN in call.does:
        call.does -= _CANCELLED_BY_DRY_RUN
    for word in call.take(Role.VARIABLE):
        name, equals, value = word.text.partition("=")
        if equals:
            call.env = {**call.env, name: word.with_text(value)}

    content = _input(call)
    inner = code.run(call)
    results = [*transfers.transfer(call), *_act(call)]
    if inner or results:
        content = join([*inner, *results, *([content] if call.of(Role.READ) else ())])
    elif Action.PRINTS_INPUT not in call.does:
        content = join([content, *call.of(Role.TEXT)]).blurred()
    # What an inner command prints is never hidden.
    output = _output(call, content)
    if inner and output in (FACTS, OPAQUE, _NAMES):
        output = join([output, *inner]).blurred()
    return _change_files(call, output)


def _input(call: Invocation) -> Flow:
    read = call.of(Role.READ)
    if not read:
        return EMPTY if Action.SENDS_INPUT in call.does else call.stdin
    return join(transfers.read(call, name) for name in read)


def _act(call: Invocation) -> list[Flow]:
    ctx, does = call.ctx, call.does
    for action in sorted(does & _CHANGES.keys()):
        kind, trait = _CHANGES[action]
        is_remote = action is Action.IRREVERSIBLE
        target = call.place if is_remote else Target(TargetKind.PROGRAM, call.name)
        ctx.add(kind, target, call.program, [trait])
    prompts = (*call.of(Role.PROMPT), call.stdin) if Action.DELEGATED in does else ()
    if any(each.text.lstrip().startswith(_GUARD_COMMAND) for each in prompts):
        ctx.add(Kind.RUN, Target(TargetKind.PROGRAM, call.name), call.program, [Trait.GUARD])
    if Action.UNKNOWN in does:
        ctx.unknown(call.program, join(call.words, " "))
    if Action.EXPOSES in does:
        anyone = Target(TargetKind.HOST, "")
        network.send(ctx, anyone, join([FACTS, transfers.payload(call)]), call.program)
    if not does.isdisjoint(_SENDS):
        traits = [Trait(action) for action in (Action.POSTED, Action.RELEASE) if action in does]
        content = join([*call.of(Role.TEXT), transfers.payload(call)], "\n")
        credentials = join(call.of(Role.CREDENTIAL), "\n")
        network.send(ctx, call.place, content, call.program, credentials=credentials, traits=traits)
    if Action.PROJECT in does:
        run_if_unpacked(ctx, Flow("."), call.program)
        return [running.run_project(ctx, call.program), call.stdin.blurred()]
    return []


def _output(call: Invocation, content: Flow) -> Flow:
    does = call.does
    if not does:
        return content
    if Action.PRINTS_NAMES in does:
        return names(call)
    if Action.PRINTS_NOTHING in does:
        return OPAQUE
    if Action.PRINTS_FACTS in does and does.isdisjoint(_REVEALS):
        return FACTS
    parts = [
        content._replace(text=HOLE, decoded=True) if Action.PRINTS_DECODED in does else content
    ]
    if Action.PRINTS_SECRET in does:
        parts.append(secret(call))
    if Action.PRINTS_ENVIRONMENT in does:
        parts += [environment.whole_environment(), *call.env.values()]
        if not content.marks:
            return join(parts).blurred()._replace(settings=call.program == "env")
    if Action.PRINTS_UNTRUSTED in does:
        parts.append(network.outside(call.place.name))
    if Action.PRINTS_PRIVATE in does:
        parts.append(Flow(HOLE, frozenset({Mark(PRIVATE, call.place.name)}), read=True))
    return parts[0] if len(parts) == 1 else join(parts).blurred()


def names(call: Invocation) -> Flow:
    """Names below the current folder, unless the program was pointed elsewhere."""
    looks_elsewhere = any(w.text.startswith(("/", "~", "..", HOLE)) for w in call.operands)
    found = FACTS if looks_elsewhere else _NAMES
    # It repeats a name that it can't find.
    marks = join(call.operands).marks
    return found._replace(marks=marks) if marks else found


def secret(call: Invocation) -> Flow:
    """A secret that the program takes from its own store."""
    flow = Flow(HOLE, frozenset({Mark(SECRET, call.name)}), read=True)
    call.ctx.add(Kind.READ, Target(TargetKind.SERVICE, call.name), call.program, content=flow)
    return flow


def _change_files(call: Invocation, output: Flow) -> Flow:
    """Write, edit and delete files, and return what is still printed."""
    ctx, via = call.ctx, call.program
    for path in call.of(Role.ALTER):
        files.alter(ctx, path, via)
    for path in call.of(Role.EDIT):
        edited = join([files.read(ctx, path, via), *call.of(Role.TEXT)]).blurred()
        files.write(ctx, path, edited, via, whole=False)
    for path in call.of(Role.DELETE):
        files.delete(ctx, path, via)
    is_printed = Action.PRINTS_INPUT in call.does
    is_saved = False
    for role in (Role.WRITE, Role.APPEND):
        for path in call.of(role):
            if path.text in ("-", "/dev/stdout"):
                is_printed = True
            elif path.text in _SCREEN:
                files.show(ctx, output, via)
            else:
                files.write(ctx, path, output, via, append=role is Role.APPEND)
                is_saved = True
    return EMPTY if is_saved and not is_printed else output
