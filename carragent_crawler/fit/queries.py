"""Keywords, and queries as people type them: "fleuristes et pizzerias en estrie -franchise"."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from carragent_crawler.common.folding import words
from carragent_crawler.fit.areas import Area, find_areas
from carragent_crawler.fit.near_names import respelt, trades_named_like
from carragent_crawler.fit.plain_queries import has_a_selling_phrase
from carragent_crawler.fit.word_forms import WORDS, telling_words
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.terms import singular

# Matches `-franchise`, `-"grande chaîne"` and `site:.ca`, and not the hyphen of `Saint-Tite`.
_OPERATOR = re.compile(
    r"""(?<!\S) (?: -?\w+:\S+ | -"(?P<phrase>[^"]+)" | -(?P<word>\w\S*) )""", re.X
)
_EXCEPT = re.compile(rf"(?i)[\s,]+(?:{'|'.join(sorted(WORDS['except']))})\s+")
_SEPARATOR = re.compile(r"(?i)\s*[,;/]\s*|\s+(?:ou|or|(?P<and>et|and|&|\+))\s+")
_FOR = re.compile(r"(?i)\s(?:pour|for|aux|to)\s")
_QUOTES = '"«»“”() '


@dataclass(frozen=True)
class Keyword:
    """Words that describe a buyer."""

    text: str  # as typed
    trades: tuple[str, ...]  # those that it names, which are alternatives
    words: tuple[str, ...]  # those that count, folded
    other_words: tuple[str, ...]  # those of them that name no trade, such as "sans gluten"

    @property
    def is_precise(self) -> bool:
        """False for "commerces" or "petites entreprises"."""
        return bool(_specific(self.words))


@dataclass(frozen=True)
class Query:
    """What a typed query asks for."""

    keywords: tuple[Keyword, ...] = ()
    offer: str | None = None  # its words less its places, where it says what is sold
    areas: tuple[Area, ...] = ()
    excludes: tuple[str, ...] = ()
    operators: tuple[str, ...] = ()  # for the search engine, such as `site:.ca`
    has_exception: bool = False  # "sauf franchises", words that a search engine would look for


@lru_cache(maxsize=512)
def read_query(query: str, country: str, language: str) -> Query:
    query = unicodedata.normalize("NFC", query)
    operators = list(_OPERATOR.finditer(query))
    excludes = [found["phrase"] or found["word"] or "" for found in operators]
    plain = " ".join(_OPERATOR.sub("", query).split())
    areas, rest = find_areas(plain, country, partial(is_a_trade, language=language))
    rest, *unwanted = _EXCEPT.split(rest)
    excludes += [_trimmed(part) for text in unwanted for part in _alternatives(text, language)]
    is_offer = _is_offer(rest, language)
    return Query(
        keywords=() if is_offer else read_keywords(rest, language),
        offer=rest if is_offer else None,
        areas=areas,
        excludes=tuple(filter(None, (word.strip(",") for word in excludes))),
        operators=tuple(found[0] for found in operators),
        has_exception=bool(unwanted),
    )


@lru_cache(maxsize=512)
def read_keywords(text: str, language: str) -> tuple[Keyword, ...]:
    """One for each alternative in the text."""
    parts = filter(None, map(_trimmed, _alternatives(_with_shared_word(text), language)))
    return tuple(_keyword(part, language) for part in parts)


def _with_shared_word(text: str) -> str:
    """Says twice the word that two names share: "écoles de danse et [écoles] de musique"."""
    said = text.split()
    for at, word in enumerate(said[1:-1], start=1):
        if _SEPARATOR.fullmatch(f" {word} "):
            first, second = said[:at], said[at + 1 :]
            for one, other in ((first, [first[0], *second]), ([*first, second[-1]], second)):
                names = " ".join(one), " ".join(other)
                if all(map(is_a_trade, names)) and max(len(first), len(second)) > 1:
                    return f" {word} ".join(names)
    return text


