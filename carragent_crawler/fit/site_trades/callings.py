"""Vendors, schools and associations, whose pages are full of a trade that isn't theirs."""

from collections.abc import Sequence
from itertools import product

from carragent_crawler.fit.quotes import quote_around
from carragent_crawler.fit.site_trades.findings import SURE, SiteTrade
from carragent_crawler.fit.site_trades.page_terms import PageTerms, Part
from carragent_crawler.fit.site_trades.tally import WEIGHTS, Tallies, Tally
from carragent_crawler.knowledge.trades import vocabulary

_ENOUGH_PHRASES = 2
_PHRASES_FOR_A_NAME = 2
_SOME_WORDS, _MANY_WORDS = 2, 3
_LONG_PAGE = 400  # terms
_AGENCIES = ("information_technology_company", "media_service", "business_consulting")
_SELLERS_OF_GOODS = ("manufacturer", "b2b_food_products", "agricultural_service", "shopping")
# Each calling of site_trades.toml, and the other trades that speak the same way.
_KINDRED = {
    "software_development": _AGENCIES,
    "internet_marketing_service": _AGENCIES,
    "vocational_and_technical_school": ("education",),
    "college_university": ("education",),
    "professional_association": ("community_and_government", "sport_or_recreation_club"),
    "supplier_or_distributor": _SELLERS_OF_GOODS,
    "exhibition_and_trade_fair_venue": ("event_or_party_service", "festival_venue"),
}


def less_those_served(
    trades: list[SiteTrade], fronts: Sequence[PageTerms], brand: PageTerms, tallies: Tallies
) -> list[SiteTrade]:
    """The trades that are left once a name, or phrases like "book a demo", show a calling."""
    sure = [one for one in trades if one.confidence >= SURE]
    signed = [one for one in sure if tallies[one.id].is_signed]
    # A bakery that is called one may still sell in bulk, but "UI Bakery" never speaks of bread.
    proven = [one for one in signed if _kindred(one.id) or _has_its_words(tallies[one.id])]
    if proven:
        calling = next((one for one in proven if _kindred(one.id)), None)
    else:
        is_plain = bool(signed) or any(_is_plain(tallies[one.id]) for one in sure[:1])
        calling = _calling(fronts, brand, _ENOUGH_PHRASES + is_plain)
    if not calling:
        return trades
    kindred = _kindred(calling.id)
    kept = [
        one
        for one in trades
        if one in proven or any(vocabulary().is_a(one.id, kin) for kin in kindred)
    ]
    return kept if any(one.confidence >= SURE for one in kept) else [calling]


def _kindred(trade: str) -> tuple[str, ...]:
    """The trades that go with a calling. There are none for any other trade."""
    callings = (one for one in _KINDRED if vocabulary().is_a(trade, one))
    return next(((one, *_KINDRED[one]) for one in callings), ())


def _has_its_words(tally: Tally) -> bool:
    return len(tally.words) >= _SOME_WORDS


def _is_plain(tally: Tally) -> bool:
    is_in_title = tally.has_a_singular and tally.prominence >= WEIGHTS[Part.TITLE]
    return is_in_title or len(tally.words) >= _MANY_WORDS


def _calling(fronts: Sequence[PageTerms], brand: PageTerms, needed: int) -> SiteTrade | None:
    best, most = None, needed - 1
    for text, trade in product(fronts, _KINDRED):
        places = list(text.found("calling").get(trade, {}).values())
        if not places:
            continue
        count = len(places) + _PHRASES_FOR_A_NAME * (trade in brand.found("brand"))
        count -= len(text.terms) > _LONG_PAGE  # which has one by chance
        if count > most:
            line = text.line_at(places[0])
            quote = quote_around(line.text, text.column_at(places[0]))
            best, most = SiteTrade(trade, SURE, quote, line.url), count
    return best
