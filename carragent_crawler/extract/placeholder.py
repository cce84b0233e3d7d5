"""Pages that stand where a business's site would be."""

from carragent_crawler.extract.page import Page
from carragent_crawler.outcomes import Outcome


def not_a_business(page: Page) -> Outcome | None:
    return Outcome.FOR_SALE if "domain is for sale" in page.title.lower() else None
