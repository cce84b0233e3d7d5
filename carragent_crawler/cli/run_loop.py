"""A customer's runs, one after another in this process, under a progress bar."""

import asyncio
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from scrapy.crawler import Crawler, CrawlerProcessBase

from carragent_crawler.cli.crawling import new_crawler
from carragent_crawler.cli.exiting import skip_freeing_memory
from carragent_crawler.cli.interrupts import Interruptible
from carragent_crawler.common import clock
from carragent_crawler.crawl import report
from carragent_crawler.crawl.endings import site_ended
from carragent_crawler.operations.runs import SPIDER, raise_failure, summary_of
from carragent_crawler.operations.searches import due_times
from carragent_crawler.records.searches import Candidate
from carragent_crawler.store.database import Store

_SITE_WIDTH = 24


class RunLoop:
    """Each run ends before the next begins. It stops when nothing is due, or on Ctrl-C."""

    def __init__(
        self, process: CrawlerProcessBase, customer: str, say: Callable[[str], None]
    ) -> None:
        self.sites: Counter[str] = Counter()  # how many had each outcome
        self._interruptible = Interruptible(process)
        self._process, self._customer, self._say = process, customer, say
        self._crawler = new_crawler(process, SPIDER)  # now, so that a wrong setting costs no quota
        self._error: BaseException | None = None
        self._advance: Callable[[], None] = lambda: None

    @property
    def was_stopped(self) -> bool:
        return self._interruptible.was_asked_to_stop

    def sites_due(self, store: Store) -> int:
        now = clock.now()
        return sum(moment <= now for moment in due_times(store, self._customer))

    def run(self, store: Store) -> None:
        """Raises the error of a run that fails, and starts no other after it."""
        if not (total := self.sites_due(store)):
            return
        self._store = store
        with self._progress_bar(total):
            self._start(self._crawler)
            self._interruptible.run()
        skip_freeing_memory()
        if self._error:
            raise self._error

    def _start(self, crawler: Crawler) -> None:
        crawler.signals.connect(self._site_ended, site_ended)
        crawl = self._process.crawl(crawler, store=self._store, customer=self._customer)
        assert isinstance(crawl, asyncio.Task)
        # Scrapy's process ends once it has no crawl, so the next starts as this one ends.
        crawl.add_done_callback(lambda _: self._run_ended(crawler, crawl))

    def _run_ended(self, crawler: Crawler, crawl: asyncio.Task[None]) -> None:
        try:
            crawl.result()
            raise_failure(crawler)
            summary = summary_of(crawler)
            assert summary
            is_more_due = summary.next_due_at and summary.next_due_at <= clock.now()
            if summary.outcome == "finished" and is_more_due and not self.was_stopped:
                self._start(new_crawler(self._process, SPIDER))
        except Exception as error:
            self._error = error

    def _site_ended(self, candidate: Candidate) -> None:
        self.sites[str(candidate.outcome)] += 1
        line = report.site_line(candidate, _SITE_WIDTH)
        room = shutil.get_terminal_size().columns if sys.stdout.isatty() else len(line)
        self._say(line if len(line) <= room else f"{line[: room - 1]}…")
        self._advance()

    @contextmanager
    def _progress_bar(self, total: int) -> Iterator[None]:
        if not (sys.stdout.isatty() and sys.stderr.isatty()):
            yield
            return
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = ("Visiting sites", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=total)

            def advance() -> None:  # a site that has moved adds one to the search
                done = self.sites.total()
                bar.update(task, completed=done, total=max(total, done))

            self._advance = advance
            yield
