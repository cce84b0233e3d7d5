"""The blocklist is consulted before every request, after every wait."""

from scrapy import Request

from carragent_crawler.outcomes import NotRead, Outcome
from middlewares.guard import Guard


class BlocklistGuard(Guard):
    async def process_request(self, request: Request) -> None:
        site = self.run.visit_of(request).site
        if await self.run.call(self.store.blocklist.has, site):
            raise NotRead(Outcome.BLOCKED, f"{site} is on the blocklist")
