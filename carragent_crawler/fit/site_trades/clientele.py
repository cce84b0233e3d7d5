"""Trades that a site speaks of because its owner sells to them, or sells their goods."""

from collections.abc import Sequence

from carragent_crawler.fit.site_trades.contenders import AMPLE, FAIR, GOOD, Contender
from carragent_crawler.fit.site_trades.page_terms import Part
from carragent_crawler.fit.site_trades.tally import PROMINENT, WEIGHTS, Tallies
from carragent_crawler.knowledge.trades import vocabulary

_SUPPLIERS = "supplier_or_distributor"
_SECTORS_OF_CARE = ("health", "wellness")


def is_the_market(one: Contender, contenders: Sequence[Contender]) -> bool:
    """Whether the site says so loudly that it sells to this trade that even its name can't help."""
    return one.tally.is_addressed_in_title or any(_supplies(other, one) for other in contenders)


def is_anothers(one: Contender, tallies: Tallies) -> bool:
    """Whether a trade that no title claims is rather that of the owner's customers."""
    words_needed = GOOD if tallies.is_short else FAIR  # a short text has no asides
    if one.tally.is_sold_to or (one.tally.is_only_in_passing and one.support < words_needed):
        return True
    return _supplies_its_goods(one, tallies) or _sells_for_it(one, tallies)


def may_serve(other: Contender, one: Contender, is_rival: bool) -> bool:
    """Whether the owner is rather the other trade, and has this one among its customers."""
    trades = vocabulary()
    if not trades.serves_trades(other.id) or trades.family(other.id) == trades.family(one.id):
        return False
    if trades.serves_trades(one.id) and trades[other.id].sector == trades[one.id].sector:
        return False  # an agency that is also a software company
    is_in_title = other.tally.prominence >= WEIGHTS[Part.TITLE]
    return is_in_title or (is_rival and other.points > one.points)


def is_named_within(one: Contender, other: Contender) -> bool:
    """As the "dental" of a clinic is within "dental laboratory"."""
    return any(set(own) < set(its) for own in one.tally.wordings for its in other.tally.wordings)


def _supplies(other: Contender, one: Contender) -> bool:
    """As "UK Plumbing" does, whose title says "plumbing supplies"."""
    if other.tally.prominence < (WEIGHTS[Part.TITLE] if one.tally.is_signed else PROMINENT):
        return False
    is_a_supplier = vocabulary().family(other.id) == _SUPPLIERS != vocabulary().family(one.id)
    return is_a_supplier and (is_named_within(one, other) or one.tally.as_customers >= PROMINENT)


def _supplies_its_goods(one: Contender, tallies: Tallies) -> bool:
    """Whoever sells "fabrics for tailors" has no fabric store."""
    is_only_goods = vocabulary().is_a(one.id, "shopping") and not one.tally.is_signed
    return is_only_goods and not one.tally.has_a_singular and tallies.addresses_a_trade


def _sells_for_it(one: Contender, tallies: Tallies) -> bool:
    """A shop that sells toothpaste has a dentist's words, and doesn't claim to be one."""
    is_a_shop = tallies.shop_phrases >= (1 if tallies.is_short else 2)
    is_care = vocabulary()[one.id].sector in _SECTORS_OF_CARE
    return is_a_shop and is_care and not one.tally.is_claimed and one.support < AMPLE
