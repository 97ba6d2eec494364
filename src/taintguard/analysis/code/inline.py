"""Code that runs now."""

from taintguard.analysis import running
from taintguard.analysis.code import harmless, lexical, manifests, tasks
from taintguard.analysis.code.process import Process
from taintguard.analysis.context import Context, Script, TooComplexError
from taintguard.analysis.flow import Flow, join

EVALUATED = ("python", "javascript", "browser")
MAX_CODE = 500_000


def read_inline(ctx: Context, script: Script) -> Flow:
    if len(script.source.text) > MAX_CODE:
        raise TooComplexError(f"its code has more than {MAX_CODE:,} characters")
    if script.language in EVALUATED:
        for package in sorted(manifests.script_dependencies(script.source.text)):
            running.install(ctx, package, script.via)
        first = len(ctx.effects)
        output = Process(ctx, script).run()
        ctx.effects[first:] = dict.fromkeys(ctx.effects[first:])
        return output
    if script.language in tasks.RUNNERS:
        commands = map(script.source.with_text, tasks.commands(script.language, script.source.text))
        return join(ctx.run_script(script._replace(language="shell", source=c)) for c in commands)
    read = harmless.read_if_harmless(ctx, script)
    if read is None:
        ctx.unknown(script.via, script.source)
        read = lexical.read_calls(ctx, script.source.text, script.via)
    return join([script.source, script.stdin, read]).blurred()
