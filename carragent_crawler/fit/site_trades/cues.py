"""The words of site_trades.toml, ready to be looked for among a page's terms."""

from collections.abc import Iterator, Sequence
from functools import cache

from carragent_crawler.knowledge import languages
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.phrases import PhraseIndex
from carragent_crawler.knowledge.trades.terms import PAUSE, term, terms

_SUBJECT = "site_trades"
# The tables that any whole page is searched for, and the lists of `closure` that start an inquiry.
_OF_A_PAGE = ("page", "publisher", "calling", "menu", "closure")
CLOSURE_SAYINGS = ("for_good", "ended", "maybe", "closed")

# For each list of a table, the distinct phrases that a text holds, and where each first stands.
Found = dict[str, dict[tuple[str, ...], int]]


def written(key: str) -> tuple[str, ...]:
    """A list as it stands in the files."""
    return languages.terms(_SUBJECT, key)


@cache
def words(key: str) -> frozenset[str]:
    """The terms of a list of single words, such as "before_a_name.customers"."""
    return frozenset(map(term, written(key)))


@cache
def phrases(key: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(terms(phrase)) for phrase in written(key))


@cache
def common_words() -> dict[str, frozenset[str]]:
    tables = languages.by_language(_SUBJECT)
    return {language: frozenset(table["common"]) for language, table in tables.items()}


def _listed(table: str) -> Iterator[tuple[str, str]]:
    """Each phrase of a table, with the name of its list."""
    for tables in languages.by_language(_SUBJECT).values():
        for name, listed in tables.get(table, {}).items():
            yield from ((phrase, name) for phrase in listed)


@cache
def _index(*tables: str) -> PhraseIndex[tuple[str, str]]:
    index: PhraseIndex[tuple[str, str]] = PhraseIndex()
    for table in tables:
        for phrase, name in _listed(table):
            if tables != _OF_A_PAGE or table != "closure" or name in CLOSURE_SAYINGS:
                index.add(phrase, (table, name))
    return index


def found_outside_names(table: str, text: Sequence[str]) -> Found:
    """The cues that are no part of a trade's name: a "fishing guide" is no guide."""
    if not found(table, text):
        return {}
    kept = list(text)
    for start, end, names in vocabulary().names.find(text):
        if end - start > 1 and not vocabulary().is_a(names[0].trade, "media_service"):
            kept[start:end] = [PAUSE] * (end - start)
    return found(table, kept)


def found(table: str, text: Sequence[str]) -> Found:
    return _found(text, table)[table]


def found_in_page(text: Sequence[str]) -> dict[str, Found]:
    """By table, in one pass over the text."""
    return _found(text, *_OF_A_PAGE)


def _found(text: Sequence[str], *tables: str) -> dict[str, Found]:
    by_table: dict[str, Found] = {table: {} for table in tables}
    for start, end, meanings in _index(*tables).find(text):
        for table, name in meanings:
            by_table[table].setdefault(name, {}).setdefault(tuple(text[start:end]), start)
    return by_table
