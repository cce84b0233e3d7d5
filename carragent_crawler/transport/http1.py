"""HTTP/1.1, forgiving of the faults in a reply that browsers and curl read past.

h11 would refuse those replies, so they are read here.
"""

import re
from collections.abc import AsyncGenerator

from carragent_crawler.transport.protocol import (
    READ_BYTES,
    BrokenReplyError,
    Connection,
    Head,
    HeaderLines,
)

LONGEST_HEAD = 256 * 1024

# "HTTP/1.1 200 OK", also after the last bytes of a body that was longer than it said.
_STATUS_LINE = re.compile(rb"HTTP/(?P<version>[\d.]{1,3}) +(?P<status>\d{3})", re.IGNORECASE)
# "Content-Type", and not "X Powered By".
_HEADER_NAME = re.compile(rb"[-!#$%&'*+.^_`|~0-9a-zA-Z]+")
# "1f4" or "1f4 ;name=value", and the end of its line.
_CHUNK_LINE = re.compile(rb"(?P<size>[0-9a-fA-F]{1,16})[ \t]*(?:;.*)?\r?\n")
_TARGET = re.compile("[!-~]+")  # "/a%20b?c", in ASCII and with no space
_HAVE_NO_BODY = (204, 304)
_CONTROL_CHARACTERS = re.compile(rb"[\x00-\x08\x0a-\x1f\x7f]")


class Http1Connection(Connection):
    """For plain http, and for https where the server offers nothing better."""

    protocol = "HTTP/1.1"

    async def get(self, host: str, path: str, headers: HeaderLines) -> Head:
        self._is_ready = False
        self._writer.write(request_head(host, path, headers))

        version, self._head = await self._read_head()
        while self._head.status < 200:  # such as 103 Early Hints, which the real reply follows
            version, self._head = await self._read_head()
        self._stays_open = version != b"1.0" and b"close" not in self._words_of(b"connection")
        return self._head

    async def body(self) -> AsyncGenerator[bytes]:
        lengths = [int(word) for word in self._words_of(b"content-length") if word.isdigit()]
        if self._head.status in _HAVE_NO_BODY:
            self._is_ready = self._stays_open
        elif b"chunked" in self._words_of(b"transfer-encoding"):
            while size := await self._next_chunk_size():
                async for data in self._read_exactly(size):
                    yield data
            trailers = await self._read_what_has_arrived() or b""
            self._is_ready = self._stays_open and not trailers.strip()
        elif lengths:
            async for data in self._read_exactly(min(lengths)):
                yield data
            # A length that counts characters, not bytes, would cut off robots.txt's last rule.
            if surplus := await self._read_what_has_arrived():
                yield surplus
            self._is_ready = self._stays_open and not surplus
        else:
            while data := await self._reader.read(READ_BYTES):
                yield data

    async def _read_exactly(self, size: int) -> AsyncGenerator[bytes]:
        while size:
            if not (data := await self._reader.read(min(size, READ_BYTES))):
                raise BrokenReplyError("the body is cut short")
            size -= len(data)
            yield data

    async def _next_chunk_size(self) -> int:
        line = await self._reader.readline()
        if not line.strip():  # the end of the chunk before
            line = await self._reader.readline()
        if not (chunk := _CHUNK_LINE.fullmatch(line)):
            raise BrokenReplyError("the body is cut short, or its chunks are broken")
        return int(chunk["size"], 16)

    def _words_of(self, wanted: bytes) -> list[bytes]:
        """Those of a header, which may stand several times."""
        values = b" ".join(value for name, value in self._head.headers if name.lower() == wanted)
        return values.lower().replace(b",", b" ").split()

    async def _read_head(self) -> tuple[bytes, Head]:
        start, lines, size = None, [], 0
        while True:
            line = await self._reader.readline()
            size += len(line)
            if not line.endswith(b"\n") or size > LONGEST_HEAD:
                raise BrokenReplyError("the head of the reply is cut short, or has no end")
            if not start:
                start = _STATUS_LINE.search(line)
            elif line.strip(b"\r\n"):
                lines.append(line)
            else:
                return start["version"], Head(int(start["status"]), parse_headers(lines))


def request_head(host: str, path: str, headers: HeaderLines) -> bytes:
    """Raises ValueError for a value that would end its line, and so start another."""
    fields = [b"%s: %s" % field for field in [(b"Host", host.encode()), *headers]]
    if not _TARGET.fullmatch(path) or any(map(_CONTROL_CHARACTERS.search, fields)):
        raise ValueError("the request holds a character that HTTP forbids")
    return b"\r\n".join([f"GET {path} HTTP/1.1".encode(), *fields, b"", b""])


def parse_headers(lines: list[bytes]) -> HeaderLines:
    """A line that is no header is passed over, and an indented one continues the last."""
    headers: HeaderLines = []
    for raw_line in lines:
        line = _CONTROL_CHARACTERS.sub(b"", raw_line)
        name, colon, value = line.partition(b":")
        if line.startswith((b" ", b"\t")) and headers:
            name, start = headers.pop()
            headers.append((name, b" ".join([start, line.strip()]).strip()))
        elif colon and _HEADER_NAME.fullmatch(name.strip()):
            headers.append((name.strip(), value.strip()))
    return headers
