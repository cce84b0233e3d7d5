"""What can be found out about a site's owner."""

from dataclasses import dataclass
from typing import Literal

SiteKind = Literal["business", "article", "directory", "job_board", "forum"]

# From the first confidence up, the owner has the trade. At the second, it may well have it.
# Below that, the pages only hint at it.
SURE, LIKELY = 0.6, 0.55


@dataclass
class SiteTrade:
    """A trade of the site's owner, with the words that show it."""

    id: str
    confidence: float  # from 0 to 1
    quote: str | None = None
    source_url: str | None = None
    source: str | None = None  # whom to credit, when it comes from open data and has no quote
