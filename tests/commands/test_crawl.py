import csv
import json

import pytest

from tests.support.model import StandInModel
from tests.support.product import SCRAPY
from tests.support.servers import StandIn
from tests.support.web import Reply


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-a query=pain", "a customer is required"),
        ("-a customer=acme -a qeury=pain", "unknown argument 'qeury'"),
        ("-a customer=acme -a sites=missing.csv", "missing.csv can't be read"),
        ("-a customer=acme -a query=pain -a country=Canada", "not a country"),
        ("-a customer=acme -a query=pain -O README.md/list.jsonl", "can't be written"),
        ("-a customer=acme -a query=pain -s CARRAGENT_SEARCH_PROVIDER=bing", "must be tavily"),
        ('-a customer=acme -s ITEM_PIPELINES={"no.Such":1}', "no.Such in ITEM_PIPELINES"),
        ("-a customer=acme --query pain", "unknown option --query"),
    ],
)
def test_bad_input_is_one_line_and_status_2(product, store, words, cause):
    assert cause in product.run("crawl", "prospect", *words.split(), status=2).error
    assert store.searches.count() == 0


def test_a_bad_key_is_not_logged_and_leaves_the_feed_as_it_was(product, tmp_path):
    (feed := tmp_path / "list.jsonl").write_text("last week")
    with StandIn(lambda request: (401, {})) as tavily:
        product.env |= {
            "CARRAGENT_SEARCH_PROVIDER": "tavily",
            "CARRAGENT_TAVILY_URL": tavily.url,
            "CARRAGENT_TAVILY_API_KEY": "tvly-secret",
        }
        log = tmp_path / "run.log"
        run = product.crawl("-O", feed, "-L", "DEBUG", "--logfile", log, query="pain", status=2)
    assert "Tavily refused the key" in run.error
    assert "Tavily refused the key" in log.read_text()
    assert "tvly-secret" not in log.read_text()
    assert feed.read_text() == "last week"


def test_a_sites_file_needs_no_provider_and_a_csv_feed_holds_no_formula(product, web, tmp_path):
    site = web.site({"/": Reply('<meta name=description content="=SUM(1) et du pain">Pains')})
    file, feed = tmp_path / "sites.csv", tmp_path / "list.csv"
    file.write_text(f"\ufeffMa liste;\r\n;\r\nNom;SITE WEB\r\nRoy;{site.name.upper()}\r\nLee;?\r\n")
    run = product.crawl("-O", feed, sites=file)

    assert "sites.csv, row 5: no usable address" in run.err
    assert web.searches == []
    [row] = csv.DictReader(feed.read_text().splitlines())
    assert row["description"] == "'=SUM(1) et du pain"
    assert json.loads(row["fit"])["score"] == run.items[site.name]["fit"]["score"]


def test_a_failing_pipeline_fails_the_run_and_the_site_is_tried_again(
    product, web, store, tmp_path
):
    (tmp_path / "mine.py").write_text("class Broken:\n def process_item(self, item): 1 / 0")
    product.program, product.env["PYTHONPATH"] = SCRAPY, str(tmp_path)
    run = product.crawl("-s", 'ITEM_PIPELINES={"mine.Broken": 1}', results=[web.site()], status=1)
    assert "error: ZeroDivisionError" in run.err
    assert store.runs.latest(1)[0].outcome == "failed"
    assert len(store.searches.open("acme")) == 1


def test_the_model_judges_and_a_failure_of_it_keeps_the_prospect(product, web, store):
    store.customers.save("acme", offer="farine", keywords=["boulangerie"])
    good, bad = web.site(), web.site()

    def answer(data):
        verdict = {"quote": "Pains au levain. ", "why": "ils font du pain", "verdict": "yes"}
        return "nonsense" if bad.name in str(data) else verdict

    with StandInModel(answer) as model:
        product.env |= model.settings
        run = product.crawl(results=[good, bad])
    assert run.items[good.name]["fit"]["reasons"][-1]["criterion"].startswith("likely buyer")
    assert "likely buyer" not in str(run.items[bad.name])
    assert f"{bad.name} keeps its fit by keywords" in run.err
