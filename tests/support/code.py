"""Read code as the analyser would, and give its effects in short."""

from taintguard.analysis import files
from taintguard.analysis.context import Script
from taintguard.analysis.flow import EMPTY, Flow
from tests.support.analysis import brief, context


def effects_of(language, source, *, stdin=EMPTY, args=(), ctx=None):
    ctx = ctx or context()
    source = Flow(source) if isinstance(source, str) else source
    files.show(ctx, ctx.run_script(Script(language, source, language, args, stdin)), language)
    return brief(ctx.effects)


def has(effects, start, *words):
    return any(each.startswith(start) and set(words) <= set(each.split()) for each in effects)
