"""Whether a trade that the pages speak for is the owner's."""

import math
from collections.abc import Sequence

from carragent_crawler.fit.site_trades.beside import has_premises
from carragent_crawler.fit.site_trades.clientele import (
    is_anothers,
    is_named_within,
    is_the_market,
    may_serve,
)
from carragent_crawler.fit.site_trades.contenders import AMPLE, FAIR, GOOD, SOME, Contender
from carragent_crawler.fit.site_trades.page_terms import Part
from carragent_crawler.fit.site_trades.roles import Role
from carragent_crawler.fit.site_trades.tally import PROMINENT, USUAL_TEXT, WEIGHTS, Place, Tallies
from carragent_crawler.knowledge.trades import vocabulary

ENOUGH = 0.6  # points, for a text of the usual length
# A long text has any trade's words by chance, so each doubling of its terms asks for more points.
_SHORTEST_TEXT, _PER_DOUBLING = 32, 0.13
_NOTICEABLE = 0.48  # the weight of a name that is enough for the strongest trade
# The share of the strongest trade's points that another one needs, by how it is named.
_SHARE_IF_OFFERED, _SHARE_IF_PERHAPS_OFFERED, _SHARE_OTHERWISE = 0.45, 0.6, 0.8
_LICENSED_SECTOR = "health"
_SERVICE_LISTS = (Part.DESCRIPTION, Part.MAIN_HEADING, Part.OPENING, Part.HEADING, Part.MENU)


def is_owners(one: Contender, contenders: Sequence[Contender], tallies: Tallies) -> bool:
    if is_the_market(one, contenders):
        return False
    if one.tally.prominence >= WEIGHTS[Part.TITLE]:
        is_a_subject = one.tally.as_customers > one.tally.prominence  # as in "Winery Guild"
        return one.tally.is_signed or not (one.tally.is_addressed or is_a_subject)
    if is_anothers(one, tallies) or _is_a_colleagues(one, contenders):
        return False
    # "Nous réparons les toitures" is a roofer's, and "nous livrons les boulangers" no baker's.
    may_be_offered = one.tally.is_topic or not has_premises(one.id)
    is_offered = may_be_offered and tallies.has_a_voice and one.support >= SOME
    has_own_words = one.support >= (AMPLE if tallies.is_short else GOOD)
    if one.tally.is_only_spoken_of and not (is_offered or has_own_words):
        return False
    rival = _strongest_rival(one, contenders)
    if servers := [other for other in contenders if may_serve(other, one, other is rival)]:
        is_part_of_theirs = any(is_named_within(one, other) for other in servers)
        return _is_in_name(one) and one.support >= FAIR and not is_part_of_theirs
    if rival is None or rival.points <= one.points:
        return _stands_alone(one, tallies.length)
    return _stands_beside(one, rival, tallies.length)


def _is_a_colleagues(one: Contender, contenders: Sequence[Contender]) -> bool:
    """An osteopath has all the words of a physiotherapist, and may not practise as one."""
    trades = vocabulary()
    if one.tally.is_in_headline or trades[one.id].sector != _LICENSED_SECTOR:
        return False
    is_named = _is_offered(one.tally.names) and not one.tally.is_only_in_passing
    return not is_named and any(
        other.tally.is_in_headline
        and trades[other.id].sector == _LICENSED_SECTOR
        and not (trades.is_a(one.id, other.id) or trades.is_a(other.id, one.id))
        for other in contenders
    )


def _is_offered(names: Sequence[Place]) -> bool:
    return any(place.part in _SERVICE_LISTS for place in names)


def _is_in_name(one: Contender) -> bool:
    """Whether the owner's name or title has it as an everyday word: "Ferme Roy"."""
    return one.tally.unsure_prominence >= ENOUGH


def is_the_best_guess(one: Contender, tallies: Tallies) -> bool:
    """Whether the strongest trade will do for a business that makes none plain."""
    tally = one.tally
    heads_the_title = tally.is_topic and not tally.has_a_singular  # "Avocats à Lyon"
    if is_anothers(one, tallies) or (tally.is_only_spoken_of and not heads_the_title):
        return False
    names = tally.names if tally.is_topic else tally.names + tally.unsure_names
    is_offered = tallies.has_a_voice and _is_offered(names)
    signs = one.support + bool(tally.wordings) + tallies.has_a_voice
    return is_offered or (signs >= GOOD and not tally.as_customers)


