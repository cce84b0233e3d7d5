"""The words to send to a search provider."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, islice, product

from carragent_crawler.fit.areas import Area, read_areas
from carragent_crawler.fit.profile import Buyer, read_profile
from carragent_crawler.fit.queries import Query, read_query
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.records.customers import Customer

# Each search is a call to the provider.
MOST_SEARCHES = 6
_MOST_BUYERS = 4
_BEST_BUYERS = 3
_MOST_TOWNS_OF_A_RADIUS = 3
_DISTANCE = re.compile(r"(?i)\d\s*(?:km|kilom|mi)")  # "30 km" or "20 miles", unlike "near"


def search_text(trade: str, town: str, customer: Customer) -> str:
    """What finds one trade in one town: "boulangerie Coaticook"."""
    return f"{vocabulary()[trade].name(customer.language, customer.country)} {town}".strip()


def searchable(buyers: Sequence[Buyer], customer: Customer) -> tuple[Buyer, ...]:
    """Without the lesser buyers whose names repeat the offer, and so would find its competitors.

    "Wine bar" is worth asking for a seller of wine, but not "vacation rental" for linen rental.
    """
    if not customer.offer:
        return tuple(buyers)
    # These are loaded only if there is an offer.
    from carragent_crawler.fit.offers.reading import read_offer
    from carragent_crawler.fit.offers.tokens import tokenize

    own_terms = read_offer(customer.offer, customer.language).own_terms

    def repeats_the_offer(buyer: Buyer) -> bool:
        name = tokenize(search_text(buyer.trade, "", customer), customer.language)
        return buyer.source == "inferred" and any(word.term in own_terms for word in name)

    return (*buyers[:_BEST_BUYERS], *filterfalse(repeats_the_offer, buyers[_BEST_BUYERS:]))


def searches_for_query(query: str, customer: Customer) -> list[str]:
    """The searches that answer a typed query. There are none for an offer not understood."""
    asked = read_query(query, customer.country, customer.language)
    if asked.offer:
        alone = replace(customer, offer=asked.offer, keywords=[], added_buyers=[])
        buyers = searchable(read_profile(alone).buyers, alone)[:_MOST_BUYERS]
        subjects = [search_text(buyer.trade, "", customer) for buyer in buyers]
        own = (area for text in customer.areas for area in read_areas(text, customer.country))
        areas = asked.areas or tuple(own)
    elif _needs_rewriting(asked):
        subjects, areas = [keyword.text for keyword in asked.keywords], asked.areas
    else:
        return [query]
    pairs = product(_places(areas) or [""], subjects)
    texts = (" ".join(filter(None, (what, where, *asked.operators))) for where, what in pairs)
    # Every trade that was typed is searched for once at least.
    return list(islice(texts, max(MOST_SEARCHES, len(subjects))))


def _needs_rewriting(query: Query) -> bool:
    """A search engine looks for pages that have all the words, and knows no distances."""
    trades = [keyword for keyword in query.keywords if keyword.trades]
    is_wide = len(query.areas) > 1 or any(map(_gives_distance, query.areas))
    return len(trades) > 1 or (bool(trades) and (is_wide or query.has_exception))


def _gives_distance(area: Area) -> bool:
    return bool(area.radius_km and _DISTANCE.search(area.text))


def _places(areas: Sequence[Area]) -> list[str]:
    """Each area's name, then the main towns of those that give a distance."""
    around = (area.towns()[:_MOST_TOWNS_OF_A_RADIUS] for area in areas if _gives_distance(area))
    names = [*(area.name for area in areas), *(town.name for towns in around for town in towns)]
    return list(dict.fromkeys(names))
