"""Reading a call, and remembering what it leaves behind."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import msgspec

from taintguard.analysis import checkouts
from taintguard.analysis.analyser import READERS, analyse
from taintguard.analysis.context import Context
from taintguard.analysis.flow import Flow
from taintguard.analysis.values import leaves, text_of
from taintguard.core import facts
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.events import Call
from taintguard.core.hashing import Hasher
from taintguard.core.labels import SECRET, UNTRUSTED, Mark
from taintguard.core.policy import Source
from taintguard.core.workspace import LabelledFile
from taintguard.runtime.session import Analysis, Turn

_ENCODE = msgspec.msgpack.Encoder(order="deterministic").encode


def digest(hasher: Hasher, call: Call) -> str:
    """A keyed hash that only the same tool with the same arguments has."""
    try:
        return hasher.of_bytes(_ENCODE((call.tool, call.args))).hex()
    except TypeError, ValueError, OverflowError, RecursionError:
        return hasher.hex(call.tool, repr(list(leaves(call.args))))


def prompt_key(hasher: Hasher, text: str) -> str:
    return f"agent-prompt:{hasher.hex(*text.split())}"


def read(turn: Turn, call: Call, args: Mapping[str, object]) -> Analysis:
    ctx = turn.context(call.cwd)
    output = analyse(ctx, call if args is call.args else replace(call, args=args))
    effects = tuple(ctx.effects)
    if effects:
        effects = turn.session.provenance.assess(effects, turn.state, turn.policy, turn.machine)
    return Analysis(effects, ctx, output.marks)


def shown_marks(analysis: Analysis) -> set[Mark]:
    """The labels of a call's output. `secret` waits for a result that really holds one."""
    return {
        mark
        for effect in analysis.effects
        if Trait.SHOWN in effect.traits
        for mark in effect.carries
        if mark.label != SECRET
    }


def source_marks(turn: Turn, tool: str, analysis: Analysis, *, ran: bool) -> set[Mark]:
    marks: set[Mark] = set()
    for source in turn.policy.plan(tool).sources:
        if ran or source.at_attempt:
            marks.update(_marks_from(source, tool, analysis.effects))
    return marks


def remember(turn: Turn, analysis: Analysis) -> None:
    """Keep what a call leaves behind. This is done before it runs: its result may never come."""
    ctx, hasher = analysis.context, turn.session.hasher
    for key, value in ctx.notes.items():
        if turn.state.notes.get(key) != value:
            turn.append(facts.Noted(key, value))
    for text in ctx.prompts:
        turn.transaction.keep(prompt_key(hasher, text), "1")
    if ctx.contents:
        _label_written_secrets(analysis)
    for path, file in ctx.written.items():
        turn.transaction.label_file(path, _storable(turn, file))


def note_composed(turn: Turn, call: Call, analysis: Analysis) -> None:
    """A URL that the agent makes up is no link, however it comes back."""
    if analysis.effects and turn.state.holds(UNTRUSTED):
        turn.extend(turn.session.provenance.wrote(text_of(call.args, keys=False)))


def count(turn: Turn, tool: str, effects: tuple[Effect, ...]) -> None:
    """Use up a call's share of its budgets, and of the links that may be followed."""
    for name in turn.policy.plan(tool).budgets:
        turn.append(facts.Counted(name))
    if effects:
        turn.extend(turn.session.provenance.passed(effects, turn.state))


def confirm_files(turn: Turn, analysis: Analysis) -> None:
    """Note which of a call's writes really happened."""
    ctx = analysis.context
    if not (ctx.contents or ctx.written):
        return
    turn.machine.note_written({path: _known(flow) for path, flow in ctx.contents.items()})
    for path, file in turn.transaction.at(ctx.written).items():
        if turn.machine.is_file(path) or turn.machine.is_folder(path):
            confirmed = replace(checkouts.confirmed(ctx, path, file), on_disk=True)
            if revealed := _revealed_effects(turn, ctx, path, file):
                confirmed = _storable(turn, replace(confirmed, effects=file.effects + revealed))
            turn.transaction.label_file(path, confirmed)


def _revealed_effects(
    turn: Turn, ctx: Context, path: str, file: LabelledFile
) -> tuple[Effect, ...]:
    """What a file does whose text the call did not show, now that the disk has it."""
    is_hidden = path in ctx.texts_before and file.steered_by and not file.download
    text = turn.machine.read(path) if is_hidden else None
    if text is None:
        return ()
    return READERS.written(turn.context(ctx.cwd), path, Flow(text), ctx.texts_before[path])


def _known(content: Flow) -> str | None:
    return content.text if content.exact else None


def _marks_from(source: Source, tool: str, effects: tuple[Effect, ...]) -> Iterator[Mark]:
    origins = [tool]
    if source.effects:
        matching = (e for e in effects if any(each.matches(e) for each in source.effects))
        origins = [effect.target.name or tool for effect in matching]
    return (Mark(label, origin) for origin in origins for label in source.labels)


def _label_written_secrets(analysis: Analysis) -> None:
    """Provenance finds secrets in what the agent types, after analysis has labelled the file."""
    ctx = analysis.context
    for effect in analysis.effects:
        path = effect.target.name
        if effect.kind is Kind.WRITE and effect.carries and path in ctx.contents:
            file = ctx.written.get(path) or LabelledFile()
            ctx.written[path] = replace(file, marks=file.marks | effect.carries)


def _storable(turn: Turn, file: LabelledFile) -> LabelledFile:
    if not file.effects:
        return file
    state, hasher = turn.state, turn.session.hasher
    assessed = turn.session.provenance.assess(file.effects, state, turn.policy, turn.machine)
    effects = (
        Effect(
            written.kind,
            _without_value(seen.target, hasher),
            written.via,
            written.traits,
            seen.carries,
            credentials=written.credentials,
        )
        for written, seen in zip(file.effects, assessed, strict=True)
    )
    return replace(file, effects=tuple(dict.fromkeys(effects)))


def _without_value(target: Target, hasher: Hasher) -> Target:
    if target.kind is TargetKind.HOST or not target.value:
        return Target(target.kind, target.name)
    hashed = target.value if target.value.startswith("#") else f"#{hasher.hex(target.value)}"
    return Target(target.kind, target.name, hashed if len(hashed) == 33 else "")
