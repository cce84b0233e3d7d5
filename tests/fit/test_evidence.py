import random

import pytest
from pydantic import TypeAdapter

from carragent_crawler.extract.page import Page
from carragent_crawler.fit.evidence import (
    Evidence,
    _with_lead,
    evidence_from_facts,
    gather_evidence,
)
from carragent_crawler.fit.quotes import LONGEST_QUOTE, quote_around
from carragent_crawler.fit.site_trades.findings import LIKELY, SURE, SiteTrade
from carragent_crawler.items import Location, Prospect
from carragent_crawler.records.leads import Lead
from tests.support.owners import evidence_of, page

ADAPTER = TypeAdapter(Evidence)
FILLER = "".join(
    f"<p>Paragraphe {'abcdefgh' * (n % 3 + 1)} numéro {n} de nos histoires.</p>" for n in range(90)
)


def kept(evidence):
    return "\n".join(passage.text for passage in evidence.passages)


def test_it_is_stored_and_read_back_whole():
    evidence = evidence_of(page("Boulangerie Mie", "Définitivement fermée."))
    assert ADAPTER.validate_json(ADAPTER.dump_json(evidence)) == evidence
    assert evidence.is_closed


def test_it_stays_small_whatever_the_pages():
    chance = random.Random(3)
    words = ["".join(chance.choices("abcdéfgh", k=8)) for _ in range(4000)] + ["plombier"] * 99
    lines = [" ".join(chance.choices(words, k=chance.choice([2, 20, 900]))) for _ in range(600)]
    pages = [Page(f"https://a.example/{n}", lines[n], lines[n + 3], lines=lines) for n in range(3)]
    evidence = gather_evidence(
        Prospect("acme", "a.example", pages[0].url), pages, phrases=words[:50]
    )
    assert len(ADAPTER.dump_json(evidence)) < 5000


@pytest.mark.parametrize(
    "contact",
    [
        "odile@mie.example",
        "odile [at] mie [dot] example",
        "odile (arobase) mie.example",
        "odile at mie dot example",
        "odile @ mie.example",
        "(819) 555-0101",
        "+33 (0)1 99 00 55 01",
        "01.99.00.55.01",
    ],
)
def test_it_holds_no_email_and_no_phone_number(contact):
    line = f"Boulangerie Mie | Écrivez à {contact} depuis 1985"
    found = page(
        line,
        f"<p>Pains au levain : {contact}. Fermé définitivement {contact}</p>",
        description=line,
    )
    stored = ADAPTER.dump_json(evidence_of(found, phrases=["odile"])).decode()
    assert "Boulangerie Mie" in stored
    assert "odile" not in stored
    assert "55" not in stored


def test_a_line_far_down_is_kept_if_a_phrase_in_force_is_in_it():
    found = page("Boulangerie Mie", FILLER + "<p>Nous vendons aussi des équipements usagés.</p>")
    without = evidence_of(found)
    assert "équipements" not in kept(without)
    assert "équipements" in without.other_words.split()
    assert "Nous vendons aussi des équipements usagés." in kept(
        evidence_of(found, phrases=["équipement"])
    )


def test_where_it_works_is_kept():
    found = page("Plomberie Roy", FILLER + "<p>Nous desservons Magog et Orford.</p>")
    assert "Nous desservons Magog et Orford." in kept(evidence_of(found))


def test_a_quote_is_a_short_part_of_its_line_around_the_word():
    chance = random.Random(5)
    for _ in range(300):
        words = chance.choices(["pain", "Fin.", "x" * 70, "a@b.example", "819 555-0101"], k=40)
        words.insert(chance.randrange(40), "levain")
        line = " ".join(words)
        quote = quote_around(line, line.index("levain"))
        assert "levain" in quote
        assert quote in line
        assert len(quote) <= LONGEST_QUOTE
        assert "@" not in quote
        assert "555" not in quote


def test_any_text_at_all_gives_evidence():
    chance = random.Random(7)
    pieces = [
        "boulangerie",
        "pour",
        "et",
        "|",
        " - ",
        "\u0301",
        "İ",
        "²",
        "9" * 5000,
        "@",
        "(",
        " ",
        "de",
        "10",
        "meilleures",
        "fermé définitivement",
        "?",
    ]
    for _ in range(150):
        title, name, *lines = (
            " ".join(chance.choices(pieces, k=chance.randrange(7))) for _ in range(6)
        )
        found = Page("https://a.example/x", title, lines=lines)
        evidence = gather_evidence(
            Prospect("acme", "a.example", found.url, name), [found], phrases=lines
        )
        assert all(0 <= trade.confidence <= 1 for trade in evidence.trades)


@pytest.mark.parametrize(
    ("title", "category", "trades"),
    [
        ("Chez Odile", "baguette_shop", [("bakery", True, "Overture Maps")]),
        ("Boulangerie Mie", "bakery", [("bakery", True, None)]),
        ("Fleuriste Lys", "bakery", [("florist", True, None), ("bakery", False, "Overture Maps")]),
        ("Chez Odile", "lake", []),
    ],
)
def test_a_leads_category_stands_where_the_site_says_nothing_else(title, category, trades):
    place = Location(45.4, -71.9)
    evidence = evidence_of(page(title), lead=Lead("", None, category, place, "Overture Maps"))
    assert [(one.id, one.confidence >= 0.6, one.source) for one in evidence.trades] == trades
    assert (evidence.lead_location, evidence.lead_source) == (place, "Overture Maps")


def test_a_lead_confirms_a_trade_that_the_site_makes_likely():
    trades = [SiteTrade("florist", 0.8), SiteTrade("bakery", LIKELY)]
    confirmed = _with_lead(trades, Lead("", None, "bakery", None, "Overture Maps"))
    assert [(one.id, one.confidence) for one in confirmed] == [("florist", 0.8), ("bakery", SURE)]


@pytest.mark.parametrize(
    ("path", "name", "description", "trades"),
    [
        ("/", "Chez Odile", "Boulangerie artisanale à Magog.", ["bakery"]),
        ("/blog/2020/01/levain", "Boulangerie Mie", None, ["bakery"]),
        ("/blog/2020/01/levain", "Gourmand", "Une boulangerie ouvre à Magog.", []),
        ("/", None, None, []),
    ],
)
def test_a_prospect_stored_without_evidence_is_judged_from_its_facts(
    path, name, description, trades
):
    prospect = Prospect("acme", "a.example", f"https://a.example{path}", name, description)
    assert [trade.id for trade in evidence_from_facts(prospect).trades] == trades
