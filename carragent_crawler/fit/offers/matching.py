"""Finds the phrases of the catalogue in an offer in any of their forms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, product
from typing import Generic, TypeVar

from carragent_crawler.common.folding import fold
from carragent_crawler.fit.offers.tokens import Token, tokenize
from carragent_crawler.fit.word_forms import LITTLE_WORDS, SYNONYMS, WORDS, stem
from carragent_crawler.knowledge.buyers import LANGUAGES, OfferKind, Sector, offer_kinds, sectors

Entry = TypeVar("Entry", OfferKind, Sector)

_MOST_WORDS_BETWEEN = 3  # "nettoyage [et inspection annuelle] de hottes"
_MOST_REPEATS = 4  # of one word, so that a long offer takes no more than linear time
_SHORTEST_BORROWED = 7  # "pain" and "stores" mean one thing in French and another in English
_BEGINNING = 3
# The beginnings of words that a phrase may have, and that are never tokens.
_UNSAID = {word[:_BEGINNING] for word in LITTLE_WORDS | WORDS["preposition"] | WORDS["audience"]}
_SPACED = str.maketrans("-'", "  ")


@dataclass(frozen=True)
class Match(Generic[Entry]):
    """An entry of the catalogue, and the words of the offer that say it."""

    entry: Entry
    tokens: tuple[Token, ...]
    is_exact: bool  # False where a word is only of the same family
    is_borrowed: bool  # from the other language
    has_same_number: bool  # "pailles" are drinking straws, and "paille" is for barns

    @property
    def rank(self) -> tuple[int, ...]:
        """Of two that want the same word, the higher has it."""
        # In "collecte de déchets biomédicaux", the two nouns say more than the verb and one noun.
        nouns = sum(not _is_shared(token) for token in self.tokens)
        span = self.tokens[-1].index - self.tokens[0].index  # "printed pizza boxes" are pizza boxes
        is_native = not self.is_borrowed
        return len(self.tokens), self.is_exact, is_native, nouns, -span, self.has_same_number


class PhraseBook(Generic[Entry]):
    """The phrases of some entries, by how they begin.

    Reading every phrase would slow the start of each run, so only those whose words all begin
    like words of the offer are read.
    """

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_beginning: dict[str, list[tuple[Entry, str, str]]] = {}
        for entry in entries:
            for code in LANGUAGES:
                for phrase in fold(entry.fields[code]).translate(_SPACED).split(", "):
                    beginning = phrase[:_BEGINNING].partition(" ")[0]
                    self._by_beginning.setdefault(beginning, []).append((entry, code, phrase))

    def words_that_begin_like(self, word: str) -> set[str]:
        return set(re.findall(rf"\b{re.escape(word[:_BEGINNING])}\w+", self._all_phrases))

    @cached_property
    def _all_phrases(self) -> str:
        return " ".join(phrase for each in self._by_beginning.values() for _, _, phrase in each)

    def find(self, tokens: Sequence[Token], language: str) -> list[Match[Entry]]:
        """The entries that the words say. A longer phrase takes its words from a shorter one."""
        by_stem: dict[str, list[Token]] = {}
        for token in tokens:
            by_stem.setdefault(_key(token), []).append(token)
        said = _beginnings(tokens)
        allowed = said | _UNSAID
        matches = [
            match
            for beginning in sorted(said)
            for entry, code, phrase in self._by_beginning.get(beginning, ())
            if code == language or len(phrase) >= _SHORTEST_BORROWED
            if allowed.issuperset(word[:_BEGINNING] for word in phrase.split())
            for match in _matches(entry, tokenize(phrase, code), by_stem, code, language)
        ]
        return _without_overlaps(sorted(matches, key=lambda match: match.rank, reverse=True))


@cache
def offer_phrases() -> PhraseBook[OfferKind]:
    return PhraseBook(offer_kinds().values())


@cache
def sector_phrases() -> PhraseBook[Sector]:
    return PhraseBook(sectors().values())


def _key(token: Token) -> str:
    """A word that is said of anything has no family: "vendons" is not "vending"."""
    is_common = token.word in WORDS["filler"] or token.term in WORDS["supplies"]
    return f"{token.term}=" if is_common else stem(token.term)


def _beginnings(tokens: Sequence[Token]) -> set[str]:
    terms = {form for token in tokens for form in (token.term, token.word)}
    synonyms = {word for word, term in SYNONYMS.items() if term in terms}
    return {word[:_BEGINNING] for word in terms | synonyms | {token.before for token in tokens}}


def _matches(
    entry: Entry, phrase: Sequence[Token], by_stem: dict[str, list[Token]], code: str, language: str
) -> Iterator[Match[Entry]]:
    for tokens in product(*(by_stem.get(_key(word), [])[:_MOST_REPEATS] for word in phrase)):
        pairs = list(zip(tokens, phrase, strict=True))
        has_same_number = all(said.is_plural == word.is_plural for said, word in pairs)
        # A "cabinet" is a firm, and "custom" is not "customs".
        if not has_same_number and all(said.word in WORDS["filler"] for said in tokens):
            continue
        is_exact = all(said.term == word.term for said, word in pairs)
        # Across languages, a family of words is chance: "hosted" is not "hosties".
        if not is_exact and code != language:
            continue
        if tokens and _are_together(tokens, phrase) and _are_in_order(tokens, language):
            yield Match(
                entry,
                tuple(sorted(tokens, key=lambda token: token.index)),
                is_exact=is_exact,
                is_borrowed=code != language,
                has_same_number=has_same_number,
            )


def _are_together(tokens: Sequence[Token], phrase: Sequence[Token]) -> bool:
    places = {token.index for token in tokens}
    if len(places) < len(tokens) or max(places) - min(places) >= len(places) + _MOST_WORDS_BETWEEN:
        return False
    if len({token.sentence for token in tokens}) > 1:
        return False
    # "Logiciel pour la paie" is a "logiciel de paie". Other words don't reach past "for".
    ahead = [token for token in tokens if not token.in_audience]
    reaches_past = 0 < len(ahead) < len(tokens) and not phrase[-1].in_audience
    if reaches_past and any(token.term not in WORDS["purposeful"] for token in ahead):
        return False
    # Only a verb is shared by the members of a list: "carpet and window cleaning".
    groups = {token.group for token in tokens if not _is_shared(token)}
    return len(groups) <= len({word.group for word in phrase})


def _are_in_order(tokens: Sequence[Token], language: str) -> bool:
    """A "base de savon" is no "savon à base de…", but "dog food" is "food for dogs"."""
    return all(
        first.index < second.index or (language == "en" and first.chunk != second.chunk)
        for first, second in pairwise(token for token in tokens if not _is_shared(token))
    )


def _is_shared(token: Token) -> bool:
    return token.term in WORDS["action"]


def _without_overlaps(
    matches: Iterable[Match[Entry]],
) -> list[Match[Entry]]:
    kept: list[Match[Entry]] = []
    taken: set[Token] = set()
    for match in matches:
        own = [token for token in match.tokens if not _is_shared(token)] or match.tokens
        if taken.isdisjoint(own):
            kept.append(match)
            taken.update(match.tokens)
    return sorted(kept, key=lambda match: match.tokens[0].start)
