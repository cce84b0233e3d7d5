"""The grammar of a title: a trade is the owner's if it heads its phrase, and else a topic."""

import re
from collections.abc import Sequence

from carragent_crawler.extract.page import Page
from carragent_crawler.fit.site_trades import cues
from carragent_crawler.fit.site_trades.page_terms import PageTerms, Part
from carragent_crawler.knowledge.trades.catalogue import BUSINESS_TERMS
from carragent_crawler.knowledge.trades.terms import AND, PAUSE
from carragent_crawler.knowledge.trades.trade import Name

_TITLE_SEPARATOR = re.compile(r" [-–—|·•»:]+ |\|")  # "Nos pains - Boulangerie Mie"
_HUMP = re.compile(r"(?<=[a-zé]{3})(?=[A-Z])")
_LONGEST_BRAND = 60


def brand_of(page: Page) -> str:
    """What the site calls itself on every page, with "RestoGuide" as two words."""
    return _HUMP.sub(" ", (page.site_name or _name_in_title(page))[:_LONGEST_BRAND])


def _name_in_title(page: Page) -> str:
    """The end of the title that is not its headline: "Réussir son levain | Boulangerie Mie"."""
    first, *others = (part.strip() for part in _TITLE_SEPARATOR.split(page.title))
    if not others:
        return ""
    ends_with_headline = others[-1] in page.main_heading and first not in page.main_heading
    return first if ends_with_headline else others[-1]


def is_in_a_headline(text: PageTerms, start: int, end: int) -> bool:
    part = text.line_at(start).part
    # What was read as the site's name may be a headline too, which its small letters show.
    is_a_phrase = text.written[start].islower() or text.written[end].islower()
    return part in (Part.TITLE, Part.MAIN_HEADING) or (part is Part.NAME and is_a_phrase)


def is_one_firm(text: PageTerms, start: int, end: int) -> bool:
    """Whether a plural stands for one business: "Roy avocats", "Electricians for offices"."""
    if text.terms[end] in cues.words("before_a_name.customers"):
        return True
    follows_a_capital = text.written[start - 1][0].isupper() and not text.skipped_before(start)
    return follows_a_capital and text.terms[end] == PAUSE


def is_a_complement(text: PageTerms, start: int) -> bool:
    """As in "Nappes de restaurant", or as the subject of a news item: "Un couvreur chute"."""
    skipped, previous = text.skipped_before(start), text.terms[start - 1]
    if skipped in cues.written("headline.indefinite"):
        return True
    if previous in (AND, PAUSE):
        return bool(skipped) and text.written[start].islower()  # "Critique : le restaurant"
    return bool(skipped) and previous not in BUSINESS_TERMS | cues.words("headline.own")


def is_a_qualifier(text: PageTerms, end: int, names: Sequence[Name]) -> bool:
    """As in "Hotel linens". A French name is followed by its own adjectives instead."""
    if "en" not in text.languages or all(name.language != "en" for name in names):
        return False
    after = end + (text.terms[end] in BUSINESS_TERMS)  # "Veterinary practice software"
    following = text.terms[after]
    is_a_link = following == AND or following in BUSINESS_TERMS
    is_a_link |= following in cues.words("headline.links")
    word = text.written[after]
    # A capital may start a name, as in "Hotel Bellevue", but seldom one in the plural.
    is_a_thing = word.islower() or (word.endswith("s") and not text.skipped_before(after))
    return is_a_thing and not is_a_link
