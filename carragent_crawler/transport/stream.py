"""asyncio's streams for httpcore2. Its own, on anyio, take one TLS record a call and more CPU."""

import asyncio
from contextlib import suppress

from httpcore2 import AsyncNetworkStream


class Stream(AsyncNetworkStream):
    """It ignores `timeout`: the handler has one deadline round the whole request."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:  # noqa: ASYNC109
        return await self.reader.read(max_bytes)

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:  # noqa: ASYNC109
        if buffer:
            self.writer.write(buffer)
            await self.writer.drain()

    async def aclose(self) -> None:
        self.writer.transport.abort()  # `close` would let a server draw out TLS's farewell

    async def is_quiet(self) -> bool:
        """False if the server has sent something unasked, or hung up."""
        with suppress(OSError):
            try:
                async with asyncio.timeout(0):
                    await self.reader.read(1)
            except TimeoutError:
                return True
        return False
