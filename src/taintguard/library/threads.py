"""Keeps blocking work off the event loop."""

from collections.abc import Callable


async def in_thread[**P, T](work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    import asyncio  # slow to import, and a program that awaits has it already

    return await asyncio.to_thread(work, *args, **kwargs)
