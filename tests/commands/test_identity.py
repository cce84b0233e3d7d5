import json
import re
from base64 import b64decode, urlsafe_b64decode

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from carragent_crawler.identity.origin import check_address


def verify(jwk, headers, covered):
    """RFC 9421's signature base, built here and not by the library that signs."""
    parameters = headers["signature-input"].removeprefix("sig1=")
    base = "\n".join([*covered, f'"@signature-params": {parameters}'])
    key = Ed25519PublicKey.from_public_bytes(urlsafe_b64decode(jwk["x"] + "="))
    key.verify(b64decode(headers["signature"].split(":")[1]), base.encode())
    assert f'keyid="{jwk["kid"]}"' in parameters


def test_with_a_key_every_request_is_signed(product, web, tmp_path):
    key, public = tmp_path / "key.pem", tmp_path / "public"
    product.env["CARRAGENT_SIGNING_KEY_FILE"] = str(key)
    product.env["CARRAGENT_CRAWL_ADDRESSES"] = "192.0.2.7, 2001:db8::/64"
    site = web.site()
    assert "can't be read" in product.crawl(results=[site], status=2).error
    product.run("identity", "keygen")
    assert key.stat().st_mode & 0o777 == 0o600
    assert "File exists" in product.run("identity", "keygen", status=2).error
    product.run("identity", "publish", public)
    product.crawl(results=[site])

    prefixes = json.loads((public / "carragentbot.json").read_text())["prefixes"]
    assert prefixes == [{"ipv4Prefix": "192.0.2.7/32"}, {"ipv6Prefix": "2001:db8::/64"}]
    [jwk] = json.loads((public / ".well-known/http-message-signatures-directory").read_text())[
        "keys"
    ]
    assert "d" not in jwk
    lines = re.findall("(.*?): (.*)", (public / "directory-headers.txt").read_text())
    verify(jwk, {name.lower(): text for name, text in lines}, ['"@authority";req: carragent.com'])

    agent = '"signature-agent": "https://carragent.com"'
    assert len({hit.headers["signature"] for hit in site.hits}) == 4
    for hit in site.hits:
        assert 'tag="web-bot-auth"' in hit.headers["signature-input"]
        verify(jwk, hit.headers, [f'"@authority": {site.name}', agent])
        with pytest.raises(InvalidSignature):
            verify(jwk, hit.headers, ['"@authority": other.test', agent])


@pytest.mark.parametrize(
    ("ranges", "domain", "is_ours"),
    [("127.0.0.0/8", "bot.test", True), ("", "localhost", True), ("192.0.2.0/24", "host", False)],
)
def test_an_address_is_ours_by_range_or_by_confirmed_name(settings, ranges, domain, is_ours):
    settings.update({"CARRAGENT_CRAWL_ADDRESSES": ranges, "CARRAGENT_CRAWL_DOMAIN": domain})
    assert check_address(settings, "::ffff:127.0.0.1").is_ours is is_ours


def test_verify_exits_1_for_a_stranger(product):
    assert "is not CarragentBot's" in product.run("identity", "verify", "127.0.0.1", status=1).out
