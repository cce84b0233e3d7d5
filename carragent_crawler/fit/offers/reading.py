"""From an offer to the trades that might buy it, and to those that sell the same."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter

from carragent_crawler.fit.offers.nearest import with_slips_mended
from carragent_crawler.fit.offers.parsing import ParsedOffer, parse_offer
from carragent_crawler.fit.offers.tokens import french_lead
from carragent_crawler.knowledge.buyers import LANGUAGES, Need, OfferKind, offer_kinds
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.terms import terms

_MOST_KINDS_OF_A_TRADE = 2
_BEST_BUYERS = 3
_HEAD_START = 2  # of each need over the next
_SURE_LEAD = 2  # one little word may mislead: "the vert" is French


@dataclass(frozen=True)
class OfferReading:
    """What an offer comes to. No trade is both a buyer and a competitor."""

    kinds: tuple[OfferKind, ...] = ()
    named: tuple[str, ...] = ()
    inferred: tuple[tuple[str, Need], ...] = ()  # the best buyers first
    competitors: tuple[str, ...] = ()
    own_terms: frozenset[str] = frozenset()  # the words for what is sold
    is_for_several: bool = False  # it says "for" a trade in the plural


@lru_cache(maxsize=256)
def read_offer(text: str, language: str) -> OfferReading:
    """`language` is the customer's. It counts only where the text doesn't show its own."""
    text = unicodedata.normalize("NFC", text)
    offer = _parse(text, language)
    if all(map(_is_broad, offer.sold)) and (mended := with_slips_mended(text)) != text:
        offer = max(offer, _parse(mended, language), key=lambda each: each.words_understood)
    sold = _without_outputs([*offer.sold, *_credible(offer)]) or _sold_by(offer.own_trades)
    sellers = [trade for kind in sold for trade in kind.sellers]
    # An accountant may work for other accountants, but has to say so.
    competitors = [trade for trade in (*offer.own_trades, *sellers) if trade not in offer.audience]
    kinds = _telling_kinds(offer, sold)
    # Of the "artisans" that flour is for, bakers come before plumbers.
    usual = {trade for kind in kinds for need in kind.needs for trade in need.trades}
    said = [*sorted(offer.named, key=lambda trade: trade not in usual), *offer.implied]
    named = _distinct(trade for trade in said if not _is_among(trade, competitors))

    narrow_to = [] if offer.is_for_anyone else [trade for trade in named if trade in offer.named]
    inferred: dict[str, Need] = {}
    for row in zip_longest(*(_buyers(kind, narrow_to) for kind in kinds)):
        for trade, need in filter(None, row):
            if trade not in named and not _is_among(trade, competitors):
                inferred.setdefault(trade, need)
    return OfferReading(
        kinds=tuple({kind.id: kind for kind in (*sold, *kinds)}.values()),
        named=named,
        inferred=tuple(inferred.items()),
        competitors=_distinct(competitors),
        own_terms=frozenset(offer.own_terms),
        is_for_several=offer.is_for_several,
    )


def _parse(text: str, language: str) -> ParsedOffer:
    """In the text's own language, or else in the one in which more of it is understood."""
    if lead := french_lead(text):
        language = "fr" if lead > 0 else "en"
    first = parse_offer(text, language)
    if abs(lead) >= _SURE_LEAD or (lead and first.words_understood):
        return first
    (other,) = set(LANGUAGES) - {language}
    second = parse_offer(text, other)
    gain = second.words_understood - first.words_understood
    return second if (gain or _names(text, other) - _names(text, language)) > 0 else first


def _names(text: str, language: str) -> int:
    """How many trades it surely names in a language."""
    found = vocabulary().names.find(terms(text))
    return sum(any(n.is_sure and n.language == language for n in names) for _, _, names in found)


def _credible(offer: ParsedOffer) -> list[OfferKind]:
    """Beside "flashing", "roofing widgets" are not roofing, since roofers buy flashing."""
    buyers = {trade for kind in offer.sold for trade in kind.needs[0].trades[:_BEST_BUYERS]}
    return [kind for kind in offer.doubtful if buyers.isdisjoint(kind.sellers)]


def _without_outputs(kinds: Sequence[OfferKind]) -> list[OfferKind]:
    """In "flour: bread, pizza, pastry", bread is what the buyers make of it."""
    goods = [kind for kind in kinds if kind.makers and kind.own_need]
    best_buyers = {trade for kind in goods for trade in kind.needs[0].trades[:_BEST_BUYERS]}
    return [kind for kind in kinds if best_buyers.isdisjoint(kind.makers)] or list(kinds)


def _is_broad(kind: OfferKind) -> bool:
    return kind.is_broad


def _telling_kinds(offer: ParsedOffer, sold: Sequence[OfferKind]) -> list[OfferKind]:
    """Those whose buyers are the offer's."""
    # "Lavage de camions" is for those who have trucks, and not for all who have something to wash.
    if all(map(_is_broad, sold)):
        return [*offer.objects, *offer.purposes] or list(sold)
    # "Suppléments pour chevaux" are not those that gyms sell.
    usual = [kind for kind in sold if not offer.purposes or _share_buyers(kind, offer.purposes)]
    precise, broad = [k for k in usual if not k.is_broad], list(filter(_is_broad, usual))
    return [*offer.purposes, *offer.sorts, *precise, *(offer.objects or broad)]


def _share_buyers(kind: OfferKind, others: Sequence[OfferKind]) -> bool:
    theirs = [trade for other in others for need in other.needs for trade in need.trades]
    return any(_is_need_of(need, theirs) for need in kind.needs)


def _sold_by(trades: Sequence[str]) -> list[OfferKind]:
    """What a seller who gives only their trade is taken to sell."""
    for trade in trades:
        for wider in (trade, *vocabulary().ancestors(trade)):
            kinds = [kind for kind in offer_kinds().values() if wider in kind.sellers]
            if kinds:
                kinds.sort(key=lambda kind: (kind.sellers.index(wider), not kind.is_broad))
                return kinds[:_MOST_KINDS_OF_A_TRADE]
    return []


def _buyers(kind: OfferKind, named: Sequence[str]) -> list[tuple[str, Need]]:
    """Where the offer names its buyers, only their like that have the same need are added."""
    needs = kind.needs
    if named:
        needs = [] if kind.is_broad else [need for need in needs if _is_need_of(need, named)]
    # Later needs join in early, so that the first searches don't all ask for the same sort.
    ranked = [
        (place + _HEAD_START * order, trade, need)
        for order, need in enumerate(needs)
        for place, trade in enumerate(need.trades)
    ]
    # Every business keeps books, but "bookkeeping for restaurants" is not for roofers.
    families = {vocabulary().family(trade) for trade in named}
    return [
        (trade, need)
        for _, trade, need in sorted(ranked, key=itemgetter(0))
        if not named or vocabulary().family(trade) in families or need == kind.own_need
    ]


def _is_need_of(need: Need, trades: Sequence[str]) -> bool:
    return any(_is_among(trade, need.trades) for trade in trades)


def _is_among(trade: str, others: Sequence[str]) -> bool:
    """A pizzeria is among restaurants."""
    return trade in others or any(wider in others for wider in vocabulary().ancestors(trade))


def _distinct(trades: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(trades))
