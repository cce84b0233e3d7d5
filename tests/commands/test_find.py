import json
import os
import signal

from tests.support.servers import wait_until
from tests.support.web import Reply


def test_a_whole_search_in_runs_of_nine_that_follow_one_another(product, web, store):
    sites = [web.site() for _ in range(20)]
    for site in sites:
        site.routes["/robots.txt"].wait = 0.2
    run = product.run("find", "acme", "--query", web.query_for(sites))

    assert all(len(site.hits) == 4 for site in sites)
    runs = store.runs.latest(9)[::-1]
    assert [record.sites for record in runs] == [{"listed": 9}, {"listed": 9}, {"listed": 2}]
    for earlier, later in ((sites[:9], sites[9:18]), (sites[9:18], sites[18:])):
        assert max(s.hits[-1].ended for s in earlier) < min(s.hits[0].started for s in later)
    assert "The search is complete." in run.out
    assert "review acme" in run.out
    assert [event.type for event in store.events.after(0, 99)][-1] == "search.finished"
    assert "next may open" in product.run("find", "acme", "--query", "pizzeria", status=3).error


def test_an_offer_is_searched_by_its_buyers(product, web):
    site = web.site()
    web.results["boulangerie Coaticook"] = [site.url]
    run = product.run("find", "acme", "--offer", "Farine bio", "--area", "coaticook", "--json")
    found = json.loads(run.out)
    assert (found["search"]["state"], found["best"][0]["site"]) == ("finished", site.name)
    assert "achètent" in run.err
    assert not any("farine" in text.lower() for text in web.searches)


def test_a_prospects_reason_is_said_in_the_customers_language(product, web):
    web.results["boulangerie"] = [web.site().url]
    run = product.run("find", "acme", "--query", "boulangerie")
    assert "boulangerie : oui" in " ".join(run.out.split())


def test_what_is_not_understood_spends_nothing(product, web, store):
    for offer, area, cause in [("zorglubs", "Magog", "offer"), ("farine", "Xyzzyq", "area")]:
        run = product.run("find", "acme", "--offer", offer, "--area", area, status=2)
        assert cause in run.err.splitlines()[-1]
    assert (web.searches, store.searches.count()) == ([], 0)


def test_a_bare_find_says_when_a_retry_is_due(product, web):
    product.run("find", "acme", "--sites", web.site({"/": Reply(status=503)}).url)
    assert "1 site to go. Continue from" in product.run("find", "acme").out


def test_ctrl_c_loses_nothing(product, web, store):
    sites = [web.site() for _ in range(12)]
    for site in sites[:9]:
        site.routes["/"].until = lambda: "Ctrl-C again" in run.err
    run = product.start("find", "acme", "--sites", ",".join(site.url for site in sites))
    wait_until(lambda: all(site.hits for site in sites[:9]))
    os.kill(run.process.pid, signal.SIGINT)
    assert "3 sites to go" in run.wait(130).out

    product.run("find", "acme")
    assert store.prospects.count() == 12
    assert all(len(site.hits) == 4 for site in sites)
