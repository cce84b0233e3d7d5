"""The words of a query, and those among them that frame a place: "à moins de 30 km de"."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from carragent_crawler.common.folding import words
from carragent_crawler.fit.areas.area import NEAR_KM
from carragent_crawler.knowledge.languages import by_language, terms

_KM_PER_MILE = 1.609
_KM_PER_HOUR = 60
_LONGEST_PHRASE = 4  # tokens
_TOKEN = re.compile(
    r"""
      \+? (?P<amount> \d{1,4} (?:[.,]\d)? ) [ -]?     # "30 km", "+20-mile". A minute is 1 km.
      (?: kms? | kilom[eè]t\w+ | min(?:utes?)? | (?P<miles> mi | mill?es? ) ) \b \.?
    | \b (?P<hours> [1-3] | une | an | one ) [ ]?     # "1 h de", "an hour from", but not "24 h"
      (?: h | heures? | hours? ) (?= [ ] (?: d[eu'’] | autour | from | of ) )
    | \b [a-z]\d[a-z] [ -]? \d[a-z]\d \b              # "J1H 1P5"
    | \d+ h? / \d+                                    # "24/24" is no department
    | \b d['’]                                        # of "près d'Ottawa"
    | \w [^\s,;:()/"«»“”+!?]*                         # hyphens bind: "Aix-en-Provence"
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    text: str
    plain: str  # folded
    start: int
    end: int
    km: float | None  # if it is a distance


@dataclass
class Frame:
    """The words on one side of a place, and what they say of it."""

    edge: int  # the index of its first token if it comes before, or just past its last if after
    roles: set[str]  # the names of the lists in `areas.toml` that its words are in
    km: float | None = None

    @property
    def radius_km(self) -> float | None:
        return self.km or (NEAR_KM if "near" in self.roles else None)


def tokenize(text: str) -> list[Token]:
    return [
        Token(match[0], words(match[0]), match.start(), match.end(), _km(match))
        for match in _TOKEN.finditer(text)
    ]


def frame_before(tokens: list[Token], start: int, limit: int) -> Frame:
    """What leads to the place at `start`, looking back no further than `limit`."""
    frame = Frame(start, set())
    while frame.edge > limit:
        if km := tokens[frame.edge - 1].km:
            frame.edge, frame.km = frame.edge - 1, km
            continue
        for first in range(max(limit, frame.edge - _LONGEST_PHRASE), frame.edge):
            if role := _roles("before").get(_phrase(tokens[first : frame.edge])):
                frame.edge = first
                frame.roles.add(role)
                break
        else:
            break
    return frame


def frame_after(tokens: list[Token], end: int) -> Frame:
    """What follows the place that stops at `end`: "et ses environs", "dans un rayon de 30 km"."""
    frame, index = Frame(end, set()), end
    while index < len(tokens):
        if km := tokens[index].km:
            index += 1
            if index < len(tokens) and is_link(tokens[index]) and tokens[index].plain != "radius":
                break  # "30 km de" leads to the next place
            frame.edge, frame.km = index, km
            continue
        for stop in range(min(len(tokens), index + _LONGEST_PHRASE), index, -1):
            if role := _roles("after").get(_phrase(tokens[index:stop])):
                index = stop
                # "Laval centre" ends there, but "Laval centre dentaire" goes on to a trade.
                if role == "near" or (role == "at" and stop == len(tokens)):
                    frame.edge = stop
                    frame.roles.add(role)
                break
        else:
            break
    return frame


def is_link(token: Token) -> bool:
    return _roles("before").get(token.plain) == "link"


def is_conjunction(token: Token) -> bool:
    return token.plain in terms("areas", "between.places")


@cache
def _roles(side: str) -> dict[str, str]:
    return {
        phrase: role
        for language in by_language("areas").values()
        for role, phrases in language[side].items()
        for phrase in phrases
    }


def _phrase(tokens: list[Token]) -> str:
    return " ".join(token.plain for token in tokens)


def _km(match: re.Match[str]) -> float | None:
    if hours := match["hours"]:
        return _KM_PER_HOUR * (int(hours) if hours.isdigit() else 1)
    if not match["amount"]:
        return None
    return float(match["amount"].replace(",", ".")) * (_KM_PER_MILE if match["miles"] else 1)
