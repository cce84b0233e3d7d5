"""Runs the demo's search to its end, in a database of its own."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from scrapy.settings import BaseSettings, Settings

from carragent_crawler.demo.web import SITES, serving
from carragent_crawler.errors import CarragentError
from carragent_crawler.store.database import Store

CUSTOMER = "demo"
_QUERY = "boulangerie Sherbrooke"
_OPTED_OUT = "opted-out.test"


@contextmanager
def crawled_store(settings: BaseSettings, language: str) -> Iterator[Store]:
    """Of the operator's settings only the database server is used, where one is set."""
    with TemporaryDirectory(prefix="carragent-demo-", ignore_cleanup_errors=True) as folder:
        throwaway = {
            "CARRAGENT_MONGODB_URI": settings["CARRAGENT_MONGODB_URI"] or "",
            "CARRAGENT_MONGODB_DATABASE": f"carragent_demo_{secrets.token_hex(6)}",
            "CARRAGENT_DATA_DIR": folder,
        }
        with Store.open(Settings(throwaway)) as store:
            try:
                store.customers.save(CUSTOMER, excludes=["franchise"], language=language)
                store.blocklist.add({_OPTED_OUT})
                print(f"A flour mill looks for bakeries that aren't franchises, among {len(SITES)}")
                print(
                    f"made-up results. One, {_OPTED_OUT}, is on the blocklist. One never answers."
                )
                with serving() as port:
                    while _has_work(store):
                        _crawl(throwaway, port)
                yield store
            finally:
                store.drop()


def _has_work(store: Store) -> bool:
    search = store.searches.last(CUSTOMER, "manual")
    return search is None or bool(search.due())


def _crawl(throwaway: dict[str, str], port: int) -> None:
    environment = {
        **{name: text for name, text in os.environ.items() if not name.startswith("CARRAGENT_")},
        **throwaway,
        "CARRAGENT_SEARCH_PROVIDER": "carragent_crawler.demo.web.DemoProvider",
        "CARRAGENT_TEST_PORTS": f"80:{port}",
    }
    words = ["crawl", "prospect", "-a", f"customer={CUSTOMER}", "-a", f"query={_QUERY}"]
    print(f'\n$ scrapy crawl prospect -a customer={CUSTOMER} -a query="{_QUERY}"', flush=True)
    command = [sys.executable, "-m", "carragent_crawler", *words]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as run:
        for line in run.stderr or ():
            if ": scrapy " not in line:  # its suggestions would not reach the throwaway database
                print(line, end="", flush=True)
    if run.returncode:
        raise CarragentError("the demo's run failed")
