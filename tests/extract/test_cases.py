"""Made-up pages, each with the facts expected of it. docs/extraction.md says how to add one."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from carragent_crawler.extract.facts import read_ahead, read_prospect
from carragent_crawler.extract.links.pages import about_links, contact_links
from carragent_crawler.extract.placeholders.read import not_a_business
from carragent_crawler.fit.evidence import gather_ahead, gather_evidence
from tests.extract.pages import SITE, page

CASES = Path(__file__).parent / "cases"


def pages_of(case, site):
    """`NAME.html` is a home page. In a folder `NAME`, `index.html` is, and the others follow."""
    folder = case.with_suffix("")
    if not folder.is_dir():
        return [page(case.with_suffix(".html").read_bytes(), site=site)]
    others = sorted(set(folder.glob("*.html")) - {folder / "index.html"})
    home = page((folder / "index.html").read_bytes(), site=site)
    return [home, *(page(file.read_bytes(), file.stem, site=site) for file in others)]


def facts_of(pages, site, country):
    prospect = read_prospect("acme", site, pages, country)
    return asdict(prospect) | {
        "emails": [email.value for email in prospect.emails],
        "phones": [phone.value for phone in prospect.phones],
        "not_a_business": not_a_business(pages[0]),
        "contact_links": contact_links(pages[0]),
        "about_links": about_links(pages[0]),
    }


@pytest.mark.parametrize(
    "case", sorted(CASES.glob("*/*.json")), ids=lambda case: f"{case.parent.name}/{case.stem}"
)
def test_case(case):
    given = json.loads(case.read_text(encoding="utf-8"))
    site, expected = given.get("site", SITE), given["expected"]
    pages = pages_of(case, site)
    if found := given.get("found"):
        pages.sort(key=lambda each: not each.url.endswith(f"/{found}"))
    facts = facts_of(pages, site, given.get("country", "CA"))
    if expected.get("address") and facts["address"]:
        facts["address"] = {part: facts["address"][part] for part in expected["address"]}
    assert expected
    assert {field: facts[field] for field in expected} == expected


def test_what_a_page_remembers_changes_no_result():
    def judged(pages):
        prospect = read_prospect("acme", SITE, pages, "CA")
        return prospect.emails, prospect.phones, prospect.address, gather_evidence(prospect, pages)

    for case in sorted(CASES.glob("*/*.json")):
        pages, expected = pages_of(case, SITE), judged(pages_of(case, SITE))
        for each in pages:
            read_ahead(each)
            gather_ahead(each, was_found=each is pages[0])
        assert judged(pages) == judged(pages) == expected, case


def test_every_page_has_its_expected_facts():
    pages = [path for path in CASES.glob("*/*") if path.suffix != ".json"]
    assert [path for path in pages if not path.with_suffix(".json").exists()] == []
