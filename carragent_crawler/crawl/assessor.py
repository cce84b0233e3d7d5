"""From the pages of a site to a prospect with its fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from scrapy.crawler import Crawler

from carragent_crawler.crawl import report
from carragent_crawler.crawl.threads import in_own_thread, in_parser_thread
from carragent_crawler.errors import ServiceError
from carragent_crawler.items import Prospect, Reason
from carragent_crawler.records.customers import Customer
from carragent_crawler.records.leads import Lead

if TYPE_CHECKING:
    from carragent_crawler.extract.page import Page
    from carragent_crawler.fit.evidence import Evidence
    from carragent_crawler.fit.scorer import Scorer


@dataclass(frozen=True)
class Assessment:
    """A prospect, and what it was made from. The save keeps all but the pages."""

    prospect: Prospect
    pages: Sequence["Page"]
    evidence: "Evidence"
    verdict: Reason | None = None  # the language model's


class Assessor:
    """Reads a site's facts, and judges them for one customer. Making one may block."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler, settings = crawler, crawler.settings
        self._model = None
        if settings["CARRAGENT_LLM_URL"]:
            from carragent_crawler.llm.model import LanguageModel

            self._model = LanguageModel.from_settings(settings)
        if settings["CARRAGENT_SCORER"]:  # a wrong path must stop the run before it opens a search
            self._scorer  # noqa: B018

    @cached_property
    def _scorer(self) -> "Scorer":
        from carragent_crawler.fit.scorer import load_scorer

        return load_scorer(self._crawler.settings)

    async def assess(
        self,
        site: str,
        pages: Sequence["Page"],
        customer: Customer,
        queries: Sequence[str] = (),
        lead: Lead | None = None,
    ) -> Assessment:
        assessment = await in_parser_thread(
            lambda: by_rules(self._scorer, site, pages, customer, queries, lead)
        )
        if not (self._model and customer.offer):
            return assessment
        from carragent_crawler.fit.verdicts import with_verdict

        prospect = assessment.prospect
        try:
            verdict = await in_own_thread(self._model.verdict, prospect, pages, customer)
        except ServiceError as error:
            self._crawler.stats.inc_value("llm/failed")
            report.logger.warning("%s keeps its fit by keywords: %s", site, error)
            return assessment
        prospect.fit = with_verdict(prospect.fit, verdict)
        return replace(assessment, verdict=verdict)


def by_rules(
    scorer: "Scorer",
    site: str,
    pages: Sequence["Page"],
    customer: Customer,
    queries: Sequence[str],
    lead: Lead | None,
) -> Assessment:
    """A site's assessment with no language model. It blocks."""
    from carragent_crawler.extract.facts import read_prospect
    from carragent_crawler.fit.areas import locate
    from carragent_crawler.fit.evidence import gather_evidence
    from carragent_crawler.fit.site_trades.findings import SURE

    prospect = read_prospect(customer.id, site, pages, customer.country)
    phrases = [*customer.keywords, *customer.excludes, *queries]
    evidence = gather_evidence(prospect, pages, lead, phrases)
    prospect.trades = [trade.id for trade in evidence.trades if trade.confidence >= SURE]
    prospect.location = locate(prospect.address) or evidence.lead_location
    if evidence.is_closed:
        prospect.flags.append("closed")
    prospect.fit = scorer.score(prospect, evidence, customer, queries)
    return Assessment(prospect, pages, evidence)
