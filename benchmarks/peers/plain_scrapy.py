"""A plain Scrapy spider: stock components, with robots.txt obeyed."""

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess

from benchmarks.peers.common import USER_AGENT, further_pages, record, start_urls


class Plain(Spider):
    name = "plain"

    async def start(self):
        for url in self.start_urls:
            yield Request(url, cb_kwargs={"site": url})

    def parse(self, response, site):
        record(site, response)
        if response.url == site:
            yield from response.follow_all(further_pages(response, site), cb_kwargs={"site": site})


if __name__ == "__main__":
    settings = {
        "USER_AGENT": USER_AGENT,
        "ROBOTSTXT_OBEY": True,
        "COOKIES_ENABLED": False,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "LOG_LEVEL": "ERROR",
    }
    process = AsyncCrawlerProcess(settings)
    process.crawl(Plain, start_urls=start_urls())
    process.start()
