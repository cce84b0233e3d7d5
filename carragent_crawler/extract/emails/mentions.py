"""Each place where a page gives an email address that a visitor can read or click on."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from carragent_crawler.common.display import around, shorten
from carragent_crawler.common.folding import fold
from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.emails import disguises, mailboxes
from carragent_crawler.extract.html.lines import Link
from carragent_crawler.extract.ownership.credits import names_a_maker
from carragent_crawler.extract.page import Page

_MOST_MENTIONS = 60  # in the text, and as many behind links
_LONGEST_LINK_QUOTE = 160
_SHORTEST_CONTEXT = 4  # characters beside the address


class Mention(NamedTuple):
    """An address, with the words around it and its place."""

    address: str
    quote: str
    line: int
    column: int
    is_link: bool


@remembered
def mentions_in(page: Page) -> list[Mention]:
    in_text = list(islice(_in_text(page), _MOST_MENTIONS))
    return in_text + list(islice(_behind_links(page), _MOST_MENTIONS))


def _in_text(page: Page) -> Iterator[Mention]:
    for number in page.lines_holding(["@"], _MOST_MENTIONS):
        line, above = page.line(number), page.line(number - 1)
        if page.position(number).email_doubt:
            continue
        for address, span in mailboxes.addresses_in(line):
            if disguises.must_be_edited(address, span, page, number):
                continue
            quote = around(line, *span)
            if len(quote) < len(address) + _SHORTEST_CONTEXT:  # alone on its line, under its label
                quote = f"{around(above, len(above), len(above))} {quote}"
            yield Mention(address, quote.strip(), number, span[0], is_link=False)


def _behind_links(page: Page) -> Iterator[Mention]:
    links = (link for link in page.outward_links if link.href.lower().startswith("mailto:"))
    for link in islice(links, 2 * _MOST_MENTIONS):
        if names_a_maker(link.text):
            continue
        number, column = page.place_of(link)
        line = page.line(number)
        context = around(line, column, column + len(link.text)) if link.text in line else link.text
        for address in mailboxes.recipients(link.href):
            if _agrees_with_the_text(address, link, page):
                quote = f"{shorten(context, _LONGEST_LINK_QUOTE)} <mailto:{address}>"
                yield Mention(address, quote.strip(), number, column, is_link=True)


def _agrees_with_the_text(address: str, link: Link, page: Page) -> bool:
    """Where the text shows another address, the link is a template's leftover."""
    doubt, line = page.position(link.line).email_doubt, page.line(link.line)
    if doubt == "disguised" or disguises.is_spelt_out(fold(link.text)):
        return False
    start = line.lower().find(address)
    span = (start, start + len(address)) if start >= 0 else (len(line), len(line))
    if disguises.must_be_edited(address, span, page, link.line):
        return False
    if doubt == "unclear" and address in line.lower().replace(" ", "").replace("’", "'"):
        return True
    shown = [shown for shown, _ in mailboxes.addresses_in(link.text)]
    return address in shown or not shown
