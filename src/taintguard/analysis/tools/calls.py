"""A call's effects, by following its tool's descriptions."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from taintguard.analysis import network
from taintguard.analysis.code.sql import read_sql
from taintguard.analysis.context import Context, Script
from taintguard.analysis.destinations import destination
from taintguard.analysis.flow import EMPTY, HOLE, Flow, join
from taintguard.analysis.tools import local, sending
from taintguard.analysis.tools.arguments import Arguments, decoded, first, texts
from taintguard.analysis.tools.catalogue import Tool, describe
from taintguard.analysis.tools.description import ALL, Dispatch, ToolDescription, listed
from taintguard.analysis.tools.labels import marks_of
from taintguard.analysis.values import leaves, select
from taintguard.core.effects import Effect, Kind, Target, TargetKind, Trait
from taintguard.core.errors import InputError
from taintguard.core.events import Call

_ALIKE = 0.8
_WATCHED = frozenset({Trait.WATCHED})
_REACHING = frozenset({"fetch", "send", "nothing"})
"""Unless a description says one of these, all of an MCP call's arguments reach its server."""


class Use(NamedTuple):
    """One entry of a description, with the call that it is applied to."""

    ctx: Context
    tool: Tool
    description: ToolDescription
    args: Arguments
    argument: str
    detail: str


def read_call(ctx: Context, call: Call) -> Flow:
    """Add a call's effects to the context, and return what the model would get from it."""
    tool, plans = describe(ctx.policy, call)
    args = call.args
    outputs = []
    for plan in plans:
        description = plan.description
        if description.requires:
            _require(call, description)
        for key, argument, detail in plan.steps:
            if output := _STEPS[key](Use(ctx, tool, description, args, argument, detail)):
                outputs.append(output)
        if plan.sends:
            sending.send(ctx, tool, plan, args)
        if description.dispatches:
            outputs.append(_dispatch(ctx, call, tool, description.dispatches))
    if tool.foreign and _REACHING.isdisjoint(plan.description.does for plan in plans):
        sending.reach_service(ctx, tool, Kind.FETCH, EMPTY, args, frozenset())
    if marks := marks_of(ctx, tool, plans, args):
        outputs.append(Flow(HOLE, frozenset(marks)))
    return join(outputs)


def _require(call: Call, description: ToolDescription) -> None:
    for wanted in listed(description.requires):
        names = wanted.split("|")
        given = [part for name in names for part in select(call.args, name)]
        if not given or not all(isinstance(part, str) for part in given):
            raise InputError(f"The call to {call.tool} needs text in its argument `{names[0]}`.")


def _dispatch(ctx: Context, call: Call, tool: Tool, dispatch: Dispatch) -> Flow:
    """Read the call that a dispatcher is asked to make."""
    names = [name for argument in listed(dispatch.tool) for name in texts(call.args, argument)]
    given = [decoded(part) for name in listed(dispatch.args) for part in select(call.args, name)]
    args = {key: value for part in given if isinstance(part, dict) for key, value in part.items()}
    prefix = call.tool.removesuffix(tool.name)
    if not names:
        ctx.unknown(tool.name, EMPTY)
    with ctx.nested():
        return join([read_call(ctx, replace(call, tool=prefix + n, args=args)) for n in names])


def _run(use: Use) -> Flow:
    ctx, language, outputs = use.ctx, use.detail, []
    argument, _, operands = use.argument.partition("+")
    for part in select(use.args, argument):
        if language == "sql":
            database = Target(TargetKind.SERVICE, use.tool.service)
            outputs += [read_sql(ctx, Flow(sql), database, use.tool.name) for sql in leaves(part)]
        else:
            words = map(shlex.quote, texts(use.args, operands) if operands else ())
            source = Flow(" ".join([_source(part, language), *words]))
            outputs.append(ctx.run_script(Script(language, source, use.tool.name)))
    return join(outputs)


def _source(code: object, language: str) -> str:
    if isinstance(code, str):
        return code
    parts = list(leaves(code, keys=False))
    # A list is one command's words, unless its first item is already a command line.
    is_command = language == "shell" and parts and " " not in parts[0]
    return shlex.join(parts) if is_command else "\n".join(parts)


def _fetch(use: Use) -> Flow:
    urls = texts(use.args, use.argument)
    return join([network.fetch(use.ctx, Flow(url), use.argument) for url in urls])


def _open_page(use: Use) -> None:
    if use.argument == "opens":
        for argument in listed(use.description.fetches):
            if url := first(use.args, argument):
                use.ctx.notes[sending.page_note(use.tool)] = destination(url).name


def _note_channel(use: Use) -> None:
    for channel in texts(use.args, use.argument):
        sending.note_channel(use.ctx, use.tool, channel)


def _watch(use: Use) -> None:
    ctx, _, description, args, argument, _ = use
    if ctx.steered_by is None:
        return
    watched = args.items() if argument == ALL else [_watched(args, argument)]
    add = ctx.effects.append
    for name, value in watched:
        # What is vouched for as a destination or a target is not traced as an argument either.
        sort = description.sends_to.get(name) or description.named.get(name) or name
        for leaf in leaves(value):
            add(Effect(Kind.WRITE, Target(TargetKind.VALUE, sort, leaf), name, _WATCHED))


def _watched(args: Arguments, argument: str) -> tuple[str, object]:
    """A name that the call lacks may be a misspelling of one that it has."""
    if found := select(args, argument):
        return argument, found
    for name in get_close_matches(argument, [*map(str, args)], 1, _ALIKE):
        return name, select(args, name)
    return argument, []


def _search(use: Use) -> Flow | None:
    names = use.description.searches
    return local.search(use.ctx, use.args, names) if names else None


def _edit(use: Use) -> None:
    if use.description.edits:
        local.edit(use.ctx, use.args, use.description.edits)


_STEPS: dict[str, Callable[[Use], Flow | None]] = {
    "reads": lambda use: local.read(use.ctx, use.args, use.argument),
    "searches": _search,
    "writes": lambda use: local.write(use.ctx, use.args, use.argument, use.detail),
    "edits": _edit,
    "patches": lambda use: local.patch(use.ctx, use.args, use.argument),
    "moves": lambda use: local.move(use.ctx, use.args, use.argument, use.detail),
    "deletes": lambda use: local.delete(use.ctx, use.args, use.argument),
    "runs": _run,
    "prompts": lambda use: use.ctx.prompts.extend(texts(use.args, use.argument)),
    "fetches": _fetch,
    "page": _open_page,
    "within": _note_channel,
    "watch": _watch,
}
