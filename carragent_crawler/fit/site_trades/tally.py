"""What the pages say for each trade, in points."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from carragent_crawler.fit.site_trades import cues
from carragent_crawler.fit.site_trades.mentions import Mention, mentions_in
from carragent_crawler.fit.site_trades.page_terms import PageTerms, Part
from carragent_crawler.fit.site_trades.roles import NO_CLAIM, NOT_THE_OWNER, Role
from carragent_crawler.knowledge.trades import vocabulary

# What a name is worth, by where it stands on the home page or the page that was found.
WEIGHTS = {
    Part.NAME: 1.0,
    Part.TITLE: 0.9,
    Part.DESCRIPTION: 0.7,
    Part.MAIN_HEADING: 0.7,
    Part.OPENING: 0.6,
    Part.HEADING: 0.35,
    Part.MENU: 0.3,
    Part.TEXT: 0.2,
    Part.FOOTER: 0.15,
    Part.COMMENT: 0.05,
}
PROMINENT = WEIGHTS[Part.DESCRIPTION]
USUAL_TEXT = 128  # terms
_HEADLINES = (Part.NAME, Part.TITLE, Part.MAIN_HEADING)
_MOST_ON_OTHER_PAGES = 0.4
# What "notre boulangerie" and "est une boulangerie" are worth, wherever they stand.
_LEAST_BY_ROLE = {Role.OURS: 0.6, Role.INTRODUCED: 0.45, Role.SPECIALITY: 0.45}
_PLURAL_SHARE = 0.6  # "des boulangeries" are usually other people's
_UNSURE_SHARE = 0.7
_REPEATS = (1, 0.4, 0.25, 0.15, 0.1)  # each further line that names the trade adds less
_WORD, _PROMINENT_WORD = 0.22, 0.3
_MOST_FOR_WORDS = 1.5


class Place(NamedTuple):
    """A term of a page, and what it is worth there."""

    weight: float
    text: PageTerms
    at: int

    @property
    def part(self) -> Part:
        return self.text.part_at(self.at)


@dataclass
class Tally:
    """What speaks for one trade."""

    names: list[Place] = field(default_factory=list)
    unsure_names: list[Place] = field(default_factory=list)
    prominence: float = 0  # the weight of the best of `names`
    unsure_prominence: float = 0
    wordings: set[tuple[str, ...]] = field(default_factory=set)  # the distinct names used
    words: dict[tuple[str, ...], Place] = field(default_factory=dict)
    roles: set[Role] = field(default_factory=set)  # those that its names have
    as_customers: float = 0  # the weight of the best line that names it as the owner's customers
    is_addressed: bool = False  # the first lines say "for bakeries"
    is_addressed_in_title: bool = False  # and so does its title
    has_a_singular: bool = False  # "boulangerie", and not only "boulangeries"
    is_claimed: bool = False  # by the owner's name or title, or by "est une boulangerie"
    is_signed: bool = False  # by what only its owner would write: its name, or "notre boulangerie"

    @property
    def is_sold_to(self) -> bool:
        """Whether the site says "for bakeries" at least as loudly as it says "bakery"."""
        loudest = max(WEIGHTS[Part.OPENING], self.prominence, self.unsure_prominence)
        # The everyday word of "Fitness Dépôt" proves nothing, without words of the trade.
        is_its_own = self.is_signed and bool(self.names or self.words.keys() - self.wordings)
        return self.as_customers >= loudest or (self.is_addressed and not is_its_own)

    @property
    def is_topic(self) -> bool:
        """Whether a title has it, but as what the page is about."""
        return Role.TOPIC in self.roles

    @property
    def is_only_spoken_of(self) -> bool:
        """Whether the pages name it as a reporter would, and never as the owner's."""
        is_anyones = bool(self.names) and not self.has_a_singular
        return (self.is_topic or is_anyones) and not self.is_claimed

    @property
    def is_only_in_passing(self) -> bool:
        """An owner that names its trade at all puts it first somewhere. A supplier never does."""
        return bool(self.roles) and self.roles <= NO_CLAIM

    @property
    def is_in_headline(self) -> bool:
        """Whether the name, the title, the description or the main heading has it."""
        return any(WEIGHTS[place.part] >= PROMINENT for place in self.names + self.unsure_names)

    @property
    def is_in_owners_name(self) -> bool:
        """As in "Boulangerie Mie". The everyday word of "Dental Dash" doesn't count."""
        return any(place.part is Part.NAME for place in self.names)

    @property
    def word_points(self) -> float:
        return min(_MOST_FOR_WORDS, sum(place.weight for place in self.words.values()))

    @property
    def prominent_words(self) -> int:
        return sum(place.weight > _WORD for place in self.words.values())

    @property
    def name_points(self) -> float:
        if not self.wordings:  # most trades have only a word or two, by chance
            return 0
        best_of_line: dict[str, float] = {}
        for place in self.names + self.unsure_names:
            line = place.text.line_at(place.at).text
            best_of_line[line] = max(place.weight, best_of_line.get(line, 0))
        weights = sorted(best_of_line.values(), reverse=True)
        return sum(weight * share for weight, share in zip(weights, _REPEATS, strict=False))