def is_likely(
    one: Contender, sure: Sequence[Contender], contenders: Sequence[Contender], tallies: Tallies
) -> bool:
    """Whether a trade that lost, or fell short, is still worth showing to whoever asks for it."""
    tally, trades = one.tally, vocabulary()
    if any(trades.is_a(other.id, one.id) for other in sure) or not trades[one.id].parent:
        return False
    if not tallies.has_a_voice or is_anothers(one, tallies) or is_the_market(one, contenders):
        return False
    is_served = any(may_serve(other, one, other in sure) for other in contenders)
    if is_served or _is_a_colleagues(one, contenders):
        return False
    is_named = bool(tally.wordings) and one.support >= SOME
    if not sure:
        return is_named and not tally.is_only_spoken_of
    share = one.points / max(other.points for other in sure)
    if all(trades[other.id].sector != trades[one.id].sector for other in sure):
        if Role.OURS in tally.roles and _is_offered(tally.names):  # "notre gîte", and in the menu
            return share >= _SHARE_IF_PERHAPS_OFFERED
        return tally.is_in_headline and is_named and share >= _SHARE_IF_PERHAPS_OFFERED
    has_its_words = one.support >= (FAIR if tally.names else AMPLE)
    return (tally.is_in_headline or has_its_words) and share >= _SHARE_IF_OFFERED


def _points_needed(length: int) -> float:
    return ENOUGH + _PER_DOUBLING * math.log2(max(length, _SHORTEST_TEXT) / USUAL_TEXT)


def _stands_alone(one: Contender, length: int) -> bool:
    """Whether there is enough for the strongest trade."""
    tally = one.tally
    is_noticeable = max(tally.prominence, tally.unsure_prominence) >= _NOTICEABLE
    is_backed = one.support >= FAIR or bool(tally.wordings)
    has_points = one.points >= _points_needed(length)
    return is_noticeable or tally.prominent_words >= FAIR or (is_backed and has_points)


def _stands_beside(one: Contender, rival: Contender, length: int) -> bool:
    """Whether there is enough for a second trade, such as a landscaper's snow removal."""
    tally = one.tally
    is_same_sector = vocabulary()[rival.id].sector == vocabulary()[one.id].sector
    is_nearly_as_strong = one.points >= _SHARE_OTHERWISE * rival.points
    is_a_peer = is_same_sector and (
        tally.prominence >= PROMINENT or one.points >= _SHARE_IF_OFFERED * rival.points
    )
    if tally.prominence >= WEIGHTS[Part.OPENING] and (is_a_peer or is_nearly_as_strong):
        return True
    if tally.prominence >= PROMINENT:
        return one.support >= SOME
    if _is_in_name(one):
        return one.support >= (SOME if is_same_sector else FAIR)
    is_all_offer = is_same_sector and length <= USUAL_TEXT  # a short text has no asides
    if is_all_offer or _is_offered(tally.names) or Role.SPECIALITY in tally.roles:
        share = _SHARE_IF_OFFERED
    elif _is_offered(tally.unsure_names):
        share = _SHARE_IF_PERHAPS_OFFERED
    else:
        share = _SHARE_OTHERWISE
    needed = ENOUGH if one.support >= AMPLE and tally.names else _points_needed(length)
    return one.support >= FAIR and one.points >= max(needed, share * rival.points)


def _strongest_rival(one: Contender, contenders: Sequence[Contender]) -> Contender | None:
    """The strongest other trade, leaving out its own line and whole sectors."""
    trades = vocabulary()
    for other in contenders:
        is_related = trades.is_a(one.id, other.id) or trades.is_a(other.id, one.id)
        is_vague = trades[other.id].parent is None and trades[one.id].parent is not None
        is_customer = other.tally.is_sold_to and other.tally.prominence < WEIGHTS[Part.TITLE]
        # "Saveurs de la Ferme", which speaks only of meat, is a butcher's.
        is_only_a_name = not other.tally.names and other.support == 0 and one.support >= FAIR
        if not (is_related or is_vague or is_customer or is_only_a_name):
            return other
    return None


def narrows(one: Contender, sure: Sequence[Contender], length: int) -> bool:
    """Whether it says which kind of a sure trade the owner is, for which little is needed."""
    words_needed = FAIR if length <= USUAL_TEXT else GOOD
    is_named = one.tally.prominence >= WEIGHTS[Part.MENU] or (one.tally.names and one.support)
    has_a_phrase = any(len(wording) > 1 for wording in one.tally.wordings)  # "cuisine libanaise"
    is_described = has_a_phrase and _is_offered(one.tally.unsure_names)
    is_shown = bool(is_named) or is_described or one.support >= words_needed
    trades = vocabulary()
    vague = [
        parent.id
        for parent in sure
        if not any(parent.id in trades.ancestors(other.id) for other in sure)
    ]
    return (
        is_shown
        and not one.tally.is_sold_to
        and not set(vague).isdisjoint(trades.ancestors(one.id))
    )
