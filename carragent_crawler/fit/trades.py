"""The names of common trades in French and English."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from carragent_crawler.fit.words import (
    WORDS,
    beginning,
    data_lines,
    singular,
    stem,
    stems,
    unaccent,
    words,
)

Term = tuple[str, ...]


@dataclass(frozen=True)
class Concept:
    """One idea in a criterion: its stems as typed, and its other names if it is a known trade."""

    term: Term
    french: tuple[Term, ...] = ()
    english: tuple[Term, ...] = ()
    first_word: str = ""

    @property
    def is_trade(self) -> bool:
        return bool(self.french)

    @property
    def weight(self) -> float:
        """Its share in a criterion: in "WordPress consulting firm", the first word says most."""
        if len(self.term) == 1 and self.first_word in WORDS["vague"]:
            return 0
        if len(self.term) == 1 and self.first_word in WORDS["role"]:
            return 0.5
        return 2.5 if self.is_trade else 1

    def synonyms(self, language: str | None) -> list[Term]:
        # Only the site's language: "tire" and "location" mean other things in the other one.
        names = {"fr": self.french, "en": self.english}.get(language or "")
        return [name for name in names or self.french + self.english if name != self.term]


@lru_cache(maxsize=256)
def concepts(phrase: str) -> tuple[Concept, ...]:
    """The phrase cut into ideas, the longest known name first."""
    typed = [word for word in words(phrase) if word not in WORDS["stop"]]
    found = []
    while typed:
        term = tuple(map(stem, typed))
        known = (trade for trade in _trades(term[0]) if term[: len(trade.term)] == trade.term)
        plain = Concept(term[: 2 if typed[0] in WORDS["negator"] else 1])  # "sans gluten" is one
        longest = max(known, key=lambda trade: len(trade.term), default=plain)
        found.append(replace(longest, first_word=singular(typed[0])))
        del typed[: len(found[-1].term)]
    return tuple(found)


def _trades(first_stem: str) -> Iterator[Concept]:
    # Stemming the whole file would cost more than judging a site.
    for line in _lines():
        if " " + beginning(first_stem) in line:
            french, english = (
                tuple(dict.fromkeys(stems(name) for name in names.split(",")))
                for names in line.split("=")
            )
            for term in french + english:
                if term[0] == first_stem:
                    yield Concept(term, french, english)


@cache
def _lines() -> list[str]:
    return unaccent("\n".join(" " + line for line in data_lines("trades.txt"))).lower().split("\n")
