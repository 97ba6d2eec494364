"""Code in every language but shell: inline, or written to a file that runs later.

`python` and `javascript` lower source to one `tree`. The `evaluator` follows values through it, and
`process` turns library calls into effects, as `knowledge/code/` describes them.
"""

from taintguard.analysis.code.languages import language_of
from taintguard.analysis.context import Context, Script
from taintguard.analysis.flow import Flow
from taintguard.core.effects import Effect

__all__ = ["language_of", "read_code", "read_written"]

# The readers are imported on first use, since they need modules that import this package.


def read_code(ctx: Context, script: Script) -> Flow:
    """Add the effects of code that runs now, and return what it prints."""
    from taintguard.analysis.code.inline import read_inline

    return read_inline(ctx, script)


def read_written(ctx: Context, path: str, content: Flow, old: str) -> tuple[Effect, ...]:
    """What a file would do with this content that it did not do with its old text."""
    from taintguard.analysis.code.written import new_effects

    return new_effects(ctx, path, content, old)
