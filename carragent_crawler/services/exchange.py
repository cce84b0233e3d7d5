"""One request and its reply, under a deadline that covers everything from the name's look-up on."""

import socket
import threading
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPResponse, IncompleteRead

from yarl import URL

from carragent_crawler.common.trust import tls_context
from carragent_crawler.services.deadline import Deadline
from carragent_crawler.services.reply import Reply

LARGEST_REPLY = 16 * 1024 * 1024


class EndlessReplyError(Exception):
    """The reply is longer than LARGEST_REPLY."""


class Exchange:
    """Sends one request.

    A socket's time-out limits each read and not their sum, so the request runs on a thread of its
    own while the caller watches the clock.
    """

    def __init__(
        self, method: str, url: URL, headers: Mapping[str, str], content: bytes | None
    ) -> None:
        self._method, self._url, self._content = method, url, content
        self._headers = {"Host": url.host_port_subcomponent or "", **headers}
        self._reply: Future[Reply] = Future()
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._is_over = False

    def run(self, deadline: Deadline) -> Reply:
        """Raises EndlessReplyError, an OSError such as TimeoutError, or an HTTPException."""
        threading.Thread(target=self._send, args=[deadline.longest], daemon=True).start()
        try:
            while not self._reply.done():
                if (seconds := deadline.seconds_left()) <= 0:
                    raise TimeoutError
                wait([self._reply], seconds)
            return self._reply.result()
        finally:
            self._hang_up()

    def _send(self, seconds: float) -> None:
        url = self._url
        try:
            with closing(HTTPConnection(url.raw_host or "", url.port)) as connection:
                connection.sock = self._connect(connection.host, connection.port, seconds)
                connection.request(self._method, url.raw_path_qs, self._content, self._headers)
                with connection.getresponse() as response:
                    reply = _whole_reply(response)
        except Exception as error:
            self._reply.set_exception(error)
        else:
            self._reply.set_result(reply)

    def _connect(self, host: str, port: int, seconds: float) -> socket.socket:
        plain = socket.create_connection((host, port), seconds)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with self._lock:
            self._socket = plain.dup()  # a copy, since TLS takes the original over
        if self._is_over:
            self._hang_up()
        if self._url.scheme == "https":
            return tls_context(http2=False).wrap_socket(plain, server_hostname=host)
        return plain

    def _hang_up(self) -> None:
        """Ends the thread, and tells the server that nobody waits for its answer any more."""
        with self._lock:
            self._is_over = True
            if self._socket:
                with self._socket, suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)


def _whole_reply(response: HTTPResponse) -> Reply:
    body = response.read(LARGEST_REPLY + 1)
    if len(body) > LARGEST_REPLY:
        raise EndlessReplyError
    if response.length:  # what the server announced and did not send
        raise IncompleteRead(body, response.length)
    headers = {name.lower(): value for name, value in response.getheaders()}
    return Reply(response.status, headers, body)
