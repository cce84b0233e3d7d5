"""Distances and boxes on the globe."""

from collections.abc import Iterable
from math import asin, cos, radians, sin, sqrt
from typing import NamedTuple

from carragent_crawler.items import Location

_EARTH_RADIUS_KM = 6371
KM_PER_DEGREE = radians(_EARTH_RADIUS_KM)


def distance_km(one: Location, other: Location) -> float:
    """As the crow flies, by the haversine formula."""
    north = sin(radians(other.latitude - one.latitude) / 2)
    east = sin(radians(other.longitude - one.longitude) / 2)
    narrowing = cos(radians(one.latitude)) * cos(radians(other.latitude))
    return 2 * _EARTH_RADIUS_KM * asin(min(1, sqrt(north**2 + narrowing * east**2)))


class Box(NamedTuple):
    """A bounding box in degrees, in the order of GeoJSON's."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, points: Iterable[Location]) -> "Box":
        latitudes, longitudes = zip(*((p.latitude, p.longitude) for p in points), strict=True)
        return cls(min(longitudes), min(latitudes), max(longitudes), max(latitudes))

    def widened(self, km: float) -> "Box":
        tall = km / KM_PER_DEGREE
        south, north = max(-90, self.south - tall), min(90, self.north + tall)
        # A degree of longitude is shortest on the side nearest to the pole.
        wide = tall / cos(radians(max(abs(south), abs(north))))
        return Box(max(-180, self.west - wide), south, min(180, self.east + wide), north)

    def holds(self, point: Location) -> bool:
        return (
            self.south <= point.latitude <= self.north and self.west <= point.longitude <= self.east
        )

    def overlaps(self, other: "Box") -> bool:
        return (
            self.south <= other.north
            and other.south <= self.north
            and self.west <= other.east
            and other.west <= self.east
        )

    def distance_km(self, point: Location) -> float:
        """To its nearest edge, or 0 from inside."""
        latitude = min(max(point.latitude, self.south), self.north)
        longitude = min(max(point.longitude, self.west), self.east)
        return distance_km(point, Location(latitude, longitude))
