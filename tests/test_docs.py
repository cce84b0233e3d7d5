"""The docs name only what exists, and leave out no setting or outcome."""

import re

import pytest

from carragent_crawler import settings
from carragent_crawler.outcomes import Outcome
from tests.support.servers import ROOT

DOCS = ROOT / "docs"


def test_each_promise_names_a_test_and_files_that_exist():
    page = (DOCS / "promises.md").read_text()
    tests = "".join(file.read_text() for file in (ROOT / "tests" / "promises").glob("*.py"))
    assert set(re.findall(r"`(test_\w+)`", page)) - set(re.findall(r"def (\w+)", tests)) == set()
    for path in re.findall(r"`([\w/]+\.py)`", page + (DOCS / "architecture.md").read_text()):
        assert (ROOT / path).exists() or (ROOT / "carragent_crawler" / path).exists(), path


def test_each_setting_is_documented():
    documented = set(re.findall(r"CARRAGENT_\w+", (DOCS / "commands.md").read_text()))
    assert documented == {name for name in vars(settings) if name.startswith("CARRAGENT_")}


def test_each_outcome_is_documented():
    assert set(Outcome) - set(re.findall(r"`(\w+)`", (DOCS / "runbook.md").read_text())) == set()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [heading.replace(",", "").replace(" ", "-") for heading in headings]
