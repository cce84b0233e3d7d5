"""Loads the rules and their data while a run waits for its first answers.

They take about 0.2 s, so the crawl imports them late, and a run with no site never does.
"""

import sys
from collections.abc import Sequence

from carragent_crawler.records.customers import Customer

# How long a thread that computes keeps the others waiting. At Python's usual 5 ms, each database
# call of a visit would wait several times that for the loading.
_SWITCH_SECONDS = 0.0003


def warm_up(customer: Customer, queries: Sequence[str]) -> None:
    """It blocks."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        _read_a_made_up_site(customer, queries)
    finally:
        sys.setswitchinterval(usual)


def _read_a_made_up_site(customer: Customer, queries: Sequence[str]) -> None:
    """With our own scorer: an operator's must see real prospects only."""
    from carragent_crawler.crawl.assessor import by_rules
    from carragent_crawler.crawl.handover import prospect_adapter
    from carragent_crawler.extract.links.pages import about_links, contact_links
    from carragent_crawler.extract.placeholders.read import not_a_business
    from carragent_crawler.extract.sample import SAMPLE_SITE, sample_page
    from carragent_crawler.fit.judging import dumped
    from carragent_crawler.fit.rule_scorer import RuleScorer
    from carragent_crawler.records.entries import Entry, Grounds
    from carragent_crawler.store.lists.documents import document_of

    page = sample_page()
    for rule in (not_a_business, contact_links, about_links):
        rule(page)
    assessment = by_rules(RuleScorer(), SAMPLE_SITE, [page], customer, queries, lead=None)
    prospect_adapter()
    grounds = Grounds(evidence=dumped(assessment.evidence))
    document_of(Entry(assessment.prospect, grounds=grounds), stored={})
