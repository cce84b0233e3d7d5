"""The phones and emails of all the pages read, and those that the site plainly gives as its own."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from carragent_crawler.extract.links.pages import is_contact_page
from carragent_crawler.extract.ownership import records
from carragent_crawler.extract.ownership.details import WAYS, Detail, details_of, last_digits
from carragent_crawler.extract.ownership.outline import Section
from carragent_crawler.extract.ownership.parties import is_legal_page
from carragent_crawler.extract.page import Page

_FRAME = ("header", "navigation", "footer")
_MOST_REPEATED = 2  # of a kind; more are a list that every page carries


class SiteDetails:
    """Sets a section's details against the whole site's. A legal page's are mostly others'."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages

    def of_kind(self, kind: str) -> set[str]:
        return {detail.value for _, detail in self._ways if detail.kind == kind}

    @cached_property
    def are_several(self) -> bool:
        """Whether the site gives more than one phone, or more than one email."""
        return any(len(self.of_kind(kind)) > 1 for kind in WAYS)

    def vouch_for(self, section: Section) -> bool:
        """Whether the section is about one party, and gives a detail that is plainly the site's."""
        return not self._own.isdisjoint(section.values(*WAYS)) and records.is_record(section)

    def is_one_of_several(self, detail: Detail) -> bool:
        return len(self.of_kind(detail.kind)) > 1

    def is_an_extra(self, detail: Detail) -> bool:
        """Whether it is one of several, and not plainly the site's."""
        return self.is_one_of_several(detail) and detail.value not in self._own

    def disown(self, section: Section) -> bool:
        """Whether the site says elsewhere how to reach it, with none of these details."""
        return bool(self._own or self._contact_urls) and not self.vouch_for(section)

    @cached_property
    def _own(self) -> set[str]:
        """In a header or a footer, on the contact page, in structured data, or on several pages."""
        prominent = {
            detail.value
            for page, detail in self._ways
            if page.position(detail.line).zone in _FRAME or page.url in self._contact_urls
        }
        declared = (phone for page in self.pages for phone in page.structured_data.phones[:1])
        return prominent.union(map(last_digits, declared), *map(self._repeated, WAYS))

    def _repeated(self, kind: str) -> list[str]:
        shown = {(page.url, detail.value) for page, detail in self._ways if detail.kind == kind}
        repeated = [value for value, pages in Counter(v for _, v in shown).items() if pages > 1]
        return repeated if len(repeated) <= _MOST_REPEATED else []

    @cached_property
    def _contact_urls(self) -> set[str]:
        return {page.url for page in self.pages if is_contact_page(page)}

    @cached_property
    def _ways(self) -> list[tuple[Page, Detail]]:
        return [
            (page, detail)
            for page in self.pages
            if not is_legal_page(page)
            for detail in details_of(page)
            if detail.kind in WAYS
        ]
