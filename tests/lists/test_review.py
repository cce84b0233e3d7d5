import re
from contextlib import contextmanager

import pytest
from parsel import Selector
from playwright.sync_api import expect

from carragent_crawler.lists.review import Review
from tests.support.browser import chromium
from tests.support.product import SCRAPY
from tests.support.prospects import HOSTILE, hostile_prospect, prospect
from tests.support.servers import wait_until

ORIGIN = "http://127.0.0.1:8123"


@pytest.fixture
def three(store):
    store.customers.save("acme", language="fr")
    for site, score in [("a.test", 0.9), ("b.test", 0.8), ("c.test", 0.7)]:
        store.prospects.save(prospect(site, score))
    store.prospects.save(prospect("secret.test", customer="other"))


@contextmanager
def review_page(product):
    product.program = SCRAPY
    command = product.start("review", "acme", "--no-open")
    try:
        url = wait_until(lambda: re.search(r"http://\S+", command.out))[0]
        with chromium() as browser:
            page = browser.new_page()
            page.goto(url)
            yield page
    finally:
        command.process.terminate()
        command.wait()


def statuses(store):
    return [one.status for one in store.prospects.of("acme")]


@pytest.mark.browser
def test_a_customer_reviews_the_list(product, store, three):
    with review_page(product) as page:
        cards = page.locator(".card")
        cards.first.get_by_role("button", name="Garder").click()
        expect(cards.first).to_have_attribute("data-status", "kept")
        for key in "j23":
            page.keyboard.press(key)
        expect(page.locator("[data-count=new]")).to_have_text("0")
        assert statuses(store) == ["kept", "dismissed", "contacted"]

        page.keyboard.press("u")
        expect(cards.nth(2)).to_have_attribute("data-status", "new")
        page.get_by_role("button", name="Annuler").click()
        expect(cards.nth(1)).to_have_attribute("data-status", "new")
        page.reload()
        expect(cards.locator("h2")).to_have_text(["Boulangerie B", "Boulangerie C"])

        page.get_by_role("link", name="Gardées").click()
        expect(cards.locator("h2")).to_have_text(["Boulangerie A"])
        page.get_by_role("link", name="Toutes").click()
        page.get_by_role("searchbox").fill("c.test")
        page.keyboard.press("Enter")
        expect(cards.locator("h2")).to_have_text(["Boulangerie C"])
        page.get_by_text("Télécharger").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        rows = download.value.path().read_text("utf-8-sig").splitlines()
        assert [row.partition(";")[0] for row in rows] == ["Entreprise", "Boulangerie C"]

        store.blocklist.add({"c.test"})
        page.keyboard.press("1")
        expect(page.get_by_role("status")).to_contain_text("n’est plus sur la liste")


@pytest.mark.browser
def test_a_pages_text_stays_text_and_fits_a_phone(product, store):
    store.customers.save("acme", language="en")
    for case in enumerate([*HOSTILE, "w" * 300]):
        store.prospects.save(hostile_prospect(*case))
    with review_page(product) as page:
        page.set_viewport_size({"width": 360, "height": 700})
        page.keyboard.press("1")
        expect(page.get_by_role("status")).to_have_text(f"{HOSTILE[0]} – Kept")
        assert page.evaluate("window.hacked") is None
        assert page.locator("img, a[href^=javascript]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_request_without_the_token_host_or_origin_gets_nothing(store, three):
    review = Review(store, "acme")
    client, home = review.app.test_client(), f"/{review.token}/"

    def decide(site="a.test", path=f"{home}status", **headers):
        fields = {"site": site, "status": "kept"}
        return client.post(path, base_url=ORIGIN, data=fields, headers=headers)

    refused = [
        *(
            client.get(path, base_url=ORIGIN)
            for path in ("/", "/x/", "/é/download/csv", "/list.css")
        ),
        client.get(home, base_url="http://rebound.test:8123"),
        client.get(home, base_url=ORIGIN, headers={"Origin": "http://evil.test"}),
        decide(path="/status", Origin=ORIGIN),
        decide(Origin="http://127.0.0.1:9999"),
        decide(),
    ]
    assert [reply.status_code for reply in refused] == [403] * len(refused)
    assert not any(review.token in reply.text or "a.test" in reply.text for reply in refused)
    assert decide("secret.test", Origin=ORIGIN).status_code == 410
    assert store.prospects.count(status="kept") == 0
    assert "secret.test" not in client.get(f"{home}?status=all", base_url=ORIGIN).text
    assert decide(Origin=ORIGIN, Accept="text/html").status_code == 303
    assert statuses(store) == ["kept", "new", "new"]


def test_the_next_page_skips_nothing_after_decisions(store):
    store.customers.save("acme")
    for number in range(100, 160):
        store.prospects.save(prospect(f"s{number}.test"))
    review = Review(store, "acme")

    def get(path):
        return Selector(review.app.test_client().get(path, base_url=ORIGIN).text)

    first = get(f"/{review.token}/")
    for site in first.css(".card::attr(id)").getall():
        store.prospects.set_status("acme", site, "dismissed")
    second = get(first.css("[rel=next]::attr(href)").get())
    assert second.css(".card::attr(id)").getall() == [f"s{n}.test" for n in range(150, 160)]
