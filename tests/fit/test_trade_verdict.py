import pytest

from carragent_crawler.fit.evidence import Evidence
from carragent_crawler.fit.kept_text import Passage
from carragent_crawler.fit.rule_scorer import RuleScorer
from carragent_crawler.fit.site_trades.findings import LIKELY, SiteTrade
from carragent_crawler.items import Prospect
from carragent_crawler.records.customers import Customer

URL = "https://a.test/"
GOOD, POOR = 0.6, 0.3


def fit(keyword, title, **confidences):
    trades = [SiteTrade(trade, how_sure, title, URL) for trade, how_sure in confidences.items()]
    evidence = Evidence(trades, passages=[Passage(title, URL, "title")])
    customer = Customer("acme", keywords=[keyword])
    return RuleScorer().score(Prospect("acme", "a.test", URL), evidence, customer, [])


def test_a_likely_trade_is_shown_as_unclear_and_after_a_sideline():
    likely = fit("restaurant", "Chez Roy", cafe=0.9, restaurant=LIKELY)
    assert GOOD <= likely.score < fit("restaurant", "Chez Roy", cafe=0.9, restaurant=0.6).score
    assert likely.reasons[0].verdict == "unclear"


@pytest.mark.parametrize(
    ("title", "is_found"), [("Immigration solicitors in London", True), ("Hale solicitors", False)]
)
def test_a_title_may_say_the_kind_of_a_trade_in_the_other_language(title, is_found):
    score = fit("avocat en immigration", title, attorney_or_law_firm=0.9).score
    assert score >= GOOD if is_found else score <= POOR


def test_a_business_may_be_asked_for_by_a_phrase_of_its_own_pages():
    assert fit("security camera installer", "Alarmes Roy", security_systems=0.9).score >= GOOD
