import itertools
import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from scrapy.settings import Settings

from carragent_crawler import settings as project_settings
from carragent_crawler.common import clock
from carragent_crawler.common.trust import tls_context
from carragent_crawler.store import formats
from carragent_crawler.store.database import Store
from tests.support.browser import can_run
from tests.support.in_process import Embedded
from tests.support.product import Product
from tests.support.servers import Mongod
from tests.support.web import Web


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and not (os.environ.get("CI") or can_run()):
        pytest.skip("no Chromium runs here")


@pytest.fixture(scope="session")
def mongod(tmp_path_factory):
    with Mongod(tmp_path_factory.mktemp("mongod")) as server:
        yield server
    shutil.rmtree(server.folder)


@pytest.fixture
def uri(mongod):
    return mongod.uri("test")


@pytest.fixture
def settings():
    """The project's, without any from this shell's environment."""
    settings = Settings()
    settings.setmodule(project_settings)
    settings.update({name: None for name in os.environ if name.startswith("CARRAGENT_")})
    # It refuses until a test gives it an address. The default one would be a real service.
    settings["CARRAGENT_SEARCH_PROVIDER"] = "searxng"
    return settings


@pytest.fixture
def store(settings, uri):
    settings["CARRAGENT_MONGODB_URI"] = uri
    with Store.open(settings) as store:
        yield store
        # Emptied, not dropped: making the indexes again would take longer than most tests.
        for collection in store.collections:
            collection.documents.delete_many({})
        store.database.meta.delete_many({"$nor": [formats.STATE]})


@pytest.fixture
def steady_clock(monkeypatch):
    """It moves a millisecond at each reading, so no day ends and no lease lapses during a test."""
    start, readings = datetime.now(UTC).replace(second=0, microsecond=0), itertools.count()

    class Steady(datetime):
        @staticmethod
        def now(zone):
            return start + timedelta(milliseconds=next(readings))

    monkeypatch.setattr(clock, "datetime", Steady)


@pytest.fixture
def web(tmp_path):
    """Every test that crawls is also held to the promises that are true of every request."""
    with Web(tmp_path) as web:
        yield web
    assert list(web.broken_promises()) == []


@pytest.fixture
def product(tmp_path, web, uri, store):
    return Product(tmp_path, web, uri)


@pytest.fixture
def embedded(store, settings, web, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(web.ca_file))
    tls_context.cache_clear()
    yield Embedded(store, settings, web)
    tls_context.cache_clear()
