"""What a customer's profile has to search, and how much of that is left."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from carragent_crawler.errors import InputError
from carragent_crawler.fit.areas import Area, read_area
from carragent_crawler.fit.profile import ProfileReading, read_profile
from carragent_crawler.fit.search_texts import searchable, searches_for_query
from carragent_crawler.records.customers import Customer
from carragent_crawler.search.plan import Plan
from carragent_crawler.search.provider import Query
from carragent_crawler.store.asks import Asked
from carragent_crawler.store.database import Store

_WIDER_RADIUS_KM = 50


@dataclass(frozen=True)
class Coverage:
    """How much of a customer's area has yet to be searched."""

    is_spent: bool
    share_left: float | None = None  # of a web provider's questions, weighted by the towns' size
    sites_left: int | None = None  # in open data
    wider_area: str | None = None  # one to try next, as it would be typed


def coverage_of(store: Store, customer: Customer) -> Coverage | None:
    """None for a profile that has no buyers or no area to go through."""
    memory = store.asks.of(customer.id)
    areas = _areas(customer, read_profile(customer, tuple(customer.queries)))
    wider = _wider(areas, customer.language)
    if asked := memory.get(open_data_query(customer, customer.queries)[0]):
        return Coverage(asked.is_spent, sites_left=asked.sites_left, wider_area=wider)
    if not (plan := _plan(customer, memory)):
        return None
    whole, left = (sum(q.size for q in part) for part in (plan.questions, plan.left))
    share = round(left / whole, 2)
    if left and any(question.key in memory for question in plan.questions):  # begun, not spent
        share = min(max(share, 0.01), 0.99)
    return Coverage(not plan.left, share_left=share, wider_area=wider)


def first_searches(customer: Customer, count: int) -> list[str]:
    """What a first search of the profile would ask a web provider, in order."""
    texts = texts_for(customer, customer.queries)
    plan = _plan(customer, memory={})
    while plan and len(texts) < count and (question := plan.best()):
        texts.append(question.text(customer))
        plan.note(question, round(plan.expected(question)), is_spent=True)
    return texts[:count]


def plan_for(store: Store, customer: Customer, memory: Mapping[str, Asked]) -> Plan | None:
    """The plan, with what earlier searches gave and what the customer's decisions taught."""
    if not (reading := _plannable(customer)):
        return None
    sites = {site for asked in memory.values() for site in asked.sites}
    buyers = store.prospects.buyers_among(customer.id, sites)
    lessons = store.prospects.lessons(customer.id)
    return Plan(reading, _areas(customer, reading), memory, buyers, lessons.weight)


def texts_for(customer: Customer, queries: Sequence[str]) -> list[str]:
    """What to send for typed queries. An offer's own words would find its competitors."""
    texts = [text for query in queries for text in searches_for_query(query, customer)]
    if queries and not texts:
        raise not_understood(read_profile(customer, tuple(queries)))
    return list(dict.fromkeys(texts))


def open_data_query(customer: Customer, queries: Sequence[str]) -> tuple[str, Query]:
    """The one question for a provider of open data, and the key by which it is remembered."""
    reading = read_profile(customer, tuple(queries))
    buyers = reading.buyers
    if list(queries) != customer.queries:  # a one-off query says what it is after
        buyers = tuple(buyer for buyer in buyers if buyer.source == "query") or buyers
    trades, areas = [buyer.trade for buyer in buyers], _areas(customer, reading)
    asked = "\n".join([*sorted(trades), *(area.text for area in areas)])
    label = " + ".join(queries) or customer.offer or ", ".join(customer.keywords)
    query = Query(label, customer.country, customer.language, trades=trades, areas=areas)
    return f"open data {hashlib.sha256(asked.encode()).hexdigest()[:16]}", query


def not_understood(reading: ProfileReading) -> InputError:
    nearest = "; ".join(offer.name for offer in reading.nearest)
    hint = f" (nearest readings: {nearest})" if nearest else ""
    return InputError(f"that offer is not understood{hint}: name its buyers' trades as keywords")


def _plannable(customer: Customer) -> ProfileReading | None:
    """Saved queries with no area of the profile are all that their customer asked for."""
    if customer.queries and not customer.areas:
        return None
    reading = read_profile(customer, tuple(customer.queries))
    reading = replace(reading, buyers=searchable(reading.buyers, customer))
    return reading if reading.buyers or reading.phrases else None


def _plan(customer: Customer, memory: Mapping[str, Asked]) -> Plan | None:
    reading = _plannable(customer)
    return Plan(reading, _areas(customer, reading), memory) if reading else None


def _areas(customer: Customer, reading: ProfileReading) -> list[Area]:
    return [read_area(area.typed, customer.country) for area in reading.areas]


def _wider(areas: Sequence[Area], language: str) -> str | None:
    """A circle round a town, or twice the circle. A region has no obvious next step."""
    if not areas or not (areas[0].radius_km or len(areas[0].towns()) == 1):
        return None
    radius = max(_WIDER_RADIUS_KM, round(2 * (areas[0].radius_km or 0)))
    name = areas[0].name
    return f"{radius} km de {name}" if language == "fr" else f"within {radius} km of {name}"
