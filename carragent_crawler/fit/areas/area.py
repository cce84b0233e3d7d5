"""An area, as the gazetteer understands it."""

from dataclasses import dataclass, field
from functools import cached_property

from carragent_crawler.items import Location
from carragent_crawler.knowledge.languages import by_language
from carragent_crawler.knowledge.places import gazetteer
from carragent_crawler.knowledge.places.gazetteer import PostalArea, Region, Town
from carragent_crawler.knowledge.places.geometry import Box, distance_km

NEAR_KM = 25
_REGION_MARGIN_KM = 10  # a region's land goes on past the centres of its outermost towns
_HALF_AS_NEAR_KM = 5


@dataclass(frozen=True)
class Area:
    """A town, a region or the start of a postal code, with or without a radius.

    Two areas are equal if they cover the same ground, however they were typed.
    """

    text: str = field(compare=False)  # as typed
    name: str = field(compare=False)  # as a search should spell it
    country: str
    town: Town | None = None
    region: Region | None = None
    postal_prefix: str = ""
    radius_km: float | None = None
    # The other towns of its country that the text could well mean.
    namesakes: frozenset[Town] = field(default=frozenset(), compare=False)
    unknown_name: str = ""  # the key of a name that the gazetteer lacks

    @property
    def known(self) -> bool:
        return bool(self.town or self.region or self.postal_prefix)

    @cached_property
    def centre(self) -> Location | None:
        if self._postal_areas:
            box = Box.around(each.location for each in self._postal_areas)
            return Location((box.south + box.north) / 2, (box.west + box.east) / 2)
        if self.town:
            return self.town.location
        return self.region.centre if self.region else None

    @cached_property
    def box(self) -> Box | None:
        """It holds the whole area, as far as can be told without boundaries."""
        if self.region:
            return self.region.box.widened(_REGION_MARGIN_KM)
        if not self.centre:
            return None
        reach = max((town.reach_km for town in self._own_towns), default=0)
        points = [self.centre, *(each.location for each in self._postal_areas)]
        return Box.around(points).widened(max(reach, self.radius_km or 0))

    def holds(self, point: Location) -> bool:
        """Exact for a radius. Otherwise it goes by the town that the point most likely lies in."""
        if not (self.box and self.box.holds(point)):
            return False
        if self.radius_km and self.centre and distance_km(self.centre, point) <= self.radius_km:
            return True
        town = gazetteer.town_at(point)
        return bool(town and self.has_town(town))

    def has_town(self, town: Town) -> bool:
        if self.region:
            return self.region.id in town.within
        if town in self._own_towns:
            return True
        radius, centre = self.radius_km, self.centre
        return bool(radius and centre and distance_km(centre, town.location) <= radius)

    def towns(self) -> list[Town]:
        """In the order to search them: the one that was named, then the largest and nearest."""
        around = gazetteer.towns_in(self.box) if self.box else []
        # A radius stops at the border, since a search is for one country.
        found = [town for town in around if town.country == self.country and self.has_town(town)]
        return sorted(dict.fromkeys([*self._own_towns, *found]), key=self._rank)

    def label(self, language: str) -> str:
        """How it was understood, for the customer: "within 30 km of Windsor (QC)"."""
        place = self.name
        if self.postal_prefix and self.postal_prefix != self.name:
            place = f"{self.postal_prefix} {self.name}"
        elif self.town and (code := self.town.division.partition("-")[2].partition("-")[0]):
            city = f"{self.town.name}, " if self.name != self.town.name else ""
            place = f"{self.name} ({city}{code})"
        return wording("radius", language, place, self.radius_km) if self.radius_km else place

    @cached_property
    def _postal_areas(self) -> list[PostalArea]:
        if not self.postal_prefix:
            return []
        return gazetteer.postal_areas_under(self.country, self.postal_prefix)

    @cached_property
    def _own_towns(self) -> dict[Town, None]:
        return dict.fromkeys([self.town] if self.town else (a.town for a in self._postal_areas))

    def _rank(self, town: Town) -> tuple[bool, float, str]:
        is_named = town == self.town or town.name == self.name
        away = distance_km(self.centre, town.location) if self.radius_km and self.centre else 0
        return not is_named, -(town.population + 1) / (1 + away / _HALF_AS_NEAR_KM), town.name


def wording(label: str, language: str, place: str, km: float) -> str:
    languages = by_language("areas")
    template: str = languages.get(language[:2].lower(), languages["en"])["labels"][label]
    return template.format(place=place, km=round(km))
