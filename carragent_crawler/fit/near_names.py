"""Trades that a keyword nearly names: by a slip of spelling, or in other forms of their words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from string import ascii_lowercase

from carragent_crawler.common.folding import fold
from carragent_crawler.fit.word_forms import beginning, stem, telling_words
from carragent_crawler.knowledge.trades import Trade, vocabulary
from carragent_crawler.knowledge.trades.catalogue import BUSINESS_TERMS
from carragent_crawler.knowledge.trades.terms import singular, spelling, term
from carragent_crawler.knowledge.trades.trade import LANGUAGES

_WORD = re.compile(r"\b[^\W\d_]{6,20}\b")  # a shorter one is too like too many others
_MOST_WORDS = 4
# Below this length, one letter more or less makes another real word: "coureur", "couvreur".
_LONG_WORD = 9
_MOST_TRADES = 2  # words that more trades share tell none of them


def respelt(text: str) -> str:
    """The text with a misspelt trade put right, as in "boulangeire" and "salon de coifure"."""
    for word in list(_WORD.finditer(text))[:_MOST_WORDS]:
        typed = fold(word[0])
        known = _words_of_names(typed[0])
        if typed in known or singular(typed) in known:
            continue
        for slip in sorted(known & {*_slips(typed), *_slips(singular(typed))}):
            corrected = text[: word.start()] + slip + text[word.end() :]
            namings = vocabulary().named_in(corrected)
            if any(one.is_sure and one.start <= word.start() < one.end for one in namings):
                return corrected
    return text


def _slips(word: str) -> Iterator[str]:
    """The words that a usual mistake would turn into this one. The first letter is seldom wrong."""
    sounds = [pair.split("=") for pair in spelling("same_sounds")]
    for at in range(1, len(word)):
        start, letter, rest = word[:at], word[at], word[at + 1 :]
        yield start + rest[:1] + letter + rest[1:]
        yield start + letter + letter + rest
        if letter == start[-1] or len(word) > _LONG_WORD:
            yield start + rest
        for one, other in (*sounds, *map(reversed, sounds)):
            if word.startswith(one, at):
                yield start + other + word[at + len(one) :]
        if len(word) >= _LONG_WORD:
            yield from (start + missing + letter + rest for missing in ascii_lowercase)


def trades_named_like(words: Sequence[str]) -> list[str]:
    """Those whose names have all these folded words in some form, as for "oyster farmer"."""
    names_a_business = not BUSINESS_TERMS.isdisjoint(map(term, words))
    words = [word for word in words if term(word) not in BUSINESS_TERMS]
    stems = set(map(stem, words))
    # One word must be derived, and from a root that tells: "plâtrage", but not "coureur".
    is_too_little = len(words) == 1 and (stems == {*words} or not stem(words[0]).isalpha())
    if is_too_little or not "".join(words).isalpha():
        return []
    starts = [beginning(each) for each in stems]
    found = [
        trade.id
        for trade, names in _folded_names().items()
        if all(start in names for start in starts) and _are_among(stems, names)
    ]
    if names_a_business and not found:  # "security camera installer"
        found = _trades_that_say(words)
    return found if len(found) <= _MOST_TRADES else []


def _trades_that_say(words: Sequence[str]) -> list[str]:
    """Those whose own pages have this very phrase. One word is too little."""
    phrase = list(filter(None, map(term, words)))
    if len(phrase) <= 1:
        return []
    return [
        trade
        for language in LANGUAGES
        for start, end, trades in vocabulary().page_words(language).find(phrase)
        if end - start == len(phrase)
        for trade in trades
    ]


@cache
def marks_of_kind(kind: str, wider: str) -> list[tuple[str, ...]]:
    """What a kind's names add to its wider trade's, in any language: "immigration" to "lawyer"."""
    if not vocabulary().is_a(kind, wider) or not vocabulary()[wider].parent:  # not a whole sector
        return []
    theirs = [set(words) for words in _words_of_each_name(wider)]
    marks = (
        tuple(word for word in words if word not in other and term(word) not in BUSINESS_TERMS)
        for words in _words_of_each_name(kind)
        for other in theirs
        if other and other < set(words)
    )
    return list(dict.fromkeys(filter(None, marks)))


def _words_of_each_name(trade: str) -> list[list[str]]:
    names = (name for language in LANGUAGES for name in vocabulary()[trade].names(language))
    return [telling_words(name.text) for name in names]


def _are_among(stems: set[str], names: str) -> bool:
    theirs = [set(map(stem, telling_words(name))) for name in names.split(",")]
    if len(stems) > 1:
        return {*map(beginning, stems)} <= {beginning(each) for name in theirs for each in name}
    return stems in theirs  # an "entreprise familiale" is no "thérapie familiale"


@cache
def _words_of_names(initial: str) -> set[str]:
    return set(re.findall(rf"\b{re.escape(initial)}[a-z]+", "".join(_folded_names().values())))


@cache
def _folded_names() -> dict[Trade, str]:
    keys = ("fr", "fr-FR", "en")
    return {
        trade: fold("".join(f", {trade.fields.get(key, '')}" for key in keys))
        for trade in vocabulary()
    }
