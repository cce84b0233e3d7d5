"""Settles what the words of an offer mean, where they could be a thing sold or a trade."""

from collections.abc import Sequence

from carragent_crawler.fit.offers.groups import KindMatch, anchor, is_sure
from carragent_crawler.fit.offers.matching import offer_phrases
from carragent_crawler.fit.offers.mentions import Mention, find_mentions
from carragent_crawler.fit.offers.tokens import Token
from carragent_crawler.fit.word_forms import WORDS


def things_and_trades(
    text: str, tokens: Sequence[Token], language: str
) -> tuple[list[KindMatch], list[Mention]]:
    mentions = find_mentions(text, tokens, language)
    matches = _meant(offer_phrases().find(tokens, language), mentions)
    return matches, [mention for mention in mentions if not _is_in_longer_phrase(mention, matches)]


def _meant(matches: list[KindMatch], mentions: Sequence[Mention]) -> list[KindMatch]:
    """Without what is said in passing, or is only a part of a trade's name."""
    matches = [match for match in matches if not any(_is_part_of(match, m) for m in mentions)]
    has_audience = any(mention.tokens[0].in_audience for mention in mentions)
    has_sure = any(is_sure(match) and not anchor(match).in_audience for match in matches)

    def is_meant(match: KindMatch) -> bool:
        if match.entry.is_vague:
            return not has_sure
        is_verb = match.tokens[0].before in WORDS["subject"]  # "je déneige"
        return is_sure(match) or is_verb or not (has_sure or has_audience)

    return list(filter(is_meant, matches))


def _is_part_of(match: KindMatch, mention: Mention) -> bool:
    """As "coiffure" is of "salons de coiffure", unless they are the seller's own trade."""
    is_seller = not set(mention.trades).isdisjoint(match.entry.sellers)
    is_sold = is_seller and not mention.tokens[0].in_audience
    return set(match.tokens) < set(mention.tokens) and not is_sold


def _is_in_longer_phrase(mention: Mention, matches: Sequence[KindMatch]) -> bool:
    """As "café" is in "machine à café"."""
    side = mention.tokens[0].in_audience
    return any(
        sum(token.in_audience == side for token in match.tokens) > len(mention.tokens)
        for match in matches
        if mention.overlaps(match.tokens)
    )
