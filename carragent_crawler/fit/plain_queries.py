"""Tells the commonest queries at a glance, so that their search needn't wait for the data."""

from carragent_crawler.common.folding import words
from carragent_crawler.fit.word_forms import SELLING_PHRASES, WORDS

_MOST_WORDS = 2  # a third may be a second place, or the "pour" of an offer


def is_plain(query: str) -> bool:
    """Whether it is sure to be searched for as typed, as "boulangerie Magog" is."""
    typed = query.split()
    if len(typed) > _MOST_WORDS or not all(map(str.isalnum, typed)):
        return False
    said = words(query)
    return not has_a_selling_phrase(said) and WORDS["speaker"].isdisjoint(said.split())


def has_a_selling_phrase(said: str) -> bool:
    """Such as "je vends", in folded words."""
    return any(f" {phrase} " in f" {said} " for phrase in SELLING_PHRASES)
