"""What an offer that was not understood looks most like."""

import re
from functools import lru_cache

from carragent_crawler.common.folding import fold
from carragent_crawler.fit.offers.matching import offer_phrases
from carragent_crawler.fit.word_forms import WORDS, is_slip, telling_words
from carragent_crawler.knowledge.buyers import LANGUAGES, OfferKind, offer_kinds
from carragent_crawler.knowledge.trades.terms import singular

_MOST_SUGGESTIONS = 3
_LONG_WORD = re.compile(r"\b[^\W\d_]{8,25}\b")  # a shorter one is a letter from other real words
_ENDING = 2  # another ending makes another word: "topographe", "topographie"
_MOST_MENDED = 20


@lru_cache(maxsize=64)
def nearest_kinds(text: str) -> tuple[OfferKind, ...]:
    """By the runs of three letters that they share, so a misspelt word finds its kind."""
    typed = _trigrams(text)

    def likeness(kind: OfferKind) -> float:
        phrases = (_trigrams(phrase) for code in LANGUAGES for phrase in kind.phrases(code))
        return max(len(typed & phrase) ** 2 / (len(phrase) or 1) for phrase in phrases)

    return tuple(sorted(offer_kinds().values(), key=likeness, reverse=True)[:_MOST_SUGGESTIONS])


def _trigrams(text: str) -> set[str]:
    said = (f" {word} " for word in telling_words(text) if singular(word) not in WORDS["filler"])
    return {word[start : start + 3] for word in said for start in range(len(word) - 2)}


def with_slips_mended(text: str) -> str:
    """The text with each long word that is one letter from a word of the catalogue put right."""

    def mended(word: re.Match[str]) -> str:
        typed = singular(fold(word[0]))
        alike = set(map(singular, offer_phrases().words_that_begin_like(typed)))
        meant = [
            each for each in alike if is_slip(typed, each) and each[-_ENDING:] == typed[-_ENDING:]
        ]
        return meant[0] if len(meant) == 1 else word[0]

    return _LONG_WORD.sub(mended, text, count=_MOST_MENDED)