def _alternatives(text: str, language: str) -> list[str]:
    """Cut at commas and "or", and at an "and" between two trades: not in "fish and chips"."""
    namings = vocabulary().named_in(text, language)
    parts, start = [], 0
    for cut in _SEPARATOR.finditer(text):
        is_in_name = any(naming.start < cut.start() < naming.end for naming in namings)
        follows_trade = any(start <= naming.start < cut.start() for naming in namings)
        leads_to_trade = any(naming.start >= cut.end() for naming in namings)
        if not is_in_name and (not cut["and"] or (follows_trade and leads_to_trade)):
            parts.append(text[start : cut.start()])
            start = cut.end()
    return [*parts, text[start:]]


def _keyword(text: str, language: str) -> Keyword:
    trades, others = _named(text, language)
    is_unknown = others and not any(vocabulary()[one].parent for one in trades)  # a sector at most
    # "Librarie" has the stem of "libraries", but in French it is a misspelt "librairie".
    languages = {name.language for name in vocabulary().called(text)}
    if is_unknown or (languages and language not in languages):
        trades, others = _named(respelt(text), language)
    every_word = _specific(telling_words(text)) or tuple(telling_words(text))
    if any(singular(word) in WORDS["supplies"] for word in others):
        trades = []  # "fournitures de fleuriste" is no florist
    elif others:
        trades += trades_named_like(telling_words(_FOR.split(text)[0]))
    return Keyword(text, tuple(dict.fromkeys(trades)), every_word, others if trades else every_word)


def _named(text: str, language: str) -> tuple[list[str], tuple[str, ...]]:
    """The trades that a keyword names, and its other words."""
    own_part = _FOR.split(text)[0]  # "comptable pour restaurants" is no restaurant
    namings = [each for each in vocabulary().named_in(text, language) if each.start < len(own_part)]
    sure = {trade for naming in namings if naming.is_sure for trade in naming.ids}
    namings = [naming for naming in namings if sure.issuperset(naming.ids)] or namings
    for naming in reversed(namings):
        text = f"{text[: naming.start]} {text[naming.end :]}"
    return [trade for naming in namings for trade in naming.ids], _specific(telling_words(text))


def _specific(folded: Iterable[str]) -> tuple[str, ...]:
    return tuple(word for word in folded if singular(word) not in WORDS["vague"])


def is_a_trade(phrase: str, language: str | None = None) -> bool:
    """An everyday word counts only in its own language: "tours" is a town to a French speaker."""
    return any(
        name.is_sure or language in (None, name.language) for name in vocabulary().called(phrase)
    )


def _is_offer(text: str, language: str) -> bool:
    """Whether it says "je vends" or "we repair", or names a thing and the trade that it is for."""
    said = words(text).split()
    if has_a_selling_phrase(" ".join(said)):
        return True
    if not WORDS["speaker"].isdisjoint(said[:1]):
        return WORDS["seeking"].isdisjoint(telling_words(text)[:1])
    if not _FOR.search(text) or not WORDS["seeking"].isdisjoint(said):
        return False
    from carragent_crawler.fit.offers.reading import read_offer  # most queries need no catalogue

    offer = read_offer(text, language)
    # "Traiteur pour mariage" looks for a caterer.
    names_trade = any(each.is_sure for each in vocabulary().named_in(_FOR.split(text)[0], language))
    return bool(offer.kinds and offer.named) and (offer.is_for_several or not names_trade)


def _trimmed(phrase: str) -> str:
    """Without the little words around it, nor "je cherche"."""
    kept = phrase.strip(_QUOTES).split()
    while kept and _says_nothing(kept[-1]):
        kept.pop()
    while kept and _says_nothing(kept[0]):
        del kept[0]
    return " ".join(kept).strip(_QUOTES)


def _says_nothing(word: str) -> bool:
    return WORDS["seeking"].issuperset(telling_words(word))
