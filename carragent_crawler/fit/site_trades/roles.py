"""Whom the name of a trade stands for, by the words around it."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from carragent_crawler.fit.site_trades import cues
from carragent_crawler.knowledge.trades.catalogue import BUSINESS_TERMS
from carragent_crawler.knowledge.trades.terms import AND, PAUSE

_REACH_OF_FOR = 3  # "for small independent bakeries"
_DIGITS_OF_A_CROWD = 3  # "900", and the end of "4,000", but no year


class Role(StrEnum):
    """Whom a name stands for."""

    OURS = "ours"  # "notre boulangerie", which only the owner says
    INTRODUCED = "introduced"  # "Mie est une boulangerie", which a journalist says too
    SPECIALITY = "speciality"  # "we specialize in landscaping"
    UNSAID = "unsaid"
    TOPIC = "topic"  # in a title that is about something else: "Nappes de restaurant"
    SUBJECT = "subject"  # of what is sold or taught: "bakery software", "école de coiffure"
    CUSTOMERS = "customers"  # "fours pour boulangeries"
    READER = "reader"  # whom a platform's menu calls out to: "Vous êtes restaurateur ?"
    PASSING = "passing"  # deep in a sentence, as a supplier has it: "tout ce qu'un fleuriste aime"
    OTHERS = "others"  # "près de la boulangerie"


NOT_THE_OWNER = (Role.SUBJECT, Role.CUSTOMERS, Role.READER, Role.OTHERS)
NO_CLAIM = frozenset([*NOT_THE_OWNER, Role.PASSING])


class Context(NamedTuple):
    """The terms around a name."""

    before: Sequence[str]  # from the start of its clause
    after: Sequence[str]  # the next two
    is_plural: bool
    is_sure: bool
    is_a_pastime: bool  # its schools are of the trade itself
    is_work: bool  # a kind of work, and not a place or a person
    is_french: bool
    is_in_a_menu: bool
    follows_a_name: bool  # as "clinics" in "cleaning for clinics"

    def role(self) -> Role:
        if self._is_a_subject() or self._is_taught():
            is_for_them = self.is_plural and self._comes_after("customers")
            return Role.CUSTOMERS if is_for_them else Role.SUBJECT
        if not self.before:  # as in most menus and lists
            return Role.UNSAID
        if self.is_in_a_menu and self.is_sure and self._follows_phrase("questions"):
            return Role.READER
        if self._is_a_clientele():
            return Role.CUSTOMERS
        if not self.is_plural and self._follows_phrase("providers"):
            return Role.UNSAID
        if self.is_work and self._follows_phrase("specialities"):
            return Role.SPECIALITY
        reaches_far = self.is_plural and not self._comes_after("agents")  # "for sale by realtors"
        if self._comes_after("customers", _REACH_OF_FOR if reaches_far else 1):
            if self._says_what_is_sold() or (self.is_plural and self.is_sure):
                return Role.CUSTOMERS
            is_in_a_pair = self.after[0] == AND  # "for dental and veterinary clinics"
            return Role.OTHERS if self.is_plural or self.is_sure or is_in_a_pair else Role.UNSAID
        if self._comes_after("elsewhere") or (self.is_plural and self._comes_after("best")):
            return Role.OTHERS
        if self.is_plural:
            return Role.INTRODUCED if self._comes_after("staff") else Role.UNSAID
        if self._comes_after("ours", 1 + self._comes_after("adjectives")):
            return Role.OURS
        return Role.INTRODUCED if self._comes_after("introductions") else Role.UNSAID

    def heads_its_clause(self) -> bool:
        """As an owner has it: "Votre boulangerie vous attend", "bienvenue à la boulangerie"."""
        if len(self.before) <= 1 or self._comes_after("hosts", _REACH_OF_FOR):
            return True
        if self.before[-1] in BUSINESS_TERMS:  # "votre cabinet", but not "de votre cabinet"
            return len(self.before) == 2 or not self.is_anyones()
        return self.before[-1] == AND

    def is_anyones(self) -> bool:
        """As in "any licensed roofer" and "chez votre fleuriste"."""
        return not cues.words("before_a_name.anyones").isdisjoint(self.before[-2:])

    def _is_a_subject(self) -> bool:
        """Whether it only says what something else is about: "logiciel de boulangerie"."""
        after = self.after[:1] if self.after[0] in (AND, PAUSE) else self.after
        if after[0] in cues.words("after_a_name.about"):
            return True
        if not cues.words("after_a_name.far_about").isdisjoint(after):
            return True
        reach = 1 if AND in self.before[-1:] else 2
        return bool(self.before) and (
            self._comes_after("about", 1 + self._comes_after("adjectives"))
            or (self.is_plural and self._comes_after("bodies", reach))
            or self._comes_after("far_about", reach)
        )

    def _is_taught(self) -> bool:
        """As in "école de coiffure" and "barber academy", but not in "Academy Hair Studio"."""
        follows_a_school = self.is_french and self._comes_after("schools")
        leads_to_a_school = self.after[0] in cues.words("after_a_name.schools")
        return (follows_a_school or leads_to_a_school) and not self.is_a_pastime

    def _is_a_clientele(self) -> bool:
        """As in "trusted by cafés", "900 restaurants" and "le logiciel de votre clinique"."""
        if self.is_plural and self._follows_phrase("dealings", _REACH_OF_FOR):
            return True
        if not self.is_sure:
            return False
        previous = self.before[-1]
        if previous in cues.words("before_a_name.possessives"):
            is_a_colleague = self._follows_phrase("dealings", 2)  # "working with your dentist"
            return is_a_colleague or self._comes_after("far_about", len(self.before))
        is_a_crowd = previous.isdigit() and len(previous) == _DIGITS_OF_A_CROWD
        return self.is_plural and (is_a_crowd or self._comes_after("recipients"))

    def _comes_after(self, cue: str, reach: int = 1) -> bool:
        if not (before := self.before):
            return False
        if before[-1] in cues.words("before_a_name.possessives"):
            before = before[:-1]
        return not cues.words(f"before_a_name.{cue}").isdisjoint(before[-reach:])

    def _follows_phrase(self, cue: str, reach: int = 1) -> bool:
        """The same, for a list of phrases of two terms."""
        pairs = pairwise(self.before[-reach - 1 :])
        return not cues.phrases(f"before_a_name.{cue}").isdisjoint(pairs)

    def _says_what_is_sold(self) -> bool:
        return self.follows_a_name or any(
            not cues.words(f"{side}_a_name.{cue}").isdisjoint(self.before)
            for side in ("before", "after")
            for cue in ("about", "far_about")
        )
