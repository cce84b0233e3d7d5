import psutil
import pytest

from carragent_crawler.errors import InputError, StoreError
from carragent_crawler.store.database import store_errors
from carragent_crawler.web.serving import run_server
from carragent_crawler.web.stores import Stores
from tests.support.servers import LONG_ENOUGH, StandIn


def test_the_embedded_server_is_started_again_after_it_dies(settings, tmp_path):
    settings["CARRAGENT_DATA_DIR"] = str(tmp_path)

    def kill_server():
        server = psutil.Process(int((tmp_path / "mongodb/data/mongod.lock").read_text()))
        server.kill()
        server.wait(LONG_ENOUGH)

    with Stores(settings) as stores:
        store = stores.get()
        store.customers.save("acme")
        kill_server()
        with pytest.raises(StoreError), store_errors():
            store.database.command("ping")
        assert stores.get().customers.get("acme").id == "acme"
    kill_server()


def test_a_port_that_cannot_be_used_is_one_message():
    with StandIn(None) as other:
        for port in (int(other.url.rpartition(":")[2]), 70_000):
            with pytest.raises(InputError, match=f"port {port}"):
                run_server(None, "127.0.0.1", port, print)
