"""What is kept of a site, so that it can be judged again with no request."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from carragent_crawler.extract.page import Page
from carragent_crawler.fit.kept_text import Passage, keep_text
from carragent_crawler.fit.site_trades.findings import LIKELY, SURE, SiteKind, SiteTrade
from carragent_crawler.fit.site_trades.mentions import mentions_in
from carragent_crawler.fit.site_trades.page_kinds import kind_of_page
from carragent_crawler.fit.site_trades.page_terms import terms_of
from carragent_crawler.fit.site_trades.read import read_owner
from carragent_crawler.items import Location, Prospect
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.records.leads import Lead

_CONTRADICTED_LEAD = 0.4


@dataclass
class Evidence:
    """All that fit needs to know of a site, in about 4 KB, with no email or phone number."""

    trades: list[SiteTrade] = field(default_factory=list)  # the surest first
    kind: SiteKind = "business"
    kind_proof: Passage | None = None  # why it is no business
    closure: Passage | None = None  # where it says that it has closed for good
    passages: list[Passage] = field(default_factory=list)  # the most prominent first
    other_words: str = ""  # words of the pages that no passage has, with spaces between them
    lead_location: Location | None = None
    lead_source: str | None = None  # whom to credit for that location

    @property
    def is_closed(self) -> bool:
        return self.closure is not None


def gather_evidence(
    prospect: Prospect, pages: Sequence[Page], lead: Lead | None = None, phrases: Sequence[str] = ()
) -> Evidence:
    """The evidence of a visit.

    `phrases` are the keywords and exclusions in force. Lines that have them are kept before others.
    """
    texts = [terms_of(page, page is pages[0]) for page in pages]
    passages, other_words = keep_text(texts, phrases)
    owner = read_owner(prospect, texts, pages)
    if lead and owner.kind == "business":
        owner.trades = _with_lead(owner.trades, lead)
    return Evidence(
        trades=owner.trades,
        kind=owner.kind,
        kind_proof=owner.kind_proof,
        closure=owner.closure,
        passages=passages,
        other_words=other_words,
        lead_location=lead.location if lead else None,
        lead_source=lead.source if lead else None,
    )


def gather_ahead(page: Page, was_found: bool) -> None:
    """Does the part of `gather_evidence` that needs no other page. The page remembers it."""
    text = terms_of(page, was_found)
    kind_of_page(page, text)
    mentions_in(text)
    text.trade_words  # noqa: B018


def _with_lead(trades: list[SiteTrade], lead: Lead) -> list[SiteTrade]:
    """Open data has stale entries, so its category stands only where the site says nothing else."""
    known = vocabulary()
    trade = known.from_overture(lead.category or "")
    sure = [own for own in trades if own.confidence >= SURE]
    if trade is None or any(known.is_a(own.id, trade) for own in sure):
        return trades
    is_likely = any(own.id == trade and own.confidence >= LIKELY for own in trades)
    agrees = is_likely or all(known.is_a(trade, own.id) for own in sure)
    told = SiteTrade(trade, SURE if agrees else _CONTRADICTED_LEAD, source=lead.source)
    others = [own for own in trades if own.id != trade]
    return sorted([*others, told], key=lambda one: -one.confidence)


def evidence_from_facts(prospect: Prospect) -> Evidence:
    """The evidence of a prospect that was stored without any."""
    name = prospect.name or ""
    page = Page(prospect.url, name, prospect.description or "", site_name=name)
    return gather_evidence(prospect, [page])
