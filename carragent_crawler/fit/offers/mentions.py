"""The trades that an offer names, one by one ("dentistes") or as a sector ("cliniques")."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from carragent_crawler.fit.offers.matching import sector_phrases
from carragent_crawler.fit.offers.tokens import Token
from carragent_crawler.fit.word_forms import WORDS
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.terms import terms

_MOST_TRADES_OF_A_WORD = 3


@dataclass(frozen=True)
class Mention:
    """Words of an offer that name trades. They may be the buyers', or the seller's own."""

    trades: tuple[str, ...]
    tokens: tuple[Token, ...]
    is_plural: bool
    is_sector: bool = False
    is_sure: bool = True  # False for a lone product or everyday word, such as "pneus"

    def overlaps(self, tokens: Sequence[Token]) -> bool:
        return not set(self.tokens).isdisjoint(tokens)


def find_mentions(text: str, tokens: Sequence[Token], language: str) -> list[Mention]:
    """In the order of the text. Where two overlap, the longer stays, or else the sector."""
    found = [
        Mention(match.entry.trades, match.tokens, _is_plural(match.tokens), is_sector=True)
        for match in sector_phrases().find(tokens, language)
        if match.is_exact and (match.has_same_number or _is_plural(match.tokens))
    ]
    for naming in vocabulary().named_in(text, language):
        named = [token for token in tokens if naming.start <= token.start < naming.end]
        if named and (naming.is_sure or _is_audience(named, tokens, language)):
            found.append(
                Mention(naming.ids, _core(named), _is_plural(named), is_sure=naming.is_sure)
            )

    kept = []
    taken: set[Token] = set()
    for mention in sorted(found, key=lambda mention: -len(mention.tokens)):
        is_verb = mention.tokens[0].before in WORDS["subject"]  # "we manufacture"
        is_filler = all(token.word in WORDS["filler"] for token in mention.tokens)  # "en gros"
        says_nothing = is_filler and not mention.tokens[0].in_audience
        if taken.isdisjoint(mention.tokens) and not is_verb and not says_nothing:
            kept.append(mention)
            taken.update(mention.tokens)
    return sorted(kept, key=lambda mention: mention.tokens[0].start)


def trades_known_by(tokens: Sequence[Token], language: str) -> list[str]:
    """The few trades whose own pages speak of a word, as a dairy farm's do of "vaches"."""
    found = []
    for _, chunk in groupby(tokens, key=lambda token: token.chunk):
        said = [token for token in chunk if token.term not in WORDS["filler"]]
        # One word in the plural is a kind of thing. "Pour l'hiver" and "to go" are not.
        if len(said) == 1 and said[0].is_plural and said[0].word not in WORDS["anyone"]:
            named = [name.trade for name in vocabulary().called(said[0].word)]
            spoken = vocabulary().page_words(language).find(terms(said[0].word))
            trades = named or [trade for _, _, each in spoken for trade in each]
            found += trades if len(trades) <= _MOST_TRADES_OF_A_WORD else []
    return found


def trades_of(mentions: Sequence[Mention]) -> list[str]:
    """Each mention's first trade, then each one's second, so that all are searched for early."""
    rows = zip_longest(*(mention.trades for mention in mentions))
    return [trade for row in rows for trade in row if trade]


def _is_audience(named: Sequence[Token], tokens: Sequence[Token], language: str) -> bool:
    """An everyday word is a trade in "pour les bars", and not in "pour voitures électriques"."""
    chunk = [token for token in tokens if token.chunk == named[0].chunk]
    head = chunk[0] if language == "fr" else chunk[-1]
    return head in named and head.in_audience and head.is_plural


def _core(tokens: Sequence[Token]) -> tuple[Token, ...]:
    """Of "entreprise de réparation de vélos", only "vélos" tells one trade from another."""
    said_of_all = WORDS["filler"] | WORDS["action"]
    return tuple(token for token in tokens if token.term not in said_of_all) or tuple(tokens)


def _is_plural(tokens: Sequence[Token]) -> bool:
    return tokens[0].is_plural or tokens[-1].is_plural
