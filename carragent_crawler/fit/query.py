"""The criteria in a query's words: "boulangerie Sherbrooke" holds a trade and an area."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from carragent_crawler.fit.places import LONGEST_NAME, POSTAL_CODE, gazetteer, place_key
from carragent_crawler.fit.trades import concepts
from carragent_crawler.fit.words import WORDS, words

_PREPOSITIONS = {"à", "around", "autour", "in", "near", "près", "pres", "proche", "région"}
_TOWN_SHAPE = re.compile(r"(saint|sainte|san|santa|mont|lac|val|fort) \w|\w{3,}(ville|bourg|burg)$")


@dataclass(frozen=True)
class Criteria:
    keywords: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()


@lru_cache(maxsize=256)
def read_query(query: str, towns: frozenset[str] = frozenset()) -> Criteria:
    """`towns` holds the keys of towns to recognise besides the built-in ones."""
    tokens, excludes = [], []
    for token in re.findall(r'-"[^"]+"|[^\s,;()"«»“”]+,?', query):
        if re.match(r"-?\w+:\S", token):  # a search operator, such as site:.ca
            continue
        if re.fullmatch(r"\d\d?(er|e|[eè]me),?", token):  # a district, as in Paris 11e
            continue
        if token.startswith("-"):
            excludes.append(token.strip('-",'))
        elif words(token):
            tokens.append(token)

    spans = _places(tokens, towns)
    taken = {index for span in spans for index in span}
    trade = " ".join(token for index, token in enumerate(tokens) if index not in taken)
    return Criteria(
        keywords=tuple(filter(None, map(_trimmed, re.split(r"(?i) (?:or|ou) |, ", trade)))),
        areas=tuple(" ".join(tokens[span.start : span.stop]).strip(",") for span in spans),
        excludes=tuple(filter(None, excludes)),
    )


def _places(tokens: Sequence[str], towns: Collection[str]) -> list[range]:
    known = gazetteer()
    spans: list[range] = []
    has_town = False
    last = sum(not POSTAL_CODE.fullmatch(token) for token in tokens)
    start = 0
    while start < len(tokens):
        follows_place = bool(spans) and spans[-1].stop == start
        for stop in range(min(len(tokens), start + LONGEST_NAME), start, -1):
            typed = " ".join(tokens[start:stop]).strip(",")
            key = place_key(typed)
            # "IN", "OR" and "on" are words too, so a code has to close the query.
            is_region = key in known.regions and (
                len(key) > 2
                or key == "qc"
                or (start and stop >= last and (follows_place or typed.isupper()))
            )
            is_town = any(
                name in towns or name in known.towns for name in (key, key.removesuffix(" city"))
            )
            is_wider = is_region or bool(POSTAL_CODE.fullmatch(typed))
            if is_town or is_wider:
                joins = follows_place and (is_wider or not has_town)
                spans.append(range(spans.pop().start if joins else start, stop))
                has_town |= not is_wider
                start = stop - 1
                break
        start += 1

    if not has_town:
        end = spans[-1].start if spans else len(tokens)
        if (guess := _unknown_town(tokens[:end])) is not None:
            spans = [span for span in spans[:-1] if span.stop <= guess] + [
                range(guess, spans[-1].stop if spans else end)
            ]
    return spans


def _unknown_town(tokens: Sequence[str]) -> int | None:
    """Where the last words start to look like a town: by a preposition, a capital or a shape."""
    for start in range(max(1, len(tokens) - LONGEST_NAME), len(tokens)):
        first, rest = tokens[start], " ".join(tokens[start:])
        ideas = concepts(rest)
        before = concepts(" ".join(tokens[:start]))
        # A cut through a trade's name, as in "Real Estate", leaves more ideas than there were.
        if not ideas or not before or len(before + ideas) > len(concepts(" ".join(tokens))):
            continue
        if first.lower() in WORDS["stop"] and first.lower() not in ("la", "le", "les"):
            continue
        if _TOWN_SHAPE.match(place_key(rest)):
            return start
        if any(idea.is_trade or idea.weight < 1 for idea in ideas):
            continue
        lead = {token.lower() for token in tokens[max(0, start - 2) : start]}
        introduced = tokens[start - 1].lower() in _PREPOSITIONS or (
            "de" in lead and not lead.isdisjoint(_PREPOSITIONS)
        )
        if introduced and words(first)[0] not in WORDS["nowhere"]:
            return start
        # Where every word has a capital, it takes a known trade to tell the rest from it.
        telling = tokens[0].islower() or any(idea.is_trade for idea in before)
        if telling and _is_proper(first, tokens[-1]):
            return start
    return None


def _is_proper(*tokens: str) -> bool:
    """Capitalised as a town is, unlike "WordPress" or "HVAC"."""
    return all(re.split(r"\W", token)[0].istitle() for token in tokens)


def _trimmed(phrase: str) -> str:
    """Without the little words that led to a place."""
    tokens = phrase.strip(",").split()
    dangling = WORDS["stop"] | {"area", "region", "secteur"}
    while tokens and dangling.issuperset(words(tokens[-1])):
        tokens.pop()
    while tokens and dangling.issuperset(words(tokens[0])):
        del tokens[0]
    return " ".join(tokens).strip(",")
