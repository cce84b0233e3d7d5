"""The 35 days and the attempt are written down before a visit's first request."""

from dataclasses import replace

from scrapy import Request

from carragent_crawler import policy
from carragent_crawler.crawl.visit import RobotsRequest, Visit
from carragent_crawler.outcomes import NotRead, Outcome
from middlewares.guard import Guard


class HistoryGuard(Guard):
    async def process_request(self, request: Request) -> None:
        run, visit = self.run, self.run.visit_of(request)
        # Another site's robots.txt that redirects here doesn't start this site's 35 days.
        is_hop = isinstance(request, RobotsRequest) and request.on_behalf_of != visit.site
        if visit.started or is_hop:
            return
        if not await run.call(self.store.history.claim, run.customer, visit.site, run.search_id):
            days = policy.REVISIT_AFTER.days
            raise NotRead(Outcome.SEEN_RECENTLY, f"looked at for this customer within {days} days")
        await self._count_attempt(visit)
        visit.started = True

    async def _count_attempt(self, visit: Visit) -> None:
        """Stores what holds if the run is killed from here on. The visit's end overwrites it."""
        if not (self.run.search and visit.candidate):
            return
        killed = NotRead(Outcome.INTERRUPTED, "the run stopped during the visit")
        state = replace(visit.candidate.after(killed, sent=True), run=self.run.id)
        if not await self.run.call(self.store.searches.update, self.run.search, self.run.id, state):
            raise NotRead(Outcome.DROPPED, "the site is no longer this run's to visit")
