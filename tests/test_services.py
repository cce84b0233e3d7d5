"""Calls to the operator's own services."""

import logging
import random
import socket
import ssl
import threading
import time
from base64 import b64decode
from contextlib import contextmanager, suppress

import pytest
import trustme
from scrapy.settings import Settings

from carragent_crawler.common.trust import tls_context
from carragent_crawler.errors import InputError, ServiceError
from carragent_crawler.scheduling.nodes import Node
from carragent_crawler.services import Deadline, Service
from carragent_crawler.services.endpoint import Endpoint
from tests.support.servers import LONG_ENOUGH, StandIn, reserved_port

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}"


@contextmanager
def one_connection(serve):
    """Yields the port of a server that hands its only connection to `serve`."""

    def accept():
        with suppress(OSError), listener.accept()[0] as connection:
            serve(connection)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=accept, daemon=True)
        thread.start()
        yield listener.getsockname()[1]
        thread.join(LONG_ENOUGH)
        assert not thread.is_alive(), "the connection was left open"


@pytest.mark.parametrize(
    ("typed", "url", "query", "login"),
    [
        ("HTTP://Node:6800/", "http://node:6800", "", None),
        ("http://[::1]:6800/a/?token=a%2Fb#c", "http://[::1]:6800/a", "token=a/b", None),
        ("https://node?hunter2", "https://node", "hunter2", None),
        ("https://node:8/v1?to=a@b.test", "https://node:8/v1", "to=a@b.test", None),
        ("https://node/@team/v1", "https://node/@team/v1", "", None),
        ("http://bob:#a/b@node:1", "http://node:1", "", ("bob", "#a/b")),
        ("http://bob:p@ss/w?rd@node", "http://node", "", ("bob", "p@ss/w?rd")),
        ("http://bob:a?b=c@node/?k=v", "http://node", "k=v", ("bob", "a?b=c")),
        ("http://bob@x.test:p%40ss@node", "http://node", "", ("bob@x.test", "p@ss")),
        ("http://token@node", "http://node", "", ("token", "")),
    ],
)
def test_a_url_is_parted_from_its_secrets(typed, url, query, login):
    assert Endpoint.parse("it", typed) == Endpoint(url, query, login)


def test_any_password_is_read_whole_or_refused_and_never_shown():
    chance, read = random.Random(3986), 0
    for _ in range(3000):
        marks = ["#", "/", "@", ",", ":", "?", "=", "&", "[", " ", "é", "42", "QZ", "QZ"]
        password = "".join(chance.choices(marks, k=chance.randint(1, 6)))
        tail = chance.choice(["", "/", "/?key=QZ", "#QZ"])
        urls = f"http://bob:{password}@one:1{tail}, http://two:2,"
        try:
            nodes = Node.all(Settings({"CARRAGENT_SCRAPYD_URLS": urls}))
        except InputError as error:
            assert "QZ" not in str(error)  # noqa: PT017
            continue
        assert [node.url for node in nodes] == ["http://one:1", "http://two:2"], urls
        assert Endpoint.parse("it", f"http://bob:{password}@one:1{tail}").login == ("bob", password)
        read += 1
    assert read > 2800


def test_the_login_and_the_query_go_with_every_call_and_into_no_log(caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("ALL_PROXY", f"http://127.0.0.1:{reserved_port()}")
    moved = {"Location": "/new?api-key=hunter2"}
    with StandIn(lambda request: (302, {}, moved)) as server:
        url = server.url.replace("//", "//bob:#hunter3@") + "/base/?api-key=hunter2#hunter4"
        service = Service("it", url, {"X-Api-Key": "hunter5"})
        assert service.get("/find", {"q": "é&x"}).status == 302
    [request] = server.requests
    assert (request.path, request.fields) == ("/base/find", {"api-key": "hunter2", "q": "é&x"})
    assert b64decode(request.headers["Authorization"].split()[1]) == b"bob:#hunter3"
    with pytest.raises(ServiceError, match=f"it at {server.url}/base can't be reached") as error:
        service.post_json("/find", {})
    echo = service.redact("hunter2 #hunter3 hunter5")
    assert "hunter" not in caplog.text + str(error.value) + echo


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_reply_that_drips_is_given_up_and_hung_up_on(start):
    def drip(connection):
        connection.sendall(start)
        while True:
            connection.sendall(b"x")
            time.sleep(0.02)

    with one_connection(drip) as port, pytest.raises(ServiceError, match=r"within 0\.3 s"):
        Service("it", f"http://127.0.0.1:{port}").get("/", {}, 0.3)


def test_a_deadline_that_is_pushed_back_is_waited_for():
    looks = threading.Semaphore(0)

    class Receding(Deadline):
        def seconds_left(self):
            looks.release()
            return 0.01

    def answer_late(connection):
        connection.recv(4096)
        for _ in range(5):
            looks.acquire(timeout=LONG_ENOUGH)
        connection.sendall(OK)

    with one_connection(answer_late) as port:
        assert Service("it", f"http://127.0.0.1:{port}").get("/", {}, Receding(30)).body == b"{}"


def test_an_endless_reply_is_refused():
    def flood(connection):
        connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        while True:
            connection.sendall(bytes(1 << 20))

    with one_connection(flood) as port, pytest.raises(ServiceError, match="endless"):
        Service("it", f"http://127.0.0.1:{port}").get("/", {})


@pytest.mark.parametrize(
    "reply",
    [
        b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{}",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n9\r\n{}",
        b"SSH-2.0-OpenSSH\r\n",
        b"",
    ],
)
def test_a_reply_that_is_cut_or_no_http_is_an_error(reply):
    def answer(connection):
        connection.recv(4096)
        connection.sendall(reply)

    with one_connection(answer) as port, pytest.raises(ServiceError, match="can't be reached"):
        Service("it", f"http://127.0.0.1:{port}").get("/", {})


def test_a_path_is_encoded_once_and_the_host_is_named_with_its_port():
    requests = []

    def answer(connection):
        requests.append(connection.recv(4096))
        connection.sendall(OK)

    with one_connection(answer) as port:
        Service("it", f"http://127.0.0.1:{port}").get("/é a%2Fb?sig=x%3D", {"q": "a+b c"})
    first, *headers = requests[0].decode().split("\r\n")
    assert first == "GET /%C3%A9%20a%2Fb?sig=x%3D&q=a%2Bb+c HTTP/1.1"
    assert f"Host: 127.0.0.1:{port}" in headers


def test_a_certificate_must_be_trusted(tmp_path, monkeypatch, request):
    request.addfinalizer(tls_context.cache_clear)
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def answer(connection):
        with context.wrap_socket(connection, server_side=True) as secure:
            secure.recv(4096)
            secure.sendall(OK)

    with one_connection(answer) as port, pytest.raises(ServiceError, match="CERTIFICATE_VERIFY"):
        Service("it", f"https://127.0.0.1:{port}").get("/", {})
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    tls_context.cache_clear()
    with one_connection(answer) as port:
        assert Service("it", f"https://127.0.0.1:{port}").get("/", {}).body == b"{}"
