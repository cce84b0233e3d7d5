"""Which sites a new search takes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from carragent_crawler.errors import QuotaError
from carragent_crawler.search.arguments import Arguments
from carragent_crawler.search.opening import Opener
from tests.support.product import let_time_pass
from tests.support.prospects import prospect


def urls(prefix, count):
    return [f"https://{prefix}{number}.test/" for number in range(count)]


@pytest.fixture
def open_search(store, settings, web):
    settings["CARRAGENT_SEARCH_PROVIDER"] = "searxng"
    settings["CARRAGENT_SEARXNG_URL"] = f"http://127.0.0.1:{web.http_port}"

    def open_search(**arguments):
        arguments = Arguments.parse({"customer": "acme", **arguments})
        search = Opener(store, settings, store.customers.save("acme"), arguments).search()
        return [candidate.site for candidate in search.candidates]

    return open_search


def visit_all(store, sites):
    for site in sites:
        store.history.claim("acme", site, "earlier")
    store.searches.documents.update_many({}, {"$set": {"candidates": []}})


def test_the_same_query_reaches_fresh_sites_each_week(open_search, store, web):
    store.customers.save("acme", queries=[web.query_for(urls("a", 80))])
    weeks = []
    for _ in range(3):
        weeks.append(open_search(trigger="scheduled"))
        visit_all(store, weeks[-1])
        let_time_pass(store, days=7)
    assert list(map(len, weeks)) == [36, 36, 8]
    assert len({site for week in weeks for site in week}) == 80


def test_a_scheduled_search_draws_on_all_saved_queries_in_turn(open_search, store, web):
    store.customers.save("acme", queries=[web.query_for(urls(name, 30)) for name in "ab"])
    assert open_search(trigger="scheduled")[:4] == ["a0.test", "b0.test", "a1.test", "b1.test"]


def test_decided_and_known_sites_take_no_place_and_new_ones_come_first(open_search, store, web):
    for site, status in [("a0.test", "dismissed"), ("a1.test", "contacted"), ("a2.test", "kept")]:
        store.prospects.save(prospect(site, status=status))
        visit_all(store, [site])
    store.known.add("acme", {"a3.test"})
    let_time_pass(store, days=35)
    assert open_search(query=web.query_for(urls("a", 6))) == ["a4.test", "a5.test", "a2.test"]


def test_each_search_takes_the_next_36_of_a_file(open_search, store, tmp_path):
    file = tmp_path / "sites.txt"
    file.write_text("\n".join(urls("a", 2000)))
    first = open_search(sites=str(file))
    visit_all(store, first)
    let_time_pass(store, days=40)
    assert first + open_search(sites=str(file)) == [f"a{number}.test" for number in range(72)]


def test_racing_runs_spend_one_quota(open_search, store, web):
    def attempt(query):
        try:
            return bool(open_search(query=query))
        except QuotaError:
            return False

    queries = [web.query_for(urls(name, 3)) for name in "abcdef"]
    with ThreadPoolExecutor(len(queries)) as pool:
        assert sum(pool.map(attempt, queries)) == 1
    assert store.searches.count() == 1


@pytest.mark.parametrize("read", ["open", "last"])
def test_a_run_joins_the_search_that_a_rival_opens_between_its_reads(
    open_search, store, web, monkeypatch, read
):
    query = web.query_for(urls("a", 3))
    real_read = getattr(store.searches, read)

    def read_then_let_the_rival_open(*arguments):
        monkeypatch.undo()
        answer = real_read(*arguments)
        open_search(query=query)
        return answer

    monkeypatch.setattr(store.searches, read, read_then_let_the_rival_open)
    assert open_search(query=query) == ["a0.test", "a1.test", "a2.test"]
    assert store.searches.count() == 1


def test_a_new_search_is_stored_with_the_claims_of_the_run_that_opens_it(store, settings):
    arguments = Arguments.parse({"customer": "acme", "sites": ",".join(urls("a", 12))})
    opened = Opener(store, settings, store.customers.save("acme"), arguments).search("first")
    second = store.searches.claim(store.searches.last("acme", "manual"), "second")
    first = store.searches.claim(opened, "first")
    assert [one.site for one in first + second] == [f"a{number}.test" for number in range(12)]
    assert len(first) == 9
    let_time_pass(store, minutes=11)
    assert len(store.searches.last("acme", "manual").due()) == 12
