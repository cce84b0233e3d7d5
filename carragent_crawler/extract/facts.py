"""From a site's pages to a prospect."""

import re
from collections.abc import Sequence

from carragent_crawler.extract.page import Page
from carragent_crawler.items import Email, Prospect


def read_prospect(customer: str, site: str, pages: Sequence[Page], country: str) -> Prospect:
    emails = {
        value: Email(value, "role", page.url, line)
        for page in pages
        for line in page.lines
        for value in re.findall(r"[\w.-]{1,64}@[\w.-]{1,99}\w", line)
    }
    return Prospect(
        customer,
        site,
        pages[0].url,
        name=pages[0].title or None,
        emails=list(emails.values()),
        pages=[page.url for page in pages],
    )
