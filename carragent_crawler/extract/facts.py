"""From a site's pages to a prospect."""

import re
from collections.abc import Sequence

from carragent_crawler.extract.emails import disguises_an_email, read_emails
from carragent_crawler.extract.links import contact_links, is_contact_page
from carragent_crawler.extract.name import read_name
from carragent_crawler.extract.notices import refuses_solicitation
from carragent_crawler.extract.ownership import Reading
from carragent_crawler.extract.page import Page
from carragent_crawler.extract.phones import read_phones
from carragent_crawler.extract.postal import read_address
from carragent_crawler.extract.social import read_social_urls
from carragent_crawler.extract.text import shorten
from carragent_crawler.items import Flag, Prospect

_LONGEST_DESCRIPTION = 300
_NOT_A_DESCRIPTION = re.compile(r"(?i)cookie|témoins|javascript|lorem ipsum|©|@|just another")
_COMMON_WORDS = {
    "fr": {"le", "les", "des", "du", "et", "pour", "nous", "vous", "votre", "nos", "une", "sur"},
    "en": {"the", "and", "of", "to", "for", "we", "you", "your", "our", "with", "is", "us"},
}
# Unlike .co, .io or .tv, these say where a business is.
_NATIONAL_DOMAINS = {"be", "ca", "ch", "fr", "lu", "ma", "re", "us"}


def read_prospect(customer: str, site: str, pages: Sequence[Page], country: str) -> Prospect:
    """The facts of a site. `pages[0]` is the page found, and `country` is the search's."""
    readings = [Reading(page) for page in pages]
    suffix = site.rpartition(".")[2]
    site_country = suffix.upper() if suffix in _NATIONAL_DOMAINS else country.upper()
    address = read_address(readings, site_country)
    countries = [address.country if address else None, site_country, country.upper()]
    name = read_name(readings, site, address.city if address else None)
    protected = [reading.page for reading in readings if disguises_an_email(reading)]
    forms = [page for page in pages if page.has_message_box]
    refused = any(map(refuses_solicitation, readings))
    flags: dict[Flag, object] = {
        "no_solicitation": refused,
        "email_protected": protected,
        "contact_form": forms,
    }
    return Prospect(
        customer=customer,
        site=site,
        url=pages[0].url,
        name=name,
        description=_description(pages),
        language=_language(readings[0]),
        emails=[] if refused else read_emails(readings, site, name),
        phones=read_phones(readings, list(dict.fromkeys(filter(None, countries)))),
        address=address,
        contact_url=_contact_url(pages, [*forms, *protected]),
        social_urls=read_social_urls(readings),
        flags=[flag for flag, raised in flags.items() if raised],
        pages=[page.url for page in pages],
    )


def _contact_url(pages: Sequence[Page], stand_ins: Sequence[Page]) -> str | None:
    links = contact_links(pages[0])
    read = [page.url for page in pages if page.url in links or is_contact_page(page)]
    return next(iter([*read, *links, *(page.url for page in stand_ins)]), None)


def _description(pages: Sequence[Page]) -> str | None:
    """The site's own summary, or else its first paragraph."""
    paragraphs = (line for line in pages[0].lines if len(line) >= 60 and re.search(r"[.!]", line))
    for texts in ([pages[0].description], paragraphs, (page.description for page in pages)):
        for text in texts:
            if text.count(" ") >= 2 and not _NOT_A_DESCRIPTION.search(text):
                return shorten(text, _LONGEST_DESCRIPTION)
    return None


def _language(reading: Reading) -> str | None:
    """By the text, where that is clear: templates declare English whatever is written in them."""
    tokens = reading.folded[:4000].split()
    french, english = (sum(map(_COMMON_WORDS[code].__contains__, tokens)) for code in ("fr", "en"))
    by_text = "fr" if french > english else "en" if english > french else None
    if max(french, english) >= max(3, 2 * min(french, english), len(tokens) / 25):
        return by_text
    declared = re.match(r"[a-z]{2}\b", reading.page.language.lower().replace("_", "-"))
    return declared[0] if declared and (declared[0] != "en" or english >= french) else by_text
