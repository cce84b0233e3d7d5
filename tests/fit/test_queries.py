import random

import pytest

from carragent_crawler.fit.near_names import respelt
from carragent_crawler.fit.plain_queries import is_plain
from carragent_crawler.fit.profile import read_profile
from carragent_crawler.fit.queries import read_keywords, read_query
from carragent_crawler.fit.search_texts import MOST_SEARCHES, search_text, searches_for_query
from carragent_crawler.fit.word_forms import SELLING_PHRASES, WORDS
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.records.customers import Customer
from carragent_crawler.search.coverage import first_searches

FRENCH, ENGLISH = Customer("acme"), Customer("acme", language="en")


@pytest.mark.parametrize(
    ("query", "trades", "areas"),
    [
        ("boulangerie Sherbrooke", "bakery", "Sherbrooke"),
        ("Sherbrooke boulangerie", "bakery", "Sherbrooke"),
        ("BOULANGERIES PRES DE MAGOG", "bakery", "Magog"),
        ("fleuristes et pizzerias en estrie", "florist pizza_restaurant", "Estrie"),
        ("je cherche des dentistes, des fleuristes à Laval", "dental_clinic florist", "Laval"),
        ("boulangerie ou fleuriste Laval ou Magog", "bakery florist", "Laval Magog"),
        ("salon de thé à Magog", "tea_room", "Magog"),
        ("bed and breakfast Magog", "bed_and_breakfast", "Magog"),
        ("garage Toyota Laval", "automotive_repair", "Laval"),
        ("traiteur pour mariage Magog", "caterer", "Magog"),
        ("je suis à la recherche de boulangeries à Magog", "bakery", "Magog"),
        ("plumbers near me", "plumbing", ""),
        ("Sherbrooke", "", "Sherbrooke"),
        ("?!", "", ""),
    ],
)
def test_trades_are_told_from_places(query, trades, areas):
    read = read_query(query, "CA", "fr")
    assert [trade for keyword in read.keywords for trade in keyword.trades] == trades.split()
    assert [area.name for area in read.areas] == areas.split()
    assert read.offer is None


def test_a_minus_or_an_exception_excludes():
    query = '"café" -franchise -"grande chaîne" site:.ca -site:annuaire.test'
    read = read_query(query, "CA", "fr")
    assert [keyword.text for keyword in read.keywords] == ["café"]
    assert read.excludes == ("franchise", "grande chaîne")
    assert read_query("restaurants sauf les franchises", "CA", "fr").excludes == ("franchises",)


@pytest.mark.parametrize(
    "query",
    [
        "boulangerie  Sherbrooke",
        "Boulangeries près de Magog -franchise site:.ca",
        "zorglub ou machin à 30 km de Magog",
        "comptable pour PME Laval",
        "je cherche un avocat pour restaurants",
    ],
)
def test_a_plain_or_unknown_query_is_sent_as_typed(query):
    assert searches_for_query(query, FRENCH) == [query]


def test_two_trades_are_two_searches_with_the_same_operators():
    assert searches_for_query("fleuristes et pizzerias en estrie -franchise", FRENCH) == [
        "fleuristes Estrie -franchise",
        "pizzerias Estrie -franchise",
    ]


def test_a_radius_becomes_its_main_towns():
    searches = searches_for_query("boucherie a moins de 40 km de sherbrooke", FRENCH)
    assert searches[:2] == ["boucherie Sherbrooke", "boucherie Magog"]


def test_an_offer_becomes_searches_for_its_buyers():
    searches = searches_for_query("commercial cleaning for clinics in Ottawa", ENGLISH)
    assert searches[:2] == ["medical clinic Ottawa", "dental clinic Ottawa"]
    assert not any("clean" in search for search in searches)


def test_an_offer_with_no_place_takes_the_profiles_and_spares_struck_trades():
    areas = ["Magog", "Granby", "Laval"]
    customer = Customer("acme", areas=areas, keywords=["garage"], struck_buyers=["bakery"])
    searches = searches_for_query("je vends de la farine", customer)
    assert searches[0] == "pizzeria Magog"
    assert len(searches) == MOST_SEARCHES
    assert not any("boulangerie" in search or "garage" in search for search in searches)


def test_an_offer_that_is_not_understood_is_never_sent():
    assert searches_for_query("je vends des zorglubs à Magog", FRENCH) == []


def test_a_trade_is_searched_for_in_the_customers_own_words():
    assert search_text("bakery", "Coaticook", FRENCH) == "boulangerie Coaticook"
    assert search_text("bakery", "", ENGLISH) == "bakery"
    in_france = search_text("convenience_store", "Lyon", Customer("acme", country="FR"))
    assert in_france != search_text("convenience_store", "Lyon", FRENCH) == "dépanneur Lyon"


def test_two_names_of_one_trade_leave_no_other_word():
    (keyword,) = read_keywords("heating and air conditioning", "en")
    assert (keyword.trades, keyword.other_words) == (("hvac_service",), ())


