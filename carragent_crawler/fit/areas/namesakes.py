"""Which of the places that share a name a customer means."""

from collections.abc import Collection, Sequence

from carragent_crawler.knowledge.places.gazetteer import Name, Town
from carragent_crawler.knowledge.places.locating import main_country
from carragent_crawler.knowledge.places.postal_codes import OVERSEAS_FRANCE

# For a Canadian, Laval and London are Canada's. Paris is not, being 150 times larger in France.
_HOME_ADVANTAGE = 100
# Saint-Denis is the one near Paris in mainland France, and its own in Réunion.
_OVERSEAS_ADVANTAGE = 20
# New York is the city, which has a fifth of its state's people and more. Vienne is the department.
_TOWN_ADVANTAGE = 5
# "Près de Vienne" is the town, but "près de la Corrèze" is not the village.
_LEAST_TOWN = 3000
_OUTWEIGHS = 10  # a town this many times larger leaves no doubt
_QUEBEC = "CA-QC"


def likeliest(names: Sequence[Name], country: str, roles: Collection[str]) -> Name:
    """`roles` are those of the words around the name, such as "town" for "ville de"."""

    def weight(name: Name) -> float:
        if _territory(name) == country:
            advantage = _HOME_ADVANTAGE
        else:
            advantage = _OVERSEAS_ADVANTAGE if name.country == main_country(country) else 1
        return advantage * name.weight * (_TOWN_ADVANTAGE if name.town_name else 1)

    best = max(names, key=weight)
    nearby = [name for name in names if name.country == best.country]
    regions = [name for name in nearby if not name.town_name]
    if regions and "region" in roles:
        return max(regions, key=weight)
    if best.town_name:
        return best
    towns = [name for name in nearby if name.kind == "own" and name.town_name]
    return towns[0] if towns and "town" in roles and towns[0].weight >= _LEAST_TOWN else best


def other_likely_towns(meant: Name, names: Sequence[Name]) -> frozenset[Town]:
    """The namesakes that the customer may have had in mind instead."""

    def is_likely(name: Name) -> bool:
        # To a customer in Quebec, Windsor and Waterloo may well be the small ones nearby.
        is_known = name.weight * _OUTWEIGHS >= meant.weight or _QUEBEC in name.within
        return is_known and _territory(name) == _territory(meant)

    others = (name for name in names if name.kind == "own" and name != meant and is_likely(name))
    return frozenset(name.town for name in others if name.town)


def _territory(name: Name) -> str:
    return OVERSEAS_FRANCE.get(name.region_id, name.country)
