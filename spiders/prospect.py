"""One run of a customer's search: read the pages of its sites, and yield prospects."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from scrapy import Request, Spider
from scrapy.http import Response

from carragent_crawler.crawl import report
from carragent_crawler.crawl.assessor import Assessment, Assessor
from carragent_crawler.crawl.render_switch import renderer_for
from carragent_crawler.crawl.requests import PAGE_META
from carragent_crawler.crawl.run import Run
from carragent_crawler.crawl.warm_up import WarmUp
from carragent_crawler.items import Prospect
from carragent_crawler.search.arguments import Arguments
from carragent_crawler.store.database import Store

# About what a site's last page takes to read, judge and save. Sites that start together would all
# wait for the last one's bookkeeping, and then queue for the parser.
_STAGGER_SECONDS = 0.012


class ProspectSpider(Spider):
    """Visits the sites that the run has claimed. `Run` opens the search and records outcomes."""

    name = "prospect"
    custom_settings = {  # noqa: RUF012
        "LOG_FORMATTER": "carragent_crawler.crawl.logformatter.ReportedOnce",
        "CONCURRENT_ITEMS": 1,  # a visit yields one, and Scrapy would start 100 workers for it
    }

    def __init__(self, store: Store | None = None, **arguments: Any) -> None:
        super().__init__()
        self.store = store
        self.job: str | None = arguments.pop("_job", None)  # these two are scrapyd's
        arguments.pop("_version", None)
        self.assessments: dict[str, Assessment] = {}  # by site, for the pipelines
        self._arguments = arguments

    @property
    def run(self) -> Run:
        return Run.of(self.crawler)

    def read_arguments(self) -> Arguments:
        arguments = Arguments.parse(self._arguments)
        self._renderer = renderer_for(self.crawler)
        self._assessor = Assessor(self.crawler)
        for line in arguments.sites.report() if arguments.sites else ():
            report.logger.warning("%s", line)
        return arguments

    async def start(self) -> AsyncIterator[Request]:
        share = self.run.share
        if not (share and share.claimed):
            return
        self._warm_up = WarmUp(self.crawler, share)
        for site, candidate in share.claimed.items():
            if candidate.url:
                meta = {**PAGE_META, "site": site}
                yield Request(candidate.url, errback=self.failed, meta=meta, dont_filter=True)
                await asyncio.sleep(_STAGGER_SECONDS)
        await self._warm_up.load_code()

    async def parse(self, response: Response) -> AsyncIterator[Prospect]:
        site, share = response.meta["site"], self.run.share
        assert share
        visit = self.run.visit(site)
        try:
            await self._warm_up.load_code()
            from carragent_crawler.crawl.reader import SiteReader

            pages = await SiteReader(self.crawler, visit, self._renderer).read(response)
            await visit.finish()
            self.assessments[site] = await self._assessor.assess(
                site, pages, share.profile, share.queries, share.claimed[site].lead
            )
        except Exception as error:
            await self.run.endings.add_error(site, error)
        else:
            yield self.assessments[site].prospect

    async def failed(self, failure: Any) -> None:
        await self.run.endings.add_error(failure.request.meta["site"], failure.value)
