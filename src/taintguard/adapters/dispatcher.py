"""A guard in front of a function that runs any tool by its name."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any

from taintguard.library.current import session_for
from taintguard.library.running import GuardedCall, OnBlock, check_on_block, is_async
from taintguard.library.session import Session

type Dispatch = Callable[[str, Any], Any]
type Arguments = Mapping[str, Any] | None


def wrap_dispatcher(
    dispatch: Dispatch, *, session: Session | None = None, on_block: OnBlock = "return"
) -> Callable[..., Any]:
    """`dispatch(tool, args)` may be async. A call that needs a person raises `ApprovalRequired`."""
    check_on_block(on_block)

    @wraps(dispatch)
    def guarded(tool: str, args: Arguments = None) -> Any:
        return dispatched(tool, args, session, on_block).run(partial(dispatch, tool))

    @wraps(dispatch)
    async def guarded_async(tool: str, args: Arguments = None) -> Any:
        return await dispatched(tool, args, session, on_block).arun(partial(dispatch, tool))

    return guarded_async if is_async(dispatch) else guarded


def dispatched(
    tool: str, args: Arguments, session: Session | None, on_block: OnBlock = "return"
) -> GuardedCall:
    given = {} if args is None else args
    return GuardedCall(session or session_for(tool), tool, given, on_block, for_model=True)
