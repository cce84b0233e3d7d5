"""The guards in running order, and the check that no setting has taken one away."""

from scrapy.settings import BaseSettings
from scrapy.utils.conf import build_component_list
from scrapy.utils.python import global_object_name

from carragent_crawler.errors import InputError

HANDLER = "carragent_crawler.transport.handler.GuardedHandler"

# They come after every other downloader middleware, so that nothing changes a request that they
# have passed.
GUARDS = {
    "middlewares.private_address.PrivateAddressGuard": 1000,
    "middlewares.excluded.ExcludedSitesGuard": 1010,
    "middlewares.robots.RobotsGuard": 1020,
    "middlewares.cache.PageCache": 1030,
    "middlewares.http2.Http2OptOut": 1040,
    "middlewares.turn.TurnGuard": 1050,
    "middlewares.page_cap.PageCapGuard": 1060,
    "middlewares.crawl_delay.CrawlDelayGuard": 1070,
    "middlewares.blocklist.BlocklistGuard": 1080,
    "middlewares.history.HistoryGuard": 1090,
    "middlewares.request_log.RequestLog": 1100,
}


def require_guards(settings: BaseSettings) -> None:
    middlewares = settings.get_component_priority_dict_with_base("DOWNLOADER_MIDDLEWARES")
    names = [
        name if isinstance(name, str) else global_object_name(name)
        for name in build_component_list(middlewares)
    ]
    if names[-len(GUARDS) :] != list(GUARDS):
        raise InputError(
            "DOWNLOADER_MIDDLEWARES can't remove, move or follow a guard: "
            f"give your own middlewares an order below {min(GUARDS.values())}"
        )
    handlers = settings.getwithbase("DOWNLOAD_HANDLERS")
    if handlers["http"] != HANDLER or handlers["https"] != HANDLER:
        raise InputError("DOWNLOAD_HANDLERS can't replace the guarded handler of http and https")
