"""Whether a site's owner is one of those wanted, and the one reason that says so."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from carragent_crawler.fit.criteria import Criteria, Wanted
from carragent_crawler.fit.evidence import Evidence
from carragent_crawler.fit.near_names import marks_of_kind
from carragent_crawler.fit.phrase_search import SiteWords
from carragent_crawler.fit.site_trades.findings import LIKELY, SURE, SiteTrade
from carragent_crawler.fit.word_forms import telling_words
from carragent_crawler.fit.word_verdicts import CONVINCING, has_words, show_words
from carragent_crawler.items import Reason, ReasonKind, Verdict
from carragent_crawler.knowledge.buyers import neighbours
from carragent_crawler.knowledge.trades import vocabulary

NO_TRADE_ASKED = 0.5
_HINTED = 0.3
_UNKNOWN_TRADE = 0.2
_NO_BUYER = 0.1
_COMPETITOR = 0.05
# What is left of a trade's worth where the site barely shows it, or lacks a keyword's other words.
_BARELY_SURE = 0.95
_WORDS_MISSING = 0.85
_KIND = 0.97  # so that a general contractor comes before a roofer, for "construction company"
_SIDELINE = 0.9  # so that a snow remover comes before a roofer who also clears snow
_NEIGHBOUR = 0.76  # a pastry shop, to one who looks for bakeries
_IN_A_HEADLINE = 0.9  # the strength of words in a title or a description
_MOST_NAMED_IN_A_REASON = 3


class TradeFit(NamedTuple):
    worth: float  # from 0 to 1
    reason: Reason | None


def judge_trade(criteria: Criteria, evidence: Evidence, site: SiteWords) -> TradeFit:
    if not criteria.wanted and not criteria.competitors:
        return TradeFit(NO_TRADE_ASKED, None)
    fits: list[TradeFit] = []
    # The surest trade comes first, so a mill that also bakes is a competitor to a seller of flour.
    for own in evidence.trades:
        wanted, ruling_out = _standing(own.id, criteria)
        if ruling_out and own.confidence >= SURE and not fits:
            return _ruled_out(own, ruling_out, criteria)
        main = evidence.trades[0]
        fits += [_as_wanted(own, each, site, _share(own, main, each)) for each in _merged(wanted)]
        if own.confidence >= SURE and not ruling_out:
            fits += [_as_related(own, each, site) for each in criteria.related.get(own.id, ())]
    fits += _by_words(criteria, site)
    best = max(fits, key=lambda fit: fit.worth, default=None)
    return best if best and best.worth > _NO_BUYER else _no_buyer(criteria, evidence, site)


def _standing(trade: str, criteria: Criteria) -> tuple[list[Wanted], str | None]:
    """What wants this trade, or else the trade that rules it out. The narrowest that is listed."""
    wanted: list[Wanted] = []
    for wider in (trade, *vocabulary().ancestors(trade)):
        here = criteria.by_trade.get(wider, [])
        is_typed = any(each.source == "query" for each in here)
        if not is_typed and (wider in criteria.competitors or wider in criteria.struck):
            return wanted, None if wanted else wider
        wanted += here
    return wanted, None


def _merged(wanted: list[Wanted]) -> list[Wanted]:
    """A pizzeria is worth what any restaurant is, and keeps its own reason if it has one."""
    inferred = [each for each in wanted if each.source == "inferred"]
    if len(inferred) <= 1:
        return wanted
    best = replace(inferred[0], worth=max(each.worth for each in inferred))
    return [*(each for each in wanted if each.source != "inferred"), best]


def _ruled_out(own: SiteTrade, trade: str, criteria: Criteria) -> TradeFit:
    is_competitor = trade in criteria.competitors
    criterion = criteria.phrasing.sentence("competitor" if is_competitor else "struck", trade)
    reason = Reason(criterion, "no", own.quote, own.source_url, kind="buyer")
    return TradeFit(_COMPETITOR if is_competitor else _NO_BUYER, reason)


def _share(own: SiteTrade, main: SiteTrade, wanted: Wanted) -> float:
    """The very trade that was asked for comes first, then its kinds, then another's sideline."""
    if own.confidence < main.confidence and not vocabulary().is_a(own.id, main.id):
        return _SIDELINE
    share = _BARELY_SURE + (1 - _BARELY_SURE) * (own.confidence - SURE) / (1 - SURE)
    is_the_one = own.id == wanted.trade or wanted.trade in neighbours(own.id)
    return share if is_the_one or not wanted.keyword else share * _KIND


