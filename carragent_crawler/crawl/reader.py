"""Reads one site: the page found, then a contact page and an about page."""

import gc
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import HtmlResponse, Response

from carragent_crawler import policy
from carragent_crawler.crawl.requests import PAGE_META
from carragent_crawler.crawl.threads import in_parser_thread, meanwhile
from carragent_crawler.crawl.visit import Visit
from carragent_crawler.extract.facts import read_ahead
from carragent_crawler.extract.html.refresh import refresh_target
from carragent_crawler.extract.links.pages import about_links, contact_links
from carragent_crawler.extract.page import Page, read_page
from carragent_crawler.extract.placeholders.read import not_a_business
from carragent_crawler.fit.evidence import gather_ahead
from carragent_crawler.outcomes import Moved, NotRead, Outcome, PageGone
from carragent_crawler.rules.addresses import is_private_host
from carragent_crawler.rules.answers import answered, header_url, redirect_target, trouble
from carragent_crawler.rules.sites import site_of
from carragent_crawler.rules.urls import host_of, path_of

if TYPE_CHECKING:
    from carragent_crawler.crawl.rendering import Renderer

# Cached pages cost no request, so the cap alone would not end a chain of refreshes.
_MOST_HOPS = 2 * policy.REQUESTS_PER_VISIT
_LARGE_PAGE = 1024 * 1024
_ENDS_THE_VISIT = (Outcome.MOVED, Outcome.TIMEOUT)


class SiteReader:
    """Chooses and follows the pages of one visit."""

    def __init__(self, crawler: Crawler, visit: Visit, renderer: "Renderer | None") -> None:
        self._crawler, self._visit, self._renderer = crawler, visit, renderer
        self._seen: set[str] = set()

    async def read(self, response: Response) -> list[Page]:
        """The pages read, given the answer for the page found. It raises NotRead if that fails."""
        pages = [await self._follow(response)]
        for find_links in (contact_links, about_links):
            if links := find_links(pages[0]):
                meanwhile(partial(_read_ahead, tuple(pages)))
            try:
                page = await self._first_allowed(links)
            except IgnoreRequest as refusal:  # the prospect is kept with what was read
                if isinstance(refusal, NotRead) and refusal.outcome in _ENDS_THE_VISIT:
                    break
                continue
            if page and all(page.url != other.url for other in pages):
                pages.append(page)
        return pages

    async def _first_allowed(self, links: list[str]) -> Page | None:
        """Passes over links that are refused with no request spent on them."""
        for url in (url for url in links if url not in self._seen):
            sent = self._visit.request_count
            try:
                return await self._follow(await self._download(url))
            except IgnoreRequest:
                if self._visit.request_count > sent:
                    raise
        return None

    async def _follow(self, response: Response) -> Page:
        """Follows redirects, quick refreshes and lone frames to a page of the business."""
        for _ in range(_MOST_HOPS):
            self._seen.add(response.url)
            if not (target := redirect_target(response)):
                page = await self._page(response)
                target = _refresh_header(response) or page.refresh_url or page.frame_url
                if not target or target in self._seen:
                    if outcome := not_a_business(page):
                        raise NotRead(outcome, f"{path_of(page.url)} shows no business")
                    return page
            if is_private_host(host := host_of(target)):
                raise NotRead(Outcome.PRIVATE_ADDRESS, f"it redirects to {host}")
            if (site := site_of(target)) != self._visit.site:
                raise Moved(target, site)
            if target in self._seen:
                break
            response = await self._download(target)
        raise NotRead(Outcome.PAGE_UNAVAILABLE, "its redirects go round in a circle")

    async def _download(self, url: str) -> Response:
        self._seen.add(url)
        return await self._crawler.engine.download_async(Request(url, meta=PAGE_META))

    async def _page(self, response: Response) -> Page:
        if refusal := trouble(response):
            raise refusal
        if response.status in (404, 410):
            raise PageGone(Outcome.PAGE_UNAVAILABLE, answered(response))
        if not 200 <= response.status < 300:
            raise NotRead(Outcome.PAGE_UNAVAILABLE, answered(response))
        if not isinstance(response, HtmlResponse):
            if _refresh_header(response):
                return Page(response.url)
            raise NotRead(Outcome.NOT_HTML, f"{path_of(response.url)} is not an HTML page")
        page = await parse_page(response)
        if self._renderer and (rendered := await self._renderer.render_if_empty(page, response)):
            return await parse_page(rendered)
        return page


async def parse_page(response: HtmlResponse) -> Page:
    # A copy, since a response keeps its decoded text, and Scrapy keeps the first response.
    copy = HtmlResponse(response.url, headers=response.headers, body=response.body)
    return await in_parser_thread(_read_and_free, copy)


def _read_and_free(response: HtmlResponse) -> Page:
    page = read_page(response)
    if len(response.body) > _LARGE_PAGE:
        gc.collect()  # the parser is in a reference cycle, with all that it has buffered
    return page


def _read_ahead(pages: Sequence[Page]) -> None:
    """Works on the pages in hand while the next is on its way, which leaves less for the end."""
    for page in pages:
        read_ahead(page)
        gather_ahead(page, was_found=page is pages[0])


def _refresh_header(response: Response) -> str | None:
    value = response.headers.get("Refresh")
    return refresh_target(header_url(value), response.url) if value else None
