"""Threads for blocking work. Each kind has its own, so that a slow one can't hold up another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# One for the whole process, so that only one page at a time is in the parser's memory.
_PARSER = ThreadPoolExecutor(1, "parser")
_SENDING_SECONDS = 0.01  # a request's bookkeeping takes less, unless another thread is computing


async def in_parser_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For work that only computes."""
    return await asyncio.wrap_future(_PARSER.submit(work, *args, **kwargs))


def meanwhile(work: Callable[[], object]) -> None:
    """Fills a cache in the parser's thread, once the request that is about to leave has left.

    Whoever needs the result will meet any error again.
    """
    asyncio.get_running_loop().call_later(_SENDING_SECONDS, _PARSER.submit, work)


async def in_own_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For work that waits on something outside: a name look-up, a provider, the model."""
    thread = ThreadPoolExecutor(1)
    try:
        return await asyncio.wrap_future(thread.submit(work, *args, **kwargs))
    finally:
        thread.shutdown(wait=False)
