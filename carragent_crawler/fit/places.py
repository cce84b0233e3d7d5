"""Names of towns and regions, and what an area that a customer typed stands for."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from carragent_crawler.fit.words import data_lines, words
from carragent_crawler.items import Address

ABBREVIATIONS = {"st": "saint", "ste": "sainte", "mt": "mont", "ft": "fort"}
POSTAL_CODE = re.compile(r"\b(?:[a-z]\d[a-z](?: ?\d[a-z]\d)?|\d{5})\b", re.IGNORECASE)
LONGEST_NAME = 6

_FRAME = re.compile(
    r"^(?:(?:ville|region|province|city|state) (?:de|du|d|of) |grand |greater )?(?:(?:le|la|les|l) )?"
)


@dataclass(frozen=True)
class Region:
    """A country, a province or state, or a part of one."""

    country: str
    names: tuple[str, ...]
    postal_prefixes: tuple[str, ...]
    towns: frozenset[str]

    def holds(self, address: Address) -> bool | None:
        """None if the address doesn't tell."""
        if address.country and address.country != self.country:
            return False
        if self.names[0] == self.country.lower():
            return True if address.country else None
        region = place_key(address.region or "")
        if region in self.names:
            return True
        if self.postal_prefixes and address.postal_code:
            return address.postal_code.upper().startswith(self.postal_prefixes)
        if len(self.names[0]) == 2 and region in gazetteer().regions:
            return False
        city = place_key(address.city or "")
        if city in self.towns:
            return True
        siblings = gazetteer().towns.get(city, ())
        return False if self.towns and any(o.country == self.country for o in siblings) else None


@dataclass(frozen=True)
class Gazetteer:
    regions: dict[str, list[Region]]
    towns: dict[str, list[Region]]
    boroughs: dict[str, str]


@dataclass(frozen=True)
class Area:
    """Each part is a key, or empty. All the parts that are given must hold."""

    town: str
    regions: tuple[str, ...]
    postal_prefix: str


def place_key(name: str) -> str:
    """The same for "St-Jérôme" and "saint jerome"."""
    return _FRAME.sub("", " ".join(ABBREVIATIONS.get(word, word) for word in words(name)))


@cache
def gazetteer() -> Gazetteer:
    known = Gazetteer({}, {}, {})
    for line in data_lines("places.txt"):
        country, names, prefixes, towns = f"{line}||".split("|")[:4]
        groups = [list(map(place_key, town.split("/"))) for town in towns.split(",") if town]
        region = Region(
            country.strip(),
            tuple(map(place_key, names.split(","))),
            tuple(prefixes.split()),
            frozenset(name for group in groups for name in group),
        )
        for name in region.names:
            known.regions.setdefault(name, []).append(region)
        for name in region.towns:
            known.towns.setdefault(name, []).append(region)
        known.boroughs.update((name, town) for town, *boroughs in groups for name in boroughs)
    return known


@lru_cache(maxsize=256)
def parse_area(text: str) -> Area:
    """Read "Laval", "Laval, QC", "53000 Laval", "Estrie", "J1H" or "75"."""
    if re.fullmatch(r"\d{2,4}|[A-Za-z]\d", text.strip()):
        return Area("", (), text.strip().upper())
    postal = POSTAL_CODE.search(text)
    # Hyphens bind: the "Provence" of "Aix-en-Provence" is no region.
    tokens = re.findall(r"[^\s,()]+", POSTAL_CODE.sub(" ", text))
    regions: list[str] = []
    while tokens:
        whole = place_key(" ".join(tokens))
        # Before a region, or after "ville de", the name "Québec" is the town's.
        in_town = whole.removesuffix(" city")
        if in_town in gazetteer().towns and (
            _are_below_country(regions)
            or in_town != whole
            or whole not in gazetteer().regions
            or tokens[0].lower() in ("ville", "city")
        ):
            tokens = [in_town]
            break
        for start in range(max(0, len(tokens) - LONGEST_NAME), len(tokens)):
            if (name := place_key(" ".join(tokens[start:]))) in gazetteer().regions:
                regions.insert(0, name)
                del tokens[start:]
                break
        else:
            break
    prefix = postal[0].upper().replace(" ", "") if postal else ""
    return Area(place_key(" ".join(tokens)), tuple(regions), prefix)


def _are_below_country(names: list[str]) -> bool:
    regions = [region for name in names for region in gazetteer().regions[name]]
    return any(region.names[0] != region.country.lower() for region in regions)
