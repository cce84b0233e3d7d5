"""A 421 over HTTP/2 turns it off for that origin, for good."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from carragent_crawler.rules.answers import internal_redirect
from carragent_crawler.rules.urls import origin_of
from middlewares.guard import Guard


class Http2OptOut(Guard):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.refused: dict[str, bool] = {}

    async def process_request(self, request: Request) -> None:
        origin = origin_of(request.url)
        if origin not in self.refused:
            self.refused[origin] = await self.run.call(self.store.origins.refuses_http2, origin)
        request.meta["http2"] = not self.refused[origin]

    async def process_response(self, request: Request, response: Response) -> Response:
        if response.status != 421 or response.protocol != "HTTP/2":
            return response
        origin = origin_of(request.url)
        self.refused[origin] = True
        await self.run.call(self.store.origins.turn_http2_off, origin)
        return internal_redirect(request, request.url)  # so the resend passes every guard
