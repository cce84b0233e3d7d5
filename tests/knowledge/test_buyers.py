"""Every entry of the catalogue is well formed, and leads where it should."""

from collections import Counter

from carragent_crawler.common.folding import fold
from carragent_crawler.fit.offers.reading import read_offer
from carragent_crawler.fit.offers.tokens import tokenize
from carragent_crawler.fit.word_forms import WORDS
from carragent_crawler.knowledge.buyers import LANGUAGES, needs, neighbours, offer_kinds, sectors
from carragent_crawler.knowledge.buyers.catalogue import DATA
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.files import read_entries

FIELDS = {"fr", "en", "scope", "installed", "makers", "sellers", "buyers", "because", "needs"}
KINDS = list(offer_kinds().values())


def test_the_catalogue_is_wide_and_no_entry_hides_another():
    files = [*(DATA / "offers").iterdir()]
    written = [key for file in files for key, _ in read_entries(file.read_text("utf-8"))]
    assert len(written) == len(KINDS) >= 450


def test_every_field_is_one_that_is_read():
    for kind in KINDS:
        assert set(kind.fields) <= FIELDS, kind.id
        assert kind.fields.get("scope") in (None, "broad", "tool", "vague"), kind.id
        assert kind.when_installed in KINDS


def test_every_trade_is_in_the_vocabulary():
    lines = (DATA / "neighbours.txt").read_text("utf-8").splitlines()
    used = {trade for line in lines if not line.startswith("#") for trade in line.split()}
    used.update(trade for sector in sectors().values() for trade in sector.trades)
    for kind in KINDS:
        used.update(kind.sellers, *(need.trades for need in kind.needs))
    assert {trade for trade in used if trade not in vocabulary()} == set()


def test_every_offer_has_buyers_and_a_reason_in_both_languages():
    for kind in KINDS:
        assert kind.needs, kind.id
        for need in kind.needs:
            assert need.trades, kind.id
            assert need.because["fr"] != need.because["en"], kind.id
            assert all(need.because[code][0].islower() for code in LANGUAGES), kind.id


def test_every_need_is_met_by_some_offer():
    met = {name for kind in KINDS for name in kind.fields.get("needs", "").split()}
    assert met == set(needs())


def test_no_phrase_is_claimed_twice():
    for entries in (KINDS, list(sectors().values())):
        for code in LANGUAGES:
            claims = Counter(fold(phrase) for entry in entries for phrase in entry.phrases(code))
            assert [phrase for phrase, count in claims.items() if count > 1] == []


def test_no_phrase_comes_down_to_a_word_that_any_offer_has():
    for kind in KINDS:
        for code in LANGUAGES:
            for phrase in kind.phrases(code):
                said = [token.word for token in tokenize(phrase, code)]
                assert len(said) > 1 or said[0] not in WORDS["filler"] or " " not in phrase, phrase


def test_no_buyer_is_the_sellers_own_trade():
    for kind in KINDS:
        assert set(kind.sellers).isdisjoint(kind.own_need.trades if kind.own_need else ()), kind.id
        offer = read_offer(kind.name("fr"), "fr")
        buyers = [*offer.named, *(trade for trade, _ in offer.inferred)]
        assert buyers, kind.id
        assert not [b for b in buyers for own in kind.sellers if vocabulary().is_a(b, own)], kind.id


def test_every_phrase_is_read_as_its_own_kind():
    misread = [
        (kind.id, phrase)
        for kind in KINDS
        for code in LANGUAGES
        for phrase in kind.phrases(code)
        if kind not in read_offer(phrase, code).kinds
    ]
    assert misread == []


def test_neighbours_go_both_ways():
    assert "bakery" in neighbours("patisserie_cake_shop")
    assert neighbours("bakery") == ("patisserie_cake_shop",)
