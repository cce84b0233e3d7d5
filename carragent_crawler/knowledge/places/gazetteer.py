"""Look-ups of towns and regions, by name, by postal code and by position.

`scripts/gazetteer` writes the four tables, and `docs/places.md` gives their sources.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt
from typing import Literal, cast

from carragent_crawler.items import Location
from carragent_crawler.knowledge.places.geometry import Box, distance_km
from carragent_crawler.knowledge.places.keys import place_key
from carragent_crawler.knowledge.places.table import Table

# A state is also a province or a canton. A county is one of Quebec's MRCs.
RegionKind = Literal["country", "state", "region", "department", "county", "informal"]
# A part is a borough or a former town. "Aix" is a short name, and "33" or "QC" a code.
NameKind = Literal["own", "part", "short", "code"]

_NAMES, _TOWNS, _REGIONS, _CODES = map(Table, ("names", "towns", "regions", "codes"))
_REMEMBERED = 8192
_PEOPLE_PER_SQUARE_KM_OF_REACH = 2000
_LEAST_REACH_KM = 3
_WILDERNESS_KM = 40  # a point farther than this from any town belongs to none


@dataclass(frozen=True)
class Region:
    """A country or a part of one, official or not."""

    id: str  # "CA", "CA-QC", "FR-33"
    kind: RegionKind
    names: tuple[str, ...]  # the usual one first
    within: tuple[str, ...]  # the ids of all the regions that hold it whole
    population: int
    centre: Location  # of its population
    box: Box  # around its towns' centres

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def country(self) -> str:
        return self.id[:2]


@dataclass(frozen=True)
class Town:
    """A municipality, or a locality that the post names."""

    name: str
    division: str  # the id of the smallest official region that holds it
    location: Location
    population: int  # 0 where no source gives it
    groups: tuple[str, ...]  # the ids of the regions that hold it, but not all its division

    @property
    def country(self) -> str:
        return self.division[:2]

    @property
    def within(self) -> tuple[str, ...]:
        """The ids of all the regions that hold it."""
        return (self.division, *self.groups, *region(self.division).within)

    @property
    def reach_km(self) -> float:
        """About how far it spreads from its centre. The gazetteer has no boundaries."""
        return max(_LEAST_REACH_KM, sqrt(self.population / _PEOPLE_PER_SQUARE_KM_OF_REACH))


@dataclass(frozen=True)
class Name:
    """A name that a place goes by."""

    spelling: str
    kind: NameKind
    weight: int  # about how many people live in what it names, to choose between namesakes
    is_word: bool  # it is also an everyday word, as "Tours" and "Reading" are
    region_id: str  # the region that it names, or its town's division
    town_name: str  # empty for a region

    @property
    def country(self) -> str:
        return self.region_id[:2]

    @property
    def town(self) -> Town | None:
        return town(self.region_id, self.town_name) if self.town_name else None

    @property
    def within(self) -> tuple[str, ...]:
        return self.town.within if self.town else region(self.region_id).within


@dataclass(frozen=True)
class PostalArea:
    """The part of a town that a postal code, or the start of one, serves."""

    code: str
    town: Town
    location: Location


@lru_cache(maxsize=_REMEMBERED)
def named(text: str) -> tuple[Name, ...]:
    """All that goes by this name, however it is spelt, the weightiest first."""
    return keyed(place_key(text))


@lru_cache(maxsize=_REMEMBERED)
def keyed(key: str) -> tuple[Name, ...]:
    return tuple(
        Name(spelling, cast(NameKind, kind), int(weight), bool(is_word), region_id, town_name)
        for _, spelling, kind, weight, is_word, region_id, town_name in _NAMES.rows(key)
    )


def keys_starting_with(start: str) -> list[str]:
    return [row[0] for row in _NAMES.starting_with(start)]


@lru_cache(maxsize=_REMEMBERED)
def town(division: str, name: str) -> Town:
    return _town(_TOWNS.rows(f"{division} {name}")[0])


@cache
def region(region_id: str) -> Region:
    _, kind, names, within, population, centre, box = _REGIONS.rows(region_id)[0]
    return Region(
        region_id,
        cast(RegionKind, kind),
        tuple(names.split("|")),
        tuple(within.split()),
        int(population),
        _location(centre),
        Box(*map(float, box.split())),
    )


def has_region(region_id: str) -> bool:
    return bool(_REGIONS.rows(region_id))


@lru_cache(maxsize=_REMEMBERED)
def postal_areas(country: str, code: str) -> tuple[PostalArea, ...]:
    """What exactly this code or start of a code serves, the main town first."""
    return tuple(map(_postal_area, _CODES.rows(f"{country} {code}")))


def has_postal_code(country: str, prefix: str) -> bool:
    return any(_CODES.starting_with(f"{country} {prefix}"))


def postal_areas_under(country: str, prefix: str) -> list[PostalArea]:
    """What all the codes that start so serve."""
    return list(map(_postal_area, _CODES.starting_with(f"{country} {prefix}")))


def towns_in(box: Box) -> list[Town]:
    return [
        each
        for other in _regions()
        if other.box.overlaps(box)
        for each in _towns_of(other.id)
        if box.holds(each.location)
    ]


def town_at(point: Location) -> Town | None:
    """The town that a point most likely lies in: the nearest, allowing for each one's size."""
    nearby = towns_in(Box.around([point]).widened(_WILDERNESS_KM))
    return min(nearby, key=lambda t: distance_km(point, t.location) / t.reach_km, default=None)


@cache
def _regions() -> list[Region]:
    return [region(row[0]) for row in _REGIONS.starting_with("")]


@cache
def _towns_of(division: str) -> list[Town]:
    return list(map(_town, _TOWNS.starting_with(f"{division} ")))


def _town(row: list[str]) -> Town:
    key, location, population, groups = row
    division, _, name = key.partition(" ")
    return Town(name, division, _location(location), int(population), tuple(groups.split()))


def _postal_area(row: list[str]) -> PostalArea:
    key, division, name, location = row
    served = town(division, name)
    code = key.partition(" ")[2]
    return PostalArea(code, served, _location(location) if location else served.location)


def _location(cell: str) -> Location:
    return Location(*map(float, cell.split()))