def _as_wanted(own: SiteTrade, wanted: Wanted, site: SiteWords, share: float) -> TradeFit:
    verdict: Verdict = "yes"
    if own.confidence < LIKELY:
        worth, verdict = _HINTED * (1 + own.confidence / SURE) / 2, "unclear"
    elif own.confidence < SURE:
        worth, verdict = wanted.worth * _NEIGHBOUR, "unclear"
    else:
        worth = wanted.worth * share
        if wanted.keyword and not has_words(wanted.keyword.other_words, site):
            worth, verdict = worth * _WORDS_MISSING, "unclear"
    kind: ReasonKind = "trade" if wanted.keyword else "buyer"
    return TradeFit(worth, Reason(wanted.text, verdict, own.quote, own.source_url, kind))


def _as_related(own: SiteTrade, wanted: Wanted, site: SiteWords) -> TradeFit:
    """A site known only as a restaurant may be the bistro that was asked for, if it says so."""
    shown = show_words(telling_words(wanted.text), site)
    if shown.hit and shown.strength >= CONVINCING:
        reason = Reason(wanted.text, "yes", shown.hit.quote, shown.hit.passage.source_url)
        return TradeFit(wanted.worth * shown.strength, reason)
    for mark in marks_of_kind(wanted.trade, own.id) if wanted.trade else ():
        strength, hit = show_words(mark, site)
        if hit and strength >= _IN_A_HEADLINE:
            reason = Reason(wanted.text, "unclear", hit.quote, hit.passage.source_url)
            return TradeFit(wanted.worth * _NEIGHBOUR, reason)
    is_neighbour = wanted.trade in neighbours(own.id)
    worth = wanted.worth * _NEIGHBOUR if is_neighbour else _HINTED
    return TradeFit(worth, Reason(wanted.text, "unclear", own.quote, own.source_url))


def _by_words(criteria: Criteria, site: SiteWords) -> Iterator[TradeFit]:
    """Also for "ski waxing", which the vocabulary knows only in part, if the site says it all."""
    for keyword, worth in criteria.by_words.items():
        strength, hit = show_words(keyword.words, site)
        if strength >= CONVINCING or not keyword.trades:
            verdict: Verdict = "yes" if strength >= CONVINCING else "unclear"
            proof = (hit.quote, hit.passage.source_url) if hit else (None, None)
            yield TradeFit(worth * strength, Reason(keyword.text, verdict, *proof))


def _no_buyer(criteria: Criteria, evidence: Evidence, site: SiteWords) -> TradeFit:
    """One reason for all the alternatives. It quotes what the site is instead."""
    own = next((trade for trade in evidence.trades if trade.confidence >= SURE), None)
    by_words_alone = list(criteria.by_trade) == [None]
    is_sure = bool(own) or (by_words_alone and not site.is_blank)
    verdict: Verdict = "no" if is_sure else "unclear"
    proof = (own.quote, own.source_url) if own else (None, None)
    typed = list(dict.fromkeys(each.keyword.text for each in criteria.wanted if each.keyword))
    if typed and all(each.keyword for each in criteria.wanted):
        more = ", …" if len(typed) > _MOST_NAMED_IN_A_REASON else ""
        reason = Reason(", ".join(typed[:_MOST_NAMED_IN_A_REASON]) + more, verdict, *proof)
    else:
        reason = Reason(criteria.phrasing.sentence("any_buyer"), verdict, *proof, kind="buyer")
    return TradeFit(_NO_BUYER if is_sure else _UNKNOWN_TRADE, reason)
