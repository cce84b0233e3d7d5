import random
from ipaddress import ip_address
from pathlib import Path

import pytest
from publicsuffixlist import PSLFILE, PublicSuffixList

from carragent_crawler.errors import InputError
from carragent_crawler.rules.addresses import is_private_host, is_public
from carragent_crawler.rules.sites import ExcludedSites, is_shared_host, typed_site
from carragent_crawler.rules.suffixes import domain_size
from carragent_crawler.rules.urls import clean_url, host_of


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        ("HTTPS://WWW.Fournil.Example:8443/a?b#c", "fournil.example"),
        ("boutique.fournil.qc.ca", "fournil.qc.ca"),
        ("café.example.", "xn--caf-dma.example"),
        ("xn--caf-dma.example", "xn--caf-dma.example"),
        ("roy.wixsite.com/pain", "roy.wixsite.com"),
        ("https://sites.google.com/view/Roy/contact", "sites.google.com/view/roy"),
    ],
)
def test_site(typed, site):
    assert typed_site(typed) == site


@pytest.mark.parametrize("typed", ["", "fournil", "a@fournil.example", "ftp://a.example", "3.50"])
def test_not_a_site(typed):
    with pytest.raises(InputError):
        typed_site(typed)


def test_the_suffix_list_read_in_parts_agrees_with_the_whole():
    whole = PublicSuffixList()
    rules = [line for line in Path(PSLFILE).read_text("utf-8").splitlines() if line[:1].strip("/")]
    for rule in [*random.Random(1).sample(rules, 500), "*.ck", "!www.ck"]:
        host = host_of(clean_url(f"http://a.b.{rule.replace('*', 'c').lstrip('!')}/"))
        assert domain_size(host) == whole.privatesuffix(host).count(".") + 1, rule


def test_shared_hosts():
    assert is_shared_host("wixsite.com")
    assert is_shared_host("sites.google.com")
    assert not is_shared_host("roy.wixsite.com")


def test_excluded_sites():
    excluded = ExcludedSites(["annuaire.example"])
    assert "https://m.facebook.com/x" in excluded
    assert "https://www.yelp.fr/biz/x" in excluded
    assert "https://a.annuaire.example/" in excluded
    assert "https://notfacebook.example/facebook.com" not in excluded


def test_a_clean_url_is_its_own_spelling_and_holds_no_surprise():
    chance = random.Random(3986)
    pieces = [*"/?#@:%. \\\t\né[]", "..", "%2e", "%2F", "a", "B", "80", "x.test", "//", "\r\n"]
    cleaned = 0
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(8)))
        if url := clean_url(text, "https://site.test/a/b"):
            cleaned += 1
            assert clean_url(url) == url, text
            assert url.isascii()
            assert url.isprintable()
            assert not {" ", "#"} & set(url)
            assert "@" not in url.split("/")[2]
            assert not {".", ".."} & set(
                url.partition("?")[0].lower().replace("%2e", ".").split("/")
            )
    assert cleaned > 1000


NOT_PUBLIC = """
10.0.0.1 127.0.0.1 169.254.169.254 172.16.0.1 192.168.1.1 100.64.0.1 0.0.0.0 224.0.0.1 192.0.0.8
198.18.0.1 255.255.255.255 ::1 :: fe80::1 fc00::1 fec0::1 ff02::1 ::127.0.0.1 ::ffff:100.64.0.1
64:ff9b::a00:1 2002:a00:1:: 2001::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_not_public(address):
    assert not is_public(ip_address(address))


def test_public():
    assert is_public(ip_address("93.184.215.14"))
    assert is_public(ip_address("2606:2800:21f::1"))


@pytest.mark.parametrize("host", ["0x7f.1", "017700000001", "[::1]", "intranet", "nas.local"])
def test_private_on_its_face(host):
    assert is_private_host(host_of(clean_url(f"http://{host}/")))
