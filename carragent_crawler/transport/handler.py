"""The download handler. It alone decides what a request says, so no setting or spider can."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING

import httpcore2
from h2.exceptions import H2Error
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Headers, HtmlResponse, Response
from scrapy.settings import BaseSettings

from carragent_crawler import policy
from carragent_crawler.crawl.guards import require_guards
from carragent_crawler.crawl.run import Run
from carragent_crawler.crawl.visit import RobotsRequest, Visit
from carragent_crawler.outcomes import NotRead, Outcome
from carragent_crawler.rules.urls import origin_of, path_of
from carragent_crawler.transport.connection import Connection
from carragent_crawler.transport.connector import connector_for
from carragent_crawler.transport.decoding import ACCEPT_ENCODING, DecodingError, read_body

if TYPE_CHECKING:
    from carragent_crawler.identity.signing import Signer

_HTML_TYPES = (b"text/html", b"application/xhtml+xml")
_BROKEN = (
    httpcore2.NetworkError,
    httpcore2.ProtocolError,
    httpcore2.ConnectionNotAvailable,
    H2Error,
    OSError,
    ValueError,
)


class GuardedHandler(BaseDownloadHandler):
    """Sets `request.meta["sent"]` once the request may have reached the site."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        require_guards(crawler.settings)
        self._run = Run.of(crawler)
        self._connector = connector_for(crawler.settings)
        self._signer = _signer(crawler.settings)
        self._connections: dict[tuple[str, str], Connection] = {}

    async def download_request(self, request: Request) -> Response:
        is_robots = isinstance(request, RobotsRequest)
        seconds = policy.ROBOTS_SECONDS if is_robots else policy.PAGE_SECONDS
        path = path_of(request.url)
        try:
            async with asyncio.timeout(seconds):
                return await self._exchange(request)
        except TimeoutError:
            raise NotRead(Outcome.TIMEOUT, f"{path} took more than {seconds} s") from None
        except DecodingError as error:
            raise NotRead(Outcome.UNREACHABLE, f"{path} can't be read: {error}") from None
        except _BROKEN as error:
            raise NotRead(Outcome.UNREACHABLE, f"the connection broke on {path}") from error

    async def _exchange(self, request: Request) -> Response:
        connection = await self._connection(self._run.visit_of(request), request)
        outgoing = httpcore2.Request("GET", _url(request), headers=self._headers(request))
        request.meta["sent"] = True
        try:
            answer = await connection.http.handle_async_request(outgoing)
            async with aclosing(answer), aclosing(answer.aiter_stream()) as chunks:
                response, read_to_end = await _read(request, answer, chunks)
        except BaseException:
            await connection.close()
            raise
        if not read_to_end:  # hang up, or the rest would overlap the next request
            await connection.close()
        return response

    async def _connection(self, visit: Visit, request: Request) -> Connection:
        key, http2 = (visit.site, origin_of(request.url)), request.meta["http2"]
        if connection := self._connections.get(key):
            if await connection.is_reusable(http2=http2):
                return connection
            await connection.close()
        connection = await Connection.open(self._connector, _url(request).origin, http2=http2)
        visit.connections.push_async_callback(connection.close)
        self._connections[key] = connection
        return connection

    def _headers(self, request: Request) -> list[tuple[str | bytes, str | bytes]]:
        is_robots = isinstance(request, RobotsRequest)
        headers: dict[str, str | bytes] = {
            "Host": origin_of(request.url).partition("://")[2],
            "User-Agent": policy.USER_AGENT,
            "Accept": f"{'text/plain' if is_robots else 'text/html'}, */*;q=0.1",
            "Accept-Encoding": ACCEPT_ENCODING,
        }
        for name in ("If-None-Match", "If-Modified-Since"):
            if value := request.headers.get(name):
                headers[name] = value
        if self._signer:
            headers |= self._signer.request_headers(request.url)
        return list(headers.items())


def _url(request: Request) -> httpcore2.URL:
    origin = httpcore2.URL(origin_of(request.url))
    return httpcore2.URL(
        scheme=origin.scheme, host=origin.host, port=origin.port, target=path_of(request.url)
    )


async def _read(
    request: Request, answer: httpcore2.Response, chunks: AsyncIterator[bytes]
) -> tuple[Response, bool]:
    """The response, and whether its body was read to the end."""
    headers = Headers()
    for name, value in answer.headers:
        headers.appendlist(name, value)
    encoding = b",".join(headers.pop("Content-Encoding", [])).decode("latin-1")
    is_robots = isinstance(request, RobotsRequest)
    # With no type given, the page is taken for HTML, as browsers mostly do.
    is_html = (headers.get("Content-Type") or b"text/html").lower().startswith(_HTML_TYPES)

    kind, body = Response, b""
    if 200 <= answer.status < 300 and (is_robots or is_html):
        # One byte past robots.txt's limit shows that its last line may be cut.
        limit = policy.ROBOTS_BYTES + 1 if is_robots else policy.PAGE_BYTES
        kind = Response if is_robots else HtmlResponse
        body = await read_body(chunks, encoding, limit)
        read_to_end = len(body) < limit
    else:
        read_to_end = answer.status >= 300 and await _skip_short_body(chunks)
    protocol = answer.extensions["http_version"].decode()
    response = kind(
        request.url, status=answer.status, headers=headers, body=body, protocol=protocol
    )
    return response, read_to_end


async def _skip_short_body(chunks: AsyncIterator[bytes]) -> bool:
    """Reading past the body of an error or a redirect keeps the connection for the next request."""
    limit = 256 * 1024
    with suppress(*_BROKEN):
        async with asyncio.timeout(0.5):
            return len(await read_body(chunks, "", limit)) < limit
    return False


def check_settings(settings: BaseSettings) -> None:
    """Raises InputError for what Scrapy, loading the handler, would only log."""
    require_guards(settings)
    connector_for(settings)
    _signer(settings)


def _signer(settings: BaseSettings) -> "Signer | None":
    if not settings["CARRAGENT_SIGNING_KEY_FILE"]:
        return None
    from carragent_crawler.identity.signing import Signer

    return Signer(settings)
