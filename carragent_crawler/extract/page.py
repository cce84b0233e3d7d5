"""What is kept of a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from scrapy.http import HtmlResponse

from carragent_crawler.urls import clean_url


@dataclass(frozen=True)
class Page:
    url: str
    title: str = ""
    description: str = ""
    headings: Sequence[str] = ()
    lines: Sequence[str] = ()
    refresh_url: str | None = None
    has_scripts: bool = False
    links: Sequence[str] = ()


def read_page(response: HtmlResponse) -> Page:
    def texts(query: str) -> list[str]:
        return [line for text in response.xpath(query).getall() if (line := " ".join(text.split()))]

    refresh = "".join(texts("//head/meta[@http-equiv='refresh']/@content")).partition("=")[2]
    return Page(
        url=response.url,
        title=" ".join(texts("//head/title/text()")),
        description=" ".join(texts("//meta[@name='description']/@content")),
        headings=texts("//h1//text() | //h2//text()"),
        lines=texts("//body//text()[not(parent::script or parent::style)]"),
        refresh_url=clean_url(refresh, response.url) if refresh else None,
        has_scripts=bool(response.xpath("//script")),
        links=texts("//a/@href"),
    )
