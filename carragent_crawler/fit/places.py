"""Names of towns and regions, and what an area that a customer typed stands for."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from carragent_crawler.fit.words import data_lines, words
from carragent_crawler.items import Address

ABBREVIATIONS = {"st": "saint", "ste": "sainte", "mt": "mont", "ft": "fort"}
POSTAL_CODE = re.compile(r"\b(?:[a-z]\d[a-z](?: ?\d[a-z]\d)?|\d{5})\b", re.IGNORECASE)
LONGEST_NAME = 6

_FRAME = re.compile(r"^((ville|region|province|city|state) (de|du|d|of) )?((le|la|les|l) )?")


@dataclass(frozen=True)
class Region:
    """A country, a province or state, or a part of one."""

    country: str
    names: tuple[str, ...]
    postal_prefixes: tuple[str, ...]
    towns: set[str]

    @property
    def is_country(self) -> bool:
        return self.names[0] == self.country.lower()

    @property
    def is_state(self) -> bool:
        """A state or a province, which addresses name by its code."""
        return len(self.names[0]) == 2 and not self.is_country

    def holds(self, address: Address) -> bool | None:
        """None if the address doesn't tell."""
        if address.country and address.country != self.country:
            return False
        if self.is_country:
            return True if address.country else None
        region = place_key(address.region or "")
        if region in self.names:
            return True
        if self.postal_prefixes and address.postal_code:
            return address.postal_code.upper().startswith(self.postal_prefixes)
        if self.is_state and region in gazetteer().regions:
            return False
        city = place_key(address.city or "")
        if city in self.towns:
            return True
        elsewhere = any(other.country == self.country for other in gazetteer().towns.get(city, ()))
        return False if elsewhere else None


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
    state = None
    for line in data_lines("places.txt"):
        country, names, prefixes, towns = f"{line}||".split("|")[:4]
        groups = [list(map(place_key, town.split("/"))) for town in towns.split(",") if town]
        region = Region(
            country.strip(),
            tuple(map(place_key, names.split(","))),
            tuple(prefixes.split()),
            {name for group in groups for name in group},
        )
        if region.is_state:
            state = region
        elif state and state.country == region.country:
            state.towns.update(region.towns)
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
    while not _is_town(tokens, regions) and (start := _last_region(tokens)) is not None:
        regions.insert(0, place_key(" ".join(tokens[start:])))
        del tokens[start:]
    town = place_key(" ".join(tokens)).removesuffix(" city")
    return Area(town, tuple(regions), postal[0].upper().replace(" ", "") if postal else "")


def _is_town(tokens: list[str], within: list[str]) -> bool:
    """Alone, "Québec" is the province. It is the town in "ville de Québec" and "Québec, QC"."""
    known = gazetteer()
    name = place_key(" ".join(tokens))
    return name in known.towns and (
        name not in known.regions
        or tokens[0].lower() in ("ville", "city")
        or any(region.is_state for wider in within for region in known.regions[wider])
    )


def _last_region(tokens: list[str]) -> int | None:
    starts = range(max(0, len(tokens) - LONGEST_NAME), len(tokens))
    return next((i for i in starts if place_key(" ".join(tokens[i:])) in gazetteer().regions), None)
