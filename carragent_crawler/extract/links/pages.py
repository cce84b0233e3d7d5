"""Which links lead to a site's contact page and about page."""

from collections import Counter
from typing import NamedTuple

from carragent_crawler.common.folding import words
from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.hints import lines_holding
from carragent_crawler.extract.links.paths import folders_apart, identity_of, may_be_a_page, slug_of
from carragent_crawler.extract.links.words import ABOUT, CONTACT, OTHER_TOPIC, PageKind
from carragent_crawler.extract.page import Page
from carragent_crawler.extract.wordings import Wording
from carragent_crawler.rules.sites import site_of
from carragent_crawler.rules.urls import clean_url, origin_of

_HOME = Wording("links", "home")
_LANGUAGE_CODE = 2  # letters: "/fr-ca/" is a home page
_MOST_LINKS = 4  # robots.txt may forbid the best ones
_MOST_EXAMINED = 40


class _Rank(NamedTuple):
    """The least is the best."""

    doubt: int
    is_on_another_origin: bool  # that costs a request for its robots.txt
    folders_apart: int


def contact_links(page: Page) -> list[str]:
    """The page's links to its site's contact page, best first."""
    return [] if is_contact_page(page) else _links(page, CONTACT)


def about_links(page: Page) -> list[str]:
    """The page's links to its site's about page, best first; a legal notice comes last."""
    return [] if ABOUT.names.is_all_of(slug_of(page.url)) else _links(page, ABOUT)


@remembered
def is_contact_page(page: Page) -> bool:
    return CONTACT.names.is_all_of(slug_of(page.url))


def is_topic_page(page: Page) -> bool:
    """Neither a home page nor one on the business itself: an article, a product, a list."""
    slug = slug_of(page.url)
    is_home = _HOME.opens(slug) or all(len(word) <= _LANGUAGE_CODE for word in slug.split())
    return not (is_home or CONTACT.grade(slug) or ABOUT.grade(slug))


def _links(page: Page, kind: PageKind) -> list[str]:
    site, origin = site_of(page.url), origin_of(page.url)
    ranks: dict[str, _Rank] = {}
    for href, grade in _grades(page, kind).most_common(_MOST_EXAMINED):
        url = clean_url(href, page.base_url or page.url)
        if url and url not in ranks and site_of(url) == site and may_be_a_page(url):
            ranks[url] = _Rank(-grade, origin_of(url) != origin, folders_apart(url, page.url))
    distinct: dict[str, str] = {}
    for url in sorted(ranks, key=ranks.__getitem__):
        distinct.setdefault(identity_of(url), url)
    distinct.pop(identity_of(page.url), None)
    return list(distinct.values())[:_MOST_LINKS]


def _grades(page: Page, kind: PageKind) -> Counter[str]:
    """How surely each address leads to a page of this kind."""
    # One search of all the links at once leaves few to be graded.
    links = (page.links[number] for number in lines_holding(page.folded_links, kind.hints))
    grades: Counter[str] = Counter()
    for href, text in dict.fromkeys((link.href, link.text) for link in links):
        label, slug = words(text), slug_of(href)
        grade = 0 if href.startswith("#") else kind.grade(label) + kind.grade(slug)
        if grade and not OTHER_TOPIC.is_in(label) and not OTHER_TOPIC.is_in(slug):
            grades[href] = max(grades[href], grade)
    return grades
