"""Serves the review page on loopback until Ctrl-C."""

import logging
import signal
import socket
import threading
import webbrowser

from werkzeug.serving import make_server

from carragent_crawler.errors import InputError
from carragent_crawler.lists.review import Review
from carragent_crawler.store.database import Store


def serve(store: Store, customer: str, port: int = 0, *, open_browser: bool) -> None:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its access log would hold the token
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError):
        raise InputError(
            f"port {port} can't be used: choose another, or leave --port out"
        ) from None
    review = Review(store, customer)
    with listener:
        server = make_server("127.0.0.1", port, review.app, threaded=True, fd=listener.fileno())
    url = f"http://127.0.0.1:{server.port}/{review.token}/"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(
        f"The list of {customer} is at {url}\nDecisions are saved at once. Ctrl-C stops.",
        flush=True,
    )
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    server.serve_forever()
