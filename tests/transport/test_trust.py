"""A machine that can verify no certificate is our fault, and costs the customer nothing."""

from datetime import UTC, datetime
from functools import partial

import pytest
import trustme

from carragent_crawler.common.trust import tls_context
from carragent_crawler.errors import CarragentError
from tests.support.product import let_time_pass, outcomes
from tests.support.web import TRUSTED


@pytest.mark.parametrize("empty_folder", [False, True])
def test_an_empty_store_of_authorities_opens_no_search(
    embedded, web, store, tmp_path, monkeypatch, empty_folder
):
    web.ca_file.write_text("")
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    if empty_folder:
        monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with pytest.raises(CarragentError, match="no site's certificate can be verified"):
        embedded.crawl([web.site()])
    assert (store.searches.count(), store.history.count(), web.searches) == (0, 0, [])


def test_the_wrong_authorities_cost_no_attempt_and_no_35_days(embedded, web, store):
    sites, right = [web.site() for _ in range(3)], web.ca_file.read_bytes()
    trustme.CA().cert_pem.write_to_path(web.ca_file)
    with pytest.raises(CarragentError, match="no certificate could be verified"):
        embedded.crawl(sites)
    assert set(outcomes(store).values()) == {"no_trust"}
    assert store.history.recent("acme") == []

    web.ca_file.write_bytes(right)
    tls_context.cache_clear()
    let_time_pass(store, minutes=5)
    assert embedded.crawl().sites == {"listed": 3}


def test_the_bots_own_certificate_shows_whose_fault_it_is(embedded, web, store, monkeypatch):
    monkeypatch.setattr("carragent_crawler.transport.connection._CONTROL_SECONDS", None)
    own = web.site(name="bot.test")
    embedded.settings["CARRAGENT_CRAWL_DOMAIN"] = own.name
    forged = [web.site(certificate="untrusted") for _ in range(3)]
    assert embedded.crawl(forged).sites == {"bad_certificate": 3}

    trustme.CA().cert_pem.write_to_path(web.ca_file)
    tls_context.cache_clear()
    with pytest.raises(CarragentError, match="no certificate could be verified"):
        embedded.crawl([site := web.site()], "other")
    assert outcomes(store, "other") == {site.name: "no_trust"}
    assert (store.history.recent("other"), own.hits) == ([], [])


def test_bad_certificates_beside_a_good_one_are_the_sites_fault(embedded, web):
    sites = [*(web.site(certificate="untrusted") for _ in range(3)), web.site()]
    assert embedded.crawl(sites).sites == {"bad_certificate": 3, "listed": 1}


def test_a_clock_far_ahead_is_not_the_sites_fault(embedded, web, store, monkeypatch):
    expired = partial(TRUSTED.issue_cert, not_after=datetime(2020, 1, 1, tzinfo=UTC))
    monkeypatch.setattr(TRUSTED, "issue_cert", expired)
    with pytest.raises(CarragentError, match="its clock"):
        embedded.crawl([web.site(name=f"expired{number}.test") for number in range(3)])
    assert set(outcomes(store).values()) == {"no_trust"}
