"""What the pipelines that use the store have in common."""

from typing import Self

from scrapy.crawler import Crawler

from carragent_crawler.crawl.run import Run


class Step:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.store = run.store

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(Run.of(crawler))
