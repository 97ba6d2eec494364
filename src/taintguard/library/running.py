"""Check a call, run it, and feed back what came of it."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from taintguard.core.errors import PolicyConfigError
from taintguard.library.decision import Decision
from taintguard.policy.tool_policy import Action

if TYPE_CHECKING:
    from taintguard.library.session import Session

type OnBlock = Literal["raise", "return"]
type Run = Callable[[Any], Any]
"""Runs the tool with the arguments that were checked."""


def check_on_block(on_block: str) -> None:
    if on_block not in ("raise", "return"):
        raise PolicyConfigError('`on_block` must be "raise" or "return".')


def is_async(fn: object) -> bool:
    return inspect.iscoroutinefunction(fn) or inspect.iscoroutinefunction(type(fn).__call__)


@dataclass(slots=True)
class GuardedCall:
    session: Session
    tool: str
    args: Mapping[str, Any]
    on_block: OnBlock
    for_model: bool
    """Whether the result goes straight to the model, so that it may be cut or fenced."""

    def run(self, run: Run) -> Any:
        decision = self.session.check(self.tool, self.args)
        if not decision.allowed:
            return self._stop(decision)
        if not self.session.guard.feeds_back(self.tool, self.args):
            return run(self._checked(decision))
        try:
            result = run(self._checked(decision))
        except Exception as error:
            self._observe(error)
            raise
        if inspect.isawaitable(result):
            return self._awaited(result)
        if inspect.isgenerator(result):
            return self._each(result)
        return self._each_async(result) if inspect.isasyncgen(result) else self._observe(result)

    async def arun(self, run: Run) -> Any:
        decision = await self.session.acheck(self.tool, self.args)
        if not decision.allowed:
            return self._stop(decision)
        running = run(self._checked(decision))
        feeds_back = self.session.guard.feeds_back(self.tool, self.args)
        return await (self._awaited(running) if feeds_back else running)

    def _checked(self, decision: Decision) -> Mapping[str, Any]:
        # Observe mode changes nothing about a call that it only lets through.
        as_given = decision.validated_args is None or decision.suppressed
        return self.args if as_given else decision.validated_args or {}

    def _stop(self, decision: Decision) -> dict[str, Any]:
        if decision.action is Action.ESCALATE or self.on_block == "raise":
            decision.raise_for_action(self.args)
        return decision.as_tool_error()

    def _observe(self, result: object) -> object:
        shown = self.session.observe(self.tool, self.args, result)
        return shown if self.for_model else result

    async def _aobserve(self, result: object) -> object:
        shown = await self.session.aobserve(self.tool, self.args, result)
        return shown if self.for_model else result

    async def _awaited(self, running: Awaitable[object]) -> object:
        try:
            result = await running
        except Exception as error:
            await self._aobserve(error)
            raise
        return await self._aobserve(result)

    def _each(self, parts: Iterator[object]) -> Iterator[object]:
        try:
            yield from map(self._observe, parts)
        except Exception as error:
            self._observe(error)
            raise

    async def _each_async(self, parts: AsyncIterator[object]) -> AsyncIterator[object]:
        try:
            async for part in parts:
                yield await self._aobserve(part)
        except Exception as error:
            await self._aobserve(error)
            raise
