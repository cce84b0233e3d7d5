"""Which places are of the wanted trades, and in what order to visit them.

A place's cost is its distance from the area's centre, stretched by every doubt: that it exists,
that it is of a wanted trade, and that this trade is the likeliest buyer.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, inf, radians
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from carragent_crawler.fit.areas import Area
from carragent_crawler.knowledge.places.geometry import KM_PER_DEGREE
from carragent_crawler.knowledge.trades import vocabulary

LEAST_CONFIDENCE = 0.2  # Overture's docs admit much junk, and leave the threshold to its users
_UNKNOWN_CONFIDENCE = 0.5
_NEXT_DOOR_KM = 2  # added to every distance, so that near the centre doubts still count
_STRETCH_BY_RANK = 0.1  # the second trade seems 10% farther than the first, the third 20%…
_STRETCH_IF_INDIRECT = 3  # the trade is a sideline, or Overture has only a broader category
_ROWS_AT_ONCE = 500

Place = dict[str, Any]  # a row in the schema places.PLACES


def ranked(
    batches: Iterable[pa.Table], trades: Sequence[str], areas: Sequence[Area]
) -> Iterator[Place]:
    """The places of those trades in the areas' boxes, the lowest cost first."""
    stretches = _stretches(trades)
    wanted = [_costed(batch, stretches, areas) for batch in batches if len(batch)]
    if not wanted:
        return
    table = pa.concat_tables(wanted).combine_chunks()  # or each take would join the pieces again
    wanted.clear()
    order = pc.sort_indices(table, [("cost", "ascending"), ("name", "ascending")])
    for start in range(0, len(order), _ROWS_AT_ONCE):
        yield from table.take(order[start : start + _ROWS_AT_ONCE]).to_pylist()


def _stretches(trades: Sequence[str]) -> dict[str, float]:
    """By Overture's category."""
    known, stretches = vocabulary(), dict[str, float]()
    for rank, trade in enumerate(trades):
        for category in known.to_overture(trade):
            is_direct = known.is_a(known.from_overture(category) or "", trade)
            stretch = (1 + _STRETCH_BY_RANK * rank) * (1 if is_direct else _STRETCH_IF_INDIRECT)
            stretches[category] = min(stretch, stretches.get(category, inf))
    return stretches


def _costed(places: pa.Table, stretches: dict[str, float], areas: Sequence[Area]) -> pa.Table:
    """Those that are wanted, with a column for their cost."""
    places = places.combine_chunks()
    places = places.append_column("stretch", _stretch_of_each(places, stretches))
    places = places.filter(pc.is_valid(places["stretch"]))
    km = pc.min_element_wise(*(_distances(places, area) for area in areas))
    confidence = pc.fill_null(places["confidence"], _UNKNOWN_CONFIDENCE)
    stretched = pc.multiply(pc.add(km, _NEXT_DOOR_KM), places["stretch"])
    cost = pc.divide(stretched, pc.power(pc.max_element_wise(confidence, LEAST_CONFIDENCE), 2))
    is_wanted = pc.and_(pc.is_valid(cost), pc.greater_equal(confidence, LEAST_CONFIDENCE))
    return places.append_column("cost", cost).filter(is_wanted)


def _stretch_of_each(places: pa.Table, stretches: dict[str, float]) -> pa.Array:
    """Null for a place of no wanted category."""
    categories = pa.array(list(stretches), pa.string())
    values = pa.array(list(stretches.values()), pa.float64())
    direct = values.take(pc.index_in(places["category"], categories))

    alternates = places["alternates"].chunk(0)
    found = pc.index_in(alternates.flatten(), categories)
    owners = pc.list_parent_indices(alternates).filter(pc.is_valid(found))
    rows = pc.indices_nonzero(pa.repeat(True, len(places))).cast(owners.type)  # 0, 1, 2…
    sideline = values.take(found.drop_null()).take(pc.index_in(rows, owners))
    return pc.coalesce(direct, pc.multiply(sideline, _STRETCH_IF_INDIRECT))


def _distances(places: pa.Table, area: Area) -> pa.Array:
    """Kilometres on a flat map, enough to sort by. Null outside the area's box or country."""
    box, centre, x, y = area.box, area.centre, places["longitude"], places["latitude"]
    assert box
    assert centre
    narrowing = cos(radians(centre.latitude))
    east = pc.multiply(pc.subtract(x, centre.longitude), KM_PER_DEGREE * narrowing)
    north = pc.multiply(pc.subtract(y, centre.latitude), KM_PER_DEGREE)
    km = pc.sqrt(pc.add(pc.multiply(east, east), pc.multiply(north, north)))
    is_in_box = pc.and_(_between(x, box.west, box.east), _between(y, box.south, box.north))
    is_in_country = pc.fill_null(pc.equal(places["country"], area.country), True)
    return pc.if_else(pc.and_(is_in_box, is_in_country), km, None)


def _between(values: pa.Array, low: float, high: float) -> pa.Array:
    return pc.and_(pc.greater_equal(values, low), pc.less_equal(values, high))
