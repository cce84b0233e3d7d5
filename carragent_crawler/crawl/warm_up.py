"""Loads the rules while a run waits for its first answers. A run with no site never does."""

from importlib import import_module

from scrapy import signals
from scrapy.crawler import Crawler

from carragent_crawler.crawl.share import Share
from carragent_crawler.crawl.threads import in_parser_thread, meanwhile


class WarmUp:
    """Loads the code while robots.txt is on its way, and the data while the first pages are.

    Together they take 0.2 s, which would outlast one wait and hold up the requests that follow it.
    """

    def __init__(self, crawler: Crawler, share: Share) -> None:
        self._share = share
        self._has_the_code = False
        self._answers = 0
        crawler.signals.connect(self._answered, signals.response_downloaded)

    async def load_code(self) -> None:
        """In one thread, since two that import the same package can deadlock."""
        if not self._has_the_code:
            await in_parser_thread(_import_rules)
            self._has_the_code = True

    def _answered(self) -> None:
        self._answers += 1
        if self._answers == len(self._share.claimed):
            meanwhile(self._load_data)

    def _load_data(self) -> None:
        _import_rules()
        from carragent_crawler.crawl.rehearsal import rehearse

        rehearse(self._share.profile, self._share.queries)


def _import_rules() -> None:
    import_module("carragent_crawler.crawl.reader")
    import_module("carragent_crawler.crawl.rehearsal")
