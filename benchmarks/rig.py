"""What every benchmark stands on: the tests' loopback web, and a real mongod."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from scrapy.settings import Settings

from carragent_crawler.store.database import Store
from tests.support.product import SCRAPY, Product
from tests.support.servers import Mongod
from tests.support.web import Web


@contextmanager
def rig():
    with TemporaryDirectory() as name:
        folder = Path(name)
        with Web(folder) as web, Mongod(folder / "mongod") as mongod:
            uri = mongod.uri("benchmark")
            with Store.open(Settings({"CARRAGENT_MONGODB_URI": uri})) as store:
                product = Product(folder, web, uri)
                product.program = SCRAPY
                yield SimpleNamespace(web=web, mongod=mongod, store=store, product=product)
