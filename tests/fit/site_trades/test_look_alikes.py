from pathlib import Path

import pytest

from carragent_crawler.fit.site_trades.findings import LIKELY, SURE
from carragent_crawler.knowledge.trades import vocabulary
from tests.support.owners import evidence_of, page

LINES = Path(__file__).with_name("look_alikes.txt").read_text("utf-8").splitlines()
CASES = [line.split(" :: ") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("verdict", "path", "title", "text"), CASES, ids=[c[2] for c in CASES])
def test_a_trade_is_told_from_its_look_alikes(verdict, path, title, text):
    says, _, trade = verdict.rpartition(" ")
    assert trade in vocabulary()
    least = SURE if says == "is" else LIKELY
    trades = evidence_of(page(title, text, path)).trades
    found = [one.id for one in trades if one.confidence >= least]
    assert any(vocabulary().is_a(one, trade) for one in found) == (says == "is"), found
