"""One HTTP connection to one origin. Unlike a pool, it never sends a request twice."""

import ssl
from functools import cache
from typing import Self

import httpcore2

from carragent_crawler.outcomes import NotRead, Outcome
from carragent_crawler.transport.connector import Connector
from carragent_crawler.transport.stream import Stream


class Connection:
    def __init__(self, origin: httpcore2.Origin, stream: Stream) -> None:
        tls = stream.writer.get_extra_info("ssl_object")
        self.is_http2 = bool(tls and tls.selected_alpn_protocol() == "h2")
        kind = httpcore2.AsyncHTTP2Connection if self.is_http2 else httpcore2.AsyncHTTP11Connection
        self.http = kind(origin, stream)
        self._stream = stream

    @classmethod
    async def open(cls, connector: Connector, origin: httpcore2.Origin, *, http2: bool) -> Self:
        host = origin.host.decode()
        stream = await connector.connect(host, origin.port)
        if origin.scheme == b"https":
            try:
                await stream.writer.start_tls(tls_context(http2=http2), server_hostname=host)
            except ssl.SSLCertVerificationError as error:
                detail = f"the certificate of {host}: {error.verify_message}"
                raise NotRead(Outcome.BAD_CERTIFICATE, detail) from None
            except OSError:
                raise NotRead(Outcome.UNREACHABLE, f"no TLS connection to {host}") from None
        return cls(origin, stream)

    async def is_reusable(self, *, http2: bool) -> bool:
        if not self.http.is_available() or (self.is_http2 and not http2):
            return False
        return await self._stream.is_quiet()

    async def close(self) -> None:
        await self.http.aclose()


@cache
def tls_context(*, http2: bool) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_alpn_protocols(["h2", "http/1.1"] if http2 else ["http/1.1"])
    return context
