"""The trades that an owner may have, each with its points."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from carragent_crawler.common.folding import squash
from carragent_crawler.fit.site_trades.tally import PROMINENT, Tallies, Tally
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.trade import LANGUAGES

# How many distinct words or other names back a trade a little, fairly, well, and beyond doubt.
SOME, FAIR, GOOD, AMPLE = 1, 2, 3, 4
_LEAST_POINTS = 0.3
_DECLARED, _IN_DOMAIN = 0.6, 0.4  # points
_DECLARED_SUPPORT = 2
_SHORTEST_NAME_IN_DOMAIN = 5
_RELATIVES_SHARE = 0.5


@dataclass(eq=False)
class Contender:
    """A trade that the owner may have."""

    id: str
    tally: Tally
    points: float
    support: int  # how many distinct words and other names back its best name


def contenders_of(tallies: Tallies, declared: Collection[str], site: str) -> list[Contender]:
    """The strongest first. `declared` are the trades of the site's structured data."""
    own = {trade: tally.name_points + tally.word_points for trade, tally in tallies.items()}
    shared = _points_of_relatives(tallies, own)
    contenders = []
    for trade, tally in tallies.items():
        # Relatives back what is there, and never outweigh it.
        points = own[trade] + _RELATIVES_SHARE * min(shared[trade], own[trade])
        if points < _LEAST_POINTS or _is_a_kind_of_customer(trade, tallies):
            continue
        if _is_the_customers_sector(trade, tallies):
            continue
        support = len(tally.words.keys() - tally.wordings) + max(0, len(tally.wordings) - 1)
        if trade in declared:
            points, support = points + _DECLARED, support + _DECLARED_SUPPORT
        if _is_in_domain(trade, site):
            points += _IN_DOMAIN
        contenders.append(Contender(trade, tally, points, support))
    return sorted(contenders, key=lambda one: (-one.points, one.id))


def _points_of_relatives(tallies: Tallies, own: Mapping[str, float]) -> dict[str, float]:
    """For each trade, the most that an ancestor's words or a descendant has."""
    shared = dict.fromkeys(tallies, 0.0)
    for trade in tallies:
        for ancestor in filter(tallies.__contains__, vocabulary().ancestors(trade)):
            shared[trade] = max(shared[trade], tallies[ancestor].word_points)
            if vocabulary()[ancestor].parent:  # a whole sector gains nothing from its kinds
                shared[ancestor] = max(shared[ancestor], own[trade])
    return shared


def _is_a_kind_of_customer(trade: str, tallies: Tallies) -> bool:
    """As a barber is, on a page whose title says "websites for hair salons"."""
    wider = (tallies[one] for one in vocabulary().ancestors(trade)[:1] if one in tallies)
    is_sold_to = any(
        one.is_sold_to and (one.is_addressed or one.as_customers > PROMINENT) for one in wider
    )
    return is_sold_to and tallies[trade].prominence < PROMINENT


def _is_the_customers_sector(trade: str, tallies: Tallies) -> bool:
    """As beauty is, on a page that says "salon" and whose title says "site internet coiffeur"."""
    if vocabulary()[trade].parent or tallies[trade].is_in_headline:
        return False
    return any(
        tally.is_sold_to and tally.as_customers > PROMINENT and vocabulary().is_a(kind, trade)
        for kind, tally in tallies.items()
    )


def _is_in_domain(trade: str, site: str) -> bool:
    domain = squash(site.rpartition(".")[0])
    return any(name in domain for name in _names_for_a_domain(trade))


@cache
def _names_for_a_domain(trade: str) -> list[str]:
    names = (name for language in LANGUAGES for name in vocabulary()[trade].names(language))
    squashed = (squash(name.text) for name in names if name.is_sure)
    return [name for name in squashed if len(name) >= _SHORTEST_NAME_IN_DOMAIN]
