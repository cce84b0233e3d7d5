"""Keeps Scrapy from repeating, with a traceback, what the run's report says in a line."""

import logging
from typing import Any

from scrapy.logformatter import LogFormatter


class ReportedOnce(LogFormatter):
    def dropped(self, *args: Any, **kwargs: Any) -> Any:
        return None

    def item_error(self, *args: Any, **kwargs: Any) -> Any:
        return super().item_error(*args, **kwargs) | {"level": logging.DEBUG}
