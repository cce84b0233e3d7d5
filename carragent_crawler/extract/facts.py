"""From a site's pages to a prospect."""

from collections.abc import Sequence

from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.addresses.formats import country_of_site
from carragent_crawler.extract.addresses.read import read_address
from carragent_crawler.extract.emails.disguises import disguises_an_email
from carragent_crawler.extract.emails.mentions import mentions_in
from carragent_crawler.extract.emails.read import read_emails
from carragent_crawler.extract.links.pages import contact_links, is_contact_page
from carragent_crawler.extract.links.social import read_social_urls
from carragent_crawler.extract.names.copyright_line import copyright_holders
from carragent_crawler.extract.names.read import read_name
from carragent_crawler.extract.notices.refusals import refuses_solicitation
from carragent_crawler.extract.ownership import Ownership
from carragent_crawler.extract.ownership.details import details_of
from carragent_crawler.extract.page import Page
from carragent_crawler.extract.phones.countries import likely_countries
from carragent_crawler.extract.phones.read import read_phones
from carragent_crawler.extract.summary import read_description, read_language
from carragent_crawler.items import Flag, Prospect


def read_prospect(customer: str, site: str, pages: Sequence[Page], country: str) -> Prospect:
    """The facts of a site. `pages[0]` is the page found, and `country` is the search's."""
    ownership = Ownership(pages, site)
    site_country = country_of_site(site) or country.upper()
    address = read_address(pages, ownership, site_country)
    name = read_name(pages, site, address.city if address else None, ownership)
    emails = read_emails(pages, ownership, name)
    countries = likely_countries(address, site, emails, country)
    protected = [page for page in pages if disguises_an_email(page)]
    forms = [page for page in pages if page.has_message_box]
    refused = any(map(_has_a_refusal, pages))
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
        description=read_description(pages),
        language=read_language(pages[0]),
        emails=[] if refused else emails,
        phones=read_phones(pages, ownership, countries),
        address=address,
        contact_url=_contact_url(pages, [*forms, *protected]),
        social_urls=read_social_urls(pages, ownership, name),
        flags=[flag for flag, raised in flags.items() if raised],
        pages=[page.url for page in pages],
    )


def read_ahead(page: Page) -> None:
    """Does the costly part of `read_prospect` that needs no other page. The page remembers it."""
    for rule in (details_of, disguises_an_email, mentions_in, copyright_holders, _has_a_refusal):
        rule(page)


@remembered
def _has_a_refusal(page: Page) -> bool:
    return refuses_solicitation(page.folded)


def _contact_url(pages: Sequence[Page], stand_ins: Sequence[Page]) -> str | None:
    """A contact page that was read, or one that is linked, or a page with a way to write."""
    if page := next(filter(is_contact_page, pages), None):
        return page.url
    links = contact_links(pages[0])
    read = [page.url for page in pages if page.url in links]
    return next(iter([*read, *links, *(page.url for page in stand_ins)]), None)
