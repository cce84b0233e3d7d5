"""What the commands that crawl share: the process's set-up, and the words of a run's summary."""

import asyncio
import gc
import logging
import math
import os
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from scrapy import Spider
from scrapy.crawler import Crawler, CrawlerProcessBase
from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object
from scrapy.utils.python import without_none_values

from carragent_crawler.cli.advice import command
from carragent_crawler.cli.exiting import skip_freeing_memory
from carragent_crawler.cli.interrupts import Interruptible
from carragent_crawler.common import clock
from carragent_crawler.common.display import counted
from carragent_crawler.crawl import addon, report
from carragent_crawler.errors import InputError

if TYPE_CHECKING:
    from carragent_crawler.operations.runs import RunSummary

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000  # more than start-up makes


def prepare_process(settings: BaseSettings) -> None:
    """For a process that is ours alone: a plain log, and no work that a short run can spare."""
    if not settings["LOG_FILE"] and settings["LOG_LEVEL"] in (report.LEVEL, "WARNING"):
        settings.set("LOG_FORMAT", "%(message)s", "default")
    # They would build a debug record for every command and frame, only for it to be dropped.
    for library in ("pymongo", "hpack"):
        logging.getLogger(library).setLevel(logging.WARNING)
    # Looking for them reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Most of what a run holds is modules: no garbage is among them.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def new_crawler(process: CrawlerProcessBase, spider: str | type[Spider]) -> Crawler:
    crawler = process.create_crawler(spider)
    _keep_our_addon(crawler.settings)
    _require_components(crawler.settings)
    return crawler


def crawl_and_wait(
    process: CrawlerProcessBase, spider: str | type[Spider], /, **arguments: object
) -> Crawler:
    """Runs one crawl to its end. It raises what kept the crawl from starting."""
    crawler = new_crawler(process, spider)
    crawl = process.crawl(crawler, **arguments)
    Interruptible(process).run()
    skip_freeing_memory()
    if isinstance(crawl, asyncio.Task):
        crawl.result()
    return crawler


def spider_named(process: CrawlerProcessBase, name: str) -> type[Spider]:
    if name not in (names := process.spider_loader.list()):
        raise InputError(f"there is no spider {name!r}; there is {', '.join(names)}")
    return process.spider_loader.load(name)


def require_plain_spider(name: str | None) -> None:
    if name == "prospect":
        visit = command("crawl", "prospect", "-a", "customer=ID", "-a", "sites=URL")
        raise InputError(
            f"the prospect spider works on a search, not on one response: use `{visit}`, "
            f"or `{command('extract', 'PAGE.html')}` for a saved page"
        )


def _require_components(settings: BaseSettings) -> None:
    """Scrapy would end in a traceback."""
    for name in ("DOWNLOADER_MIDDLEWARES", "EXTENSIONS", "ITEM_PIPELINES", "SPIDER_MIDDLEWARES"):
        for path in without_none_values(settings.getdict(name)):
            try:
                load_object(path)
            except (ImportError, NameError, ValueError) as error:
                raise InputError(f"{path} in {name} can't be loaded: {error}") from None


def _keep_our_addon(settings: BaseSettings) -> None:
    """A spider or `-s` that names add-ons of its own replaces the whole setting."""
    addons = settings.getdict("ADDONS") | {addon.PATH: addon.ORDER}
    settings.set("ADDONS", addons, addon.ABOVE_THE_COMMAND_LINE)


def summary_lines(run: "RunSummary", stats: Mapping[str, Any]) -> Iterator[str]:
    if run.sites:
        sites, requests = counted(sum(run.sites.values()), "site"), counted(run.requests, "request")
        yield f"{sites}, {requests}: {report.tally(run.sites)}."
    if saved := stats.get("cache/bytes_saved"):
        fresh, unchanged = stats.get("cache/fresh", 0), stats.get("cache/revalidated", 0)
        yield (
            f"The cache saved {counted(fresh, 'request')} and {counted(unchanged, 'download')} "
            f"({math.ceil(saved / 1024):,} KiB)."
        )
    if run.next_due_at:
        left = counted(run.sites_left, "site")
        yield f"{left} to go. Continue {when(run.next_due_at)}: {continuing(run.customer)}"
    elif run.sites:
        yield "The search is complete."
    elif run.outcome != "found_nothing":
        start = command("crawl", "prospect", "-a", f"customer={run.customer}", "-a", "query=WORDS")
        yield f"{run.customer} has no open search. To open one: {start}"
    if run.sites.get("listed"):
        yield f"See the list: {command('prospects', run.customer)}"


def when(moment: datetime) -> str:
    is_due = moment <= clock.now()
    return "now" if is_due else f"from {clock.spoken(moment + timedelta(seconds=1))}"


def continuing(customer: str) -> str:
    return command("crawl", "prospect", "-a", f"customer={customer}")
