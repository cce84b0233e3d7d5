"""Each name of a trade on a page, and whom it stands for there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from carragent_crawler.common.folding import fold
from carragent_crawler.common.remembering import remembered
from carragent_crawler.fit.site_trades import beside, cues
from carragent_crawler.fit.site_trades.headlines import (
    is_a_complement,
    is_a_qualifier,
    is_in_a_headline,
    is_one_firm,
)
from carragent_crawler.fit.site_trades.page_terms import PageTerms, Part
from carragent_crawler.fit.site_trades.roles import NO_CLAIM, Context, Role
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.catalogue import BUSINESS_TERMS
from carragent_crawler.knowledge.trades.terms import AND, PAUSE, TOKEN, singular, term
from carragent_crawler.knowledge.trades.trade import Name

_TERMS_FOR_GOODS = 5
_PASTIMES = ("sports_and_recreation", "education", "arts_and_entertainment")


class Mention(NamedTuple):
    """A name of a trade, where it stands."""

    trade: str
    text: PageTerms
    start: int
    end: int
    role: Role
    is_sure: bool  # False for an everyday word, a product or a family name, on its own
    is_plural: bool
    part: Part

    @property
    def stands_alone(self) -> bool:
        return self.text.terms[self.start - 1] == self.text.terms[self.end] == PAUSE

    @property
    def wording(self) -> tuple[str, ...]:
        return tuple(self.text.terms[self.start : self.end])


def is_plural(written: Sequence[str], names: Sequence[Name]) -> bool:
    """Whether these tokens have an ending that the name lacks. "Chambre d'hôtes" is singular."""
    plurals = sum(map(_ends_in_plural, written))
    in_names = (sum(map(_ends_in_plural, TOKEN.findall(name.text))) for name in names)
    return plurals > 0 and plurals > max(in_names)


def names_several(text: PageTerms, start: int, end: int, names: Sequence[Name]) -> bool:
    """Whether a name stands for several businesses: "hotels", or "roofing companies"."""
    written = text.written[start : end + (text.terms[end] in BUSINESS_TERMS)]
    return any(name.is_sure for name in names) and is_plural(written, names)


@lru_cache(maxsize=4096)
def _ends_in_plural(token: str) -> bool:
    word = fold(token)
    return singular(word) != word and bool(term(token))


@remembered
def mentions_in(text: PageTerms) -> list[Mention]:
    return list(_mentions(text))


def _mentions(text: PageTerms) -> Iterator[Mention]:
    last_end, last_role = -beside.CLAUSE, Role.UNSAID
    starting_at = {start: names for start, _, names in text.names}
    ending_at = {end: names for _, end, names in text.names}
    for start, end, names in text.names:
        before, part = beside.clause_before(text.terms, start), text.part_at(start)
        context = Context(
            before=before,
            after=beside.terms_after(text, end),
            is_plural=is_plural(text.written[start:end], names),
            is_sure=any(name.is_sure for name in names),
            is_a_pastime=vocabulary().family(names[0].trade) in _PASTIMES,
            is_work=not beside.has_premises(names[0].trade),
            is_french=any(name.language == "fr" for name in names),
            is_in_a_menu=part is Part.MENU,
            follows_a_name=start - len(before) < last_end,
        )
        leading, following = ending_at.get(start, ()), starting_at.get(end, ())
        is_a_subject = (context.is_french and beside.speaks_for_a_trade(leading)) or (
            "en" in text.languages and beside.names_the_customers(names, following)
        )
        if context.follows_a_name and AND not in text.terms[last_end:start]:
            is_a_subject |= beside.is_a_speciality(ending_at[last_end], names)
        if beside.is_a_landmark(text, last_end, start):
            role = Role.OTHERS
        elif last_role in NO_CLAIM and beside.is_next_in_list(text, last_end, start):
            role = last_role
        elif is_a_subject:
            role = Role.CUSTOMERS if context.is_plural else Role.SUBJECT
        elif context.is_plural and beside.heads_a_list_of_customers(text, start):
            role = Role.CUSTOMERS
        else:
            role = context.role()
        if role is Role.UNSAID and is_in_a_headline(text, start, end):
            is_topic = (
                (context.is_plural and context.is_sure and not is_one_firm(text, start, end))
                or is_a_complement(text, start)
                or (not following and is_a_qualifier(text, end, names))
            )
            role = Role.TOPIC if is_topic else role
        elif role is Role.UNSAID and part is not Part.NAME:
            role = Role.PASSING if _is_in_passing(text, start, end, names, context) else role
        last_end, last_role = end, role
        for trade, is_sure in _meanings(text, start, end, names).items():
            yield Mention(trade, text, start, end, role, is_sure, context.is_plural, part)


def _is_in_passing(
    text: PageTerms, start: int, end: int, names: Sequence[Name], context: Context
) -> bool:
    """Work is named anywhere in a sentence ("we repair roofs"), so only people and places count."""
    is_a_person = text.terms[end - 1].endswith(cues.written("names.person_endings"))
    is_a_firm = not BUSINESS_TERMS.isdisjoint(text.terms[start:end])
    if not (is_a_person or is_a_firm or beside.has_premises(names[0].trade)):
        return False
    if context.heads_its_clause():
        return False
    if context.is_plural or context.is_anyones():
        return True
    # An owner too says "les chambres de l'hôtel", but a supplier has named its goods before.
    is_late = start - text.span_at(start)[0] >= _TERMS_FOR_GOODS
    return is_late and (_follows_of(text, start) or is_a_qualifier(text, end, names))


def _follows_of(text: PageTerms, start: int) -> bool:
    return text.skipped_before(start).partition(" ")[0] in cues.written("before_a_name.of")


def _meanings(text: PageTerms, start: int, end: int, names: Sequence[Name]) -> dict[str, bool]:
    """The trades that a name may stand for here, and whether it surely does."""
    # "Magasin de pneus" and "tire shop" are businesses, and "professional interior" is none.
    leads = "fr" in text.languages and text.terms[start - 1] in BUSINESS_TERMS
    is_business = leads or text.terms[end] in BUSINESS_TERMS
    is_family_name = (
        end - start == 1
        and text.terms[start] in cues.words("names.family")
        and text.written[start][0].isupper()
    )
    # Unless it starts a name, French "camping" is only a pastime on an English page.
    is_lone_word = end - start == 1 and text.written[start].islower()
    meanings: dict[str, bool] = {}
    for name in names:
        # An everyday word means something else in the other language: "location", "tire".
        if name.is_sure or name.language in text.languages:
            is_borrowed = is_lone_word and name.language not in text.languages
            # "Carpet services" are no carpet store.
            is_work = text.terms[end] == "service" and vocabulary()[name.trade].sector == "shops"
            is_sure = name.is_sure or (is_business and not is_work)
            is_sure &= not (is_family_name or is_borrowed)
            meanings[name.trade] = meanings.get(name.trade, False) or is_sure
    return meanings
