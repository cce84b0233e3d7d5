"""HTTP/2, compression, the cache, and the limits on what is read."""

import gzip
import zlib

import brotli
import pytest

from tests.support.product import MEASURED, SCRAPY, let_time_pass, outcomes
from tests.support.web import Reply

MIB = 1024 * 1024


def facts(item):
    return {k: v for k, v in item.items() if k not in ("customer", "first_seen", "last_seen")}


def test_a_421_turns_http2_off_for_good(product, web):
    modern, refusing = web.site(), web.site()
    for path, reply in list(refusing.routes.items()):
        refusing.routes[path] = lambda hit, ok=reply: (
            Reply(status=421) if hit.version == "2" else ok
        )
    assert len(product.crawl(results=[modern, refusing]).items) == 2
    assert [hit.version for hit in modern.hits] == 4 * ["2"]
    assert [hit.version for hit in refusing.hits] == ["2", "1.1", "1.1", "1.1"]

    product.crawl(customer="other", results=[refusing])
    assert [hit.version for hit in refusing.hits[4:]] == 4 * ["1.1"]


def test_compressed_pages_are_read(product, web):
    packers = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress}
    sites = [web.site() for _ in packers]
    for site, (name, pack) in zip(sites, packers.items(), strict=True):
        page = site.routes["/contact"]
        page.body, page.headers = pack(page.body.encode()), {"content-encoding": name}
    assert [len(item["emails"]) for item in product.crawl(results=sites).items.values()] == [
        1,
        1,
        1,
    ]


def test_unchanged_pages_are_not_downloaded_again(product, web, store):
    site, date = web.site(), "Mon, 05 Jan 2026 10:00:00 GMT"
    site.routes["/"].headers |= {"etag": '"v1"', "last-modified": date}
    site.routes["/contact"].headers["last-modified"] = date
    site.routes["/a-propos"].headers["cache-control"] = "max-age=600"
    query = web.query_for([site])
    first = product.crawl(query=query)
    site.hits.clear()
    site.routes["/"] = site.routes["/contact"] = Reply(status=304)

    second = product.crawl(customer="other", query=query)
    assert site.paths == ["/robots.txt", "/", "/contact"]
    conditions = [{k: v for k, v in hit.headers.items() if "if-" in k} for hit in site.hits]
    assert conditions == [{}, {"if-none-match": '"v1"'}, {"if-modified-since": date}]
    assert facts(second.items[site.name]) == facts(first.items[site.name])
    assert "The cache saved 1 request and 2 downloads" in second.err
    assert b"levain" not in store.cache.documents.find_one({"_id": site.url})["body"]

    site.routes["/"] = Reply(status=500)
    assert product.crawl(customer="third", results=[site]).items == {}
    assert outcomes(store, "third") == {site.name: "server_error"}
    let_time_pass(store, days=90)
    assert store.cache.get(site.url) is None


@pytest.mark.parametrize(
    ("filler", "count", "most_mib"),
    [pytest.param(b" ", 9, 250, id="white space"), pytest.param(b"<br>", 2, 500, id="tiny tags")],
)
def test_only_the_first_5_mib_are_read(product, web, filler, count, most_mib):
    start = b"<title>Fournil Roy</title><p>Pains et brioches : avant@fournil.test</p>"
    part = gzip.compress(filler * (8 * MIB // len(filler)))
    bomb = gzip.compress(start) + part + gzip.compress(b"<p>apres@fournil.test</p>") + 100 * part
    sites = [
        web.site({"/": Reply(bomb, headers={"content-encoding": "gzip"})}) for _ in range(count)
    ]
    product.program = [*MEASURED, *SCRAPY]
    run = product.crawl(results=sites)

    found = [[email["value"] for email in item["emails"]] for item in run.items.values()]
    assert found == count * [["avant@fournil.test"]]
    assert run.usage.peak_mib < most_mib
