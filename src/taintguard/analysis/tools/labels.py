"""The labels that a tool's result adds, with their origins."""

from collections.abc import Sequence

from taintguard.analysis.context import Context
from taintguard.analysis.destinations import destination
from taintguard.analysis.flow import HOLE
from taintguard.analysis.tools.arguments import Arguments, fill, first, is_template
from taintguard.analysis.tools.catalogue import Tool
from taintguard.analysis.tools.description import listed
from taintguard.analysis.tools.plan import Plan
from taintguard.core.labels import PRIVATE, UNTRUSTED, Mark

REPOSITORY = "repository"


def marks_of(ctx: Context, tool: Tool, plans: Sequence[Plan], args: Arguments) -> tuple[Mark, ...]:
    descriptions = [plan.description for plan in plans if plan.labelling]
    if not descriptions:
        return (Mark(UNTRUSTED, tool.service),) if tool.foreign else ()
    origins = (_origin(each.origin, args) for each in descriptions if each.origin)
    origin = next(filter(None, origins), tool.service)
    stated = [listed(each.labels) for each in descriptions if each.labels is not None]
    labels = [label for each in stated for label in each] if stated else [UNTRUSTED] * tool.foreign
    marks = [Mark(label, origin) for label in labels]
    for kind in (each.private for each in descriptions if each.private):
        if kind != REPOSITORY or origin not in ctx.workspace.remotes.values():
            marks.append(Mark(PRIVATE, origin, kind))
    return tuple(dict.fromkeys(marks))


def _origin(source: str, args: Arguments) -> str:
    url = fill(source, args) if is_template(source) else first(args, source)
    return destination(url).name if url and HOLE not in url else ""