@pytest.mark.parametrize(
    ("keyword", "trade"),
    [
        ("boulangeire", "bakery"),
        ("boulengeries", "bakery"),
        ("salon de coifure", "hair_salon"),
        ("electrican", "electrician"),
        ("oyster farmer", "oyster_farm"),
        ("horse dentist", "equine_veterinarian"),
        ("plâtrage", "drywall_service"),
    ],
)
def test_a_trade_that_is_nearly_named_is_found(keyword, trade):
    (read,) = read_keywords(keyword, "fr")
    assert trade in read.trades
    assert read.text == keyword


@pytest.mark.parametrize(
    "keyword", ["coureur", "brosserie", "ceinture", "machin", "entreprise familiale", "sans gluten"]
)
def test_a_word_that_only_looks_like_a_trade_is_none(keyword):
    assert read_keywords(keyword, "fr")[0].trades == ()


def test_two_swapped_letters_never_make_another_trade():
    chance, trades = random.Random(12), vocabulary()
    names = [name for trade in trades for name in trade.names("fr") if name.is_sure]
    words = [name.text for name in names if name.text.isalpha() and len(name.text) >= 8]
    found = 0
    for word in chance.sample(words, 200):
        at = chance.randrange(1, len(word) - 1)
        typed = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        meant, read = (read_keywords(text, "fr")[0].trades for text in (word, typed))
        assert set(read) <= set(meant), typed
        found += bool(read)
    assert found >= 180


def test_an_everyday_word_of_the_other_language_may_be_a_town():
    assert [area.name for area in read_query("boulangerie tours", "FR", "fr").areas] == ["Tours"]
    assert read_query("wine tours", "FR", "en").areas == ()


@pytest.mark.parametrize(
    "query", ["boulangerie dans le sud de la Vendée", "boulangerie Vendée sud"]
)
def test_a_compass_point_is_part_of_the_area(query):
    read = read_query(query, "FR", "fr")
    assert [area.name for area in read.areas] == ["Vendée"]
    assert [keyword.text for keyword in read.keywords] == ["boulangerie"]


@pytest.mark.parametrize(
    ("query", "trades"),
    [
        ("écoles de danse et de musique", "dance_studio music_school"),
        ("restaurants italiens ou grecs", "italian_restaurant greek_restaurant"),
        ("hair and nail salons", "hair_salon nail_salon"),
        ("florists and pet stores", "florist pet_store"),
    ],
)
def test_two_trades_may_share_a_word(query, trades):
    assert [keyword.trades for keyword in read_keywords(query, "fr")] == [*zip(trades.split())]


@pytest.mark.parametrize(
    ("query", "is_offer"),
    [
        ("je répare des autoclaves à Magog", True),
        ("we do snow removal in Ottawa", True),
        ("selling coffee beans", True),
        ("qui a besoin de déneigement", True),
        ("je suis comptable et je cherche des restaurants", True),
        ("j'ai besoin de garages", False),
        ("I would like a list of dentists", False),
        ("on site welding", False),
    ],
)
def test_whoever_speaks_of_themselves_makes_an_offer_unless_they_seek(query, is_offer):
    assert bool(read_query(query, "CA", "fr").offer) == is_offer


@pytest.mark.parametrize(
    ("offer", "language", "word"),
    [
        ("Location de linge", "fr", "location"),
        ("Huiles et lubrifiants", "fr", "huile"),
        ("We fix fire extinguishers", "en", "repair"),
    ],
)
def test_a_lesser_buyer_whose_name_repeats_the_offer_is_not_searched_for(offer, language, word):
    customer = Customer("acme", offer, areas=["Lyon"], country="FR", language=language)
    assert any(word in buyer.name for buyer in read_profile(customer).buyers)
    searches = first_searches(customer, 60)
    assert searches
    assert [text for text in searches if word in text] == []


def test_a_best_buyer_is_searched_for_whatever_its_name():
    assert "bar à vin Magog" in first_searches(Customer("acme", "vin", areas=["Magog"]), 4)


@pytest.mark.parametrize("customer", [FRENCH, ENGLISH])
def test_a_query_that_passes_for_plain_is_one_that_a_full_reading_leaves_as_typed(customer):
    chance = random.Random(2)
    kinds = [
        [trade.name(customer.language) for trade in vocabulary()],
        ["Magog", "sherbrook", "Estrie", "J1H", "Tours", "30km", "Saint-Tite", "Magog,", "Laval"],
        ["et", "ou", "or", "&", "/", "sauf", "pour", "for", "aux", "-franchise", "farine", "flour"],
        [*SELLING_PHRASES, *sorted(WORDS["speaker"]), "J'offre", "VENDS"],
    ]
    queries = {
        " ".join(map(chance.choice, chance.choices(kinds, k=chance.randint(1, 3))))
        for _ in range(4000)
    }
    plain = list(filter(is_plain, queries))
    assert len(plain) > 300
    assert [query for query in plain if searches_for_query(query, customer) != [query]] == []
    assert is_plain("boulangerie Magog")


def test_a_slip_that_spells_another_languages_trade_is_mended():
    assert read_keywords("librarie", "fr")[0].trades == ("bookstore",)
    assert read_keywords("library", "fr")[0].trades == ("library",)


def test_no_name_of_a_trade_is_taken_for_a_slip():
    names = [name for trade in vocabulary() for one in ("fr", "en") for name in trade.names(one)]
    assert [name.text for name in names if respelt(name.text) != name.text] == []
