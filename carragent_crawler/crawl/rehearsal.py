"""Reads a made-up site, which makes the rules load their data and compile their patterns."""

from collections.abc import Sequence

from carragent_crawler.crawl.assessor import by_rules
from carragent_crawler.crawl.handover import prospect_adapter
from carragent_crawler.extract.links.pages import about_links, contact_links
from carragent_crawler.extract.placeholders.read import not_a_business
from carragent_crawler.extract.sample import SAMPLE_SITE, sample_page
from carragent_crawler.fit.judging import dumped
from carragent_crawler.fit.rule_scorer import RuleScorer
from carragent_crawler.records.customers import Customer
from carragent_crawler.records.entries import Entry, Grounds
from carragent_crawler.store.lists.documents import document_of


def rehearse(customer: Customer, queries: Sequence[str]) -> None:
    """It blocks. It uses our own scorer, since an operator's must see real prospects only."""
    page = sample_page()
    for rule in (not_a_business, contact_links, about_links):
        rule(page)
    assessment = by_rules(RuleScorer(), SAMPLE_SITE, [page], customer, queries, lead=None)
    prospect_adapter()
    grounds = Grounds(evidence=dumped(assessment.evidence))
    document_of(Entry(assessment.prospect, grounds=grounds), stored={})
