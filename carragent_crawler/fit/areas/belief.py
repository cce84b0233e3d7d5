"""Whether a query's word is meant as a place. France has communes called Bio, Four and Orange."""

from dataclasses import dataclass
from enum import IntEnum

from carragent_crawler.knowledge.languages import terms
from carragent_crawler.knowledge.places.gazetteer import Name
from carragent_crawler.knowledge.places.keys import place_key

_VILLAGE, _SMALL_TOWN, _TOWN, _CITY = 1000, 3000, 10_000, 100_000


class Belief(IntEnum):
    NONE = 0
    DOUBTFUL = 1  # a place only if the query names no other, or lists it with one
    SURE = 2


@dataclass(frozen=True)
class Clues:
    """How the name stands in the query."""

    is_explicit: bool  # "Orange (84)", "près d'Orange", "ville d'Orange"
    is_introduced: bool  # "à Orange", "dans le Lot"
    is_inside: bool  # "dans le Lot", "en Champagne"
    has_its_article: bool  # "la prairie" for La Prairie
    is_linked: bool  # "jus d'orange", "boulangeries de Magog"
    has_capital: bool  # where other words have none
    is_last: bool  # of the query, or before "et"
    is_trade: bool


def belief_in(name: Name, clues: Clues, country: str) -> Belief:
    if name.kind == "code":
        return _belief_in_code(name, clues, country)
    is_marked = clues.is_introduced and clues.has_capital
    if clues.is_explicit and (is_marked or not name.is_word or name.weight >= _VILLAGE):
        return Belief.SURE
    if clues.is_trade and not is_marked:
        return Belief.DOUBTFUL if clues.has_capital and name.weight >= _TOWN else Belief.NONE
    if name.country != country:
        return _belief_abroad(name, clues)
    if is_marked:
        return Belief.SURE
    if name.is_word:
        return _belief_in_word(name, clues)
    is_clear = clues.is_introduced or clues.has_capital or name.weight >= _SMALL_TOWN
    return Belief.SURE if is_clear else Belief.DOUBTFUL


def is_plausible(name: Name, is_qualified: bool, country: str) -> bool:
    """Whether a name that is typed as an area means this place, rather than an unlisted one."""
    return is_qualified or name.country == country or name.weight >= _SMALL_TOWN


def _belief_in_code(name: Name, clues: Clues, country: str) -> Belief:
    """A place in "plombier 33" and "plumber BC", but not in "24 heures" and "on call"."""
    is_written_so = clues.has_capital or name.spelling == "QC" or name.spelling[0].isdigit()
    if name.country != country or clues.is_trade or not is_written_so:
        return Belief.NONE
    if clues.is_introduced or clues.is_explicit:
        return Belief.SURE if clues.is_last else Belief.NONE
    return Belief.DOUBTFUL if clues.is_last else Belief.NONE


def _belief_abroad(name: Name, clues: Clues) -> Belief:
    """A Canadian's "vins de Bordeaux" are sold in Canada."""
    if clues.is_introduced and name.weight >= (_CITY if name.is_word else _SMALL_TOWN):
        return Belief.SURE if clues.has_capital or not name.is_word else Belief.DOUBTFUL
    is_evident = name.weight >= _CITY and not _is_plain_word(name)
    is_marked = clues.has_capital and (name.weight >= _TOWN or not name.is_word)
    if clues.is_last and not clues.is_linked and (is_evident or is_marked):
        return Belief.DOUBTFUL
    return Belief.NONE


def _belief_in_word(name: Name, clues: Clues) -> Belief:
    if clues.has_capital and (clues.is_last or name.weight >= _TOWN):
        return Belief.SURE if name.weight >= _TOWN else Belief.DOUBTFUL
    if _is_plain_word(name) and not clues.has_its_article:
        return Belief.SURE if clues.is_inside else Belief.NONE
    if clues.is_introduced and name.weight >= _SMALL_TOWN:
        return Belief.SURE
    # Several words seldom make a town's name by chance: "trois pistoles".
    least = _VILLAGE if " " in place_key(name.spelling) or clues.has_its_article else _SMALL_TOWN
    if name.weight >= _CITY or (clues.is_last and not clues.is_linked and name.weight >= least):
        return Belief.DOUBTFUL
    return Belief.NONE


def _is_plain_word(name: Name) -> bool:
    return place_key(name.spelling) in terms("areas", "plain_words")
