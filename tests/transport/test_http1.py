"""Replies that are not quite HTTP, from a real socket."""

import asyncio
import gzip

import pytest
from scrapy import Request

from carragent_crawler.transport.http1 import Http1Connection, request_head
from carragent_crawler.transport.replies import BROKEN_CONNECTION, read_response
from tests.support.servers import LONG_ENOUGH


def chunked(body):
    return b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)


BODY = "<p>Été à Gaspé</p>".encode()
CHUNKED = chunked(BODY)
IN_CHUNKS = b"Transfer-Encoding: chunked\r\n\r\n"
SIZED = b"Content-Length: %d\r\n\r\n%b" % (len(BODY), BODY)
OK = b"HTTP/1.1 200 OK\r\n"
PACKED = gzip.compress(BODY)


async def exchange(reply, *, hang_up=False):
    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(reply)
        if not hang_up:
            await reader.read()
        writer.close()
        await writer.wait_closed()
        answered.set()

    answered = asyncio.Event()
    async with await asyncio.start_server(answer, "127.0.0.1") as server:
        address = server.sockets[0].getsockname()
        connection = Http1Connection(*await asyncio.open_connection(*address))
        try:
            async with asyncio.timeout(LONG_ENOUGH):
                head = await connection.get("a.test", "/", [])
                response = await read_response(Request("http://a.test/"), head, connection)
            return response, await connection.is_reusable()
        finally:
            connection.close()
            await answered.wait()


@pytest.mark.parametrize(
    ("reply", "is_reusable"),
    [
        (OK + b"X Powered By: me\r\nno colon\r\n: no name\r\n" + SIZED, True),
        (OK + b"X-Note: a\x00b\r\n  folded\r\nContent-Type : text/html\r\n" + SIZED, True),
        (OK + 2 * b"Transfer-Encoding: chunked\r\n" + b"\r\n" + CHUNKED, True),
        (OK + b"Transfer-Encoding: Chunked, chunked\r\nContent-Length: 3\r\n\r\n" + CHUNKED, True),
        (OK + b"Transfer-Encoding: identity\r\n" + SIZED, True),
        (b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" + OK + SIZED, True),
        (b"\r\nhttp/1.1  200\n" + SIZED.replace(b"\r\n", b"\n"), True),
        (OK + b"Content-Length: %d\r\n\r\n%b" % (len(BODY) - 4, BODY), False),
        (OK + b"Content-Length: 5\r\n" + SIZED, False),
        (OK + b"Content-Encoding: gzip\r\nContent-Length: 20\r\n\r\n" + PACKED, False),
        (OK + b"Connection: Close\r\n" + SIZED, False),
        (b"HTTP/1.0 200 OK\r\n" + SIZED, False),
        (b"HTTP/2 200\r\n" + SIZED, True),
        (OK + IN_CHUNKS + CHUNKED.replace(b"\r\n", b"\n"), True),
        (OK + IN_CHUNKS + CHUNKED.replace(b"\r\n", b" ;a=b\r\n", 1), True),
        (OK + IN_CHUNKS + CHUNKED[:-2] + b"X Time: 1\r\n\r\n", False),
        (OK + b"Content-Type: text/html\r\nContent-Type: charset=utf-8\r\n" + SIZED, True),
        (OK + b"Content-Type: charset=utf-8; Text/HTML\r\n" + SIZED, True),
        (OK + b"Transfer-Encoding: gzip\r\n" + IN_CHUNKS + chunked(PACKED), True),
    ],
)
def test_what_curl_reads_past(reply, is_reusable):
    response, reusable = asyncio.run(exchange(reply))
    assert (response.status, response.body, reusable) == (200, BODY, is_reusable)


def test_an_errors_broken_body_does_not_hide_its_status():
    reply = b"HTTP/1.1 404 Not Found\r\nContent-Length: 20\r\n\r\n" + PACKED[:20]
    assert asyncio.run(exchange(reply))[0].status == 404


def test_an_answer_that_has_no_body_is_not_waited_for():
    response, is_reusable = asyncio.run(exchange(b"HTTP/1.1 304 Not Modified\r\n" + IN_CHUNKS))
    assert (response.status, is_reusable) == (304, True)


@pytest.mark.parametrize("reply", [OK + SIZED, OK + IN_CHUNKS + CHUNKED])
def test_a_reply_that_is_cut_anywhere_is_never_taken_for_whole(reply):
    for length in range(len(reply) - 2):
        with pytest.raises(BROKEN_CONNECTION):
            asyncio.run(exchange(reply[:length], hang_up=True))


def test_a_request_is_written_as_http_wants_it():
    head = request_head("roy.test:8443", "/a%20b?c=d", [(b"If-None-Match", b'W/"\xe9"')])
    assert head == (
        b'GET /a%20b?c=d HTTP/1.1\r\nHost: roy.test:8443\r\nIf-None-Match: W/"\xe9"\r\n\r\n'
    )


@pytest.mark.parametrize(
    ("host", "path", "value"),
    [
        ("roy.test", "/", b"a\r\nCookie: b"),
        ("roy.test", "/", b"a\nCookie: b"),
        ("roy.test", "/", b"a\0"),
        ("roy.test", "/a b", b"a"),
        ("roy.test", "/a\tb", b"a"),
        ("roy.test", "/é", b"a"),
        ("roy.test", "/\r\n\r\nGET/", b"a"),
        ("roy.test\r\nCookie: b", "/", b"a"),
    ],
)
def test_nothing_in_a_request_can_start_another_line(host, path, value):
    with pytest.raises(ValueError, match="HTTP forbids"):
        request_head(host, path, [(b"If-None-Match", value)])
