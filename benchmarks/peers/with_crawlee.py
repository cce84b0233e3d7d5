"""Crawlee's ParselCrawler, with robots.txt obeyed and its storage in memory."""

import asyncio

from crawlee import ConcurrencySettings, Request
from crawlee.crawlers import ParselCrawler
from crawlee.http_clients import HttpxHttpClient
from crawlee.storage_clients import MemoryStorageClient

from benchmarks.peers.common import USER_AGENT, further_pages, record, start_urls


async def crawl(urls):
    async def read(context):
        site = context.request.user_data.get("site", context.request.url)
        record(site, context.selector)
        if context.request.url == site:
            links = further_pages(context.selector, site)
            await context.add_requests(
                [Request.from_url(u, user_data={"site": site}) for u in links]
            )

    await ParselCrawler(
        request_handler=read,
        respect_robots_txt_file=True,
        http_client=HttpxHttpClient(header_generator=None, headers={"User-Agent": USER_AGENT}),
        storage_client=MemoryStorageClient(),
        concurrency_settings=ConcurrencySettings(min_concurrency=9, desired_concurrency=9),
        use_session_pool=False,
        configure_logging=False,
    ).run(urls)


if __name__ == "__main__":
    asyncio.run(crawl(start_urls()))
