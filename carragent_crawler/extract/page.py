"""What is kept of a page."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scrapy.http import HtmlResponse
from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding, read_bom

from carragent_crawler.extract.card import Card, read_card
from carragent_crawler.extract.markup import Markup
from carragent_crawler.urls import clean_url

_REFRESH = re.compile(r"[\d.]++[;, ]++(?:url ?= ?)?['\"]?([^'\"]+)", re.IGNORECASE)


class Link(NamedTuple):
    href: str
    text: str
    line: int  # its place in `Page.lines`; a link without text takes that of the next line


@dataclass(frozen=True)
class Page:
    url: str
    title: str = ""
    description: str = ""
    headings: Sequence[str] = ()
    lines: Sequence[str] = ()
    refresh_url: str | None = None
    has_scripts: bool = False
    links: Sequence[Link] = ()
    base_url: str | None = None
    language: str = ""
    site_name: str = ""
    shared_title: str = ""
    main_heading: str = ""
    logos: Sequence[str] = ()
    card: Card = field(default_factory=Card)
    has_message_box: bool = False
    has_cloaked_email: bool = False


def read_page(response: HtmlResponse) -> Page:
    """Parses once, and keeps a bounded amount of text whatever the page's size."""
    markup = Markup(_decoded(response))
    notes = markup.notes

    def first(*kinds: str) -> str:
        return next((notes[kind][0] for kind in kinds if notes.get(kind)), "")

    lines: list[str] = []
    links: list[Link] = []
    for text, anchors in markup.lines:
        for href, label in anchors:
            # The text of a link round whole blocks has gone into the lines before.
            links.append(Link(href, label, len(lines) - bool(label and lines and not text)))
        if text:
            lines.append(text)
    base_url = clean_url(first("base"), response.url) if first("base") else None
    refresh = _REFRESH.match(first("meta:refresh"))
    target = clean_url(refresh[1], base_url or response.url) if refresh else None
    microdata = {kind.removeprefix("itemprop:"): texts for kind, texts in notes.items()}
    return Page(
        url=response.url,
        title=first("title"),
        description=first("meta:description", "meta:og:description"),
        headings=notes.get("heading", ()),
        lines=lines,
        refresh_url=target if target and target != clean_url(response.url) else None,
        has_scripts="script" in notes,
        links=links,
        base_url=base_url,
        language=first("html", "meta:content-language", "meta:og:locale"),
        site_name=first("meta:og:site_name", "meta:application-name"),
        shared_title=first("meta:og:title"),
        main_heading=first("h1"),
        logos=notes.get("logo", [])[:3],
        card=read_card(markup.json_ld, microdata),
        has_message_box="textarea" in notes,
        has_cloaked_email="cloak" in notes,
    )


def _decoded(response: HtmlResponse) -> str:
    body = response.body
    header = (response.headers.get("Content-Type") or b"").decode("latin-1")
    if http_content_type_encoding(header) or read_bom(body)[0] or html_body_declared_encoding(body):
        return response.text
    # Left to guess, Scrapy takes some French for Czech. Browsers fall back on Windows-1252.
    try:
        return codecs.getincrementaldecoder("utf-8")().decode(body)  # the last letter may be cut
    except UnicodeDecodeError:
        return body.decode("cp1252", errors="replace")
