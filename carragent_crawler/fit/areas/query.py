"""A typed text, searched word by word for the places in it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from carragent_crawler.fit.areas import phrases
from carragent_crawler.fit.areas.area import Area
from carragent_crawler.fit.areas.belief import Belief, Clues, belief_in, is_plausible
from carragent_crawler.fit.areas.mentions import Mention, mention_at
from carragent_crawler.fit.areas.namesakes import likeliest, other_likely_towns
from carragent_crawler.fit.areas.phrases import Frame, Token
from carragent_crawler.knowledge.places import gazetteer, postal_codes
from carragent_crawler.knowledge.places.gazetteer import Name
from carragent_crawler.knowledge.places.keys import ARTICLES
from carragent_crawler.knowledge.places.locating import main_country

_MOST_TOKENS = 120  # what follows them is left in the rest
_LOOSE_PUNCTUATION = re.compile(r"[\s,;:/+–-]+$|^[\s,;:/+–]+|\(\s*\)|[\"«“]\s*[\"»”]")


class Found(NamedTuple):
    """A place, and the words of the text that stand for it."""

    area: Area
    belief: Belief
    start: int  # token indexes, with its frames
    end: int
    is_plausible: bool = True  # as a whole text; a foreign village is not, unless it is qualified


class Query:
    """Finds the places in a text, and gives what is left without them."""

    def __init__(self, text: str, country: str, is_word: Callable[[str], bool] | None) -> None:
        self.text = unicodedata.normalize("NFC", text)
        self.tokens = phrases.tokenize(self.text)[:_MOST_TOKENS]
        self.territory = country.upper()
        self.country = main_country(country)
        self.is_word = is_word

    def places(self) -> Iterator[Found]:
        start = limit = 0
        while start < len(self.tokens):
            found = self.place_at(start, limit)
            if found and found.belief and not self._is_operator(self.tokens[start]):
                yield found
                start = limit = found.end
            else:
                start += 1

    def place_at(self, start: int, limit: int) -> Found | None:
        if not (mention := mention_at(self.text, self.tokens, start, self.country)):
            return None
        before = phrases.frame_before(self.tokens, start, limit)
        after = phrases.frame_after(self.tokens, mention.end)
        radius = before.km or after.radius_km or before.radius_km
        typed = self._typed(before.edge, after.edge)
        if mention.code:
            area = _postal_area(typed, mention, radius)
            is_last = after.edge == len(self.tokens)
            is_whole = len(mention.code) >= (3 if mention.code_country in ("CA", "GB") else 4)
            is_sure = bool(mention.names) or (is_whole and (is_last or bool(before.roles)))
            return Found(area, Belief.SURE if is_sure else Belief.NONE, before.edge, after.edge)

        roles = before.roles | after.roles
        # "À Québec" and "près de Québec" are the town. "Au Québec" is the province.
        if radius or self._typed(before.edge, start).lower().split()[-1:] in (["à"], ["a"]):
            roles = roles | {"town"}
        name = likeliest(mention.names, self.territory, roles)
        if name.town:
            is_cut = name.kind == "short" or name.spelling.isupper()  # "Aix", "MTL"
            area = Area(
                typed,
                name.town.name if is_cut else name.spelling,
                name.country,
                town=name.town,
                radius_km=radius,
                namesakes=other_likely_towns(name, mention.names),
            )
        else:
            region = gazetteer.region(name.region_id)
            spelling = region.name if name.kind == "code" else name.spelling
            area = Area(typed, spelling, name.country, region=region)
        clues = self._clues(mention, before, after, name)
        belief = belief_in(name, clues, self.country)
        return Found(
            area,
            belief,
            before.edge,
            after.edge,
            is_plausible(name, mention.is_qualified, self.country),
        )

    def is_listed(self, place: Found, places: list[Found]) -> bool:
        """Whether only a comma or a conjunction parts it from another place."""
        return any(
            self._are_listed(*sorted((place, other), key=lambda each: each.start))
            for other in places
            if other is not place
        )

    def without(self, places: list[Found]) -> str:
        pieces, position = [], 0
        for previous, place in zip([None, *places], places, strict=False):
            if not (previous and self._are_listed(previous, place)):
                pieces.append(self.text[position : self.tokens[place.start].start].rstrip(" ("))
            position = self.tokens[place.end - 1].end
            position += self.text.startswith(")", position)
        rest = " ".join(" ".join([*pieces, self.text[position:]]).split())
        return _LOOSE_PUNCTUATION.sub("", rest).strip() if places else self.text

    def without_lead(self) -> str:
        """The text without the "près de" that it may start with."""
        for start in reversed(range(len(self.tokens))):
            frame = phrases.frame_before(self.tokens, start, limit=0)
            if frame.edge == 0 and frame.roles != {"link"}:
                return self.text[self.tokens[start].start :]
        return self.text

    def _are_listed(self, first: Found, second: Found) -> bool:
        if between := self.tokens[first.end : second.start]:
            return all(map(phrases.is_conjunction, between))
        return "," in self.text[self.tokens[first.end - 1].end : self.tokens[second.start].start]

    def _clues(self, mention: Mention, before: Frame, after: Frame, meant: Name) -> Clues:
        name = self.tokens[mention.start : mention.name_end]
        others = self.tokens[: mention.start] + self.tokens[mention.end :]
        following = self.tokens[after.edge : after.edge + 1]
        is_framed = before.radius_km or after.radius_km or before.roles & {"town", "region"}
        # "En" and "dans" lead to regions: "en ligne" is not the town of Ligné.
        is_inside = "in" in before.roles and not meant.town_name
        article = name[0].plain if len(name) > 1 and name[0].plain in ARTICLES else None
        return Clues(
            is_explicit=bool(mention.is_qualified or is_framed),
            is_introduced=is_inside or "at" in before.roles,
            is_inside=is_inside,
            has_its_article=meant.spelling.lower().startswith(f"{article} "),
            is_linked=before.roles == {"link"},
            has_capital=mention.start > 0
            and any(not token.text.islower() and token.text[0].isalpha() for token in name)
            and any(token.text.islower() for token in others),
            is_last=all(map(phrases.is_conjunction, following))
            or "," in self.text[self.tokens[after.edge - 1].end : following[0].start],
            is_trade=bool(name and self.is_word and self.is_word(self._typed_of(name))),
        )

    def _is_operator(self, token: Token) -> bool:
        """Whether it belongs to "-laval" or "site:laval.ca", which a search engine reads."""
        return bool(re.search(r'(?:(?:^|\s)-"?|\w:\.?)$', self.text[: token.start][-3:]))

    def _typed(self, start: int, end: int) -> str:
        text = self._typed_of(self.tokens[start:end])
        return f"{text})" if text.count("(") > text.count(")") else text

    def _typed_of(self, tokens: list[Token]) -> str:
        return self.text[tokens[0].start : tokens[-1].end] if tokens else ""


def _postal_area(typed: str, mention: Mention, radius: float | None) -> Area:
    code, country = mention.code, mention.code_country
    served = postal_codes.served_by(country, code)
    if country == "CA" and served and not (postal_codes.is_rural(code) and served[0].code == code):
        code = code[: postal_codes.DISTRICT_LENGTH]  # in town, a whole code is only one block
    is_wide = postal_codes.is_rural(code) and len(code) <= postal_codes.DISTRICT_LENGTH
    name = served[0].town.name if served and not is_wide else code
    return Area(typed, name, country, postal_prefix=code, radius_km=radius)
