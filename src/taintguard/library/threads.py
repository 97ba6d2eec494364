"""Keeps blocking work off the event loop."""

from __future__ import annotations

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    import asyncio  # slow to import, and a program that awaits has it already

    return await asyncio.to_thread(work, *args, **kwargs)
