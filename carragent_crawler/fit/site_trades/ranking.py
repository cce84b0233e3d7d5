"""The owner's trades in order, each with its confidence and its quote."""

import math
from collections.abc import Collection, Sequence
from itertools import islice

from carragent_crawler.fit.quotes import quote_around
from carragent_crawler.fit.site_trades.contenders import Contender, contenders_of
from carragent_crawler.fit.site_trades.findings import LIKELY, SURE, SiteTrade
from carragent_crawler.fit.site_trades.ownership import (
    ENOUGH,
    is_likely,
    is_owners,
    is_the_best_guess,
    narrows,
)
from carragent_crawler.fit.site_trades.page_terms import Part
from carragent_crawler.fit.site_trades.tally import PROMINENT, Place, Tallies, Tally
from carragent_crawler.knowledge.trades import vocabulary

_MOST_TRADES, _MOST_RUNNERS_UP, _MOST_HINTS = 6, 3, 2
_STRONGEST_HINT = 0.5


def owners_trades(tallies: Tallies, declared: Collection[str], site: str) -> list[SiteTrade]:
    """The sure trades and the likely ones, or else hints. `declared` are the structured data's."""
    contenders = contenders_of(tallies, declared, site)
    sure = [one for one in contenders if is_owners(one, contenders, tallies)]
    if contenders and not sure:
        line = (one for one in contenders if vocabulary().is_a(contenders[0].id, one.id))
        sure = [one for one in line if is_the_best_guess(one, tallies)][:1]
    sure += [one for one in contenders if one not in sure and narrows(one, sure, tallies.length)]
    runners_up = [one for one in contenders if one not in sure][: _MOST_RUNNERS_UP if sure else 1]
    likely = [one for one in runners_up if is_likely(one, sure, contenders, tallies)]
    found = [_finding(one, _confidence(one)) for one in _most_precise(sure)[:_MOST_TRADES]]
    found += [_finding(one, LIKELY) for one in likely]
    hints = (one for one in contenders if not one.tally.is_sold_to)
    return found or [_finding(one, _hint(one)) for one in islice(hints, _MOST_HINTS)]


def _most_precise(sure: Sequence[Contender]) -> list[Contender]:
    """The strongest first. That a pizzeria is a restaurant goes without saying."""
    trades = vocabulary()
    for one in sure:
        if one.tally.prominence >= PROMINENT:
            one.points = max(other.points for other in sure if trades.is_a(one.id, other.id))
    implied = {
        wider.id
        for wider in sure
        for one in sure
        if wider.id in trades.ancestors(one.id) and one.points >= wider.points
    }
    return sorted((one for one in sure if one.id not in implied), key=lambda one: -one.points)


def _confidence(one: Contender) -> float:
    return 1 - (1 - SURE) * math.exp(min(0, ENOUGH - one.points))


def _hint(one: Contender) -> float:
    return _STRONGEST_HINT * (1 - math.exp(-one.points))


def _finding(one: Contender, confidence: float) -> SiteTrade:
    place = _best_place(one.tally)
    line = place.text.line_at(place.at)
    quote = quote_around(line.text, place.text.column_at(place.at))
    return SiteTrade(one.id, round(confidence, 2), quote, line.url)


def _best_place(tally: Tally) -> Place:
    """Its most prominent name, or else the line that has most of its words."""
    if names := tally.names + tally.unsure_names:
        # The site's name may come from its markup, where a visitor can't check it.
        shown = [place for place in names if place.part is not Part.NAME]
        return max(shown or names, key=lambda place: place.weight)
    places = list(tally.words.values())
    lines = [place.text.line_at(place.at) for place in places]
    return max(places, key=lambda place: lines.count(place.text.line_at(place.at)))
