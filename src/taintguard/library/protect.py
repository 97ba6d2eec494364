"""A function that is checked as a tool each time it is called."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import BoundArguments, Parameter, Signature
from typing import TYPE_CHECKING, Any

from taintguard.library.current import session_for
from taintguard.library.running import GuardedCall, OnBlock, Run, is_async
from taintguard.policy.tool_policy import ToolPolicy

if TYPE_CHECKING:
    from taintguard.library.guard import Guard

_RECEIVERS = ("self", "cls")


def protected(
    guard: Guard, fn: Callable[..., Any], tool: str, on_block: OnBlock
) -> Callable[..., Any]:
    signature = _signature(fn)
    keywords = _keywords(signature)
    receiver = next((name for name in list(signature.parameters)[:1] if name in _RECEIVERS), "")

    def prepare(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[GuardedCall, Run]:
        session = session_for(tool, guard)
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        named = _by_name(bound, keywords, receiver)

        def run(checked: Mapping[str, Any]) -> Any:
            _put_back(bound, keywords, named, checked)
            return fn(*bound.args, **bound.kwargs)

        return GuardedCall(session, tool, named, on_block, for_model=False), run

    @wraps(fn)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        call, run = prepare(args, kwargs)
        return call.run(run)

    @wraps(fn)
    async def guarded_async(*args: Any, **kwargs: Any) -> Any:
        call, run = prepare(args, kwargs)
        return await call.arun(run)

    return guarded_async if is_async(fn) else guarded


def check_fit(policy: ToolPolicy, fn: Callable[..., Any]) -> None:
    """Raise if a policy speaks of an argument that the function can never get."""
    signature = _signature(fn)
    if policy.args_model is None and not _keywords(signature):
        policy.check_arguments(signature.parameters)


def _signature(fn: Callable[..., Any]) -> Signature:
    """An annotation may name a type that is imported only for the type checker."""
    return inspect.signature(fn, annotation_format=Format.FORWARDREF)


def _keywords(signature: Signature) -> str:
    """The name of the `**` parameter, if there is one."""
    parameters = signature.parameters.values()
    return next((each.name for each in parameters if each.kind is Parameter.VAR_KEYWORD), "")


def _by_name(bound: BoundArguments, keywords: str, receiver: str) -> dict[str, Any]:
    """Further keywords count as arguments, but never hide a positional one of the same name."""
    named = {name: value for name, value in bound.arguments.items() if name != receiver}
    further: dict[str, Any] = named.pop(keywords, {})
    if hidden := {name: further[name] for name in further if name in named}:
        named[keywords] = hidden
    return further | named


def _put_back(
    bound: BoundArguments, keywords: str, named: Mapping[str, Any], checked: Mapping[str, Any]
) -> None:
    """The function gets the values that the rules saw. A model that it was given stays one."""
    for name in named.keys() & checked.keys() - {keywords}:
        if checked[name] is not named[name] and not _holds_model(named[name]):
            place = bound.arguments if name in bound.arguments else bound.arguments[keywords]
            place[name] = checked[name]


def _holds_model(value: object) -> bool:
    parts = value if isinstance(value, list | tuple) else [value]
    return any(hasattr(part, "model_dump") for part in parts)
