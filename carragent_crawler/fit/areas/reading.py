"""Areas as people type them: alone, or among the other words of a query."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from carragent_crawler.fit.areas.area import Area
from carragent_crawler.fit.areas.belief import Belief
from carragent_crawler.fit.areas.query import Query
from carragent_crawler.fit.areas.spelling import with_town_respelt
from carragent_crawler.knowledge.languages import terms
from carragent_crawler.knowledge.places.keys import place_key


class AreasFound(NamedTuple):
    areas: tuple[Area, ...]
    rest: str  # the query without them and the words that frame them


@lru_cache(maxsize=512)
def read_area(text: str, country: str) -> Area:
    """The area that a whole text names, such as "Laval, QC" or "30 km de Sherbrooke"."""
    query = Query(text, country, None)
    for start in range(len(query.tokens)):
        found = query.place_at(start, limit=0)
        if found and (found.start, found.end) == (0, len(query.tokens)) and found.is_plausible:
            return replace(found.area, text=text)
    if (respelt := with_town_respelt(text, country)) and read_area(respelt, country).known:
        return replace(read_area(respelt, country), text=text)
    name = query.without_lead().strip()
    return Area(text, name, query.country, unknown_name=place_key(re.split(r"[,(]", name)[0]))


def read_areas(text: str, country: str) -> tuple[Area, ...]:
    """The same, for a text that may list several: "Laval et Longueuil", "H2X, H2Y", "44 49"."""
    whole = read_area(text, country)
    if whole.known:
        return (whole,)
    conjunctions = "|".join(terms("areas", "between.places"))
    pieces = re.split(rf"[;/&]| (?:{conjunctions}) |(?<=\d\d) (?=\d\d)", text)
    areas = [area for piece in pieces for area in _between_commas(piece.strip(), country)]
    return tuple(dict.fromkeys(areas)) if all(area.known for area in areas) else (whole,)


def _between_commas(text: str, country: str) -> list[Area]:
    """A comma also comes before a region, and "Laval, Yukon" is a mistake, not a list."""
    whole = read_area(text, country)
    parts = [read_area(part.strip(), country) for part in text.split(",")]
    is_list = not whole.known and len({bool(part.region) for part in parts}) == 1
    return parts if is_list else [whole]


def find_areas(
    query: str, country: str, is_word: Callable[[str], bool] | None = None
) -> AreasFound:
    """The places that a query names. `is_word` tells the phrases that are trades."""
    parsed = Query(query, country, is_word)
    found = list(parsed.places())
    # A lone word is what is looked for, and not where.
    is_placeless = not found and len(parsed.tokens) > 1
    if is_placeless and (respelt := with_town_respelt(parsed.text, country, is_word)):
        parsed = Query(respelt, country, is_word)
        if not (found := list(parsed.places())):
            return AreasFound((), query)
    if any(each.belief is Belief.SURE for each in found):
        found = [
            each for each in found if each.belief is Belief.SURE or parsed.is_listed(each, found)
        ]
    return AreasFound(tuple(dict.fromkeys(each.area for each in found)), parsed.without(found))
