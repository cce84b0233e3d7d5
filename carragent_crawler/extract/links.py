"""Which links lead to a site's contact page and about page."""

import re

from carragent_crawler.extract.page import Page
from carragent_crawler.sites import site_of
from carragent_crawler.urls import clean_url


def contact_links(page: Page) -> list[str]:
    return _links(page, "contact|joindre")


def about_links(page: Page) -> list[str]:
    return _links(page, "about|propos")


def _links(page: Page, words: str) -> list[str]:
    urls = (clean_url(href, page.url) for href in page.links if re.search(words, href))
    return [url for url in urls if url and url != page.url and site_of(url) == site_of(page.url)]
