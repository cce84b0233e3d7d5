"""Where a page has contact details, roughly: enough to see how they are grouped."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.emails.mailboxes import addresses_in, recipients
from carragent_crawler.extract.page import Page
from carragent_crawler.extract.phones.labels import label_ending
from carragent_crawler.extract.phones.numbers import PHONE_HINT
from carragent_crawler.rules.sites import ExcludedSites
from carragent_crawler.rules.urls import clean_url

WAYS = ("phone", "email")  # the kinds of detail by which to reach someone at once

_MOST_OF_A_KIND = 120
_MOST_IN_A_LINE = 4
_PHONE_DIGITS = 8  # the last ones, which are the same with or without a country code
_LONGEST_PHONE = 22  # characters
_ADDRESS_REACH = 30  # characters on each side of its postal code
_DIGIT_RUN = re.compile(r"\d[\d ().‐-—/-]*")
# Eight digits that are no phone number: "2019-2024", "31/12/2026".
_DATE = re.compile(r"(?:\d{4} ?[-–/] ?\d{4}|\d\d[./-]\d\d[./-]\d{4}|\d{4}-\d\d-\d\d)(?![ .-]?\d)")
_POSTAL_CODE = re.compile(
    r"""(?x) [0-9] (?:
        [0-9]{3,4} [ ] [A-ZÉ] [A-Za-zé'’]   # 56000 Vannes, 1003 Lausanne
      | [A-Z] [ ]? [0-9][A-Z][0-9]      # J1H 1P5
      | (?<=[A-Z]{2}[ ][0-9]) [0-9]{4}  # OR 97301
      | [ ] [0-9][A-Z]{2} \b            # LS6 4ZT
    )"""
)
_YEAR_FIRST = re.compile(r"\b(?:19|20)\d\d [A-ZÉ]")  # "© 2026 Fournil Roy"
_HOST = re.compile(r"(?i:https?:)?//(?:www\.)?([\w.-]+)")


class Detail(NamedTuple):
    """Something by which to reach someone, and where it starts."""

    line: int
    column: int
    kind: Literal["email", "phone", "address", "website"]
    value: str  # the same wherever the detail is repeated


@remembered
def details_of(page: Page) -> list[Detail]:
    """In the order of the page."""
    kinds = (_emails(page), _phones(page), _addresses(page), _links(page))
    return sorted({detail for found in kinds for detail in islice(found, 2 * _MOST_OF_A_KIND)})


def _emails(page: Page) -> Iterator[Detail]:
    for number in page.lines_holding(["@"], _MOST_OF_A_KIND):
        for address, (start, _) in islice(addresses_in(page.line(number)), _MOST_IN_A_LINE):
            yield Detail(number, start, "email", address)


def _phones(page: Page) -> Iterator[Detail]:
    for number in page.lines_matching(PHONE_HINT, _MOST_OF_A_KIND):
        line = page.line(number)
        hints = islice(PHONE_HINT.finditer(line), _MOST_IN_A_LINE)
        found = next((hint for hint in hints if not _DATE.match(line, hint.start())), None)
        if found and label_ending(line[: found.start()]) != "fax":
            yield Detail(number, found.start(), "phone", last_digits(line[found.start() :]))


def _addresses(page: Page) -> Iterator[Detail]:
    for number in page.lines_matching(_POSTAL_CODE, _MOST_OF_A_KIND):
        line = page.line(number)
        if (found := _POSTAL_CODE.search(line)) and not _YEAR_FIRST.search(line):
            yield Detail(number, found.start(), "address", _around_the_code(line, found))


def _around_the_code(line: str, code: re.Match[str]) -> str:
    return line[max(0, code.start() - _ADDRESS_REACH) : code.end() + _ADDRESS_REACH]


def _links(page: Page) -> Iterator[Detail]:
    own_host = found[1].lower() if (found := _HOST.match(page.url)) else ""
    for link in page.outward_links:
        if link.href.lower().startswith("tel:"):
            yield Detail(*page.place_of(link), "phone", last_digits(link.href))
        elif found := _HOST.match(link.href):
            host = found[1].lower()
            if host != own_host and not _is_a_platform(host):
                yield Detail(*page.place_of(link), "website", host)
        else:
            for address in recipients(link.href):
                yield Detail(*page.place_of(link), "email", address)


@cache
def _platforms() -> ExcludedSites:
    return ExcludedSites()


@lru_cache(maxsize=512)
def _is_a_platform(host: str) -> bool:
    """A link to a social network, a map or a directory says nothing of whose details these are."""
    url = clean_url(f"https://{host}/")
    return not url or url in _platforms()


def last_digits(text: str) -> str:
    """Those of the first number in the text."""
    run = _DIGIT_RUN.search(text.replace("%20", " "))
    return re.sub(r"\D", "", run[0][:_LONGEST_PHONE])[-_PHONE_DIGITS:] if run else ""
