"""Puts right a town that is misspelt by one letter, as in "dentiste sherbrook"."""

import re
from collections.abc import Callable

from carragent_crawler.fit.word_forms import is_slip
from carragent_crawler.knowledge.places import gazetteer
from carragent_crawler.knowledge.places.keys import place_key
from carragent_crawler.knowledge.places.locating import main_country

# Matches "sherbrook" and "st-hyacinte", but not "-sherbrook". A shorter word is like too many.
_LAST_WORD = re.compile(r"(?<![\w:.-]) [^\W\d_] (?: [^\W\d_] | - ){6,40} $", re.VERBOSE)
_SURE_LETTERS = 3  # at its start
_TOWN, _CITY = 10_000, 100_000  # among villages, nearly any word has a look-alike


def with_town_respelt(
    text: str, country: str, is_word: Callable[[str], bool] | None = None
) -> str | None:
    """The text with its last word put right, if that is nearly the name of just one town."""
    word = _LAST_WORD.search(text.rstrip())
    if not word or (is_word and is_word(word[0])):
        return None
    typed, country = place_key(word[0]), main_country(country)
    if len(typed) <= _SURE_LETTERS or any(n.country == country for n in gazetteer.keyed(typed)):
        return None
    spellings = {
        key: name.spelling
        for key in gazetteer.keys_starting_with(typed[:_SURE_LETTERS])
        if is_slip(typed, key)
        for name in gazetteer.keyed(key)
        if name.town_name and name.country == country
        if name.weight >= (_CITY if name.is_word else _TOWN)
    }
    return text[: word.start()] + spellings.popitem()[1] if len(spellings) == 1 else None
