"""The rules on whose details they are, in the order in which they apply."""

from functools import cached_property

from carragent_crawler.extract.links.pages import is_contact_page, is_topic_page
from carragent_crawler.extract.ownership import records, samples, signs
from carragent_crawler.extract.ownership.credits import follows_a_credit, follows_a_pitch
from carragent_crawler.extract.ownership.details import WAYS, Detail, details_of
from carragent_crawler.extract.ownership.doubts import Doubts
from carragent_crawler.extract.ownership.identity import Identity
from carragent_crawler.extract.ownership.outline import Outline
from carragent_crawler.extract.ownership.parties import (
    follows_a_party,
    follows_the_publisher,
    is_legal_page,
    is_legal_title,
)
from carragent_crawler.extract.ownership.referrals import referral_before
from carragent_crawler.extract.ownership.sections import Owner, SectionOwners
from carragent_crawler.extract.ownership.site_details import SiteDetails
from carragent_crawler.extract.page import Page

_BEFORE_A_DIGIT = 2  # characters with which a number may open: "+("
_POP_UP_REACH = 5  # lines on each side of a detail


class PageOwnership:
    """Judges the places of one page. Its outline is built only if a detail needs it."""

    def __init__(self, page: Page, identity: Identity, site_details: SiteDetails) -> None:
        self._page = page
        self._site_details = site_details
        self._identity = identity
        self._verdicts: dict[tuple[int, int], bool] = {}

    @cached_property
    def is_legal(self) -> bool:
        return is_legal_page(self._page)

    @cached_property
    def has_filler(self) -> bool:
        return samples.has_filler(self._page)

    def is_others(self, line: int, column: int) -> bool:
        if (line, column) not in self._verdicts:
            self._verdicts[line, column] = self._judge(line, column)
        return self._verdicts[line, column]

    def _judge(self, line: int, column: int) -> bool:
        """The questions of docs/extraction.md. The first that has an answer decides."""
        zone, is_legal = self._page.position(line).zone, self._is_legal_at(line)
        if zone == "comments" or self._follows_someone_else(line, column, is_legal=is_legal):
            return True
        if not is_legal and self._is_the_only_way(line):
            return False
        if self._is_on_anothers_page(line) or self._is_given_in_passing(line, column):
            return True
        if owner := self._owner_by_titles(line):
            return owner == "other"
        # Where nothing tells, it depends on the kind of place.
        if zone == "dialog":
            return self._is_a_strangers_pop_up(line)
        if zone == "main" and is_legal:
            return not follows_the_publisher(self._page, line, column, self._identity)
        return self._is_in_the_body(line) and self._doubts.cover(line)

    def _follows_someone_else(self, line: int, column: int, *, is_legal: bool) -> bool:
        page, identity = self._page, self._identity
        return (
            follows_a_credit(page, line, column, identity)
            or follows_a_pitch(page, line)
            or follows_a_party(page, line, column, identity, is_legal=is_legal)
            or self._is_referred_to(line, column, is_legal=is_legal)
            or (self.has_filler and samples.is_among_samples(line, self._details, identity))
        )

    def _is_the_only_way(self, line: int) -> bool:
        """Whether a business gives one phone and one email at most, and one of them is here.

        It is then the site's under any heading, unless it has a name that reads as another firm's.
        """
        if self._is_topic_page or self._identity.is_community or not self._ways_on(line):
            return False
        if self._page.position(line).zone != "main" or self._site_details.are_several:
            return False
        return not self._sections.names_another(line)

    def _is_referred_to(self, line: int, column: int, *, is_legal: bool) -> bool:
        """The less a name reads as a firm's, the more else it takes to leave its detail out."""
        ways = self._ways_on(line)
        if not ways or column < ways[0].column - _BEFORE_A_DIGIT:
            return False  # a postal address, which has names of places before it
        referral = referral_before(self._page, line, column, self._identity)
        if referral == "no person" and not is_legal:
            return any(map(self._site_details.is_one_of_several, ways))
        # A legal notice names no employees.
        return referral == "organisation" or (referral is not None and is_legal)

    def _is_on_anothers_page(self, line: int) -> bool:
        """Whether the page's heading names a firm that has a domain and details of its own."""
        return self._is_topic_page and any(
            section.heading_level == 1
            and records.has_a_domain_of_its_name(section, self._identity)
            and self._site_details.disown(section)
            for section in self._outline.section_of(line).outwards()
        )

    def _is_given_in_passing(self, line: int, column: int) -> bool:
        """An article or a page of tips may give anyone's details, so an extra one takes a sign."""
        if not self._is_topic_page or not self._is_in_the_body(line):
            return False
        if not any(map(self._site_details.is_an_extra, self._ways_on(line))):
            return False
        if self._sections.owner_of(line, with_the_page=False):
            return False
        before = self._page.line(line)[:column] or self._page.line(line - 1)
        return not signs.is_signed(before, self._outline.section_of(line), self._identity)

    def _owner_by_titles(self, line: int) -> Owner | None:
        """What a page is about says nothing of its footer or its sidebar."""
        return self._sections.owner_of(line, with_the_page=self._page.position(line).zone == "main")

    def _is_unsettled(self, line: int) -> bool:
        """Whether neither its place nor the titles above it say whose a detail is."""
        return self._is_in_the_body(line) and not self._owner_by_titles(line)

    def _is_in_the_body(self, line: int) -> bool:
        """Of a page that is not given over to details, as a contact page or a legal notice is."""
        is_in_the_frame = self._page.position(line).zone not in ("main", "aside")
        return not (is_in_the_frame or self._is_contact_page or self.is_legal)

    def _is_legal_at(self, line: int) -> bool:
        """A site of one page has its legal notice in a section or a pop-up."""
        sections = self._outline.section_of(line).outwards()
        return self.is_legal or any(s.heading_level and is_legal_title(s.title) for s in sections)

    def _is_a_strangers_pop_up(self, line: int) -> bool:
        """Whether a pop-up has a mailbox, and shares no detail with a page that has its own.

        One with phones alone is mostly the site's: "Which of our shops do you want to call?"
        """
        ways = [detail for detail in self._details if detail.kind in WAYS]
        outside = {way.value for way in ways if self._page.position(way.line).zone != "dialog"}
        near = [way for way in ways if abs(way.line - line) <= _POP_UP_REACH]
        inside = [way for way in near if self._page.position(way.line).zone == "dialog"]
        has_a_mailbox = any(way.kind == "email" for way in inside)
        return has_a_mailbox and bool(outside) and outside.isdisjoint(way.value for way in inside)

    def _ways_on(self, line: int) -> list[Detail]:
        return [way for way in self._details if way.line == line and way.kind in WAYS]

    @property
    def _details(self) -> list[Detail]:
        return details_of(self._page)

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._page, self._details)

    @cached_property
    def _sections(self) -> SectionOwners:
        return SectionOwners(
            self._outline,
            self._identity,
            is_legal=self.is_legal,
            is_contact_page=self._is_contact_page,
        )

    @cached_property
    def _doubts(self) -> Doubts:
        return Doubts(self._outline, self._identity, self._site_details, self._is_unsettled)

    @cached_property
    def _is_contact_page(self) -> bool:
        return is_contact_page(self._page)

    @cached_property
    def _is_topic_page(self) -> bool:
        """Only the page found can be one: the others were chosen as contact or about pages."""
        is_first = self._page is self._site_details.pages[0]
        return is_first and is_topic_page(self._page) and not self.is_legal
