"""Running the examples that stand beside a description."""

from collections.abc import Iterator

from taintguard.analysis.context import Context
from taintguard.analysis.tools.calls import read_call
from taintguard.analysis.tools.description import Example, listed
from taintguard.core.effects import Effect
from taintguard.core.errors import InputError
from taintguard.core.events import Call


def example_faults(ctx: Context, tool: str, example: Example) -> Iterator[str]:
    """A sentence for each way in which an example does not hold. The context is left as it is."""
    ctx = ctx.scratch()
    try:
        output = read_call(ctx, Call(example.tool or tool, example.args))
    except InputError as error:
        yield str(error)
        return
    effects = [_words(effect) for effect in ctx.effects]
    for expected, claims in ((True, example.has), (False, example.lacks)):
        for claim in listed(claims):
            if any(set(claim.split()) <= effect for effect in effects) is not expected:
                yield f"The call has {'no' if expected else 'the'} effect `{claim}`."
    labels = {mark.label for mark in output.marks}
    if example.labels is not None and labels != set(listed(example.labels)):
        yield f"The result's labels are [{', '.join(sorted(labels))}]."


def _words(effect: Effect) -> set[str]:
    target, labels = effect.target, (mark.label for mark in effect.carries)
    return {effect.kind, target.kind, target.name, target.identity, *effect.traits, *labels}
