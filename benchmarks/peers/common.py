"""What the two peers share: the product's command line, one search, and regex extraction."""

import json
import os
import re
import socket
import sys
from urllib.parse import urlencode, urljoin
from urllib.request import urlopen

import phonenumbers

USER_AGENT = "CarragentBot/1.0 (+https://carragent.com/bot)"
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")


def start_urls() -> list[str]:
    """The search's results. From here on, every name resolves to loopback."""
    resolve = socket.getaddrinfo
    socket.getaddrinfo = lambda _, *rest, **options: resolve("127.0.0.1", *rest, **options)
    socket.gethostbyname = lambda _: "127.0.0.1"
    query = next(word for word in sys.argv if word.startswith("query=")).removeprefix("query=")
    with urlopen(
        f"{os.environ['CARRAGENT_SEARXNG_URL']}/search?{urlencode({'q': query})}"
    ) as reply:
        return [result["url"] for result in json.load(reply)["results"]]


def further_pages(page, url: str) -> list[str]:
    hrefs = page.css("a::attr(href)").getall()
    return [urljoin(url, href) for href in hrefs if re.search("contact|about|propos", href)][:2]


def record(site: str, page) -> None:
    """Appends the page's emails and phone numbers to the feed."""
    text = " ".join(page.xpath("//text()[not(ancestor::script)]").getall())
    phones = [match.raw_string for match in phonenumbers.PhoneNumberMatcher(text, "CA")]
    if emails := _EMAIL.findall(text):
        with open(sys.argv[-1], "a") as feed:  # noqa: PTH123
            print(json.dumps({"site": site, "emails": emails, "phones": phones}), file=feed)
