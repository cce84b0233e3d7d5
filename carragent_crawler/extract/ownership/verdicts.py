"""What the readers of emails, phones, addresses and names ask about whose a detail is."""

from collections.abc import Sequence

from carragent_crawler.common.folding import fold
from carragent_crawler.extract.ownership import samples
from carragent_crawler.extract.ownership.decision import PageOwnership
from carragent_crawler.extract.ownership.details import details_of
from carragent_crawler.extract.ownership.identity import Identity
from carragent_crawler.extract.ownership.site_details import SiteDetails
from carragent_crawler.extract.page import Page

_MOST_MENTIONS = 4  # of a name or a street, that are looked at


class Ownership:
    """Tells a site's own details from those that it gives about other people.

    It judges one place on one page. A detail that is the site's own anywhere is the site's own.
    """

    def __init__(self, pages: Sequence[Page], site: str) -> None:
        site_details = SiteDetails(pages)
        details = ((page, detail) for page in pages for detail in details_of(page))
        emails = ((page, detail) for page, detail in details if detail.kind == "email")
        self.identity = Identity.of(site, pages, emails)
        self._pages = {id(page): PageOwnership(page, self.identity, site_details) for page in pages}

    def is_others(self, page: Page, line: int, column: int = 0) -> bool:
        """Whether the detail that starts at this line and column is someone else's."""
        return bool(page.line(line)) and self._pages[id(page)].is_others(line, column)

    def is_shown_as_others(self, text: str, page: Page) -> bool:
        """Whether the page shows a name or a street, and only ever as someone else's."""
        verdicts = self._is_others_wherever_shown(text, page)
        return bool(verdicts) and all(verdicts)

    def declares_another(self, page: Page) -> bool:
        """Whether the page's structured data is about a business that it never shows as its own."""
        names = page.structured_data.names
        if not names or not page.title or any(map(self.identity.shares_a_word_with, names)):
            return False
        return all(all(self._is_others_wherever_shown(name, page)) for name in names)

    def is_legal(self, page: Page) -> bool:
        """Whether the page is a legal notice, a privacy policy or terms of sale."""
        return self._pages[id(page)].is_legal

    def has_filler(self, page: Page) -> bool:
        """Whether the page still has a template's sample text."""
        return self._pages[id(page)].has_filler

    def is_beside_a_sample_phone(self, page: Page, line: int) -> bool:
        details = details_of(page)
        return not self.identity.is_demo and samples.is_beside_a_sample_phone(line, details)

    def _is_others_wherever_shown(self, text: str, page: Page) -> list[bool]:
        folded = fold(text)
        lines = page.lines_holding([folded], _MOST_MENTIONS) if folded else []
        return [self.is_others(page, n, max(0, page.folded_lines[n].find(folded))) for n in lines]
