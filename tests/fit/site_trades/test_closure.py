from pathlib import Path

import pytest

from tests.support.owners import evidence_of, page

LINES = Path(__file__).with_name("closures.txt").read_text("utf-8").splitlines()
CASES = [line.split(" :: ") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("verdict", "title", "text"), CASES, ids=[c[2][:40] for c in CASES])
def test_an_end_is_told_from_a_pause_and_from_what_is_not_the_business(verdict, title, text):
    assert evidence_of(page(title, text)).is_closed == (verdict == "closed")


@pytest.mark.parametrize(
    "text",
    ["The shop will be closed permanently tomorrow.", "Le salon sera fermé définitivement à Noël."],
)
def test_a_closure_for_good_may_fall_on_a_holiday(text):
    assert evidence_of(page("Roy", text)).is_closed
