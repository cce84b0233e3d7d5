import asyncio
import socket
import threading

import pytest

from carragent_crawler.outcomes import NotRead
from carragent_crawler.transport.connector import Connector, LoopbackConnector
from tests.support.product import outcomes


def test_a_name_that_resolves_to_a_private_address_is_refused_on_connecting():
    with socket.create_server(("127.0.0.1", 0)) as inside:
        with pytest.raises(NotRead, match="private_address: localhost resolves to"):
            asyncio.run(Connector().connect("localhost", inside.getsockname()[1]))
        inside.setblocking(False)
        with pytest.raises(BlockingIOError):
            inside.accept()


def test_the_test_connector_takes_only_test_names():
    with socket.create_server(("127.0.0.1", 0)) as inside:
        connector = LoopbackConnector({80: inside.getsockname()[1]})
        with pytest.raises(NotRead, match="not a test site"):
            asyncio.run(connector.connect("localhost", 80))


def test_a_dropped_connection_is_never_resent(product, store):
    requests = []

    def drop_the_second_request(listener):
        with listener.accept()[0] as connection:
            requests.append(connection.recv(9999))
            connection.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            requests.append(connection.recv(9999))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        product.env["CARRAGENT_TEST_PORTS"] = f"80:{listener.getsockname()[1]}"
        threading.Thread(target=drop_the_second_request, args=(listener,), daemon=True).start()
        product.crawl(results=["http://rude.test/"])
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    assert [request.split()[1] for request in requests] == [b"/robots.txt", b"/"]
    assert outcomes(store) == {"rude.test": "unreachable"}
