"""The examples of docs/extending.md, put where the page says."""

import csv
import re
import sys

import pytest

from tests.support.product import outcomes
from tests.support.servers import ROOT, StandIn, copy_checkout
from tests.support.web import Reply, redirect


@pytest.fixture(autouse=True)
def extended_checkout(product, tmp_path):
    product.cwd = copy_checkout(tmp_path / "checkout")
    product.program = [sys.executable, "-m", "scrapy"]
    page = (ROOT / "docs" / "extending.md").read_text()
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL):
        (product.cwd / path).write_text(code)


@pytest.mark.parametrize("reactor", [False, True])
def test_a_provider_a_pipeline_and_a_guard(product, web, store, reactor):
    good, silent = web.site(), web.site({"/contact": Reply("<p>Passez nous voir.</p>")})
    ministry = web.site(name="gouv.test")
    pages = {"1": [{"website": site.url} for site in (good, silent, ministry)], "2": []}
    with StandIn(lambda request: (200, {"members": pages[request.fields["page"]]})) as members:
        settings = [
            "CARRAGENT_SEARCH_PROVIDER=carragent_crawler.search.members.Members",
            f"MEMBERS_URL={members.url}",
            'ITEM_PIPELINES={"pipelines.reachable.ReachablePipeline": 500}',
            'DOWNLOADER_MIDDLEWARES={"middlewares.public_bodies.PublicBodiesGuard": 500}',
            f"TWISTED_REACTOR_ENABLED={reactor}",
        ]
        product.crawl(*(word for setting in settings for word in ("-s", setting)), query="pain")
    assert outcomes(store) == {good.name: "listed", silent.name: "dropped", "gouv.test": "excluded"}
    assert ministry.hits == []


def test_another_spider_is_bound_by_the_guards(product, web, store):
    blocked, others = web.site(), [web.site({"/": Reply("<p>.</p>")}) for _ in range(11)]
    links = [blocked.url, "/admin", *(f"/{n}" for n in range(9)), *(other.url for other in others)]
    site = web.site({"/": Reply("".join(f'<a href="{link}">.</a>' for link in links))})
    site.routes |= {f"/{n}": redirect(f"/{n}/") for n in range(9)}
    store.blocklist.add({blocked.name})
    for _ in range(2):
        product.run("crawl", "titles", "-a", f"url={site.url}")

    assert len(site.hits) == 4
    assert "/admin" not in site.paths
    assert blocked.hits == []
    assert 0 < sum(bool(other.hits) for other in others) <= 8


def test_a_field_and_a_scorer(product, web, store, tmp_path):
    good, silent = web.site(), web.site({"/contact": Reply("<p>Passez nous voir.</p>")})
    product.env["CARRAGENT_SCORER"] = "carragent_crawler.fit.reachable_first.ReachableFirst"
    founded = 'ITEM_PIPELINES={"pipelines.founded.FoundedPipeline": 500}'
    items = product.crawl("-s", founded, results=[good, silent]).items
    assert items[good.name]["extras"] == {"founded": 2009}
    halved = items[good.name]["fit"]["score"] / 2
    assert items[silent.name]["fit"]["score"] == pytest.approx(halved, abs=0.01)

    product.run("prospects", "acme", "-o", sheet := tmp_path / "list.csv")
    rows = csv.DictReader(sheet.read_text("utf-8-sig").splitlines(), delimiter=";")
    assert [row["founded"] for row in rows] == ["2009", "2009"]


def test_a_scorer_sees_only_real_prospects(product, web):
    site = web.site()
    (product.cwd / "by_table.py").write_text(f"""
from carragent_crawler.items import Fit
class ByTable:
    def score(self, prospect, evidence, customer, queries):
        return Fit({ {site.name: 0.9} }[prospect.site], [])
""")
    product.env["CARRAGENT_SCORER"] = "by_table.ByTable"
    assert product.crawl(results=[site]).items[site.name]["fit"]["score"] == 0.9


def test_a_file_that_a_pipelines_module_leaves_open_is_flushed(product, web):
    (product.cwd / "noting.py").write_text("""
NOTES = open("notes.txt", "w")
class Noting:
    def process_item(self, item):
        NOTES.write(item.site)
        return item
""")
    product.env["PYTHONWARNINGS"] = "ignore::ResourceWarning"
    product.crawl("-s", 'ITEM_PIPELINES={"noting.Noting": 500}', results=[site := web.site()])
    assert (product.cwd / "notes.txt").read_text() == site.name


def test_runs_in_a_program(product, web):
    product.program = [sys.executable]
    shown = product.run("embed.py", web.query_for([web.site()])).out
    assert shown.splitlines() == ["acme {'listed': 1} 0", "beta {'listed': 1} 0"]