class Tallies(defaultdict[str, Tally]):
    """The tally of each trade that a site's pages name or have words of."""

    def __init__(self) -> None:
        super().__init__(Tally)
        self.length = 0  # in terms
        self.has_a_voice = False  # a page says "we", or offers its services
        self.shop_phrases = 0  # such as "add to cart", on its front page

    @property
    def is_short(self) -> bool:
        return self.length <= USUAL_TEXT

    @property
    def addresses_a_trade(self) -> bool:
        return any(tally.is_addressed for tally in self.values())

    def count(self, text: PageTerms, is_front: bool) -> None:
        """Adds a page. A front page says more of the owner than a contact page does."""
        self.length += len(text.terms)
        self.has_a_voice |= text.says_we or text.speaks_as_a_seller or text.has_a_sellers_menu
        if is_front:
            self.shop_phrases = max(self.shop_phrases, len(text.found("page").get("shop", ())))
        most = 1 if is_front else _MOST_ON_OTHER_PAGES
        for mention in mentions_in(text):
            self.count_name(mention, most)
        for start, end, trades in text.trade_words:
            is_prominent = min(most, WEIGHTS[text.line_at(start).part]) >= PROMINENT
            weight = (_PROMINENT_WORD if is_prominent else _WORD) / math.sqrt(len(set(trades)))
            for trade in trades:
                words, word = self[trade].words, tuple(text.terms[start:end])
                if word not in words or words[word].weight < weight:
                    words[word] = Place(weight, text, start)

    def count_name(self, mention: Mention, most: float) -> None:
        tally = self[mention.trade]
        weight = min(most, WEIGHTS[mention.part])
        # Lower down, "l'Ordre des avocats" or "matériel de sonorisation" is often the owner's own.
        if mention.role is Role.CUSTOMERS or (mention.role is Role.SUBJECT and weight >= PROMINENT):
            tally.as_customers = max(tally.as_customers, weight)
        if mention.role is Role.READER:  # as loud as the first lines
            tally.as_customers = max(tally.as_customers, min(most, WEIGHTS[Part.OPENING]))
        if mention.role is Role.CUSTOMERS and mention.is_plural and mention.is_sure:
            tally.is_addressed_in_title |= mention.part in _HEADLINES and weight >= PROMINENT
            for trade in (mention.trade, *vocabulary().ancestors(mention.trade)[:1]):
                self[trade].is_addressed |= weight >= WEIGHTS[Part.OPENING]
        tally.roles.add(mention.role)
        if mention.role is Role.TOPIC:
            weight = WEIGHTS[Part.HEADING]
        tally.is_claimed |= mention.role in _LEAST_BY_ROLE or weight >= WEIGHTS[Part.TITLE]
        if mention.role in NOT_THE_OWNER:
            return
        is_in_name = mention.part is Part.NAME and mention.role is Role.UNSAID
        is_in_name &= not (mention.is_plural and mention.is_sure)  # "Restaurants Canada"
        tally.is_signed |= is_in_name or (mention.role is Role.OURS and mention.is_sure)
        is_everyday = not mention.is_sure and mention.wording in cues.phrases("names.everyday")
        if is_everyday and (weight < PROMINENT or mention.stands_alone):  # "Galerie | Salon Roy"
            return
        is_landmark = mention.wording in cues.phrases("names.landmarks")
        if is_landmark and mention.part not in _HEADLINES and mention.role is not Role.OURS:
            weight = min(weight, WEIGHTS[Part.TEXT])
        elif mention.is_sure and mention.part is not Part.COMMENT:
            weight = max(weight, _LEAST_BY_ROLE.get(mention.role, 0))
        is_unsaid = mention.role in (Role.UNSAID, Role.PASSING)
        is_anyones = mention.is_plural and mention.is_sure and is_unsaid
        tally.has_a_singular |= mention.is_sure and not is_anyones
        if is_anyones and weight < WEIGHTS[Part.TITLE]:
            weight *= _PLURAL_SHARE
        tally.wordings.add(mention.wording)
        if mention.is_sure:
            tally.names.append(Place(weight, mention.text, mention.start))
            tally.prominence = max(tally.prominence, weight)
        else:
            weight *= _UNSURE_SHARE
            tally.unsure_names.append(Place(weight, mention.text, mention.start))
            tally.unsure_prominence = max(tally.unsure_prominence, weight)
