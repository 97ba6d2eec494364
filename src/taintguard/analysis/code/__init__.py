"""Code in every language but shell: inline, or written to a file that runs later."""

from __future__ import annotations

from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import Flow
from taintguard.core.effects import Effect


def read_code(ctx: Context, script: Script) -> Flow:
    ctx.unknown(script.via, script.source)
    return script.source.blurred()


def read_written(ctx: Context, path: str, content: Flow, old: str) -> tuple[Effect, ...]:
    return ()


def language_of(path: str, text: str) -> str:
    return "shell" if path.endswith(".sh") else ""
