"""At most 3 pages and 4 requests a site, and 9 sites a run."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from carragent_crawler import policy
from carragent_crawler.crawl.visit import RobotsRequest
from carragent_crawler.outcomes import NotRead, Outcome
from middlewares.guard import Guard


class PageCapGuard(Guard):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.sites: set[str] = set()

    def process_request(self, request: Request) -> None:
        visit = self.run.visit_of(request)
        if isinstance(request, RobotsRequest):
            if len(self.sites | {request.on_behalf_of}) > policy.SITES_PER_RUN:
                raise NotRead(Outcome.CAP_REACHED, f"a run visits {policy.SITES_PER_RUN} sites")
            self.sites.add(request.on_behalf_of)
        elif visit.pages >= policy.PAGES_PER_VISIT:
            raise NotRead(Outcome.CAP_REACHED, f"a visit reads {policy.PAGES_PER_VISIT} pages")
        if len(visit.requests) >= policy.REQUESTS_PER_VISIT:
            detail = f"a visit sends {policy.REQUESTS_PER_VISIT} requests, redirects included"
            raise NotRead(Outcome.CAP_REACHED, detail)

    def process_response(self, request: Request, response: Response) -> Response:
        if isinstance(response, HtmlResponse) or response.status == 304:
            self.run.visit_of(request).pages += 1
        return response
