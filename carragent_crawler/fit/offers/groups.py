"""Cuts an offer into the members of its list, and finds the head of each.

In "étiquettes de bière", labels are the head, and so are sold. Beer is only their object. French
puts the head first, and English puts it last.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from carragent_crawler.fit.offers.matching import Match
from carragent_crawler.fit.offers.mentions import Mention
from carragent_crawler.fit.offers.tokens import Token
from carragent_crawler.fit.word_forms import WORDS
from carragent_crawler.knowledge.buyers import OfferKind

KindMatch = Match[OfferKind]

_SOFTWARE_VENDORS = "software_development"
_OF = frozenset(("a", "d", "de", "en"))
_SAY_NOTHING = WORDS["filler"] | WORDS["action"] | WORDS["goods"]


@dataclass(frozen=True)
class Group:
    """One member of the list of what is sold, such as "nettoyage de camions"."""

    words: list[Token]
    matches: list[KindMatch]
    mentions: list[Mention]
    language: str

    @cached_property
    def head(self) -> KindMatch | None:
        matches = [each for each in self.matches if is_sure(each)] or self.matches
        if not matches:
            return None
        if self.language == "fr" or matches[0].tokens[0].before in WORDS["subject"]:
            return matches[0]
        # Of a list that shares its head, only the last member has it.
        last = [each for each in matches if each.tokens[0].group == matches[-1].tokens[0].group]
        compound = [each for each in last if each.tokens[0].chunk == last[0].tokens[0].chunk]
        return max(compound, key=lambda match: match.tokens[-1].index)

    @property
    def is_of_supplies(self) -> bool:
        """Whether the true head is a word such as "fournitures", as in "plumbing supplies"."""
        nouns = (word for word in self.unmatched if word.before not in WORDS["subject"])
        supplies = [word for word in nouns if word.term in WORDS["supplies"]]
        return bool(supplies) and (not self.head or self._leads(supplies[0], anchor(self.head)))

    @property
    def is_of_a_tool(self) -> bool:
        """Whether a trade beside the head is the one that uses it: "towing dispatch software"."""
        if not self.head:
            return False
        return self.head.entry.is_tool or _SOFTWARE_VENDORS in self.head.entry.sellers[:1]

    @property
    def has_unknown_head(self) -> bool:
        """Whether the true head may be a word that the catalogue lacks: "chariots de ménage"."""
        said = [word for word in self.unmatched if word.term not in _SAY_NOTHING]
        head = self.head
        return head is not None and any(self._leads(word, anchor(head)) for word in said)

    @property
    def key_words(self) -> list[Token]:
        """What is done, and to what: "collecte" and "huiles", in "collecte d'huiles usées"."""
        actions = [word for word in self.words if word.term in WORDS["action"]]
        nouns = [word for word in self.words if word.term not in _SAY_NOTHING]
        compound = [word for word in nouns if word.chunk == nouns[0].chunk]
        return actions + (compound[:1] if self.language == "fr" else compound[-1:])

    def stands_alone(self, mention: Mention) -> bool:
        """Whether a trade's name is the head, as in "ébéniste à mon compte"."""
        sells_goods = any(word.term in WORDS["goods"] for word in self.words)
        if mention.is_sector or mention.is_plural or sells_goods:
            return False
        if self.head:
            return self.language == "fr" and mention.tokens[0].index < self.head.tokens[0].index
        said = [w for w in self.words if w.term not in WORDS["filler"] or w in mention.tokens]
        last_of_compound = [word for word in said if word.chunk == said[0].chunk][-1]
        return (said[0] if self.language == "fr" else last_of_compound) in mention.tokens

    def qualifies_the_head(self, match: KindMatch) -> bool:
        """As in "greenhouse film" and "batteries de chariots"."""
        if not self.head or self.head.entry.is_broad or match.entry.is_broad or not is_sure(match):
            return False
        return self.is_beside_head(match)

    def is_beside_head(self, other: KindMatch | Mention) -> bool:
        """Whether it says what sort the head is, and not how it comes: "kombucha en fût"."""
        if not self.head:
            return False
        first, second = (self.head, other) if self.language == "fr" else (other, self.head)
        is_next = first.tokens[-1].index + 1 == second.tokens[0].index
        return is_next and second.tokens[0].before not in WORDS["manner"]

    def goes_on_in(self, other: "Group") -> bool:
        """As "étiquettes de bière" does in "et de vin", or "coffee" in "and tea packaging"."""
        if not self.head or self.words[0].sentence != other.words[0].sentence:
            return False
        if self.language == "fr":
            last = self.words[-1]
            ends_in_object = last not in self.head.tokens and last.chunk > anchor(self.head).chunk
            return ends_in_object and other.words[0].before in _OF
        if other.is_of_supplies and other.matches:  # "drywall and insulation supplies"
            return len(self.words) == len(self.head.tokens)
        is_for_goods = len(other.matches) > 1 and bool(other.matches[0].entry.makers)
        shares_head = is_for_goods and other.head is not None and other.head.entry.is_broad
        return shares_head and bool(self.head.entry.makers)

    def joined(self, other: "Group") -> "Group":
        return Group(
            self.words + other.words,
            self.matches + other.matches,
            self.mentions + other.mentions,
            self.language,
        )

    @cached_property
    def unmatched(self) -> list[Token]:
        taken = {token for match in self.matches for token in match.tokens}
        return [word for word in self.words if word not in taken]

    def _leads(self, word: Token, other: Token) -> bool:
        """Whether the first word is the head, and the other says more about it."""
        if word.chunk == other.chunk and self.language == "en":
            return word.index > other.index
        return word.index < other.index


def split_groups(
    tokens: Sequence[Token],
    matches: Sequence[KindMatch],
    mentions: Sequence[Mention],
    language: str,
) -> list[Group]:
    """The groups of the words that are not about the audience."""
    groups: list[Group] = []
    sold = (token for token in tokens if not token.in_audience)
    for _, members in groupby(sold, key=lambda token: token.group):
        words = list(members)
        group = Group(
            words,
            [match for match in matches if anchor(match) in words],
            [mention for mention in mentions if mention.tokens[0] in words],
            language,
        )
        while groups and groups[-1].goes_on_in(group):
            group = groups.pop().joined(group)
        groups.append(group)
    return groups


def anchor(match: KindMatch) -> Token:
    """The word that places a match in its group. A verb may be shared with other groups."""
    outside = [token for token in match.tokens if not token.in_audience] or list(match.tokens)
    return next((token for token in outside if token.term not in WORDS["action"]), outside[0])


def is_sure(match: KindMatch) -> bool:
    """False for a lone word of the same family, and for what is often said in passing."""
    return not match.entry.is_vague and (match.is_exact or len(match.tokens) > 1)
